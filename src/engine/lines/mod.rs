//! The default engine: branch and bound on line labels, with a semidefinite bound.
//!
//! `docs/method.md` has the mathematics. All parallel work runs in the caller's rayon pool.

pub mod bench;
mod branching;
mod mirror;
mod relaxation;
mod search;
mod simd;
mod tree;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use self::search::{Refuter, exhaust};
use self::tree::Tree;
use super::Decision;
use crate::check::tree::{Closed, roots};
use crate::problem::Armies;
use crate::proof::{Cube, Leaf};
use crate::stop::Stop;

/// Takes each checked leaf, on whichever thread found it. It must not start rayon work.
pub type Recorder<'a> = dyn Fn(&Leaf) -> Result<()> + Sync + 'a;

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub seed: u64,
    pub stop: &'a Stop,
    pub progress: &'a Progress,
    pub record: Option<&'a Recorder<'a>>,
    /// Leaves out the processor's vector extensions.
    pub portable: bool,
}

impl<'a> Settings<'a> {
    pub fn new(seed: u64, stop: &'a Stop, progress: &'a Progress) -> Self {
        Self { seed, stop, progress, record: None, portable: false }
    }
}

/// Counters that another thread may read during a search.
#[derive(Debug, Default)]
pub struct Progress {
    nodes: AtomicU64,
    closed: AtomicU64,
}

impl Progress {
    const WHOLE: f64 = (1_u64 << 48) as f64;

    /// The relaxations solved.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Ordering::Relaxed)
    }

    /// An estimate of the share of the work that is done, from 0 to 1.
    pub fn share_closed(&self) -> f64 {
        (self.closed.load(Ordering::Relaxed) as f64 / Self::WHOLE).min(1.0)
    }

    fn close(&self, share: f64) {
        self.closed.fetch_add((share * Self::WHOLE) as u64, Ordering::Relaxed);
    }
}

pub fn decide(armies: Armies, settings: &Settings) -> Result<Decision> {
    let refuter = Refuter::new(armies, settings);
    exhaust(&Tree::new(armies, settings, &refuter), roots(armies).collect(), &refuter.done)?;
    if let Some(board) = lock(&refuter.board).take() {
        return Ok(Decision::Fits(board));
    }
    match lock(&refuter.cover).refutation() {
        Ok(refutation) => Ok(Decision::Refuted(refutation)),
        Err(_) if settings.stop.is_due() => Ok(Decision::Stopped),
        Err(gap) => Err(gap.into()),
    }
}

/// The data behind these locks stays consistent even if a thread panics.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
