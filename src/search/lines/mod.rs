//! The default engine: branch and bound on line labels, with a semidefinite bound.
//!
//! `docs/method.md` has the mathematics. All parallel work runs in the caller's rayon pool.

pub mod bench;
mod branching;
mod enumerate;
mod mirror;
mod relaxation;
mod sample;
mod search;
mod simd;
mod split;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use self::enumerate::enumerate;
pub use self::sample::Cost;
use self::search::{Refuter, exhaust};
pub use self::split::{Piece, split};
use self::tree::Tree;
use super::Decision;
use crate::Result;
use crate::puzzle::Armies;
use crate::puzzle::Board;
use crate::stop::Stop;
use crate::verify::proof::{Cube, Leaf};
use crate::verify::tree::{Closed, Cover, roots};
use crate::{Error, Rejection};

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

    /// A gap in the cover is expected after a stop, and our own fault otherwise.
    fn explain_gap(&self, gap: Rejection) -> Error {
        if self.stop.is_due() {
            Error::Stopped
        } else {
            Error::Internal(format!("the search left a gap: {gap}"))
        }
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

/// How work on a part of a refutation ended.
#[derive(Debug)]
pub enum Outcome<T> {
    Done(T),
    /// A board with at least the armies, not yet checked.
    Fits(Board),
}

pub fn decide(armies: &Armies, settings: &Settings) -> Result<Decision> {
    Ok(match close(armies, roots(armies).collect(), settings, Cover::refutation)? {
        Outcome::Done(refutation) => Decision::Refuted(refutation),
        Outcome::Fits(board) => Decision::Fits(board),
    })
}

/// Closes one cube of a [`split`].
pub fn close_cube(armies: &Armies, cube: &Cube, settings: &Settings) -> Result<Outcome<Closed>> {
    close(armies, vec![cube.clone()], settings, |cover| {
        cover.closed(cube).ok_or_else(|| Rejection("the leaves do not cover the cube".into()))
    })
}

fn close<T>(
    armies: &Armies,
    cubes: Vec<Cube>,
    settings: &Settings,
    conclude: impl FnOnce(&Cover) -> Result<T, Rejection>,
) -> Result<Outcome<T>> {
    let refuter = Refuter::new(armies, settings);
    exhaust(&Tree::new(armies, settings, &refuter), cubes, &refuter.done)?;
    if let Some(board) = lock(&refuter.board).take() {
        return Ok(Outcome::Fits(board));
    }
    let concluded = conclude(&lock(&refuter.cover));
    concluded.map(Outcome::Done).map_err(|gap| settings.explain_gap(gap))
}

/// Predicts the cost of [`decide`]. Nothing is recorded.
pub fn estimate(armies: &Armies, settings: &Settings) -> Result<Cost> {
    let settings = Settings { record: None, ..*settings };
    let refuter = Refuter::new(armies, &settings);
    let is_over = || settings.stop.is_due() || refuter.done.load(Ordering::Relaxed);
    let cost =
        sample::cost(&Tree::new(armies, &settings, &refuter), roots(armies).collect(), is_over)?;
    settings.stop.check()?;
    Ok(cost)
}

/// The data behind these locks stays consistent even if a thread panics.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
