//! Files that are written whole or not at all, and small text files as people save them.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempPath;

/// The limit on a board, job or b-file.
const MAX_TEXT_BYTES: u64 = 16 << 20;

/// A file that takes its name on [`WholeFile::commit`], and vanishes if dropped before.
///
/// Create it before long work starts, so that a bad path fails at once.
pub struct WholeFile {
    writer: BufWriter<File>,
    /// The draft and its final place. A device or pipe has none, as it cannot be replaced.
    draft: Option<(TempPath, PathBuf)>,
    path: PathBuf,
}

impl WholeFile {
    pub fn create(path: &Path) -> Result<Self> {
        let open = || -> io::Result<_> {
            if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
                return Ok((File::options().write(true).open(path)?, None));
            }
            // Write through a symbolic link instead of replacing it.
            let place = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let folder = place.parent().unwrap_or(&place);
            let create = |draft: &Path| File::create_new(draft);
            let draft = tempfile::Builder::new().prefix(".queenside-").make_in(folder, create)?;
            let (file, draft) = draft.into_parts();
            Ok((file, Some((draft, place))))
        };
        let (file, draft) = open().with_context(|| cannot_write(path))?;
        Ok(Self { writer: BufWriter::with_capacity(1 << 16, file), draft, path: path.to_owned() })
    }

    pub fn commit(mut self) -> Result<()> {
        let finish = || -> io::Result<()> {
            self.writer.flush()?;
            if let Some((draft, place)) = self.draft {
                self.writer.get_ref().sync_all()?;
                draft.persist(place)?;
            }
            Ok(())
        };
        finish().with_context(|| cannot_write(&self.path))
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", cannot_write(&self.path)))
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.named(error))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub fn write_whole(path: &Path, contents: &[u8]) -> Result<()> {
    let mut file = WholeFile::create(path)?;
    file.write_all(contents)?;
    file.commit()
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(Box::new(file))
}

/// Reads a text file of at most 16 MiB; see [`read_text_from`].
pub fn read_text(path: &Path) -> Result<String> {
    read_text_from(open(path)?).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads UTF-8 or UTF-16, drops a byte order mark and ends every line with a plain line feed.
pub fn read_text_from(reader: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    reader.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_TEXT_BYTES, "it is larger than the limit of 16 MiB");
    let text = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => from_utf16(&bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => from_utf16(&bytes, u16::from_be_bytes)?,
        _ => match String::from_utf8(bytes) {
            Ok(text) => text,
            Err(error) => {
                let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
                bail!("line {line} is not UTF-8 or UTF-16 text; save the file as UTF-8");
            }
        },
    };
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, rest) = bytes.as_chunks();
    ensure!(rest.is_empty(), "it ends in the middle of a UTF-16 character");
    char::decode_utf16(pairs.iter().copied().map(unit))
        .collect::<Result<_, _>>()
        .context("it is not valid UTF-16")
}
