//! The walk itself, move by move.

use super::choice::Chooser;
use super::visited::Visited;
use super::{Extent, Numbering, Outcome, Square, Status, Walk};
use crate::error::ensure;
use crate::{Result, Stop};

/// Moves between two looks at the clock.
const BURST: u64 = 1 << 12;

/// A visited square.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub(crate) moves: u64,
    pub(crate) square: Square,
    numbering: Numbering,
    /// Which of the leaper's eight leaps led here.
    pub(super) leap: Option<u8>,
}

impl Step {
    /// The moves that led here: 0 at the start.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// Where the leaper stands.
    pub fn square(&self) -> Square {
        self.square
    }

    /// The square's label in the walk's numbering.
    pub fn label(&self) -> u128 {
        self.numbering.label(self.square)
    }

    /// The square's place on the spiral, from 1.
    pub fn spiral_number(&self) -> u128 {
        self.square.spiral_number()
    }

    #[inline(always)]
    fn after(self, leap: u8, leaps: &[(i64, i64); 8]) -> Self {
        let square = self.square.plus(leaps[usize::from(leap)]);
        Self { moves: self.moves + 1, square, leap: Some(leap), ..self }
    }
}

/// A knight at the end of its walk, with the board that it leaves behind.
pub(crate) struct Knight {
    pub outcome: Outcome,
    visited: Visited,
}

impl Knight {
    /// Shows `visitor` every square in turn, the start first.
    pub fn run(
        walk: &Walk,
        stop: &Stop,
        mut visitor: impl FnMut(Step) -> Result<()>,
    ) -> Result<Self> {
        let leaps = walk.leaper().leaps();
        let distinct: u8 =
            (0..8).filter(|&i| !leaps[..i].contains(&leaps[i])).map(|i| 1 << i).sum();
        let (mut visited, mut chooser) = (Visited::new(walk.leaper()), Chooser::new(walk));
        let mut step =
            Step { moves: 0, square: walk.start(), numbering: walk.numbering(), leap: None };
        let mut extent = Extent::of(step.square);
        let mut report = |step: Step| {
            extent.include(step.square);
            visitor(step)
        };
        let mut next_look = 0;
        let status = loop {
            // Most moves need no test of where the knight is, and repeat an earlier choice.
            let room = Visited::room_in_centre(step.square);
            let (routine_moves, choices) = chooser.routine(step.square, room);
            for _ in 0..routine_moves.min(walk.max_moves() - step.moves) {
                let free = distinct & !visited.enter_centre(step.square);
                let Some(leap) = choices[usize::from(free)] else { break };
                report(step)?;
                step = step.after(leap, &leaps);
            }

            report(step)?;
            let Step { moves, square, .. } = step;
            let free = distinct & !visited.enter(square);
            let Some(leap) = chooser.choose(square, free) else { break Status::Trapped };
            if moves == walk.max_moves() {
                break Status::Open;
            }
            if moves >= next_look {
                if stop.is_due() {
                    break Status::Open;
                }
                ensure!(
                    visited.reserve(BURST as usize),
                    TooLarge,
                    "out of memory after {moves} moves"
                );
                next_look = moves + BURST;
            }
            step = step.after(leap, &leaps);
        };
        Ok(Self { outcome: Outcome::new(walk, status, step, extent), visited })
    }

    pub fn has_visited(&mut self, square: Square) -> bool {
        self.visited.contains(square)
    }
}
