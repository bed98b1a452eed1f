//! Journals the finished parts of a search every few seconds, so that a kill loses little.
//!
//! The search hands over each leaf once the exact checker has accepted it. Here two closed siblings
//! are joined into their parent, and so a checkpoint is a handful of cubes, however many leaves.

use std::collections::HashMap;
use std::mem;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::Result;
use crate::batch::plan::Plan;
use crate::batch::store::Store;
use crate::batch::store::record::{CubeText, Record};
use crate::search::lines::Progress;
use crate::solve::certificate::FragmentWriter;
use crate::solve::settle::Question;
use crate::solve::{Effort, Stopwatch, VERSION, lock};
use crate::verify::proof::{Cube, Leaf};

const INTERVAL: Duration = Duration::from_secs(3);

/// The journal, as the threads that work on one question share it.
pub struct Journal<'a> {
    /// The stopwatch runs since the latest record, so the records' times add up to the total.
    shared: Mutex<(&'a mut Store, Stopwatch)>,
    question: &'a Question,
    plan: String,
    seed: u64,
    keeps_leaves: bool,
}

impl<'a> Journal<'a> {
    pub fn new(
        store: &'a mut Store,
        question: &'a Question,
        plan: Option<&Plan>,
        seed: u64,
        keeps_leaves: bool,
    ) -> Self {
        let (shared, plan) = (Mutex::new((store, Stopwatch::start())), plan.map(Plan::name));
        Self { shared, question, plan: plan.unwrap_or_default(), seed, keeps_leaves }
    }

    /// Has any worker found that the armies fit, and has any closed this cube?
    pub fn news_of(&self, cube: &Cube) -> Result<(bool, bool)> {
        let (armies, (store, _)) = (&self.question.armies, &mut *lock(&self.shared));
        store.refresh_if_due()?;
        let records = store.ledger.board_mut(&armies.geometry);
        Ok((records.known.fits(armies), !records.closures(cube, armies).is_empty()))
    }

    /// The time that no record accounts for.
    pub fn finish(self) -> Effort {
        lock(&self.shared).1.effort(0)
    }

    fn add(&self, cube: Cube, leaves: &[Leaf], nodes: u64) -> Result<()> {
        let fragment = self.keeps_leaves.then(|| fragment_of(leaves)).transpose()?;
        let (store, stopwatch) = &mut *lock(&self.shared);
        let record = Record::Cube {
            by: self.question.by.clone(),
            armies: self.question.armies.clone(),
            cube: CubeText(cube),
            plan: self.plan.clone(),
            fragment: fragment.map(|bytes| store.keep(&bytes)).transpose()?,
            cost: mem::replace(stopwatch, Stopwatch::start()).effort(nodes).into(),
            seed: self.seed,
            version: VERSION.into(),
        };
        store.append(record)
    }
}

fn fragment_of(leaves: &[Leaf]) -> Result<Vec<u8>> {
    let writer = FragmentWriter::new(Vec::new())?;
    leaves.iter().try_for_each(|leaf| writer.record(leaf))?;
    writer.finish()
}

/// Gathers the leaves of one cube.
pub struct Checkpoints<'a, 'b> {
    journal: &'a Journal<'b>,
    /// The steps of that cube.
    depth: usize,
    progress: &'a Progress,
    unsaved: Mutex<Unsaved>,
}

struct Unsaved {
    /// Closed cubes whose siblings are open or saved, with their leaves if those are kept.
    cubes: HashMap<Cube, Vec<Leaf>>,
    since: Instant,
    nodes_before: u64,
}

impl<'a, 'b> Checkpoints<'a, 'b> {
    pub fn new(journal: &'a Journal<'b>, cube: &Cube, progress: &'a Progress) -> Self {
        let unsaved = Unsaved { cubes: HashMap::new(), since: Instant::now(), nodes_before: 0 };
        Self { journal, depth: cube.steps.len(), progress, unsaved: Mutex::new(unsaved) }
    }

    /// Takes a leaf that has passed the exact checker.
    pub fn add(&self, leaf: &Leaf) -> Result<()> {
        let mut cube = leaf.cube.clone();
        let mut leaves = Vec::from_iter(self.journal.keeps_leaves.then(|| leaf.clone()));
        let mut unsaved = lock(&self.unsaved);
        while cube.steps.len() > self.depth
            && let Some(step) = cube.steps.pop()
        {
            let Some(mut earlier) = unsaved.cubes.remove(&cube.child(step.sibling())) else {
                cube.steps.push(step);
                break;
            };
            earlier.append(&mut leaves);
            leaves = earlier;
        }
        let is_due = cube.steps.len() == self.depth || unsaved.since.elapsed() >= INTERVAL;
        unsaved.cubes.insert(cube, leaves);
        drop(unsaved);
        if is_due { self.save() } else { Ok(()) }
    }

    /// Journals all that is closed so far.
    pub fn save(&self) -> Result<()> {
        let (mut unsaved, all_nodes) = (lock(&self.unsaved), self.progress.nodes());
        let mut cubes = Vec::from_iter(unsaved.cubes.drain());
        let mut nodes = all_nodes - mem::replace(&mut unsaved.nodes_before, all_nodes);
        unsaved.since = Instant::now();
        drop(unsaved);
        // The largest cube goes first, and bears the cost.
        cubes.sort_by_key(|(cube, _)| cube.steps.len());
        let save =
            |(cube, leaves): (_, Vec<_>)| self.journal.add(cube, &leaves, mem::take(&mut nodes));
        cubes.into_iter().try_for_each(save)
    }
}
