//! Settles the `lines` instances of one size together: good boards, then each open question.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::cubes::{Ending, Question};
use super::{Worker, is_about_files};
use crate::batch::crew::lock;
use crate::batch::ledger::Origin;
use crate::batch::store::record::{Record, Search};
use crate::batch::task::{Instance, Task};
use crate::puzzle::Problem;
use crate::solve::{Stopwatch, add_good_boards, add_good_row, open_questions};
use crate::stop::Stop;

/// The problems that may still be worked on. Each has what is left of its time limit.
type Live = BTreeMap<Problem, Instance>;

impl Worker<'_> {
    pub(super) fn settle_size(&self, n: usize, instances: &[Instance]) -> Result<()> {
        let mut live: Live =
            instances.iter().filter_map(|each| Some((each.task.on_lines()?, *each))).collect();
        let all: Vec<_> = live.keys().copied().collect();
        self.store().ledger.size_mut(n).deduce(&all)?;
        let in_row = all.iter().filter(|p| matches!(p, Problem::Attacked { .. })).count() > 1;
        // An aggressor's search includes that for equal armies, so it goes first.
        let mut searches = all.clone();
        searches.sort_by_key(|problem| !matches!(problem, Problem::Aggressor { .. }));
        for problem in searches {
            if !self.settings.stop.is_due() {
                self.spend(&mut live, problem, |stop| self.search(problem, in_row, stop))?;
            }
        }
        let mut shares_done = Vec::new();
        loop {
            let problems: Vec<_> = live.keys().copied().collect();
            let next = |problems: &[Problem]| -> Result<_> {
                let mut store = self.store();
                store.refresh_if_due()?;
                let size = store.ledger.size_mut(n);
                size.deduce(problems)?;
                Ok(size.questions(problems).into_iter().find(|(q, _)| !shares_done.contains(q)))
            };
            let Some((armies, by)) = next(&problems)?.filter(|_| !self.settings.stop.is_due())
            else {
                if next(&all)?.is_some() {
                    self.fall_short();
                }
                return Ok(());
            };
            let question = Question { armies, by, cubes: live[&by].cubes };
            let ending = self.spend(&mut live, by, |stop| self.work_on(question, stop))?;
            if ending == Some(Ending::ShareDone) {
                shares_done.push(armies);
            }
        }
    }

    /// Works on the problem's time, and drops the problem if that runs out or the work fails.
    fn spend<T>(
        &self,
        live: &mut Live,
        problem: Problem,
        work: impl FnOnce(&Stop) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(mut instance) = live.remove(&problem) else { return Ok(None) };
        let started = Instant::now();
        match work(&self.settings.stop.or_after(instance.time_limit)) {
            Ok(done) => {
                instance.time_limit =
                    instance.time_limit.map(|limit| limit.saturating_sub(started.elapsed()));
                if instance.time_limit != Some(Duration::ZERO) {
                    live.insert(problem, instance);
                }
                Ok(Some(done))
            }
            Err(error) if is_about_files(&error) => Err(error),
            Err(error) => {
                self.fail(Task::Lines(problem), error);
                Ok(None)
            }
        }
    }

    /// Looks for good boards, unless the journal has that search already.
    fn search(&self, problem: Problem, in_row: bool, stop: &Stop) -> Result<()> {
        let (n, seed) = (problem.n(), self.settings.seed);
        let mut store = self.store();
        store.refresh_if_due()?;
        let size = store.ledger.size_mut(n);
        let includes = |&(earlier, search): &(Problem, Search)| match problem {
            _ if search.seed != seed => false,
            Problem::Attacked { .. } if search.row => true,
            Problem::Peaceable { .. } if earlier == Problem::Aggressor { n } => true,
            _ => earlier == problem,
        };
        if size.searches.iter().any(includes) || open_questions(&size.facts, problem).is_empty() {
            return Ok(());
        }
        let known = size.facts.clone();
        drop(store);
        self.show(format!("{problem}: looking for good boards"));
        let (mut facts, stopwatch) = (known.clone(), Stopwatch::start());
        let row = in_row && matches!(problem, Problem::Attacked { .. });
        if row {
            add_good_row(&mut facts, n, seed, stop)?;
        } else {
            add_good_boards(&mut facts, problem, seed, stop)?;
        }
        if facts.boards() != known.boards() {
            lock(&self.improved).insert(n);
        }
        let new = facts.boards().iter().filter(|board| !known.boards().contains(board));
        let record = Record::Boards {
            by: problem,
            search: (!stop.is_due()).then_some(Search { row, seed }),
            boards: new.map(|board| board.board().rows()).collect(),
            cost: stopwatch.effort(0).into(),
        };
        self.store().append(record, Origin::ThisRun)
    }
}
