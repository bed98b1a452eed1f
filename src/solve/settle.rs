//! The solve loop: find good boards, list the open questions, and decide them one by one.
//!
//! Where the results go is a parameter. `solve` and `count` keep them in memory, with or without a
//! certificate. A batch keeps them in its journal, cube by cube.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::questions::{open_questions, shared_questions};
use super::tightening::Tightening;
use super::{Effort, Engine, LocalSearch, Options, Stopwatch, Watch};
use crate::error::unless_stopped;
use crate::puzzle::{Armies, Problem};
use crate::search::placements;
use crate::verify::{PeacefulBoard, Staircase};
use crate::{Error, Result, Stop};

/// A problem, and what is left of its own time limit.
pub(crate) struct Goal {
    pub problem: Problem,
    pub time_left: Option<Duration>,
}

/// Do these armies fit?
pub(crate) struct Question {
    pub armies: Armies,
    /// The problem that bears the cost.
    pub by: Problem,
    /// Refuting them settles nothing, but tightens the problem's bounds.
    pub is_interim: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    /// There is a board or a refutation now.
    Decided,
    /// The rest is left to other shards.
    ShareDone,
}

/// Where the loop's boards and refutations go.
pub(crate) trait Destination {
    /// What is known so far that bears on these problems.
    fn known(&mut self, problems: &[Problem]) -> Result<&Staircase>;

    /// The local searches that ran to their end.
    fn searches(&self) -> &[LocalSearch];

    fn add_boards(
        &mut self,
        by: &Problem,
        finished_search: Option<LocalSearch>,
        boards: Vec<PeacefulBoard>,
        effort: Effort,
    ) -> Result<()>;

    /// Has an engine work on the question, and keeps what it finds.
    fn decide(&mut self, question: &Question, stop: &Stop) -> Result<Ending>;

    /// Does a later run go on where a stopped refutation ended?
    fn resumes(&self) -> bool {
        false
    }

    /// Should this process prove interim bounds?
    fn tightens(&self) -> bool {
        true
    }

    /// The work on one problem failed. Unless this passes the error on, the others go on.
    fn fail(&mut self, _: &Problem, error: Error) -> Result<()> {
        Err(error)
    }
}

/// Works on some problems of one board.
pub(crate) struct Settler {
    /// Those that have time left and have not failed.
    goals: Vec<Goal>,
    all_problems: Vec<Problem>,
    options: Options,
    watch: Arc<Watch>,
    /// One local search is to serve all `attacked` problems of the board.
    pub in_row: bool,
}

impl Settler {
    pub fn new(goals: Vec<Goal>, options: &Options, watch: &Arc<Watch>) -> Self {
        let all_problems: Vec<_> = goals.iter().map(|goal| goal.problem.clone()).collect();
        let attacked = all_problems.iter().filter(|it| matches!(it, Problem::Attacked { .. }));
        let in_row = attacked.count() > 1;
        Self { goals, all_problems, options: options.clone(), watch: Arc::clone(watch), in_row }
    }

    /// Returns whether this process has nothing left to do for the problems.
    pub fn settle(&mut self, destination: &mut dyn Destination) -> Result<bool> {
        // The SAT engine finds its own boards, so that its answers owe nothing to ours.
        let on_lines = self.options.engine == Engine::Lines;
        if on_lines {
            self.find_boards(destination)?;
        }
        let (mut left_to_others, mut tightened) = (Vec::new(), Vec::new());
        while !self.options.stop.is_due() {
            let problems: Vec<_> = self.goals.iter().map(|goal| goal.problem.clone()).collect();
            let Some(question) = next_question(&problems, &left_to_others, destination)? else {
                break;
            };
            let may_take_long = on_lines && !placements::suit(&question.armies);
            if may_take_long && destination.tightens() && !tightened.contains(&question.by) {
                self.spend(&question.by, destination, |this, destination, stop| {
                    this.tighten(&question, destination, stop)
                })?;
                tightened.push(question.by);
                continue;
            }
            let ending = self.spend(&question.by, destination, |this, destination, stop| {
                this.decide(&question, destination, stop)
            })?;
            if ending == Some(Ending::ShareDone) {
                left_to_others.push(question.armies);
            }
        }
        Ok(next_question(&self.all_problems, &left_to_others, destination)?.is_none())
    }

