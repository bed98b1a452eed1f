//! Predicts what the lines engine will spend on problems that are solved one after another.

use anyhow::Result;

use super::{Options, Solver, Stopwatch, open_questions};
use crate::puzzle::{Armies, Problem};
use crate::search::lines::{self, Cost, Progress, Settings};
use crate::stop::Stop;

pub struct Estimator {
    solver: Solver,
    /// The refutations whose cost earlier problems bear.
    counted: Vec<Armies>,
}

impl Estimator {
    pub fn new(seed: u64, stop: &Stop) -> Self {
        Self {
            solver: Solver::new(Options { seed, ..Options::default() }, stop),
            counted: Vec::new(),
        }
    }

    /// The cost if the local search's boards are the best, or `None` if it is time to stop.
    pub fn estimate(&mut self, problem: Problem, in_row: bool) -> Result<Option<Cost>> {
        let stopwatch = Stopwatch::start();
        self.solver.search_locally(problem.validated()?, in_row)?;
        let mut total = Cost { nodes: 0.0, cpu_seconds: stopwatch.effort(0).cpu_seconds };
        let progress = Progress::default();
        let settings = Settings::new(self.solver.options.seed, &self.solver.stop, &progress);
        for armies in open_questions(&self.solver.facts, problem) {
            if !self.counted.iter().any(|counted| counted.within(armies)) {
                let Some(cost) = lines::estimate(armies, &settings)? else { return Ok(None) };
                total += cost;
                self.counted.push(armies);
            }
        }
        Ok(Some(total))
    }
}
