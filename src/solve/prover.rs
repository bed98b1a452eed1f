//! The solve loop with its results in memory, and its refutations in a certificate if one is wanted.

use std::fs::File;
use std::sync::Arc;

use super::certificate::{LeafWriter, Output, Saved};
use super::observer::{Observer, Part, Trace, Whole};
use super::planner::{Planner, Question};
use super::settle::{Goal, Settler};
use super::{
    Answer, Effort, Engine, Evidence, LocalSearch, Options, Solver, Status, Stopwatch, Watch,
    add_good_boards, ilp,
};
use crate::puzzle::{Geometry, Problem};
use crate::verify::proof::Leaf;
use crate::verify::tree::roots;
use crate::verify::{Facts, PeacefulBoard, Refutation, Staircase};
use crate::{Result, Stop};

/// Solves problems in the current pool, and keeps what it has proved about the latest board.
pub(crate) struct Prover {
    pub options: Options,
    pub watch: Arc<Watch>,
    pub facts: Facts,
    output: Output,
    geometry: Option<Geometry>,
    searches: Vec<LocalSearch>,
    attacked_problems: usize,
}

impl Prover {
    pub fn new(options: Options, watch: Arc<Watch>, output: Output) -> Self {
        let (facts, searches) = Default::default();
        Self { options, watch, facts, output, geometry: None, searches, attacked_problems: 0 }
    }

    pub fn solve(&mut self, problem: &Problem) -> Result<Answer> {
        let (stopwatch, nodes_before) = (Stopwatch::start(), self.watch.nodes());
        let mut settler = self.turn_to(problem)?;
        let Options { engine, seed, ref stop, .. } = self.options.clone();
        if engine != Engine::Ilp {
            settler.settle(self)?;
        } else if let Some(answer) = ilp::solve(problem, &self.options, &mut self.facts)? {
            return Ok(answer.with_effort(stopwatch.effort(0)));
        }
        let answer = |facts: &Facts, nodes| {
            Answer::new(facts.conclude(problem), engine, stopwatch.effort(nodes - nodes_before))
        };
        let first = answer(&self.facts, self.watch.nodes());
        if engine == Engine::Lines || first.status() != Status::Open {
            return Ok(first);
        }
        add_good_boards(&mut self.facts, problem, seed, stop)?;
        Ok(answer(&self.facts, self.watch.nodes()))
    }

    /// Puts what is known about the problem into its certificate, if there is one.
    pub fn claim(&mut self, problem: &Problem) -> Result<()> {
        self.output.claim(problem, &self.facts)
    }

    /// Has Lean confirm the claims since the last call, if it is to. They are these answers.
    pub fn confirm(&mut self, answers: &mut [Answer]) -> Result<()> {
        let verification = self.output.verification.as_mut().filter(|_| !answers.is_empty());
        let Some(verification) = verification else { return Ok(()) };
        // The next checker knows nothing of the refutations so far.
        (self.facts, self.searches, self.attacked_problems) = Default::default();
        if verification.confirm(answers.len())? {
            answers.iter_mut().for_each(|it| *it = it.clone().with_evidence(Evidence::Verified));
        }
        Ok(())
    }

    pub fn is_verifying(&self) -> bool {
        self.output.verification.is_some()
    }

    pub fn finish(self) -> Result<Vec<Saved>> {
        self.output.finish()
    }

    /// Forgets any other board, so that a long range needs little memory.
    pub fn turn_to(&mut self, problem: &Problem) -> Result<Settler> {
        problem.clone().validated()?;
        if self.options.engine != Engine::Lines {
            problem.geometry().within_search_limit()?;
        }
        if self.geometry.as_ref() != Some(problem.geometry()) {
            if self.geometry.replace(problem.geometry().clone()).is_some() {
                (self.facts, self.searches, self.attacked_problems) = Default::default();
            }
            self.output.begin_board(problem)?;
        }
        self.attacked_problems += usize::from(matches!(problem, Problem::Attacked { .. }));
        self.watch.begin(problem, &self.facts);
        let mut planner = Planner::new(&self.options);
        // A second `attacked` problem is a sign that more of its row will follow.
        planner.in_row = self.attacked_problems > 1;
        let goals = vec![Goal { problem: problem.clone(), time_left: None }];
        Ok(Settler::new(goals, planner, &self.options, &self.watch))
    }
}

impl Observer for Prover {
    fn known(&self) -> &Staircase {
        &self.facts
    }

    fn searches(&self) -> &[LocalSearch] {
        &self.searches
    }

    fn add_boards(
        &mut self,
        _: &Problem,
        search: Option<LocalSearch>,
        boards: Vec<PeacefulBoard>,
        _: Effort,
    ) -> Result<()> {
        self.searches.extend(search);
        for board in boards {
            self.facts.add_board(board);
        }
        Ok(())
    }

    fn scratch(&self, by: &Problem) -> Result<Option<File>> {
        self.output.scratch(by)
    }

    fn add_refutation(&mut self, _: &Problem, whole: Whole, _: Effort) -> Result<()> {
        self.output.add(whole.refutation.demand(), whole.method, whole.records.as_ref())?;
        self.facts.add_refutation(whole.refutation);
        Ok(())
    }

    fn trace<'a>(&'a mut self, question: &'a Question) -> Result<(Vec<Part>, Box<dyn Trace + 'a>)> {
        let leaves = self.output.attempt(&question.demand, question.method)?;
        let whole = Part { cubes: roots(question.demand.least()).collect(), size: 1.0 };
        Ok((vec![whole], Box::new(Recording { leaves, facts: &mut self.facts })))
    }
}

/// A tree on its way into the facts, and into the certificate if there is one.
struct Recording<'a> {
    leaves: Option<LeafWriter<&'a mut Output>>,
    facts: &'a mut Facts,
}

impl Trace for Recording<'_> {
    fn record(&self, _: usize, leaf: &Leaf, _: u64) -> Result<()> {
        self.leaves.as_ref().map_or(Ok(()), |leaves| leaves.record(leaf))
    }

    fn finish(self: Box<Self>, refutation: Option<Refutation>) -> Result<Effort> {
        if let Some(leaves) = self.leaves {
            leaves.finish()?.end(refutation.is_some())?;
        }
        refutation.into_iter().for_each(|refutation| self.facts.add_refutation(refutation));
        Ok(Effort::default())
    }
}

/// Adds the boards and refutations with which the lines engine settles the problem, until `stop`.
pub(crate) fn settle_into(facts: &mut Facts, problem: &Problem, stop: &Stop) -> Result<()> {
    let options = Solver::new().stop(stop.clone()).start();
    let mut prover = Prover::new(options, Arc::default(), Output::default());
    prover.facts = std::mem::take(facts);
    let solved = prover.solve(problem);
    *facts = prover.facts;
    solved.map(drop)
}
