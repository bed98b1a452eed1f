//! Runs the units that cannot be split: walks, and problems for the SAT and ILP engines.

use anyhow::Result;

use super::{VERSION, Worker};
use crate::answer::{Effort, Status};
use crate::batch::crew;
use crate::batch::ledger::Origin;
use crate::batch::results::Finding;
use crate::batch::store::record::Record;
use crate::batch::task::{Instance, Task, Whole};
use crate::check::Facts;
use crate::driver::{Options, Solver, open_questions};
use crate::stop::Stop;

impl Worker<'_> {
    pub(super) fn run_whole_units(&self, instances: &[Instance]) -> Result<()> {
        let mine =
            instances.iter().enumerate().filter(|(index, _)| self.settings.shard.owns(*index));
        let share: Vec<_> = mine.map(|(_, instance)| *instance).collect();
        crew::work_through(
            &share,
            &self.settings.stop,
            |&Instance { task, time_limit, .. }, stop| {
                if self.is_finished(task)? {
                    return Ok(());
                }
                self.show(task.to_string());
                let stop = stop.or_after(time_limit);
                let record = match task {
                    Task::Whole(whole) => solve(whole, self.settings.seed, &stop),
                    Task::Walk(walk) => walk
                        .run(&stop)
                        .map(|outcome| Record::Walk { outcome, version: VERSION.into() }),
                    Task::Lines(_) => return Ok(()),
                };
                match record {
                    Ok(record) => self.store().append(record, Origin::ThisRun)?,
                    Err(error) => self.fail(task, error),
                }
                Ok(())
            },
        )?;
        for instance in share {
            if !self.is_finished(instance.task)? {
                self.fall_short();
            }
        }
        Ok(())
    }

    /// A walk at its cap is open, but there is no more to do for it.
    fn is_finished(&self, task: Task) -> Result<bool> {
        let mut store = self.store();
        store.refresh_if_due()?;
        Ok(store.ledger.findings(&[task])?.iter().all(|found| match found {
            (Task::Walk(walk), Finding::Walk(end)) if end.moves == walk.max_moves() => true,
            (_, finding) => !finding.is_open(),
        }))
    }
}

fn solve(task: Whole, seed: u64, stop: &Stop) -> Result<Record> {
    let mut solver = Solver::new(Options { engine: task.engine, model: task.model, seed }, stop);
    let answer = solver.solve(task.problem, false)?;
    let reported = answer.status() == Status::Reported;
    let mut boards_alone = Facts::default();
    for board in solver.facts.boards() {
        boards_alone.add_board(board.clone());
    }
    let mut refuted = open_questions(&boards_alone, task.problem);
    refuted.retain(|&armies| reported || solver.facts.refutes(armies));
    // The process's CPU time includes the units on other threads.
    let cpu_seconds = answer.effort.cpu_seconds.min(answer.effort.seconds);
    Ok(Record::Whole {
        task,
        boards: solver.facts.boards().iter().map(|board| board.board().rows()).collect(),
        refuted,
        reported,
        cost: Effort { cpu_seconds, ..answer.effort }.into(),
        version: VERSION.into(),
    })
}
