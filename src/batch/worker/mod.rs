//! One process's share of a job file: the `lines` instances by size, then the whole units.

mod cubes;
mod lines;
mod shard;
mod whole;

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};

use anyhow::Result;

pub use self::shard::Shard;
use super::crew::lock;
use super::ledger::Origin;
use super::results::{Finding, by_size};
use super::store::Store;
use super::store::record::Record;
use super::task::{Instance, Task};
use crate::stop::Stop;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub struct Settings {
    pub shard: Shard,
    pub seed: u64,
    pub stop: Stop,
}

pub enum Event {
    /// This worker has done what it can for these tasks.
    Findings(Vec<(Task, Finding)>),
    /// One job failed, and the others go on.
    Failure(anyhow::Error),
}

pub struct Worker<'a> {
    store: Mutex<Store>,
    settings: Settings,
    report: &'a (dyn Fn(Event) + Sync),
    activity: Mutex<Option<String>>,
    /// Some of this worker's share was left undone.
    fell_short: AtomicBool,
}

impl<'a> Worker<'a> {
    pub fn new(store: Store, settings: Settings, report: &'a (dyn Fn(Event) + Sync)) -> Self {
        let (activity, fell_short) = Default::default();
        Self { store: Mutex::new(store), settings, report, activity, fell_short }
    }

    /// Returns whether the share is done. Fails only when the folder cannot be read or written.
    pub fn run(&self, instances: &[Instance]) -> Result<bool> {
        let tasks: Vec<_> = instances.iter().map(|instance| instance.task).collect();
        self.announce(&tasks)?;
        for n in by_size(tasks).into_keys() {
            let of_size = |instance: &Instance| instance.task.on_lines().map(|p| p.n()) == Some(n);
            let instances: Vec<_> = instances.iter().copied().filter(of_size).collect();
            self.settle_size(n, &instances)?;
            self.report_on(&instances)?;
        }
        let whole: Vec<_> =
            instances.iter().copied().filter(|each| each.task.on_lines().is_none()).collect();
        self.run_whole_units(&whole)?;
        self.report_on(&whole)?;
        self.store().sync()?;
        Ok(!self.fell_short.load(Ordering::Relaxed))
    }

    /// What the worker is doing, for a progress line.
    pub fn activity(&self) -> Option<String> {
        lock(&self.activity).clone()
    }

    pub fn store(&self) -> MutexGuard<'_, Store> {
        lock(&self.store)
    }

    fn show(&self, activity: String) {
        *lock(&self.activity) = Some(activity);
    }

    fn announce(&self, tasks: &[Task]) -> Result<()> {
        let mut store = self.store();
        let last = store.ledger.last_turn();
        if store.ledger.lists.iter().any(|(turn, list)| *turn == last && list == tasks) {
            return Ok(());
        }
        let turn = last.saturating_add(1);
        store.append(Record::Tasks { turn, tasks: tasks.to_vec() }, Origin::ThisRun)
    }

    fn report_on(&self, instances: &[Instance]) -> Result<()> {
        let tasks: Vec<_> = instances.iter().map(|instance| instance.task).collect();
        let findings = self.store().ledger.findings(&tasks)?;
        (self.report)(Event::Findings(findings));
        Ok(())
    }

    fn fall_short(&self) {
        self.fell_short.store(true, Ordering::Relaxed);
    }

    fn fail(&self, task: Task, error: anyhow::Error) {
        self.fall_short();
        (self.report)(Event::Failure(error.context(format!("{task} failed"))));
    }
}

/// Such an error would meet every other job too.
fn is_about_files(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| cause.is::<io::Error>())
}
