//! Files that are written whole or not at all, and small text files as people save them.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::Result;
use crate::error::{Context, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::{NamedTempFile, TempPath};

/// The limit on a board, job or b-file.
const MAX_TEXT_BYTES: u64 = 16 << 20;

pub const DRAFT_PREFIX: &str = ".queenside-";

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
            if path.to_string_lossy().ends_with(std::path::is_separator) {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            // Write through a symbolic link instead of replacing it.
            let place = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let folder = place.parent().unwrap_or(&place);
            let (file, draft) = create_draft(folder)?.into_parts();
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

    /// Commits under [`name_beside`] if the name is taken, and then returns the new name.
    pub fn commit_beside(mut self) -> Result<Option<PathBuf>> {
        let Some((_, place)) = self.draft.as_mut().filter(|(_, place)| place.exists()) else {
            return self.commit().map(|()| None);
        };
        *place = name_beside(place);
        let name = place.clone();
        self.commit().map(|()| Some(name))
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

/// A hidden file that vanishes when dropped. Its lock tells other processes that it is in use.
pub fn create_draft(folder: &Path) -> io::Result<NamedTempFile> {
    remove_orphaned_drafts(folder);
    tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |draft| {
        let file = File::create_new(draft)?;
        // Where locks do not work, no draft is ever taken for an orphan.
        let _ = file.lock();
        // Another process may have removed it just before the lock. This error asks for a new name.
        if draft.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
    })
}

/// Removes the drafts that killed runs have left, the first time that this process meets the folder.
pub fn remove_orphaned_drafts(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SWEPT.lock().is_ok_and(|mut swept| swept.insert(folder.to_owned())) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let suffix = name.to_str().and_then(|name| name.strip_prefix(DRAFT_PREFIX));
        if suffix.is_some_and(|it| it.len() == 6 && it.bytes().all(|it| it.is_ascii_alphanumeric()))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::options().write(true).open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Where a stopped run writes: `proof.open.gz` for `proof.gz`.
pub fn name_beside(path: &Path) -> PathBuf {
    let mut ending = std::ffi::OsString::from("open");
    ending.extend(path.extension().into_iter().flat_map(|old| [".".as_ref(), old]));
    path.with_extension(ending)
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

/// Reads [decoded] text, and ends every line with a plain line feed.
pub fn read_text_from(reader: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    decoded(reader).take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MAX_TEXT_BYTES,
        TooLarge,
        "it is larger than the limit of 16 MiB"
    );
    let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let text = text.split('\0').next().unwrap_or_default();
    ensure!(
        text.len() == bytes.len(),
        "line {} is not UTF-8 or UTF-16 text; save the file as UTF-8",
        1 + text.matches('\n').count()
    );
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Turns UTF-16 into UTF-8, as a byte-order mark says, and drops the mark.
pub fn decoded(reader: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader)
}
