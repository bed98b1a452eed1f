//! Writes the certificates that `docs/knight.md` specifies.
//!
//! Each walk is compressed apart, on its own thread, into deflate blocks that end on a byte
//! boundary. Such parts join into one ordinary gzip stream, as in pigz.

use std::io::{self, Write};
use std::mem;
use std::path::{Path, PathBuf};

use crc32fast::Hasher;
use flate2::Compression;
use flate2::write::DeflateEncoder;

use super::{Outcome, Step, Walk};
use crate::Result;
use crate::files::WholeFile;

const MOVES_PER_LINE: u64 = 100;
const BUFFER_BYTES: usize = 1 << 16;
/// RFC 1952: deflate, no name, no time, unknown system.
const GZIP_HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
/// RFC 1951: a final block that holds nothing.
const LAST_BLOCK: [u8; 2] = [3, 0];

/// The record of one walk while it runs.
pub struct Recorder {
    text: Vec<u8>,
    encoder: DeflateEncoder<Vec<u8>>,
    part: Part,
}

/// Some compressed lines of a certificate.
#[derive(Default)]
pub struct Part {
    blocks: Vec<u8>,
    checksum: Hasher,
    /// Modulo 2^32, as gzip has it.
    text_length: u32,
}

impl Recorder {
    pub fn new(walk: &Walk) -> Self {
        let ([a, b], start) = (walk.leaper().numbers(), walk.start());
        Self::with_text(format!("walk {} {a} {b} {} {}\n", walk.numbering(), start.x, start.y))
    }

    fn with_text(text: String) -> Self {
        let encoder = DeflateEncoder::new(Vec::new(), Compression::new(3));
        Self { text: text.into_bytes(), encoder, part: Part::default() }
    }

    #[inline]
    pub fn record(&mut self, step: Step) -> io::Result<()> {
        let Some(leap) = step.leap else { return Ok(()) };
        self.text.push(b'0' + leap);
        if step.moves.is_multiple_of(MOVES_PER_LINE) {
            self.text.push(b'\n');
        }
        if self.text.len() < BUFFER_BYTES { Ok(()) } else { self.compress() }
    }

    pub fn finish(mut self, outcome: &Outcome) -> io::Result<Part> {
        let Outcome { status, moves, x, y, label, spiral, .. } = outcome;
        if !moves.is_multiple_of(MOVES_PER_LINE) {
            self.text.push(b'\n');
        }
        writeln!(self.text, "{status} {moves} {x} {y} {label} {spiral}")?;
        self.into_part()
    }

    fn compress(&mut self) -> io::Result<()> {
        self.part.checksum.update(&self.text);
        self.part.text_length = self.part.text_length.wrapping_add(self.text.len() as u32);
        self.encoder.write_all(&self.text)?;
        self.text.clear();
        Ok(())
    }

    fn into_part(mut self) -> io::Result<Part> {
        self.compress()?;
        self.encoder.flush()?;
        Ok(Part { blocks: mem::take(self.encoder.get_mut()), ..self.part })
    }
}

/// A certificate file that takes the parts of its walks one after another.
pub struct Certificate {
    file: WholeFile,
    checksum: Hasher,
    text_length: u32,
}

impl Certificate {
    pub fn create(path: &Path) -> Result<Self> {
        let mut file = WholeFile::create(path)?;
        file.write_all(&GZIP_HEADER)?;
        let mut certificate = Self { file, checksum: Hasher::new(), text_length: 0 };
        certificate.add_line("queenside walk 1")?;
        Ok(certificate)
    }

    pub fn add(&mut self, part: &Part) -> io::Result<()> {
        self.checksum.combine(&part.checksum);
        self.text_length = self.text_length.wrapping_add(part.text_length);
        self.file.write_all(&part.blocks)
    }

    pub fn commit(self) -> Result<()> {
        self.commit_after(false).map(drop)
    }

    /// After a stop it keeps an earlier file, and returns the name that it took beside that.
    pub fn commit_after(mut self, was_stopped: bool) -> Result<Option<PathBuf>> {
        self.add_line("end")?;
        self.file.write_all(&LAST_BLOCK)?;
        self.file.write_all(&self.checksum.finalize().to_le_bytes())?;
        self.file.write_all(&self.text_length.to_le_bytes())?;
        if was_stopped { self.file.commit_beside() } else { self.file.commit().map(|()| None) }
    }

    fn add_line(&mut self, line: &str) -> io::Result<()> {
        self.add(&Recorder::with_text(format!("{line}\n")).into_part()?)
    }
}
