//! The results that a ledger amounts to.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use anyhow::Result;

use super::ledger::{Attempt, Ledger};
use super::store::{Demand, Folder, Store};
use super::task::{Task, Whole};
use crate::knight::{self, Walk};
use crate::puzzle::{Armies, Problem};
use crate::solve::answer::{Answer, Effort, Engine, Evidence, Status};
use crate::stop::Stop;
use crate::verify::tree::{Cover, roots};
use crate::verify::{Conclusion, Facts, Refutation, require};

#[derive(Clone, Debug, Default)]
pub struct Results {
    pub answers: Vec<Answer>,
    pub walks: Vec<knight::Outcome>,
}

/// What is known about one task.
#[derive(Clone, Debug)]
pub enum Finding {
    Answer(Answer),
    Walk(knight::Outcome),
}

/// Every result of a batch folder, open ones included, from its journal. Nothing is written.
pub fn read_results(dir: &Path) -> Result<Results> {
    let findings = Store::read(Folder::open(dir)?, Demand::Record)?.ledger.all_findings()?;
    Ok(findings.iter().map(|(_, finding)| finding).collect())
}

impl<'a> FromIterator<&'a Finding> for Results {
    fn from_iter<I: IntoIterator<Item = &'a Finding>>(findings: I) -> Self {
        let mut results = Self::default();
        for finding in findings {
            match finding.clone() {
                Finding::Answer(answer) => results.answers.push(answer),
                Finding::Walk(outcome) => results.walks.push(outcome),
            }
        }
        results
    }
}

impl Finding {
    pub fn is_open(&self) -> bool {
        match self {
            Self::Answer(answer) => answer.status() == Status::Open,
            Self::Walk(outcome) => outcome.status == knight::Status::Open,
        }
    }

    /// The result in one sentence, without its status.
    pub fn statement(&self) -> String {
        match self {
            Self::Answer(answer) => answer.statement(),
            Self::Walk(knight::Outcome { leaper, start, numbering, moves, .. }) => {
                let ending = if self.is_open() { "goes on" } else { "is trapped" };
                format!(
                    "the {leaper} leaper from {start}, {numbering} numbering, {ending} after {moves} moves"
                )
            }
        }
    }

    /// One line, without its end.
    pub fn to_json(&self) -> Result<String> {
        Ok(match self {
            Self::Answer(answer) => serde_json::to_string(answer)?,
            Self::Walk(outcome) => serde_json::to_string(outcome)?,
        })
    }
}

/// The `lines` problems among the tasks, by board size.
pub fn by_size(tasks: impl IntoIterator<Item = Task>) -> BTreeMap<usize, Vec<Problem>> {
    let mut sizes = BTreeMap::<_, Vec<_>>::new();
    for problem in tasks.into_iter().filter_map(Task::on_lines) {
        sizes.entry(problem.n()).or_default().push(problem);
    }
    sizes
}

impl Ledger {
    /// The folder's results: all that the latest job file asks, and what earlier ones settled.
    pub fn all_findings(&mut self) -> Result<Vec<(Task, Finding)>> {
        let (last_turn, mut seen) = (self.last_turn(), HashSet::new());
        let latest = self.lists.iter().filter(|(turn, _)| *turn == last_turn);
        let wanted: HashSet<_> = latest.flat_map(|(_, tasks)| tasks.iter().copied()).collect();
        let mut tasks: Vec<_> = self.lists.iter().flat_map(|(_, tasks)| tasks.clone()).collect();
        tasks.retain(|&task| seen.insert(task));
        tasks.sort_by_key(|&task| match task {
            Task::Lines(problem) => (None, Some(problem), 0),
            Task::Whole(whole) => (None, Some(whole.problem), whole.engine as u8),
            Task::Walk(walk) => (Some(walk), None, 0),
        });
        let mut findings = self.findings(&tasks)?;
        findings.retain(|(task, finding)| wanted.contains(task) || !finding.is_open());
        // A walk that was asked for under two caps has one end.
        findings.dedup_by(
            |a, b| matches!((&a.1, &b.1), (Finding::Walk(a), Finding::Walk(b)) if a == b),
        );
        Ok(findings)
    }

    pub fn findings(&mut self, tasks: &[Task]) -> Result<Vec<(Task, Finding)>> {
        for (n, problems) in by_size(tasks.iter().copied()) {
            self.size_mut(n).deduce(&problems)?;
        }
        tasks.iter().map(|&task| Ok((task, self.finding(task)?))).collect()
    }

    fn finding(&mut self, task: Task) -> Result<Finding> {
        let effort = self.efforts.get(&task).copied().unwrap_or_default();
        Ok(match task {
            Task::Lines(problem) => {
                let size = self.size_mut(problem.n());
                Finding::Answer(answer(problem, &size.facts, &size.checked, effort))
            }
            Task::Whole(whole) => {
                let attempts = self.attempts.get(&whole).map_or(&[][..], Vec::as_slice);
                Finding::Answer(whole_answer(whole, attempts, effort)?)
            }
            Task::Walk(walk) => Finding::Walk(match self.walk(&walk) {
                Some(outcome) => outcome.clone(),
                None => Walk::new(walk.numbering(), walk.leaper(), walk.start(), 0)?
                    .run(&Stop::default())?,
            }),
        })
    }
}

fn answer(problem: Problem, facts: &Facts, checked: &Facts, effort: Effort) -> Answer {
    let (conclusion, now) = (facts.conclude(problem), checked.conclude(problem));
    let is_checked = (now.lower, now.upper) == (conclusion.lower, conclusion.upper);
    let evidence = if is_checked { Evidence::Checked } else { Evidence::Journal };
    Answer { conclusion, reported: false, engine: Engine::Lines, evidence, effort }
}

fn whole_answer(task: Whole, attempts: &[Attempt], effort: Effort) -> Result<Answer> {
    let (mut facts, mut checked) = (Facts::default(), Facts::default());
    for board in attempts.iter().flat_map(|attempt| &attempt.boards) {
        facts.add_board(board.clone());
        checked.add_board(board.clone());
    }
    for attempt in attempts {
        for &armies in &attempt.refuted {
            require!(!facts.fits(armies), "the journal refutes {armies}, which a board fits");
            let refutation = on_the_journals_word(armies)?;
            facts.add_refutation(refutation);
            if attempt.by_this_run {
                checked.add_refutation(refutation);
            }
        }
    }
    let mut answer =
        Answer { engine: task.engine, ..answer(task.problem, &facts, &checked, effort) };
    if attempts.iter().any(|attempt| attempt.reported) {
        answer.reported = answer.conclusion.proved.is_some();
        answer.conclusion = Conclusion { proved: None, ..answer.conclusion };
    }
    Ok(answer)
}

/// A refutation that was made in one piece counts as closing every root.
fn on_the_journals_word(armies: Armies) -> Result<Refutation> {
    let mut cover = Cover::new(armies);
    roots(armies).try_for_each(|root| cover.add_from_journal(root))?;
    Ok(cover.refutation()?)
}
