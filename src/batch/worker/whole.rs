//! Runs the units that cannot be split: walks, and problems for the SAT and ILP engines.

use anyhow::Result;

use super::{VERSION, Worker, is_about_files};
use crate::batch::crew;
use crate::batch::ledger::Origin;
use crate::batch::proofs::{questions_beyond_boards, sat_certificate, sat_certificate_name};
use crate::batch::store::record::Record;
use crate::batch::task::{Instance, Task, Whole};
use crate::knight;
use crate::solve::answer::{Effort, Engine, Status};
use crate::solve::{Options, Solver};
use crate::stop::Stop;
use crate::verify::format::{Archive, Writer};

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
                    Task::Whole(whole) => self.solve(whole, &stop),
                    Task::Walk(walk) => walk
                        .run(&stop)
                        .map(|outcome| Record::Walk { outcome, version: VERSION.into() }),
                    Task::Lines(_) => return Ok(()),
                };
                match record {
                    Ok(record) => self.store().append(record, Origin::ThisRun)?,
                    Err(error) if is_about_files(&error) => return Err(error),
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
        Ok(match task {
            Task::Walk(walk) => store.ledger.walk(&walk).is_some_and(|end| {
                end.status == knight::Status::Trapped || end.moves == walk.max_moves()
            }),
            Task::Whole(whole)
                if self.keeps(whole) && sat_certificate(&store.folder, whole.problem).is_none() =>
            {
                false
            }
            _ => store.ledger.findings(&[task])?.iter().all(|(_, finding)| !finding.is_open()),
        })
    }

    fn keeps(&self, task: Whole) -> bool {
        self.settings.keep_certificates && task.engine == Engine::Sat
    }

    fn solve(&self, task: Whole, stop: &Stop) -> Result<Record> {
        let Whole { problem, engine, model } = task;
        let mut solver = Solver::new(Options { engine, model, seed: self.settings.seed }, stop);
        let place = || self.store().folder.prepare(&sat_certificate_name(problem));
        let path = self.keeps(task).then(place).transpose()?;
        solver.archive = path.as_deref().map(Archive::beside).transpose()?;
        let answer = solver.solve(problem, false)?;
        if let Some((path, archive)) = path.zip(solver.archive.as_mut())
            && answer.status() == Status::Proved
        {
            let mut writer = Writer::create(&path)?;
            archive.certify(problem, &solver.facts, &mut writer)?;
            writer.commit()?;
        }
        let reported = answer.status() == Status::Reported;
        let mut refuted = questions_beyond_boards(&solver.facts, problem);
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
}
