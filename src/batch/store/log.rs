//! Files that one process appends to and any other may read, so that nobody needs a lock.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};

use super::Folder;

/// A killed process loses nothing that it wrote. A power cut loses about this much.
const SYNC_INTERVAL: Duration = Duration::from_secs(5);

pub struct Log {
    /// Within its subfolder.
    pub name: String,
    path: PathBuf,
    file: File,
    length: u64,
    synced: Instant,
    /// After a failed write the file may end in a torn piece, so nothing more goes into it.
    failure: Option<(ErrorKind, String)>,
}

impl Log {
    /// A file of a new name, which sorts by its time of creation.
    pub fn create(folder: &Folder, subfolder: &str, ending: &str) -> Result<Self> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        // Processes on different machines can agree in both time and id.
        let random = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), now);
        let name = format!("{}-{random:016x}.{ending}", now.as_secs());
        let path = folder.prepare(&format!("{subfolder}/{name}"))?;
        let file =
            File::create_new(&path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { name, path, file, length: 0, synced: Instant::now(), failure: None })
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.attempt(|file| file.write_all(bytes))?;
        self.length += bytes.len() as u64;
        if self.synced.elapsed() >= SYNC_INTERVAL {
            self.sync()?;
        }
        Ok(())
    }

    pub fn sync(&mut self) -> io::Result<()> {
        self.synced = Instant::now();
        self.attempt(|file| file.sync_data())
    }

    fn attempt(&mut self, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        if self.failure.is_none() {
            self.failure =
                write(&mut self.file).err().map(|error| (error.kind(), error.to_string()));
        }
        let Some((kind, cause)) = self.failure.clone() else { return Ok(()) };
        Err(io::Error::new(kind, format!("cannot write {}: {cause}", self.path.display())))
    }
}
