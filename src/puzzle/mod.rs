//! The board, the queens on it and the questions about them.

mod board;
mod geometry;
mod given;
mod problem;
pub mod symmetry;

use std::fmt;

pub use board::Board;
pub use geometry::{Geometry, MAX_N, MAX_SIDE};
pub use problem::{Armies, Problem};

/// The colour of a queen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    /// Written `W`.
    White,
    /// Written `B`.
    Black,
}

impl Colour {
    pub(crate) const BOTH: [Self; 2] = [Self::White, Self::Black];

    pub(crate) fn other(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

/// A place on a board. It is shown counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Row 0 is the top.
    pub row: usize,
    /// Column 0 is the left.
    pub column: usize,
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.column + 1)
    }
}
