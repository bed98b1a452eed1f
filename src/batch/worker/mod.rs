//! One process's share of a job file: the `lines` instances by size, then the whole units.

mod cubes;
mod lines;
mod shard;
mod whole;

use std::collections::BTreeSet;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};

use anyhow::Result;

pub use self::shard::Shard;
use super::crew::lock;
use super::ledger::Origin;
use super::results::{Finding, by_size};
use super::store::record::Record;
use super::store::{Pack, Store};
use super::task::{Instance, Task};
use crate::stop::Stop;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub struct Settings {
    pub shard: Shard,
    pub seed: u64,
    pub stop: Stop,
    pub keep_certificates: bool,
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
    /// The sizes for which this worker has found a better board.
    improved: Mutex<BTreeSet<usize>>,
    idle_packs: Mutex<Vec<Pack>>,
    instances: &'a [Instance],
    turn: u64,
}

impl<'a> Worker<'a> {
    pub fn new(
        mut store: Store,
        instances: &'a [Instance],
        settings: Settings,
        report: &'a (dyn Fn(Event) + Sync),
    ) -> Result<Self> {
        Ok(Self {
            turn: store.announce(instances)?,
            store: Mutex::new(store),
            settings,
            report,
            activity: Mutex::default(),
            fell_short: false.into(),
            improved: Mutex::default(),
            idle_packs: Mutex::default(),
            instances,
        })
    }

    /// Returns whether the share is done. Fails only when the folder cannot be read or written.
    pub fn run(&self) -> Result<bool> {
        let instances = self.instances;
        let tasks = instances.iter().map(|instance| instance.task);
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
        lock(&self.idle_packs).iter_mut().try_for_each(Pack::sync)?;
        let (mut store, share) = (self.store(), (self.turn, self.settings.shard));
        let is_done = !self.fell_short.load(Ordering::Relaxed);
        if is_done && share.1 != Shard::ALL && !store.ledger.shares.contains(&share) {
            store.append(Record::Share { turn: share.0, shard: share.1 }, Origin::ThisRun)?;
        }
        store.sync()?;
        Ok(is_done)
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

    /// A better board can raise questions that finished shards never saw. Its finder sees to them.
    fn shares_for(&self, n: usize) -> Vec<Shard> {
        let own = self.settings.shard;
        let mut shares = vec![own];
        if lock(&self.improved).contains(&n) {
            let store = self.store();
            let finished = store.ledger.shares.iter().filter(|(turn, _)| *turn == self.turn);
            shares
                .extend(finished.map(|(_, shard)| *shard).filter(|shard| shard.count == own.count));
        }
        shares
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
