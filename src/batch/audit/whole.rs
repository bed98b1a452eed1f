//! Verifies the results that have no cubes: walks, and answers of the SAT and ILP engines.

use std::fs::File;
use std::io::BufReader;

use anyhow::{Context, Result};
use flate2::read::MultiGzDecoder;

use super::{Options, Reprove, Standing};
use crate::batch::certificates::certify_walks;
use crate::batch::proofs::sat_certificate;
use crate::batch::store::Folder;
use crate::batch::task::Whole;
use crate::files;
use crate::knight::Outcome;
use crate::solve::answer::{Answer, Engine, Status};
use crate::solve::{self, Solver};
use crate::stop::Stop;
use crate::verify::format::unpack;
use crate::verify::{Conclusion, Facts, PeacefulBoard, Rejection, certificate, require, walk};

pub fn verify_answer(
    task: Whole,
    answer: &Answer,
    folder: &Folder,
    options: &Options,
) -> Result<Standing> {
    if answer.status() == Status::Reported {
        return Ok(Standing::Reported);
    }
    let mut board_alone = Facts::default();
    if let Some(board) = answer.conclusion.board.clone() {
        board_alone.add_board(PeacefulBoard::check(board)?);
    }
    let now = if board_alone.conclude(task.problem).proved.is_some() {
        Some(board_alone.conclude(task.problem))
    } else if let Some(path) = sat_certificate(folder, task.problem) {
        let Some(verified) = certificate::verify(unpack(files::open(&path)?)?, options.stop)?
        else {
            return Ok(Standing::Interrupted);
        };
        verified.conclusions().find(|conclusion| conclusion.problem == task.problem)
    } else if options.reprove == Reprove::All {
        let engine = driver::Options { engine: Engine::Sat, model: task.model, seed: options.seed };
        Some(Solver::new(engine, options.stop).solve(task.problem, false)?.conclusion)
    } else {
        return Ok(Standing::OnJournal);
    };
    if options.stop.is_due() {
        return Ok(Standing::Interrupted);
    }
    let agrees = |now: Conclusion| now.proved.is_some() && now.lower == answer.conclusion.lower;
    require!(now.is_some_and(agrees), "the evidence does not show the journal's value");
    Ok(Standing::Verified)
}

/// Walks again, and has the independent checker replay the moves.
pub fn verify_walk(outcome: &Outcome, stop: &Stop) -> Result<Standing> {
    let scratch = tempfile::tempdir().context("cannot create a temporary folder")?;
    let path = scratch.path().join("walk.gz");
    if !certify_walks(&path, std::slice::from_ref(outcome), stop)? {
        return Ok(Standing::Interrupted);
    }
    let verdict = walk::verify(BufReader::new(MultiGzDecoder::new(File::open(&path)?)), stop)?;
    Ok(match verdict.map(|verdict| verdict.reason) {
        None => Standing::Interrupted,
        Some(None) => Standing::Verified,
        Some(Some(reason)) => Standing::Rejected(Rejection(reason)),
    })
}
