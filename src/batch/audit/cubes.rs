//! Rechecks kept cubes, proves chosen ones again, and joins them into refutations.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, bail};

use super::Options;
use crate::batch::crew;
use crate::batch::plan::Part;
use crate::batch::proofs::{Fragment, Proof};
use crate::batch::store::Folder;
use crate::puzzle::Armies;
use crate::search::lines::{self, Outcome, Settings};
use crate::solve::add_fitting_board;
use crate::stop::Stop;
use crate::verify::certificate::check_fragment;
use crate::verify::tree::{Closed, Cover};
use crate::verify::{Facts, Refutation, Rejection};

/// How many of the cubes without kept evidence to prove again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reprove {
    Sample(usize),
    All,
}

/// Counts cubes, for another thread to read.
#[derive(Default)]
pub struct Progress {
    pub done: AtomicUsize,
    pub total: AtomicUsize,
}

/// One refutation whose cubes cover its tree. The lists hold the cubes' numbers.
pub struct CubeReport {
    pub armies: Armies,
    pub rechecked: Vec<usize>,
    pub reproved: Vec<usize>,
    pub on_journal: Vec<usize>,
    /// The stop came before their turn.
    pub not_reached: Vec<usize>,
    pub fault: Option<Rejection>,
    /// Only if no cube rests on the journal.
    pub verified: Option<Refutation>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Recheck,
    Reprove,
    Trust,
}

struct Unit<'a> {
    proof: &'a Proof<'a>,
    part: Part<'a>,
    method: Method,
    outcome: OnceLock<Result<Closed, Rejection>>,
}

pub fn verify(proofs: &[Proof], folder: &Folder, options: &Options) -> Result<Vec<CubeReport>> {
    let units = choose_methods(proofs, options)?;
    let work: Vec<_> = units.iter().filter(|unit| unit.method != Method::Trust).collect();
    options.progress.total.store(work.len(), Ordering::Relaxed);
    crew::work_through(&work, options.stop, |unit, stop| {
        let closed = match unit.method {
            Method::Reprove => reprove(unit, options.seed, stop),
            _ => recheck(unit, folder, stop),
        };
        if let Some(closed) = closed.transpose() {
            let _ = unit.outcome.set(closed.map(Ok).or_else(|error| error.downcast().map(Err))?);
        }
        options.progress.done.fetch_add(1, Ordering::Relaxed);
        Ok(())
    })?;
    units.chunk_by(|a, b| a.proof.armies == b.proof.armies).map(report).collect()
}

fn choose_methods<'a>(proofs: &'a [Proof], options: &Options) -> Result<Vec<Unit<'a>>> {
    let mut units = Vec::new();
    for proof in proofs {
        units.extend(proof.parts().map(|part| {
            let method = if proof.has_fragment(part) { Method::Recheck } else { Method::Trust };
            Unit { proof, part, method, outcome: OnceLock::new() }
        }));
    }
    for id in options.cubes {
        let example = units.first().map(|unit| format!("; one is {}", unit.proof.id(unit.part)));
        let unit = units.iter_mut().find(|unit| unit.proof.id(unit.part) == id.trim());
        let missing = || format!("no result rests on a cube {id:?}{}", example.unwrap_or_default());
        unit.with_context(missing)?.method = Method::Reprove;
    }
    let mut trusted: Vec<_> =
        units.iter_mut().filter(|unit| unit.method == Method::Trust).collect();
    if let Reprove::Sample(count) = options.reprove {
        fastrand::Rng::with_seed(options.seed).shuffle(&mut trusted);
        trusted.truncate(count);
    }
    for unit in trusted {
        unit.method = Method::Reprove;
    }
    Ok(units)
}

fn recheck(
    &Unit { proof, part, .. }: &Unit,
    folder: &Folder,
    stop: &Stop,
) -> Result<Option<Closed>> {
    let Fragment::Intact(kept) = proof.fragment(part) else { bail!(Rejection(proof.damage(part))) };
    let mut cover = Cover::new(proof.armies);
    let faulty = |fault: &str| Rejection(format!("cube {}: {fault}", proof.id(part)));
    match check_fragment(proof.armies, kept.open(folder)?, &mut cover, stop) {
        Ok(false) => Ok(None),
        Ok(true) => Ok(Some(cover.closed(part.cube).ok_or(faulty("its leaves do not cover it"))?)),
        Err(error) => Err(faulty(&error.downcast::<Rejection>()?.0).into()),
    }
}

fn reprove(&Unit { proof, part, .. }: &Unit, seed: u64, stop: &Stop) -> Result<Option<Closed>> {
    let progress = lines::Progress::default();
    match lines::close_cube(proof.armies, part.cube, &Settings::new(seed, stop, &progress))? {
        Outcome::Done(closed) => Ok(Some(closed)),
        Outcome::Stopped => Ok(None),
        Outcome::Fits(board) => {
            let rows = board.rows().join("/");
            add_fitting_board(&mut Facts::default(), proof.armies, board)?;
            let id = proof.id(part);
            bail!(Rejection(format!("the armies fit, as the search of cube {id} shows: {rows}")))
        }
    }
}

fn report(units: &[Unit]) -> Result<CubeReport> {
    let armies = units[0].proof.armies;
    let numbers = |wanted: &dyn Fn(&Unit) -> bool| {
        units.iter().filter(|unit| wanted(unit)).map(|unit| unit.part.index).collect()
    };
    let is_closed = |unit: &Unit| unit.outcome.get().is_some_and(Result::is_ok);
    let mut cover = Cover::new(armies);
    for closed in units.iter().filter_map(|unit| unit.outcome.get()?.clone().ok()) {
        cover.add(closed)?;
    }
    Ok(CubeReport {
        armies,
        rechecked: numbers(&|unit| unit.method == Method::Recheck && is_closed(unit)),
        reproved: numbers(&|unit| unit.method == Method::Reprove && is_closed(unit)),
        on_journal: numbers(&|unit| unit.method == Method::Trust),
        not_reached: numbers(&|unit| unit.method != Method::Trust && unit.outcome.get().is_none()),
        fault: units.iter().find_map(|unit| unit.outcome.get()?.clone().err()),
        verified: cover.refutation().ok(),
    })
}
