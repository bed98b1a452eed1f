//! The solve loop with its results in memory, and its refutations in a certificate if one is wanted.

use std::sync::Arc;

use super::certificate::{Output, Saved};
use super::density::finite;
use super::questions::{joint_question, open_questions};
use super::settle::{Destination, Ending, Goal, Question, Settler};
use super::{
    Answer, Effort, Engine, LocalSearch, Options, Solver, Status, Stopwatch, Watch,
    add_good_boards, checked_fitting_board, ilp,
};
use crate::error::unless_stopped;
use crate::puzzle::{Geometry, Problem};
use crate::search::{Decision, lines, placements};
use crate::verify::format::{Method, VERSION, version_for};
use crate::verify::tree::Demand;
use crate::verify::{Facts, PeacefulBoard, Staircase};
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
        self.turn_to(problem)?;
        let Options { engine, seed, ref stop, .. } = self.options.clone();
        if engine == Engine::Ilp {
            if let Some(answer) = ilp::solve(problem, &self.options, &mut self.facts)? {
                return Ok(answer.with_effort(stopwatch.effort(0)));
            }
        } else {
            if engine == Engine::Lines {
                self.settle(problem, Settler::find_boards)?;
                self.try_placements(problem)?;
                self.tighten_by_tiles(problem)?;
            }
            if problem.geometry().within_search_limit().is_ok() {
                self.settle(problem, Settler::settle)?;
            }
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

    /// Runs the local search alone.
    pub fn find_boards(&mut self, problem: &Problem) -> Result<()> {
        self.turn_to(problem)?;
        self.settle(problem, Settler::find_boards)
    }

    /// Puts what is known about the problem into its certificate, if there is one.
    pub fn claim(&mut self, problem: &Problem) -> Result<()> {
        self.output.claim(problem, &self.facts)
    }

    pub fn finish(self) -> Result<Vec<Saved>> {
        self.output.finish()
    }

    /// Settles the problem if its smaller army has only a few queens.
    pub fn try_placements(&mut self, problem: &Problem) -> Result<()> {
        while let Some(armies) = open_questions(&self.facts, problem).pop().filter(placements::suit)
            && self.output.takes_version_2()
        {
            self.watch.ask(&armies);
            let Some(decision) = unless_stopped(placements::decide(&armies, &self.options.stop))?
            else {
                break;
            };
            if let Decision::Refuted(_) = decision {
                self.output.add_refutation(&armies, Method::Placements, std::io::empty())?;
            }
            self.learn(&armies, decision)?;
        }
        Ok(())
    }

    fn learn(&mut self, demand: impl Into<Demand>, decision: Decision) -> Result<()> {
        match decision {
            Decision::Fits(board) => {
                self.facts.add_board(checked_fitting_board(demand, board)?);
            }
            Decision::Refuted(refutation) => self.facts.add_refutation(refutation),
        }
        Ok(())
    }

    fn tighten_by_tiles(&mut self, problem: &Problem) -> Result<()> {
        let is_recorded = !matches!(self.output, Output::Nowhere);
        // Where format 1 can hold the certificate it stays in use, as more checkers read it.
        if is_recorded && version_for(problem.geometry()) == VERSION {
            return Ok(());
        }
        let Self { options, watch, facts, .. } = &*self;
        let in_row = self.attacked_problems > 1;
        let Some(budget) = finite::budget(problem, facts, in_row, options) else { return Ok(()) };
        let Some(found) = finite::tighten(problem, facts, budget, options, watch, is_recorded)?
        else {
            return Ok(());
        };
        if let Some(records) = found.records {
            let (armies, method) = (found.refutation.armies(), Method::Tile(found.side));
            self.output.add_refutation(&armies, method, records)?;
        }
        self.facts.add_refutation(found.refutation);
        Ok(())
    }

    /// Forgets any other board, so that a long range needs little memory.
    fn turn_to(&mut self, problem: &Problem) -> Result<()> {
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
        Ok(())
    }

    fn settle<T>(
        &mut self,
        problem: &Problem,
        step: fn(&mut Settler, &mut dyn Destination) -> Result<T>,
    ) -> Result<()> {
        let goals = vec![Goal { problem: problem.clone(), time_left: None }];
        let mut settler = Settler::new(goals, &self.options, &self.watch);
        // A second `attacked` problem is a sign that more of its row will follow.
        settler.in_row = self.attacked_problems > 1;
        step(&mut settler, self).map(drop)
    }
}

impl Destination for Prover {
    fn known(&mut self, _: &[Problem]) -> Result<&Staircase> {
        Ok(&self.facts)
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

    fn decide(&mut self, question: &Question, stop: &Stop) -> Result<Ending> {
        let Options { engine, model, seed, .. } = self.options;
        let may_join =
            engine == Engine::Lines && !question.is_interim && self.output.takes_defectors();
        let joint = joint_question(&self.facts, &question.by).filter(|_| may_join);
        let demand = joint.unwrap_or_else(|| (&question.armies).into());
        let decision = self.watch.search(1.0, |progress| match engine {
            Engine::Sat => self.output.decide_by_sat(&question.armies, model, stop),
            _ => self.output.decide_by_lines(&demand, &lines::Settings::new(seed, stop, progress)),
        });
        self.learn(demand, decision?)?;
        Ok(Ending::Decided)
    }
}

/// Adds the boards and refutations with which the lines engine settles the problem, until `stop`.
pub(crate) fn settle_into(facts: &mut Facts, problem: &Problem, stop: &Stop) -> Result<()> {
    let options = Solver::new().stop(stop.clone()).start();
    let mut prover = Prover::new(options, Arc::default(), Output::Nowhere);
    prover.facts = std::mem::take(facts);
    let solved = prover.solve(problem);
    *facts = prover.facts;
    solved.map(drop)
}