    /// Runs the local search for each open problem that no earlier search has served.
    pub fn find_boards(&mut self, destination: &mut dyn Destination) -> Result<()> {
        let mut problems = self.all_problems.clone();
        // An aggressor's search includes that for equal armies, so it goes first.
        problems.sort_by_key(|problem| !matches!(problem, Problem::Aggressor { .. }));
        for problem in problems {
            // A stopped search is brief and still gives a board, which a lone answer should show.
            if destination.resumes() && self.options.stop.is_due() {
                break;
            }
            let search = LocalSearch::new(&problem, self.in_row, self.options.seed);
            if destination.searches().iter().any(|earlier| earlier.includes(&search)) {
                continue;
            }
            let known = destination.known(&[])?;
            if open_questions(known, &problem).is_empty() {
                continue;
            }
            self.watch.begin(&problem, known);
            let known = known.clone();
            self.spend(&problem, destination, |_, destination, stop| {
                let stopwatch = Stopwatch::start();
                let boards = search.run(known, stop)?;
                let finished = !(destination.resumes() && stop.is_due());
                let effort = stopwatch.effort(0);
                destination.add_boards(&problem, finished.then_some(search), boards, effort)
            })?;
        }
        Ok(())
    }

    /// Refutes larger armies first, which is cheap, in case the question itself takes too long.
    fn tighten(
        &self,
        question: &Question,
        destination: &mut dyn Destination,
        stop: &Stop,
    ) -> Result<()> {
        let resumes = destination.resumes();
        let mut tightening = Tightening::new(question, destination.known(&[])?, resumes, stop);
        while let Some(armies) = tightening.next(destination.known(&[])?, self.watch.nodes()) {
            let interim = Question { armies, by: question.by.clone(), is_interim: true };
            if unless_stopped(self.decide(&interim, destination, &tightening.stop))?
                != Some(Ending::Decided)
            {
                break;
            }
        }
        Ok(())
    }

    fn decide(
        &self,
        question: &Question,
        destination: &mut dyn Destination,
        stop: &Stop,
    ) -> Result<Ending> {
        stop.check()?;
        self.watch.begin(&question.by, destination.known(&[])?);
        self.watch.ask(&question.armies);
        destination.decide(question, stop)
    }

    /// Works on the problem's time, and drops the problem if that runs out or the work fails.
    fn spend<T>(
        &mut self,
        problem: &Problem,
        destination: &mut dyn Destination,
        work: impl FnOnce(&Self, &mut dyn Destination, &Stop) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(index) = self.goals.iter().position(|goal| goal.problem == *problem) else {
            return Ok(None);
        };
        let (started, limit) = (Instant::now(), self.goals[index].time_left);
        let done = match unless_stopped(work(self, destination, &self.options.stop.or_after(limit)))
        {
            Ok(done) => done,
            Err(error) => destination.fail(problem, error).map(|()| None)?,
        };
        self.goals[index].time_left = limit.map(|limit| limit.saturating_sub(started.elapsed()));
        if done.is_none() || self.goals[index].time_left == Some(Duration::ZERO) {
            self.goals.remove(index);
        }
        Ok(done)
    }
}

fn next_question(
    problems: &[Problem],
    left_to_others: &[Armies],
    destination: &mut dyn Destination,
) -> Result<Option<Question>> {
    let mut questions = shared_questions(destination.known(problems)?, problems).into_iter();
    let next = questions.find(|(armies, _)| !left_to_others.contains(armies));
    Ok(next.map(|(armies, by)| Question { armies, by: by.clone(), is_interim: false }))
}
