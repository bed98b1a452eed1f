//! What a certificate claims. These are plain data, and say nothing about evidence.

use std::fmt;

use crate::puzzle::Problem;

/// One claim of a certificate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// Bounds on a problem on one board.
    Queens(Bounds),
    /// A bound on the armies of every square board.
    Density(DensityBound),
}

/// Two shares of the board that no peaceful armies reach together.
///
/// Let N be any odd multiple of `tile`. On every square board of side at most N, white has fewer
/// than `white / whole` N² queens, or black has fewer than `black / whole` N².
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DensityBound {
    /// The side of the tile on which it was proved.
    pub tile: usize,
    /// The numerator of white's share.
    pub white: u32,
    /// The numerator of black's share.
    pub black: u32,
    /// The denominator of both.
    pub whole: u32,
}

/// Bounds on a problem's literal optimum. For `armies`, 1 stands for yes and 0 for no.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// The problem.
    pub problem: Problem,
    /// The optimum is at least this.
    pub lower: usize,
    /// The optimum is at most this.
    pub upper: usize,
}

impl Bounds {
    /// The optimum, if the bounds meet.
    pub fn value(&self) -> Option<usize> {
        (self.lower == self.upper).then_some(self.lower)
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Queens(bounds) => bounds.fmt(f),
            Self::Density(bound) => bound.fmt(f),
        }
    }
}

impl fmt::Display for DensityBound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tile, white, black, whole } = self;
        write!(f, "density {white} {black} {whole} by tile {tile}")
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} from {} to {}", self.problem, self.lower, self.upper)
    }
}
