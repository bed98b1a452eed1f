//! The records of a line-bound proof. They are plain data: `verify::tree` decides what they prove.
//!
//! A proof is a stream of leaves in any order. Each names its own place in the tree, so it can be
//! checked alone, on any thread or machine, and the proofs of subtrees join by concatenation.

use std::fmt;
use std::str::FromStr;

use super::Rejection;
use super::format::number;
use crate::puzzle::Colour;
use crate::puzzle::symmetry::Symmetry;

/// Every number of a [`Bound`] counts in units of 1 / `UNIT`.
pub const UNIT: i32 = 1 << 14;

/// One branch taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    pub line: u16,
    pub colour: Colour,
    /// One child of each branch is the second, and may take the first as settled.
    pub second: bool,
}

impl Step {
    pub fn sibling(self) -> Self {
        Self { line: self.line, colour: self.colour.other(), second: !self.second }
    }
}

/// How many lines are white in each of the board's [groups](super::tree::groups).
///
/// It is written with commas, as in `12,7,5`. The first count is of the rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Root {
    counts: [usize; Self::MAX_GROUPS],
    groups: usize,
}

impl Root {
    pub const MAX_GROUPS: usize = 3;

    /// Takes at most [`Root::MAX_GROUPS`] counts.
    pub fn new(counts: &[usize]) -> Self {
        let mut root = Self { counts: [0; Self::MAX_GROUPS], groups: counts.len() };
        root.counts[..counts.len()].copy_from_slice(counts);
        root
    }

    pub fn counts(&self) -> &[usize] {
        &self.counts[..self.groups]
    }

    pub fn straights(&self) -> usize {
        self.counts[0]
    }
}

/// A root of a board that is no torus.
impl From<usize> for Root {
    fn from(straights: usize) -> Self {
        Self::new(&[straights])
    }
}

impl fmt::Display for Root {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.straights())?;
        self.counts().iter().skip(1).try_for_each(|count| write!(f, ",{count}"))
    }
}

impl FromStr for Root {
    type Err = Rejection;

    fn from_str(word: &str) -> Result<Self, Rejection> {
        let counts = word.splitn(Self::MAX_GROUPS, ',').map(number);
        Ok(Self::new(&counts.collect::<Result<Vec<_>, _>>()?))
    }
}

/// A node of the tree with all below it: the labellings that have the root's counts and follow
/// the steps.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cube {
    pub root: Root,
    pub steps: Vec<Step>,
}

impl Cube {
    pub fn root(root: impl Into<Root>) -> Self {
        Self { root: root.into(), steps: Vec::new() }
    }

    pub fn child(&self, step: Step) -> Self {
        Self { root: self.root, steps: [&self.steps[..], &[step]].concat() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leaf {
    pub cube: Cube,
    pub reason: Reason,
}

/// Why a cube needs no further branching.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// A count of the root is out of reach, or an army has too few squares left.
    NoRoom,
    /// The cube lies in an image of the first sibling of the step with this index.
    Mirror {
        symmetry: Symmetry,
        step: u16,
    },
    Bound(Bound),
}

/// Numbers that bound a weighted sum of the two armies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bound {
    /// White's weight, from 0 to [`UNIT`]. Black has the rest.
    pub weight: i32,
    /// One for each free line, in order.
    pub lines: Vec<i32>,
    /// For each square, row by row, one for each of its [`terms`].
    pub squares: Vec<i16>,
}

/// The terms of a square's quadratic, as bit sets of its free lines: each alone, and each pair.
pub const fn terms(free_lines: usize) -> &'static [usize] {
    const ALL: &[usize] = &[1, 2, 3, 4, 5, 6, 8, 9, 10, 12];
    ALL.split_at(free_lines * (free_lines + 1) / 2).0
}
