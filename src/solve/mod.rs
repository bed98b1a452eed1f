//! Takes a problem to an answer: good boards first, then an engine on each open question.
//!
//! Whatever an engine finds reaches the answer only through [`Facts`], which holds checked
//! evidence alone. All parallel work runs in the caller's rayon pool.

pub mod answer;
pub mod count;
mod estimate;
mod plan;
mod recording;
mod reported;
mod watch;

use std::sync::Arc;

use anyhow::{Result, anyhow};

pub use self::estimate::Estimator;
pub use self::plan::{add_good_boards, add_good_row, open_questions};
pub use self::watch::{Activity, Stopwatch, Watch};
use crate::model;
use crate::puzzle::Board;
use crate::puzzle::{Armies, Problem};
use crate::search::{Decision, lines};
use crate::solve::answer::{Answer, Engine, Evidence, Status};
use crate::stop::Stop;
use crate::verify::format::Archive;
use crate::verify::{Facts, PeacefulBoard};

pub const DEFAULT_SEED: u64 = 1;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub engine: Engine,
    pub model: model::Options,
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { engine: Engine::Lines, model: model::Options::default(), seed: DEFAULT_SEED }
    }
}

/// Solves problems one after another, and uses what it proved for one on the next.
pub struct Solver {
    options: Options,
    stop: Stop,
    pub facts: Facts,
    pub watch: Arc<Watch>,
    /// Keeps each refutation for certificates, if set.
    pub archive: Option<Archive>,
    /// The board size whose whole staircase the local search has been through.
    searched_row: Option<usize>,
}

impl Solver {
    pub fn new(options: Options, stop: &Stop) -> Self {
        Self {
            options,
            stop: stop.clone(),
            facts: Facts::default(),
            watch: Arc::default(),
            archive: None,
            searched_row: None,
        }
    }

    /// `in_row` says that more `attacked` problems of this size follow, which can share a search.
    pub fn solve(&mut self, problem: Problem, in_row: bool) -> Result<Answer> {
        let problem = problem.validated()?;
        let stopwatch = Stopwatch::start();
        // The other engines find their own boards, so that their answers owe nothing to ours.
        if self.options.engine == Engine::Lines {
            self.search_locally(problem, in_row)?;
        }
        let (mut nodes, mut claim) = (0, None);
        if self.options.engine == Engine::Ilp {
            claim = reported::solve(problem, self.options.model, &mut self.facts, &self.stop)?;
        } else {
            nodes = self.settle(problem)?;
        }
        let mut answer = Answer {
            reported: claim.is_some(),
            conclusion: claim.unwrap_or_else(|| self.facts.conclude(problem)),
            engine: self.options.engine,
            evidence: Evidence::Checked,
            effort: stopwatch.effort(nodes),
        };
        if answer.status() == Status::Open && self.options.engine != Engine::Lines {
            self.search_locally(problem, in_row)?;
            answer.conclusion = self.facts.conclude(problem);
        }
        Ok(answer)
    }

    fn search_locally(&mut self, problem: Problem, in_row: bool) -> Result<()> {
        let (facts, seed) = (&mut self.facts, self.options.seed);
        match problem {
            Problem::Attacked { n, .. } if self.searched_row == Some(n) => Ok(()),
            Problem::Attacked { n, .. } if in_row => {
                self.searched_row = Some(n);
                add_good_row(facts, n, seed, &self.stop)
            }
            _ => add_good_boards(facts, problem, seed, &self.stop),
        }
    }

    /// Decides questions until none is open or it is time to stop. Returns the nodes searched.
    fn settle(&mut self, problem: Problem) -> Result<u64> {
        let mut nodes = 0;
        while let Some(&armies) = open_questions(&self.facts, problem).first() {
            if self.stop.is_due() {
                break;
            }
            let activity = self.watch.begin(self.facts.conclude(problem), armies);
            let decision = self.decide(armies, &activity.progress);
            self.watch.end();
            nodes += activity.progress.nodes();
            match decision? {
                Decision::Fits(board) => add_fitting_board(&mut self.facts, armies, board)?,
                Decision::Refuted(refutation) => self.facts.add_refutation(refutation),
                Decision::Stopped => break,
            }
        }
        Ok(nodes)
    }

    fn decide(&mut self, armies: Armies, progress: &lines::Progress) -> Result<Decision> {
        let archive = self.archive.as_mut();
        match self.options.engine {
            Engine::Sat => recording::by_sat(armies, self.options.model, &self.stop, archive),
            _ => {
                let settings = lines::Settings::new(self.options.seed, &self.stop, progress);
                recording::by_lines(armies, &settings, archive)
            }
        }
    }
}

/// Checks a board of one of our engines. A bad one is our failure, not rejected evidence.
pub fn add_own_board(facts: &mut Facts, board: Board) -> Result<()> {
    let checked = PeacefulBoard::check(board)
        .map_err(|fault| anyhow!("an engine's board is bad: {fault}"))?;
    facts.add_board(checked);
    Ok(())
}

/// Takes the board with which an engine says that the armies fit.
pub fn add_fitting_board(facts: &mut Facts, armies: Armies, board: Board) -> Result<()> {
    add_own_board(facts, board)?;
    anyhow::ensure!(facts.fits(armies), "an engine's board for {armies} has too few queens");
    Ok(())
}

/// Adds the boards and refutations with which the lines engine settles the problem, until `stop`.
pub fn settle_quickly(problem: Problem, facts: &mut Facts, stop: &Stop) -> Result<()> {
    let mut solver = Solver::new(Options::default(), stop);
    solver.facts = std::mem::take(facts);
    let solved = solver.solve(problem, false);
    *facts = solver.facts;
    solved.map(drop)
}

/// A250000(n), proved by the lines engine, or `None` if that was stopped.
pub fn opponent_size(n: usize, stop: &Stop) -> Result<Option<usize>> {
    Ok(Solver::new(Options::default(), stop).solve(Problem::Peaceable { n }, false)?.value())
}
