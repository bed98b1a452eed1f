//! Works on one refutation: adopts or publishes its plan, and closes this shard's cubes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Instant;

use anyhow::Result;
use cpu_time::ThreadTime;

use super::{VERSION, Worker};
use crate::batch::crew::{self, lock};
use crate::batch::ledger::Origin;
use crate::batch::plan::{Part, Plan, default_cubes};
use crate::batch::store::record::{Cost, CubeText, Record};
use crate::batch::store::{Kept, Pack};
use crate::puzzle::Board;
use crate::puzzle::{Armies, Problem};
use crate::search::lines::{self, Outcome, Progress, Settings};
use crate::solve::answer::Effort;
use crate::solve::{Stopwatch, add_fitting_board};
use crate::stop::Stop;
use crate::verify::Facts;
use crate::verify::format::FragmentWriter;
use crate::verify::proof::{Cube, Leaf};
use crate::verify::tree::Closed;

#[derive(Clone, Copy)]
pub struct Question {
    pub armies: Armies,
    /// The instance that bears the cost.
    pub by: Problem,
    pub cubes: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    ShareDone,
    /// A board turned up, or it was time to stop.
    Early,
}

impl Worker<'_> {
    pub(super) fn work_on(&self, question: Question, stop: &Stop) -> Result<Ending> {
        let Question { armies, by, .. } = question;
        let Some(plan) = self.plan(question, stop)? else { return Ok(Ending::Early) };
        // The offset spreads the first and largest cubes of many plans over the shards.
        let offset = plan.armies.white + plan.armies.black;
        let shards = self.shares_for(armies.n);
        let is_mine = |part: &Part| shards.iter().any(|shard| shard.owns(part.index + offset));
        let share: Vec<_> = plan.parts(armies).filter(is_mine).collect();
        let (fits, done) = (Arc::new(AtomicBool::new(false)), AtomicUsize::new(0));
        let threads = crew::threads_for(share.len());
        crew::work_through(&share, &stop.or_when(Arc::clone(&fits)), |part, stop| {
            let finished = done.load(Ordering::Relaxed);
            self.show(format!("{by}, refuting {armies}: {finished} of {} cubes", share.len()));
            if !self.is_closed(part.cube, armies)? {
                self.close(question, &plan, part.cube, threads, stop)?;
            }
            done.fetch_add(usize::from(self.is_closed(part.cube, armies)?), Ordering::Relaxed);
            if self.store().ledger.size_mut(armies.n).facts.fits(armies) {
                fits.store(true, Ordering::Relaxed);
            }
            Ok(())
        })?;
        Ok(if done.into_inner() == share.len() { Ending::ShareDone } else { Ending::Early })
    }

    fn is_closed(&self, cube: &Cube, armies: Armies) -> Result<bool> {
        let mut store = self.store();
        store.refresh_if_due()?;
        Ok(store.ledger.size_mut(armies.n).closures(cube, armies).next().is_some())
    }

    fn published_plan(&self, armies: Armies) -> Result<Option<Arc<Plan>>> {
        let mut store = self.store();
        store.read_plans()?;
        Ok(store.ledger.size_mut(armies.n).plan_for(armies))
    }

    fn plan(&self, question: Question, stop: &Stop) -> Result<Option<Arc<Plan>>> {
        let Question { armies, by, cubes } = question;
        if let Some(plan) = self.published_plan(armies)? {
            return Ok(Some(plan));
        }
        let count = cubes.unwrap_or(default_cubes(armies.n));
        if count == 1 {
            return Ok(Some(Arc::new(Plan::of_roots(armies))));
        }
        self.show(format!("{by}, refuting {armies}: cutting it into {count} cubes"));
        let (progress, stopwatch) = (Progress::default(), Stopwatch::start());
        let split =
            lines::split(armies, count, &Settings::new(self.settings.seed, stop, &progress))?;
        let cost = stopwatch.effort(progress.nodes()).into();
        match split {
            Outcome::Done(pieces) => {
                let mut store = self.store();
                store.publish(&Plan::new(armies, pieces))?;
                store.append(Record::Split { by, armies, cost }, Origin::ThisRun)?;
            }
            Outcome::Fits(board) => return self.save_board(question, board, cost).map(|()| None),
            Outcome::Stopped => return Ok(None),
        }
        self.published_plan(armies)
    }

    /// `threads` work side by side, and so share the wall time.
    fn close(
        &self,
        question: Question,
        plan: &Plan,
        cube: &Cube,
        threads: usize,
        stop: &Stop,
    ) -> Result<()> {
        let (Question { armies, by, .. }, seed) = (question, self.settings.seed);
        let (progress, wall, cpu) = (Progress::default(), Instant::now(), ThreadTime::try_now()?);
        let (outcome, kept) =
            self.search_cube(armies, cube, Settings::new(seed, stop, &progress))?;
        let cost = Cost::from(Effort {
            nodes: progress.nodes(),
            seconds: wall.elapsed().as_secs_f64() / threads as f64,
            cpu_seconds: cpu.try_elapsed()?.as_secs_f64(),
        });
        match outcome {
            Outcome::Done(closed) => {
                let (cube, plan, version) = (CubeText(cube.clone()), plan.name(), VERSION.into());
                let record = Record::Cube { by, armies, cube, plan, cost, seed, version, kept };
                self.store().append(record, Origin::Checker(closed))
            }
            Outcome::Fits(board) => self.save_board(question, board, cost),
            Outcome::Stopped => Ok(()),
        }
    }

    fn search_cube(
        &self,
        armies: Armies,
        cube: &Cube,
        settings: Settings,
    ) -> Result<(Outcome<Closed>, Option<Kept>)> {
        if !self.settings.keep_certificates {
            return Ok((lines::close_cube(armies, cube, &settings)?, None));
        }
        let idle = lock(&self.idle_packs).pop();
        let pack = idle.map_or_else(|| Pack::create(&self.store().folder), Ok)?;
        let fragment = FragmentWriter::new(pack)?;
        let record = |leaf: &Leaf| fragment.record(leaf);
        let outcome =
            lines::close_cube(armies, cube, &Settings { record: Some(&record), ..settings })?;
        let mut pack = fragment.finish()?;
        let kept = pack.cut();
        lock(&self.idle_packs).push(pack);
        Ok((outcome, Some(kept)))
    }

    fn save_board(&self, question: Question, board: Board, cost: Cost) -> Result<()> {
        let boards = vec![board.rows()];
        add_fitting_board(&mut Facts::default(), question.armies, board)?;
        lock(&self.improved).insert(question.armies.n);
        let record = Record::Boards { by: question.by, search: None, boards, cost };
        self.store().append(record, Origin::ThisRun)
    }
}
