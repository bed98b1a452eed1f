//! A certificate that is written as its leaves are found, so that it needs no disk.

use std::io::{self, Write};

use super::{Claims, Writer};
use crate::Result;
use crate::puzzle::{Armies, Problem};
use crate::search::placements;
use crate::verify::format::{Method, VERSION, VERSION_2, version_for};

/// A search that finds a board mostly does so before it has this much to write.
const HELD_BYTES: usize = 1 << 22;
/// From this side on an aggressor takes minutes, so halving that is worth leaving format 1.
const LEAST_SIDE_WITH_DEFECTORS: usize = 25;

pub struct Stream {
    pub(super) writer: Writer<Box<dyn Write + Send>>,
    pub(super) version: &'static str,
    pub claims: Claims,
}

impl Stream {
    pub fn new<'a>(
        output: Box<dyn Write + Send>,
        problems: impl IntoIterator<Item = &'a Problem>,
    ) -> Result<Self> {
        let version_of = |problem: &Problem| {
            let is_large = problem.geometry().rows() >= LEAST_SIDE_WITH_DEFECTORS;
            let has_defectors = is_large && matches!(problem, Problem::Aggressor { .. });
            if has_defectors || placements::may_suit(problem) {
                VERSION_2
            } else {
                version_for(problem.geometry())
            }
        };
        let version = problems.into_iter().map(version_of).max().unwrap_or(VERSION);
        Ok(Self {
            writer: Writer::of_version(output, version)?,
            version,
            claims: Claims::default(),
        })
    }

    pub fn begin<'a>(&'a mut self, armies: &'a Armies, method: Method) -> StreamedRefutation<'a> {
        StreamedRefutation { writer: &mut self.writer, armies, method, held: Some(Vec::new()) }
    }

    pub fn finish(self) -> Result<()> {
        self.writer.finish(&self.claims).map(drop)
    }
}

/// Takes the blocks of a search that may yet find a board, or be stopped.
pub struct StreamedRefutation<'a> {
    writer: &'a mut Writer<Box<dyn Write + Send>>,
    armies: &'a Armies,
    method: Method,
    /// The first blocks, until there are enough to begin the refutation in the stream.
    held: Option<Vec<u8>>,
}

impl StreamedRefutation<'_> {
    pub fn end(mut self) -> io::Result<()> {
        self.flush()?;
        self.writer.end_refutation(self.armies)
    }

    pub fn abandon(self) -> io::Result<()> {
        if self.held.is_some() { Ok(()) } else { self.writer.abandon_refutation() }
    }
}

impl Write for StreamedRefutation<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.held {
            Some(held) if held.len() < HELD_BYTES => held.write(bytes),
            _ => self.flush().and_then(|()| self.writer.output().write(bytes)),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        let Some(held) = self.held.take() else { return Ok(()) };
        self.writer.begin_refutation(self.armies, self.method)?;
        self.writer.output().write_all(&held)
    }
}
