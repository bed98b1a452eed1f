//! The solve loop with the journal as its destination.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use super::checkpoints::{Checkpoints, Journal};
use super::{Shard, Worker};
use crate::batch::board_records::BoardRecords;
use crate::batch::plan::{Part, Plan, default_cubes};
use crate::batch::store::Store;
use crate::batch::store::record::{Record, Search};
use crate::batch::task::{Instance, Task};
use crate::error::unless_stopped;
use crate::puzzle::{Board, Geometry, Problem};
use crate::search::lines::{self, Outcome, Settings};
use crate::search::{Decision, placements};
use crate::solve::questions::smaller_first;
use crate::solve::settle::{Destination, Ending, Goal, Question, Settler};
use crate::solve::{Effort, LocalSearch, Stopwatch, VERSION, checked_fitting_board, lock};
use crate::verify::proof::{Cube, Leaf};
use crate::verify::tree::Cover;
use crate::verify::{PeacefulBoard, Staircase};
use crate::{Error, Result, Stop};

impl Worker<'_> {
    /// Returns whether this worker's share of the board's instances is done.
    pub(super) fn settle_board(
        &self,
        geometry: &Geometry,
        instances: &[&Instance],
        store: &mut Store,
    ) -> Result<bool> {
        let instances = instances.iter().filter_map(|it| Some((it.task.on_lines()?, *it)));
        let instances: HashMap<_, _> = instances.collect();
        let goal = |(&problem, instance): (&&Problem, &&Instance)| Goal {
            problem: problem.clone(),
            time_left: instance.time_limit,
        };
        let mut goals: Vec<_> = instances.iter().map(goal).collect();
        goals.sort_by(|a, b| a.problem.cmp(&b.problem));
        let mut work = BoardWork { worker: self, store, geometry, instances, has_improved: false };
        Settler::new(goals, &self.options, &self.watch).settle(&mut work)
    }
}

struct BoardWork<'a> {
    worker: &'a Worker<'a>,
    store: &'a mut Store,
    geometry: &'a Geometry,
    instances: HashMap<&'a Problem, &'a Instance>,
    /// This worker has found a better board.
    has_improved: bool,
}

impl Destination for BoardWork<'_> {
    fn known(&mut self, problems: &[Problem]) -> Result<&Staircase> {
        self.store.refresh_if_due()?;
        let records = self.records();
        records.deduce(problems)?;
        Ok(&records.known)
    }

    fn searches(&self) -> &[LocalSearch] {
        self.store.ledger.boards.get(self.geometry).map_or(&[], |records| &records.searches)
    }

    fn add_boards(
        &mut self,
        by: &Problem,
        search: Option<LocalSearch>,
        boards: Vec<PeacefulBoard>,
        effort: Effort,
    ) -> Result<()> {
        self.has_improved |= !boards.is_empty();
        self.store.append(Record::Boards {
            by: by.clone(),
            search: search.map(|search| Search { row: search.whole_row, seed: search.seed }),
            boards: boards.iter().map(|board| board.board().rows()).collect(),
            cost: effort.into(),
        })
    }

    fn decide(&mut self, question: &Question, stop: &Stop) -> Result<Ending> {
        // The colours are interchangeable, so the journal always gives White the smaller army.
        let (armies, by) = (smaller_first(&question.armies), question.by.clone());
        let question = &Question { armies, by, ..*question };
        if placements::suit(&question.armies) {
            self.try_placements(question, stop)?;
        } else {
            self.search_tree(question, stop)?;
        }
        let known = self.known(&[])?;
        let is_decided = known.fits(&question.armies) || known.refutes(&question.armies);
        Ok(if is_decided { Ending::Decided } else { Ending::ShareDone })
    }

    fn resumes(&self) -> bool {
        true
    }

    fn tightens(&self) -> bool {
        self.worker.shard.owns(0)
    }

    fn fail(&mut self, problem: &Problem, error: Error) -> Result<()> {
        self.worker.fail(&Task::Lines(problem.clone()), error)
    }
}

