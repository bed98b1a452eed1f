//! Joins a folder's kept cubes into ordinary certificates. Judging them is left to `check`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::proofs::{Fragment, Proof, questions_beyond_boards, sat_certificate};
use super::results::Finding;
use super::size::Size;
use super::store::{Folder, Store};
use super::task::Task;
use crate::knight::certificate::{Certificate, Recorder};
use crate::knight::{Outcome, Walk};
use crate::puzzle::Problem;
use crate::solve::answer::Status;
use crate::stop::Stop;
use crate::verify::format::Writer;
use crate::verify::{Rejection, require};

#[derive(Default)]
pub struct Joined {
    pub files: Vec<PathBuf>,
    pub open: Vec<Task>,
    /// Settled, but not with evidence that was kept.
    pub without_evidence: Vec<Task>,
}

/// Writes a certificate for each problem and size, and one for all the trapped walks.
pub fn write_certificates(store: &mut Store, stop: &Stop) -> Result<Joined> {
    let (mut joined, mut walks) = (Joined::default(), Vec::new());
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (task, finding) in store.ledger.all_findings()? {
        match (task, finding) {
            (_, finding) if finding.is_open() => joined.open.push(task),
            (Task::Lines(problem), _) => {
                groups.entry((problem.n(), problem.name())).or_default().push(problem);
            }
            (_, Finding::Walk(outcome)) => walks.push(outcome),
            (_, Finding::Answer(answer)) => {
                let file = sat_certificate(&store.folder, answer.conclusion.problem);
                match file.filter(|_| answer.status() == Status::Proved) {
                    Some(file) => joined.files.push(file),
                    None => joined.without_evidence.push(task),
                }
            }
        }
    }
    for ((n, name), problems) in groups {
        let Some(size) = store.ledger.sizes.get(&n) else { continue };
        let mut proofs = Proof::all_for(&problems, size, &store.folder);
        proofs.retain(|proof| proof.is_kept);
        let is_shown = |question| proofs.iter().any(|proof| proof.armies.within(question));
        let (shown, others): (Vec<_>, Vec<_>) = problems.iter().partition(|&&problem| {
            questions_beyond_boards(&size.facts, problem).into_iter().all(is_shown)
        });
        joined.without_evidence.extend(others.into_iter().map(Task::Lines));
        if !shown.is_empty() {
            let path = store.folder.prepare(&format!("certificates/{name}-{n}.gz"))?;
            join(&path, &shown, &proofs, size, &store.folder, stop)?;
            joined.files.push(path);
        }
    }
    if !walks.is_empty() {
        let path = store.folder.prepare("certificates/walks.gz")?;
        ensure!(certify_walks(&path, &walks, stop)?, Interrupted);
        joined.files.push(path);
    }
    Ok(joined)
}

/// As an error it says that the stop came first, and no file is half written.
#[derive(Debug)]
pub struct Interrupted;

impl std::fmt::Display for Interrupted {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("stopped before all certificates were written")
    }
}

fn join(
    path: &Path,
    problems: &[Problem],
    proofs: &[Proof],
    size: &Size,
    folder: &Folder,
    stop: &Stop,
) -> Result<()> {
    let mut writer = Writer::create(path)?;
    for proof in proofs {
        let open = |part| match proof.fragment(part) {
            _ if stop.is_due() => bail!(Interrupted),
            Fragment::Intact(kept) => kept.open(folder),
            _ => bail!(Rejection(proof.damage(part))),
        };
        writer.add_fragments(proof.armies, proof.parts().map(open))?;
    }
    for &problem in problems {
        writer.add_claim(&size.facts.conclude(problem))?;
    }
    writer.commit()
}

/// Walks again, as that is quicker than keeping the moves. Returns `false` when stopped.
pub fn certify_walks(path: &Path, outcomes: &[Outcome], stop: &Stop) -> Result<bool> {
    let mut certificate = Certificate::create(path)?;
    for outcome in outcomes {
        let walk = Walk::new(outcome.numbering, outcome.leaper, outcome.start, outcome.moves)?;
        let mut recorder = Recorder::new(&walk);
        let again = walk.visit(stop, |step| Ok(recorder.record(step)?))?;
        if stop.is_due() {
            return Ok(false);
        }
        require!(again == *outcome, "the {walk} does not end as the journal says");
        certificate.add(&recorder.finish(&again)?)?;
    }
    certificate.commit()?;
    Ok(true)
}
