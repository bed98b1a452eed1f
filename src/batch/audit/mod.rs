//! Verifies a batch folder, and keeps apart what was verified now and what rests on the journal.
//!
//! A result counts as verified only if it follows from boards and refutations that passed the
//! exact checker in this process. The tables in the folder are not read.

mod cubes;
mod whole;

use std::collections::BTreeMap;

use anyhow::Result;

pub use self::cubes::{CubeReport, Progress, Reprove};
use super::proofs::{Proof, boards_of};
use super::results::{Finding, by_size};
use super::store::Store;
use super::task::Task;
use crate::stop::Stop;
use crate::verify::{Facts, Rejection};

pub struct Options<'a> {
    pub reprove: Reprove,
    /// The ids of cubes to prove again in any case.
    pub cubes: &'a [String],
    pub seed: u64,
    pub stop: &'a Stop,
    pub progress: &'a Progress,
}

/// What a result stands on.
pub enum Standing {
    Verified,
    OnJournal,
    /// A solver's floating-point claim, which nothing can confirm.
    Reported,
    Open,
    Interrupted,
    Rejected(Rejection),
}

pub struct Audit {
    pub refutations: Vec<CubeReport>,
    pub results: Vec<(Finding, Standing)>,
}

pub fn audit(store: &mut Store, options: &Options) -> Result<Audit> {
    let findings = store.ledger.all_findings()?;
    let (sizes, folder) = (&store.ledger.sizes, &store.folder);
    let mut proofs = Vec::new();
    for (n, problems) in by_size(findings.iter().map(|(task, _)| *task)) {
        proofs.extend(sizes.get(&n).into_iter().flat_map(|s| Proof::all_for(&problems, s, folder)));
    }
    let refutations = cubes::verify(&proofs, folder, options)?;
    let mut verified: BTreeMap<_, Facts> =
        sizes.iter().map(|(&n, size)| (n, boards_of(&size.facts))).collect();
    for refutation in refutations.iter().filter_map(|report| report.verified) {
        verified.entry(refutation.armies().n).or_default().add_refutation(refutation);
    }
    let mut results = Vec::new();
    for (task, finding) in findings {
        let standing = match (task, &finding) {
            _ if finding.is_open() => Standing::Open,
            (Task::Whole(whole), Finding::Answer(answer)) => {
                standing_of(whole::verify_answer(whole, answer, folder, options))?
            }
            (_, Finding::Walk(outcome)) => standing_of(whole::verify_walk(outcome, options.stop))?,
            (_, Finding::Answer(answer)) => {
                let problem = answer.conclusion.problem;
                let facts = verified.entry(problem.n()).or_default();
                let of_size = refutations.iter().filter(|report| report.armies.n == problem.n());
                match of_size.filter_map(|report| report.fault.as_ref()).next() {
                    _ if facts.conclude(problem).proved.is_some() => Standing::Verified,
                    Some(_) => {
                        Standing::Rejected(Rejection("a refutation of its size failed".into()))
                    }
                    None if options.stop.is_due() => Standing::Interrupted,
                    None => Standing::OnJournal,
                }
            }
        };
        results.push((finding, standing));
    }
    Ok(Audit { refutations, results })
}

/// Rejected evidence is a verdict. Any other error stays one.
fn standing_of(checked: Result<Standing>) -> Result<Standing> {
    checked.or_else(|error| error.downcast().map(Standing::Rejected))
}
