//! The queen problems. Each reduces to questions about [`Armies`].

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Geometry;
use crate::error::ensure;
use crate::{Error, Result};

/// The question whether two armies fit on a board with no attack across colours.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Armies {
    /// The board.
    #[serde(flatten)]
    pub geometry: Geometry,
    /// The number of white queens.
    pub white: usize,
    /// The number of black queens.
    pub black: usize,
}

impl Armies {
    pub(crate) fn new(geometry: &Geometry, white: usize, black: usize) -> Self {
        Self { geometry: geometry.clone(), white, black }
    }

    /// Armies on the n x n board.
    #[cfg(test)]
    pub(crate) fn square(n: usize, white: usize, black: usize) -> Self {
        Self { geometry: Geometry::square(n).unwrap(), white, black }
    }

    /// Are these at most `other` in both armies? With no given queens, the colours may be swapped.
    pub(crate) fn within(&self, other: &Self) -> bool {
        let at_most = |white, black| self.white <= white && self.black <= black;
        let swapped = self.geometry.swaps_colours() && at_most(other.black, other.white);
        (at_most(other.white, other.black) || swapped) && self.geometry == other.geometry
    }
}

impl fmt::Display for Armies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "armies {} {} {}", self.geometry.rows(), self.white, self.black)
    }
}

/// A question about queens. It is shown in the words of the command line.
///
/// Each constructor takes a [`Geometry`], or a number n for the n x n board.
///
/// ```
/// use queenside::Problem;
///
/// assert_eq!(Problem::attacked(8, 5)?.to_string(), "attacked 8 5");
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(tag = "problem", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Problem {
    /// A250000: the largest equal armies.
    #[non_exhaustive]
    Peaceable {
        /// The board.
        #[serde(flatten)]
        geometry: Geometry,
    },
    /// A308632: the largest army that faces one of the largest equal armies.
    #[non_exhaustive]
    Aggressor {
        /// The board.
        #[serde(flatten)]
        geometry: Geometry,
    },
    /// A274947: the fewest squares that k queens attack or occupy.
    #[non_exhaustive]
    Attacked {
        /// The board.
        #[serde(flatten)]
        geometry: Geometry,
        /// The number of queens.
        k: usize,
    },
    /// Do these armies fit?
    Armies(Armies),
}

impl Problem {
    /// The largest equal armies.
    pub fn peaceable(board: impl TryInto<Geometry, Error: Into<Error>>) -> Result<Self> {
        Self::Peaceable { geometry: board.try_into().map_err(Into::into)? }.validated()
    }

    /// The largest army that faces one of the largest equal armies.
    pub fn aggressor(board: impl TryInto<Geometry, Error: Into<Error>>) -> Result<Self> {
        Self::Aggressor { geometry: board.try_into().map_err(Into::into)? }.validated()
    }

    /// The fewest squares that `k` queens attack or occupy.
    pub fn attacked(board: impl TryInto<Geometry, Error: Into<Error>>, k: usize) -> Result<Self> {
        Self::Attacked { geometry: board.try_into().map_err(Into::into)?, k }.validated()
    }

    /// Whether so many white and black queens fit.
    pub fn armies(
        board: impl TryInto<Geometry, Error: Into<Error>>,
        white: usize,
        black: usize,
    ) -> Result<Self> {
        let geometry = board.try_into().map_err(Into::into)?;
        Self::Armies(Armies { geometry, white, black }).validated()
    }

    /// The board that the problem is about.
    pub fn geometry(&self) -> &Geometry {
        match self {
            Self::Peaceable { geometry }
            | Self::Aggressor { geometry }
            | Self::Attacked { geometry, .. }
            | Self::Armies(Armies { geometry, .. }) => geometry,
        }
    }

    /// `peaceable`, `aggressor`, `attacked` or `armies`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Peaceable { .. } => "peaceable",
            Self::Aggressor { .. } => "aggressor",
            Self::Attacked { .. } => "attacked",
            Self::Armies(_) => "armies",
        }
    }

    /// Refuses a problem that is undefined. Call it on everything from outside.
    pub(crate) fn validated(self) -> Result<Self> {
        let (geometry, area) = (self.geometry(), self.geometry().area());
        let [given_white, given_black] = geometry.given_armies();
        let holds = |size: usize, given: usize, colour: &str| -> Result<()> {
            ensure!(
                given <= size,
                "an army of {size} cannot hold the {given} given {colour} queens"
            );
            Ok(())
        };
        match self {
            Self::Peaceable { .. } | Self::Aggressor { .. } => {
                let name = self.name();
                ensure!(geometry.rows() >= 1, "{name} is defined from n = 1, not for n = 0");
            }
            Self::Attacked { k, .. } => {
                ensure!(k <= area, "k = {k} is above the {area} squares of the {geometry}");
                ensure!(
                    given_black == 0,
                    "attacked has only white queens, but a black one is given"
                );
                holds(k, given_white, "white")?;
            }
            Self::Armies(Armies { white, black, .. }) => {
                holds(white, given_white, "white")?;
                holds(black, given_black, "black")?;
            }
        }
        Ok(self)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let n = self.geometry().rows();
        match self {
            Self::Peaceable { .. } | Self::Aggressor { .. } => write!(f, "{} {n}", self.name()),
            Self::Attacked { k, .. } => write!(f, "attacked {n} {k}"),
            Self::Armies(armies) => armies.fmt(f),
        }
    }
}
