//! Rechecks kept cubes, proves chosen ones again, and joins them into refutations.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::Options;
use crate::batch::names::refutation_name;
use crate::batch::plan::Part;
use crate::batch::refutations::JournalRefutation;
use crate::batch::store::Folder;
use crate::error::{Context, unless_stopped};
use crate::puzzle::Armies;
use crate::search::lines::{self, Outcome, Settings};
use crate::solve::checked_fitting_board;
use crate::verify::Refutation;
use crate::verify::certificate::check_fragment;
use crate::verify::tree::{Closed, Cover};
use crate::{Error, Rejection, Result, Stop};

/// How many of the cubes without kept evidence to prove again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reprove {
    /// So many, which the seed chooses.
    Sample(usize),
    /// All of them, and the results of the SAT engine too.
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
    /// What its cubes' ids start with.
    pub name: String,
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
    refutation: &'a JournalRefutation<'a>,
    part: Part<'a>,
    method: Method,
    outcome: OnceLock<Result<Closed, Rejection>>,
}

pub fn verify(
    refutations: &[JournalRefutation],
    folder: &Folder,
    options: &Options,
) -> Result<Vec<CubeReport>> {
    let units = choose_methods(refutations, options)?;
    let work: Vec<_> = units.iter().filter(|unit| unit.method != Method::Trust).collect();
    options.progress.total.store(work.len(), Ordering::Relaxed);
    unless_stopped(work.par_iter().with_max_len(1).try_for_each(|unit| {
        options.stop.check()?;
        let closed = match unit.method {
            Method::Reprove => reprove(unit, options.seed, options.stop),
            _ => recheck(unit, folder, options.stop),
        };
        let _ = unit.outcome.set(match closed {
            Err(Error::Rejected(fault)) => Err(fault),
            closed => Ok(closed?),
        });
        options.progress.done.fetch_add(1, Ordering::Relaxed);
        Ok(())
    }))?;
    units.chunk_by(|a, b| a.refutation.armies == b.refutation.armies).map(report).collect()
}

fn choose_methods<'a>(
    refutations: &'a [JournalRefutation],
    options: &Options,
) -> Result<Vec<Unit<'a>>> {
    let mut units = Vec::new();
    for refutation in refutations {
        units.extend(refutation.parts().map(|part| {
            let method =
                if refutation.has_fragment(part) { Method::Recheck } else { Method::Trust };
            Unit { refutation, part, method, outcome: OnceLock::new() }
        }));
    }
    for id in options.cubes {
        let example =
            units.first().map(|unit| format!("; one is {}", unit.refutation.id(unit.part)));
        let unit = units.iter_mut().find(|unit| unit.refutation.id(unit.part) == id.trim());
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

fn recheck(&Unit { refutation, part, .. }: &Unit, folder: &Folder, stop: &Stop) -> Result<Closed> {
    let fragment = refutation.intact_fragment(part)?.open(folder)?;
    let mut cover = Cover::new(refutation.armies);
    let checked = check_fragment(refutation.armies, fragment, &mut cover, stop).and_then(|()| {
        Ok(cover.closed(part.cube).ok_or(Rejection("its leaves do not cover it".into()))?)
    });
    checked.with_context(|| format!("cube {}", refutation.id(part)))
}

fn reprove(&Unit { refutation, part, .. }: &Unit, seed: u64, stop: &Stop) -> Result<Closed> {
    let (armies, progress) = (refutation.armies, lines::Progress::default());
    match lines::close_cube(armies, part.cube, &Settings::new(seed, stop, &progress))? {
        Outcome::Done(closed) => Ok(closed),
        Outcome::Fits(board) => {
            let rows = checked_fitting_board(armies, board)?.board().rows().join("/");
            let id = refutation.id(part);
            let fault = format!("the armies fit, as the search of cube {id} shows: {rows}");
            Err(Rejection(fault).into())
        }
    }
}

fn report(units: &[Unit]) -> Result<CubeReport> {
    let armies = units[0].refutation.armies;
    let numbers = |wanted: &dyn Fn(&Unit) -> bool| {
        units.iter().filter(|unit| wanted(unit)).map(|unit| unit.part.index).collect()
    };
    let is_closed = |unit: &Unit| unit.outcome.get().is_some_and(Result::is_ok);
    let mut cover = Cover::new(armies);
    for closed in units.iter().filter_map(|unit| unit.outcome.get()?.clone().ok()) {
        cover.add(closed)?;
    }
    Ok(CubeReport {
        armies: armies.clone(),
        name: refutation_name(armies),
        rechecked: numbers(&|unit| unit.method == Method::Recheck && is_closed(unit)),
        reproved: numbers(&|unit| unit.method == Method::Reprove && is_closed(unit)),
        on_journal: numbers(&|unit| unit.method == Method::Trust),
        not_reached: numbers(&|unit| unit.method != Method::Trust && unit.outcome.get().is_none()),
        fault: units.iter().find_map(|unit| unit.outcome.get()?.clone().err()),
        verified: cover.refutation().ok(),
    })
}
