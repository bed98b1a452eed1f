//! The queen problems. Each reduces to questions about [`Armies`].

use std::fmt;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

/// The largest board that is solved, exported or named in a certificate.
pub const MAX_N: usize = 64;

/// Do these armies fit on the n x n board with no attack across colours?
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Armies {
    pub n: usize,
    pub white: usize,
    pub black: usize,
}

impl Armies {
    /// Are these at most `other` in both armies, with the colours as they are or swapped?
    pub fn within(self, other: Self) -> bool {
        self.n == other.n
            && self.white.min(self.black) <= other.white.min(other.black)
            && self.white.max(self.black) <= other.white.max(other.black)
    }
}

impl fmt::Display for Armies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "armies {} {} {}", self.n, self.white, self.black)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(tag = "problem", rename_all = "lowercase")]
pub enum Problem {
    /// A250000: the largest equal armies.
    Peaceable {
        n: usize,
    },
    /// A308632: the largest army that faces A250000(n) queens.
    Aggressor {
        n: usize,
    },
    /// A274947: the fewest squares that k queens attack or occupy.
    Attacked {
        n: usize,
        k: usize,
    },
    Armies(Armies),
}

impl Problem {
    pub fn n(self) -> usize {
        match self {
            Self::Peaceable { n } | Self::Aggressor { n } | Self::Attacked { n, .. } => n,
            Self::Armies(armies) => armies.n,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Peaceable { .. } => "peaceable",
            Self::Aggressor { .. } => "aggressor",
            Self::Attacked { .. } => "attacked",
            Self::Armies(_) => "armies",
        }
    }

    /// Refuses a problem that is undefined or too large. Call it on everything from outside.
    pub fn validated(self) -> Result<Self> {
        let n = self.n();
        ensure!(n <= MAX_N, "n = {n} is above the limit of {MAX_N}");
        match self {
            Self::Peaceable { .. } | Self::Aggressor { .. } => {
                ensure!(n >= 1, "{} is defined from n = 1, not for n = 0", self.name());
            }
            Self::Attacked { k, .. } => {
                ensure!(
                    k <= n * n,
                    "k = {k} is above the {} squares of the {n} x {n} board",
                    n * n
                );
            }
            Self::Armies(_) => {}
        }
        Ok(self)
    }
}

/// The problem in the words of the command line, such as `attacked 8 5`.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Peaceable { n } | Self::Aggressor { n } => write!(f, "{} {n}", self.name()),
            Self::Attacked { n, k } => write!(f, "attacked {n} {k}"),
            Self::Armies(armies) => armies.fmt(f),
        }
    }
}
