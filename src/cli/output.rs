//! Results on stdout, with a failed write as an error instead of a panic.

use std::fmt::Display;
use std::io::{self, IsTerminal, Stdout, Write};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::progress;
use crate::Error;

pub fn print(text: impl Display) -> Result<()> {
    progress::clear();
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(text.to_string().as_bytes()).and_then(|()| stdout.flush());
    written.context("cannot write to standard output")
}

/// One line of JSON, or the text for a person, which ends with its own line break.
pub fn rendered(result: &(impl Serialize + Display), json: bool) -> Result<String> {
    Ok(if json { serde_json::to_string(result)? + "\n" } else { result.to_string() })
}

pub fn print_result(result: &(impl Serialize + Display), json: bool) -> Result<()> {
    print(rendered(result, json)?)
}

/// Prints on stderr. If that is gone too, the exit code is all that is left to speak.
pub fn print_aside(text: impl Display) {
    progress::clear();
    let _ = io::stderr().write_all(text.to_string().as_bytes());
}

/// Tells the user of something that is no error.
pub fn warn(text: impl Display) {
    print_aside(format_args!("note: {text}\n"));
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let ours =
            if let Some(Error::Io(inner)) = cause.downcast_ref() { Some(inner) } else { None };
        ours.or(cause.downcast_ref()).is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe)
    })
}

/// Standard output as the place of a certificate. A reader that leaves early is a failure here.
pub struct CertificatePipe(Stdout);

impl CertificatePipe {
    pub fn open() -> Result<Self> {
        let stdout = io::stdout();
        ensure!(!stdout.is_terminal(), "a certificate is binary; send it to a pipe or a file");
        Ok(Self(stdout))
    }
}

impl Write for CertificatePipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_all(bytes).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(io::Error::other)
    }
}