impl BoardWork<'_> {
    fn records(&mut self) -> &mut BoardRecords {
        self.store.ledger.board_mut(self.geometry)
    }

    /// One shard does it all.
    fn try_placements(&mut self, question: &Question, stop: &Stop) -> Result<()> {
        let Question { armies, by, is_interim } = question;
        if !is_interim && !self.shards().iter().any(|shard| shard.owns(armies.white + armies.black))
        {
            return Ok(());
        }
        let stopwatch = Stopwatch::start();
        match placements::decide(armies, stop)? {
            Decision::Fits(board) => self.add_fitting_board(question, board, stopwatch.effort(0)),
            Decision::Refuted(refutation) => {
                self.records().checked.add_refutation(refutation);
                let (by, armies, cost) = (by.clone(), armies.clone(), stopwatch.effort(0).into());
                self.store.append(Record::Placements { by, armies, cost, version: VERSION.into() })
            }
        }
    }

    fn search_tree(&mut self, question: &Question, stop: &Stop) -> Result<()> {
        let plan = if question.is_interim { None } else { self.published_plan(question, stop)? };
        if self.records().known.fits(&question.armies) {
            return Ok(());
        }
        let cubes = self.open_cubes(question, plan.as_deref());
        self.close_cubes(question, plan.as_deref(), &cubes, stop)
    }

    /// Adopts another worker's plan, or cuts the refutation and publishes one if that is called for.
    fn published_plan(&mut self, question: &Question, stop: &Stop) -> Result<Option<Arc<Plan>>> {
        let (Question { armies, by, .. }, worker) = (question, self.worker);
        self.store.read_plans()?;
        let count = self.instances[by].cubes.unwrap_or(default_cubes(armies, worker.shard.count()));
        if count > 1 && self.records().plan_for(armies).is_none() {
            let stopwatch = Stopwatch::start();
            let (split, effort) = worker.watch.search(0.0, |progress| {
                let settings = Settings::new(worker.options.seed, stop, progress);
                (lines::split(armies, count, &settings), stopwatch.effort(progress.nodes()))
            });
            match split? {
                Outcome::Done(pieces) => {
                    self.store.publish(&Plan::new(armies, pieces))?;
                    let (by, armies) = (by.clone(), armies.clone());
                    self.store.append(Record::Split { by, armies, cost: effort.into() })?;
                }
                Outcome::Fits(board) => self.add_fitting_board(question, board, effort)?,
            }
        }
        Ok(self.records().plan_for(armies))
    }

    /// What is left of this worker's cubes, each with a guess at its size.
    fn open_cubes(&mut self, question: &Question, plan: Option<&Plan>) -> Vec<(Cube, f64)> {
        let (armies, roots) = (&question.armies, Plan::of_roots(&question.armies));
        let plan = plan.unwrap_or(&roots);
        let shards = if question.is_interim { vec![Shard::ALL] } else { self.shards() };
        // The offset spreads the first and largest cubes of many plans over the shards.
        let offset = plan.armies.white + plan.armies.black;
        let is_mine = |part: &Part| shards.iter().any(|shard| shard.owns(part.index + offset));
        let closed = self.records().closed_cubes(armies, |_| true);
        let open_in = |part: Part| {
            let open = closed.partition(part.cube).open;
            let size = part.size / open.len() as f64;
            open.into_iter().map(move |cube| (cube, size))
        };
        plan.parts(armies).filter(is_mine).flat_map(open_in).collect()
    }

    /// A better board can raise questions that finished shards never saw. Its finder sees to them.
    fn shards(&self) -> Vec<Shard> {
        let Worker { shard: own, turn, .. } = *self.worker;
        let finished = self.store.ledger.shares.iter().filter(|(its_turn, shard)| {
            self.has_improved && *its_turn == turn && shard.count() == own.count()
        });
        finished.map(|(_, shard)| *shard).chain([own]).collect()
    }

    /// Searches the cubes on all threads, until they are closed or a board turns up.
    fn close_cubes(
        &mut self,
        question: &Question,
        plan: Option<&Plan>,
        cubes: &[(Cube, f64)],
        stop: &Stop,
    ) -> Result<()> {
        let (armies, Worker { options, watch, keep_certificates, .. }) =
            (&question.armies, self.worker);
        let journal = Journal::new(self.store, question, plan, options.seed, *keep_certificates);
        let (cover, found) = (Mutex::new(Cover::new(armies)), Mutex::new(None));
        let is_over = Arc::new(AtomicBool::new(false));
        let search_stop = stop.or_when(Arc::clone(&is_over));
        // Returns whether the other cubes are still wanted.
        let close = |cube: &Cube, progress: &lines::Progress| -> Result<bool> {
            let (fits, is_closed) = journal.news_of(cube)?;
            if fits || is_closed {
                return Ok(!fits);
            }
            let checkpoints = Checkpoints::new(&journal, cube, progress);
            let record = |leaf: &Leaf| checkpoints.add(leaf);
            let mut settings = Settings::new(options.seed, &search_stop, progress);
            settings.record = Some(&record);
            let outcome = lines::close_cube(armies, cube, &settings);
            checkpoints.save()?;
            match unless_stopped(outcome)? {
                Some(Outcome::Done(closed)) => lock(&cover).add(closed)?,
                Some(Outcome::Fits(board)) => *lock(&found) = Some(board),
                None => return Ok(false),
            }
            Ok(lock(&found).is_none())
        };
        let whole: f64 = cubes.iter().map(|(_, size)| size).sum();
        let searched =
            cubes.par_iter().with_max_len(1).try_for_each(|(cube, size)| -> Result<()> {
                if search_stop.is_due() {
                    is_over.store(true, Ordering::Relaxed);
                    return Ok(());
                }
                let goes_on = watch.search(size / whole, |progress| close(cube, progress));
                is_over.fetch_or(!matches!(goes_on, Ok(true)), Ordering::Relaxed);
                goes_on.map(drop)
            });
        let unsaved_effort = journal.finish();
        searched?;
        if let Ok(refutation) = lock(&cover).refutation() {
            self.records().checked.add_refutation(refutation);
        }
        if let Some(board) = lock(&found).take() {
            self.add_fitting_board(question, board, unsaved_effort)?;
        }
        let is_cut_short = is_over.load(Ordering::Relaxed) && !self.records().known.fits(armies);
        if is_cut_short { Err(Error::Stopped) } else { Ok(()) }
    }

    fn add_fitting_board(
        &mut self,
        question: &Question,
        board: Board,
        effort: Effort,
    ) -> Result<()> {
        let board = checked_fitting_board(&question.armies, board)?;
        self.add_boards(&question.by, None, vec![board], effort)
    }
}
