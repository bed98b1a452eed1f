//! The lines of a text file that may be too large to hold, as people and their tools save it.

use std::io::{BufRead, BufReader, Read};

use crate::error::ensure;
use crate::{Result, files};

/// A solver may print the values of ten million variables on one line.
const MAX_LINE_BYTES: usize = 256 << 20;

pub struct TextLines<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    bytes: Vec<u8>,
    line: String,
    number: usize,
    after_return: bool,
}

impl<'a> TextLines<'a> {
    pub fn new(file: impl Read + 'a) -> Self {
        let source = BufReader::new(Box::new(files::decoded(file)) as Box<dyn Read>);
        Self { source, bytes: Vec::new(), line: String::new(), number: 0, after_return: false }
    }

    /// The number of the latest line, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The latest line, without surrounding space. It is empty at the end of the file.
    pub fn current(&self) -> &str {
        &self.line
    }

    /// Moves to the next line that is not blank. Returns whether there is one.
    pub fn advance(&mut self) -> Result<bool> {
        self.line.clear();
        while self.line.is_empty() && self.read_line()? {
            self.number += 1;
            let text = String::from_utf8_lossy(&self.bytes);
            self.line.push_str(text.trim_start_matches('\u{feff}').trim());
        }
        Ok(!self.line.is_empty())
    }

    fn read_line(&mut self) -> Result<bool> {
        self.bytes.clear();
        if std::mem::take(&mut self.after_return) && self.source.fill_buf()?.starts_with(b"\n") {
            self.source.consume(1);
        }
        loop {
            let available = self.source.fill_buf()?;
            let end = available.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let length = end.unwrap_or(available.len());
            self.bytes.extend_from_slice(&available[..length]);
            self.after_return = available.get(length) == Some(&b'\r');
            self.source.consume(length + usize::from(end.is_some()));
            if end.is_some() || length == 0 {
                return Ok(end.is_some() || !self.bytes.is_empty());
            }
            let number = self.number + 1;
            ensure!(
                self.bytes.len() <= MAX_LINE_BYTES,
                TooLarge,
                "line {number} is longer than 256 MiB"
            );
        }
    }
}

/// The start of someone else's text, fit for a one-line message.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(60).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}
