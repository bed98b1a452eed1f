//! Terms that are computed as they are asked for, with each search's progress on show.

use std::sync::Arc;

use anyhow::Result;

use crate::cli::progress::watching;
use crate::knight::{self, Outcome, Walk};
use crate::oeis::Source;
use crate::puzzle::Problem;
use crate::solve::Watch;
use crate::solve::answer::Status;
use crate::solve::count::Counter;
use crate::stop::Stop;

pub struct Computed {
    counter: Counter,
    watch: Arc<Watch>,
    stop: Stop,
}

impl Computed {
    pub fn new(seed: u64, stop: &Stop) -> Self {
        let counter = Counter::new(seed, stop);
        Self { watch: Arc::clone(&counter.solver.watch), counter, stop: stop.clone() }
    }
}

impl Source for Computed {
    fn value(&mut self, problem: Problem, in_row: bool) -> Result<Option<usize>> {
        let answer = watching(&self.watch, || self.counter.solver.solve(problem, in_row))?;
        Ok(answer.value().filter(|_| answer.status() == Status::Proved))
    }

    fn classes(&mut self, problem: Problem) -> Result<Option<usize>> {
        Ok(watching(&self.watch, || self.counter.count(problem, false))?.value())
    }

    fn trap(&mut self, walk: &Walk) -> Result<Option<Outcome>> {
        Ok(Some(walk.run(&self.stop)?).filter(|end| end.status == knight::Status::Trapped))
    }

    fn offers(&self, _: &Walk) -> bool {
        true
    }
}
