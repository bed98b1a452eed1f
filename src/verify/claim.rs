//! What a certificate claims. These are plain data, and say nothing about evidence.

use std::fmt;

use crate::puzzle::Problem;

/// One claim of a certificate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// Bounds on a problem on one board.
    Queens(Bounds),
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
        }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} from {} to {}", self.problem, self.lower, self.upper)
    }
}
