//! The records of a line-bound proof. They are plain data: `verify::tree` decides what they prove.
//!
//! A proof is a stream of leaves in any order. Each names its own place in the tree, so it can be
//! checked alone, on any thread or machine, and the proofs of subtrees join by concatenation.

use crate::puzzle::Colour;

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

/// A node of the tree with all below it: the labellings that have `straights` white rows and
/// columns and follow the steps.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cube {
    pub straights: usize,
    pub steps: Vec<Step>,
}

impl Cube {
    pub fn root(straights: usize) -> Self {
        Self { straights, steps: Vec::new() }
    }

    pub fn child(&self, step: Step) -> Self {
        Self { straights: self.straights, steps: [&self.steps[..], &[step]].concat() }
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
    /// The number of white straights is out of reach, or an army has too few squares left.
    NoRoom,
    /// The cube lies in an image of the first sibling of the step with this index.
    Mirror {
        symmetry: u8,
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
