//! How a walk ended, as JSON and for a person.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Leaper, Numbering, Square, Step, Walk};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Trapped,
    /// Stopped with a move still available.
    Open,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Trapped => "trapped",
            Self::Open => "open",
        })
    }
}

/// The least rectangle that holds some squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extent {
    pub min_x: i64,
    pub max_x: i64,
    pub min_y: i64,
    pub max_y: i64,
}

impl Extent {
    pub fn of(Square { x, y }: Square) -> Self {
        Self { min_x: x, max_x: x, min_y: y, max_y: y }
    }

    #[inline]
    pub fn include(&mut self, Square { x, y }: Square) {
        (self.min_x, self.max_x) = (self.min_x.min(x), self.max_x.max(x));
        (self.min_y, self.max_y) = (self.min_y.min(y), self.max_y.max(y));
    }

    /// The squares along its longer side.
    pub fn side(&self) -> i64 {
        (self.max_x - self.min_x).max(self.max_y - self.min_y) + 1
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "problem", rename = "knight")]
pub struct Outcome {
    pub numbering: Numbering,
    pub leaper: Leaper,
    pub start: Square,
    pub status: Status,
    pub moves: u64,
    /// The start counts, so this is one more than the moves.
    pub squares: u64,
    /// This and the next three describe the last square.
    pub x: i64,
    pub y: i64,
    pub label: u128,
    /// Counts from 1.
    pub spiral: u128,
    /// The squares a leap away from a trapped knight, all of them visited.
    pub blockers: Vec<Square>,
    pub extent: Extent,
}

impl Outcome {
    pub(super) fn new(walk: &Walk, status: Status, last: Step, extent: Extent) -> Self {
        let mut blockers = Vec::new();
        if status == Status::Trapped {
            blockers.extend(walk.leaper().leaps().map(|leap| last.square.plus(leap)));
            blockers.retain(|&square| walk.numbering().contains(square));
            blockers.sort();
            blockers.dedup();
        }
        Self {
            numbering: walk.numbering(),
            leaper: walk.leaper(),
            start: walk.start(),
            status,
            moves: last.moves,
            squares: last.moves + 1,
            x: last.square.x,
            y: last.square.y,
            label: last.label(),
            spiral: last.spiral_number(),
            blockers,
            extent,
        }
    }

    pub fn last_square(&self) -> Square {
        Square { x: self.x, y: self.y }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { numbering, leaper, start, moves, squares, label, spiral, .. } = self;
        let ending = match self.status {
            Status::Trapped => "trapped",
            Status::Open => "open: stopped, but not trapped,",
        };
        writeln!(f, "The {leaper} leaper from {start}, {numbering} numbering")?;
        writeln!(f, "{ending} after {moves} moves ({squares} squares)")?;
        writeln!(f, "last square  {}, label {label}, spiral number {spiral}", self.last_square())?;
        if !self.blockers.is_empty() {
            let blockers: Vec<_> = self.blockers.iter().map(Square::to_string).collect();
            let lines: Vec<_> = blockers.chunks(4).map(|line| line.join(" ")).collect();
            writeln!(f, "blocked by   {}", lines.join("\n             "))?;
        }
        let Extent { min_x, max_x, min_y, max_y } = self.extent;
        writeln!(f, "extent       x from {min_x} to {max_x}, y from {min_y} to {max_y}")
    }
}
