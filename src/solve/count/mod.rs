//! Counts optimal boards: proves the optimum, searches the whole tree for it, and leaves the rest
//! to [`crate::verify::count`].

mod result;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result};

pub use self::result::{Count, Listing};
use crate::puzzle::Problem;
use crate::search::lines;
use crate::solve::{Options, Solver, Stopwatch};
use crate::stop::Stop;
use crate::verify::count::{Classes, Halt, Target};

/// Counts `peaceable` and `attacked` problems, and uses what it proved for one on the next.
pub struct Counter {
    pub solver: Solver,
    seed: u64,
    stop: Stop,
}

impl Counter {
    pub fn new(seed: u64, stop: &Stop) -> Self {
        let solver = Solver::new(Options { seed, ..Options::default() }, stop);
        Self { solver, seed, stop: stop.clone() }
    }

    /// A count that is too large to enumerate is an error. For `in_row`, see [`Solver::solve`].
    pub fn count(&mut self, problem: Problem, in_row: bool) -> Result<Count> {
        let stopwatch = Stopwatch::start();
        // A range may have thousands of problems left, and even a stopped solver spends time on each.
        if self.stop.is_due() {
            return Ok(Count { problem, target: None, classes: None, effort: stopwatch.effort(0) });
        }
        let mut nodes = self.solver.solve(problem, in_row)?.effort.nodes;
        let target = Target::of(&self.solver.facts, problem);
        let counted = match target {
            Some(target) => self.classes(problem, target, &mut nodes),
            None => Ok(Err(Halt::Stopped)),
        };
        let classes = counted.and_then(|classes| match classes {
            Ok(classes) => Ok(Some(classes)),
            Err(Halt::Stopped) => Ok(None),
            Err(Halt::TooLarge(reason)) => Err(reason.into()),
        });
        let classes = classes.with_context(|| format!("cannot count {problem}"))?;
        Ok(Count { problem, target, classes, effort: stopwatch.effort(nodes) })
    }

    fn classes(
        &self,
        problem: Problem,
        target: Target,
        nodes: &mut u64,
    ) -> Result<Result<Classes, Halt>> {
        if let Some(full_board) = target.full_board_without_search() {
            return Ok(target.classes(&[full_board], &self.stop));
        }
        let (Solver { facts, watch, .. }, armies) = (&self.solver, target.armies());
        if let Some(Err(halt)) = facts.board_with(armies).map(|best| target.refuse_early(&best)) {
            return Ok(Err(halt));
        }
        let activity = watch.begin(facts.conclude(problem), armies);
        let settings = lines::Settings::new(self.seed, &self.stop, &activity.progress);
        let found = lines::enumerate(armies, target.max_full_boards(), &settings);
        watch.end();
        *nodes += activity.progress.nodes();
        Ok(found?.map_or(Err(Halt::Stopped), |boards| target.classes(&boards, &self.stop)))
    }
}
