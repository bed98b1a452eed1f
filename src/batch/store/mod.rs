//! A batch folder on disk, and the [`Ledger`] of what has been read from it or written to it.

mod folder;
mod log;
pub mod record;

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

pub use self::folder::Folder;
use self::log::Log;
use self::record::{Record, seal, unseal};
use super::ledger::{Ledger, Origin};
use super::plan::Plan;

const JOURNAL: &str = "journal";
const PLANS: &str = "plans";

pub struct Store {
    pub folder: Folder,
    pub ledger: Ledger,
    /// This process's own journal file, from its first record on.
    log: Option<Log>,
    /// How far each other journal file has been read.
    offsets: HashMap<String, u64>,
    plans_read: HashSet<String>,
    next_refresh: Instant,
}

impl Store {
    /// Reads the folder, and changes nothing in it.
    pub fn read(folder: Folder) -> Result<Self> {
        let mut store = Self {
            folder,
            ledger: Ledger::default(),
            log: None,
            offsets: HashMap::new(),
            plans_read: HashSet::new(),
            next_refresh: Instant::now(),
        };
        store.refresh()?;
        Ok(store)
    }

    /// Reads what other workers have added.
    pub fn refresh(&mut self) -> Result<()> {
        let started = Instant::now();
        for name in self.folder.list(JOURNAL)? {
            if name.ends_with(".log") && self.log.as_ref().is_none_or(|own| own.name != name) {
                let path = self.folder.path().join(JOURNAL).join(&name);
                let read = File::open(&path).and_then(|file| self.read_journal(file, name));
                read.with_context(|| format!("cannot read {}", path.display()))?;
            }
        }
        self.read_plans()?;
        // A thousand workers must not spend their time, or the file server's, on each other's news.
        self.next_refresh =
            Instant::now() + Duration::from_millis(250).max(100 * started.elapsed());
        Ok(())
    }

    pub fn refresh_if_due(&mut self) -> Result<()> {
        if Instant::now() >= self.next_refresh { self.refresh() } else { Ok(()) }
    }

    fn read_journal(&mut self, mut file: File, name: String) -> io::Result<()> {
        let offset = self.offsets.entry(name).or_default();
        file.seek(SeekFrom::Start(*offset))?;
        let (mut reader, mut line) = (BufReader::new(file), Vec::new());
        // A last line without its end is torn, or still being written.
        while reader.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
            *offset += line.len() as u64;
            let taken = unseal(&line).map(|record| self.ledger.add(record, Origin::Journal));
            self.ledger.damaged += usize::from(!matches!(taken, Some(Ok(()))));
            line.clear();
        }
        Ok(())
    }

    pub fn read_plans(&mut self) -> Result<()> {
        for name in self.folder.list(PLANS)? {
            if name.ends_with(".plan") && self.plans_read.insert(name.clone()) {
                let path = self.folder.path().join(PLANS).join(&name);
                let line =
                    fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
                match unseal::<Plan>(&line).filter(Plan::covers_its_tree) {
                    Some(plan) => self.ledger.size_mut(plan.armies.n).add_plan(plan),
                    None => self.ledger.damaged += 1,
                }
            }
        }
        Ok(())
    }

    pub fn append(&mut self, record: Record, origin: Origin) -> Result<()> {
        let log = match &mut self.log {
            Some(log) => log,
            empty => empty.insert(Log::create(&self.folder, JOURNAL, "log")?),
        };
        log.append(seal(&record)?.as_bytes())?;
        self.ledger.add(record, origin)
    }

    /// Makes sure that the ledger has a plan for these armies: this one, unless another came first.
    pub fn publish(&mut self, plan: &Plan) -> Result<()> {
        let line = seal(plan)?;
        // A damaged file keeps its name, as replacing it could undo another worker's repair.
        for attempt in 0..100 {
            let suffix = if attempt == 0 { String::new() } else { format!(".{attempt}") };
            self.folder
                .publish(&format!("{PLANS}/{}{suffix}.plan", plan.name()), line.as_bytes())?;
            self.read_plans()?;
            if self.ledger.size_mut(plan.armies.n).plan_for(plan.armies).is_some() {
                return Ok(());
            }
        }
        bail!("the plan for {} does not read back from the folder", plan.armies)
    }

    pub fn sync(&mut self) -> Result<()> {
        self.log.as_mut().map_or(Ok(()), Log::sync)
    }
}
