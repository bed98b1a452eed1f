//! How a walk ended, as JSON and for a person.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Leaper, Numbering, Square, Step, Walk};

/// Whether a walk has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// Every square a leap away has been visited.
    Trapped,
    /// Stopped with a move still available.
    Open,
}

/// The least rectangle that holds some squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Extent {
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

/// How a walk ended. It is shown and serialised as `queenside knight` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "problem", rename = "knight")]
pub struct Outcome {
    pub(crate) numbering: Numbering,
    pub(crate) leaper: Leaper,
    pub(crate) start: Square,
    pub(crate) status: Status,
    pub(crate) moves: u64,
    pub(crate) squares: u64,
    /// This and the next three describe the last square.
    pub(crate) x: i64,
    pub(crate) y: i64,
    pub(crate) label: u128,
    pub(crate) spiral: u128,
    pub(crate) blockers: Vec<Square>,
    pub(crate) extent: Extent,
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

    /// Whether the walk has ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The moves made.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The squares visited. The start counts, so this is one more than the moves.
    pub fn squares(&self) -> u64 {
        self.squares
    }

    /// Where the leaper stands.
    pub fn last_square(&self) -> Square {
        Square { x: self.x, y: self.y }
    }

    /// The label of the last square.
    pub fn label(&self) -> u128 {
        self.label
    }

    /// The place of the last square on the spiral, from 1.
    pub fn spiral_number(&self) -> u128 {
        self.spiral
    }

    /// The squares a leap away from a trapped leaper, all of them visited.
    pub fn blockers(&self) -> &[Square] {
        &self.blockers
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
