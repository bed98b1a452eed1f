//! The walk itself: go to the free square of least rank, and among equals of least spiral number.

use anyhow::{Result, ensure};

use super::visited::Visited;
use super::{Extent, Numbering, Outcome, Square, Status, Walk};
use crate::stop::Stop;

/// Moves between two looks at the clock.
const BURST: u64 = 1 << 12;

/// A visited square.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The moves that led here: 0 at the start.
    pub moves: u64,
    pub square: Square,
    numbering: Numbering,
    /// Which of the leaper's eight leaps led here.
    pub(super) leap: Option<u8>,
}

impl Step {
    pub fn label(&self) -> u128 {
        self.numbering.label(self.square)
    }

    /// Counts from 1.
    pub fn spiral_number(&self) -> u128 {
        self.square.spiral_number()
    }
}

/// A knight at the end of its walk, with the board that it leaves behind.
pub struct Knight {
    pub outcome: Outcome,
    visited: Visited,
}

impl Knight {
    /// Shows `visitor` every square in turn, the start first.
    pub fn run(walk: &Walk, stop: &Stop, visitor: impl FnMut(Step) -> Result<()>) -> Result<Self> {
        let numbering = walk.numbering();
        // The million-move walk gets a copy of the loop with its formula built in.
        match numbering {
            Numbering::Taxicab => simulate(walk, || Numbering::Taxicab, stop, visitor),
            _ => simulate(walk, || numbering, stop, visitor),
        }
    }

    pub fn has_visited(&mut self, square: Square) -> bool {
        self.visited.contains(square)
    }
}

fn simulate(
    walk: &Walk,
    numbering: impl Fn() -> Numbering,
    stop: &Stop,
    mut visitor: impl FnMut(Step) -> Result<()>,
) -> Result<Knight> {
    let (leaps, reach) = (walk.leaper().leaps(), walk.leaper().reach().cast_signed());
    let distinct: u8 = (0..8).filter(|&i| !leaps[..i].contains(&leaps[i])).map(|i| 1 << i).sum();
    let mut visited = Visited::new();
    let mut step = Step { moves: 0, square: walk.start(), numbering: numbering(), leap: None };
    let mut extent = Extent::of(step.square);
    let status = loop {
        let Step { moves, square, .. } = step;
        visited.insert(square);
        extent.include(square);
        visitor(step)?;
        let free = distinct & !visited.around(square, &leaps, reach);
        let Some(leap) = least(numbering(), square, &leaps, free) else { break Status::Trapped };
        if moves == walk.max_moves() {
            break Status::Open;
        }
        if moves % BURST == 0 {
            if stop.is_due() {
                break Status::Open;
            }
            ensure!(visited.reserve(BURST as usize), "out of memory after {moves} moves");
        }
        let square = square.plus(leaps[leap]);
        step = Step { moves: moves + 1, square, leap: Some(leap as u8), ..step };
    };
    Ok(Knight { outcome: Outcome::new(walk, status, step, extent), visited })
}

/// The best of the leaps whose bits are set in `free`, unless all of them leave the board.
#[inline(always)]
fn least(numbering: Numbering, from: Square, leaps: &[(i64, i64); 8], free: u8) -> Option<usize> {
    let (mut best, mut best_rank) = (0, u128::MAX);
    let mut left = free;
    while left != 0 {
        let leap = left.trailing_zeros() as usize;
        left &= left - 1;
        let square = from.plus(leaps[leap]);
        if !numbering.contains(square) {
            continue;
        }
        let rank = numbering.rank(square);
        if rank < best_rank || rank == best_rank && spirals_first(square, from.plus(leaps[best])) {
            (best, best_rank) = (leap, rank);
        }
    }
    (best_rank != u128::MAX).then_some(best)
}

/// Only mirror images tie, so this is rare.
#[cold]
fn spirals_first(square: Square, other: Square) -> bool {
    square.spiral_number() < other.spiral_number()
}
