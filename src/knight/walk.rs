//! What to simulate. A [`Walk`] is valid by construction: it starts on its board, and it cannot
//! leave the coordinates for which the arithmetic is exact.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::square::split_pair;
use super::{Knight, Numbering, Outcome, Square, Status, Step};
use crate::error::{Context, ensure};
use crate::numbers::parse_range;
use crate::verify::walk::Replay;
use crate::{Error, Result, Stop};

/// Where the command line gives up on a walk.
pub const DEFAULT_MAX_MOVES: u64 = 100_000_000;
const MAX_COORDINATE: u64 = 10_u64.pow(18);
const MAX_LEAPERS: usize = 10_000;

/// A piece that jumps `a` squares along one axis and `b` along the other. In JSON it is `[a, b]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "[u64; 2]")]
pub struct Leaper([u64; 2]);

impl Leaper {
    /// The (1, 2) leaper.
    pub const KNIGHT: Self = Self([1, 2]);

    /// The (a, b) leaper. One of the numbers may be 0.
    pub fn new(a: u64, b: u64) -> Result<Self> {
        ensure!((a, b) != (0, 0), "the (0, 0) leaper cannot move");
        ensure!(a.max(b) <= MAX_COORDINATE, "a leap of {} would overflow", a.max(b));
        Ok(Self([a, b]))
    }

    /// Its a and b.
    pub fn numbers(self) -> [u64; 2] {
        self.0
    }

    /// The larger of its two numbers.
    pub(crate) fn reach(self) -> u64 {
        self.0[0].max(self.0[1])
    }

    /// The eight leaps, in the order that certificates use. Some leapers have each of four twice.
    pub(super) fn leaps(self) -> [(i64, i64); 8] {
        let [a, b] = self.0.map(u64::cast_signed);
        [(a, b), (b, a), (-b, a), (-a, b), (-a, -b), (-b, -a), (b, -a), (a, -b)]
    }
}

impl TryFrom<[u64; 2]> for Leaper {
    type Error = Error;

    fn try_from([a, b]: [u64; 2]) -> Result<Self> {
        Self::new(a, b)
    }
}

impl fmt::Display for Leaper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("({}, {})", self.0[0], self.0[1]))
    }
}

/// Reads `A,B`, where each is a number or a range, as at least one leaper. Ranges pass over (0, 0).
pub(crate) fn parse_leapers(text: &str) -> Result<Vec<Leaper>> {
    let (a, b) = split_pair(text).context("a leaper is two numbers or ranges, as in 1,2")?;
    let (a, b) = (parse_range(a)?, parse_range(b)?);
    let pairs = a.flat_map(|a| b.clone().map(move |b| (a as u64, b as u64)));
    let mut pairs: Vec<_> = pairs.take(MAX_LEAPERS + 2).collect();
    if pairs.len() > 1 {
        pairs.retain(|&pair| pair != (0, 0));
    }
    ensure!(pairs.len() <= MAX_LEAPERS, "the ranges hold more than {MAX_LEAPERS} leapers");
    pairs.into_iter().map(|(a, b)| Leaper::new(a, b)).collect()
}

/// A leaper on a numbered board, with its first square and a cap on its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Walk {
    numbering: Numbering,
    leaper: Leaper,
    start: Square,
    max_moves: u64,
}

#[derive(Deserialize)]
struct Unchecked {
    numbering: Numbering,
    leaper: Leaper,
    start: Square,
    max_moves: u64,
}

impl TryFrom<Unchecked> for Walk {
    type Error = Error;

    fn try_from(walk: Unchecked) -> Result<Self> {
        Self::new(walk.numbering, walk.leaper, walk.start, walk.max_moves)
    }
}

impl Walk {
    /// Refuses a start off the board, and a walk whose coordinates could pass 10^18.
    pub fn new(
        numbering: Numbering,
        leaper: Leaper,
        start: Square,
        max_moves: u64,
    ) -> Result<Self> {
        ensure!(numbering.contains(start), "the start {start} is off the {numbering} board");
        // The knight looks one leap beyond its last square.
        let travel = (u128::from(max_moves) + 1) * u128::from(leaper.reach());
        ensure!(
            u128::from(start.ring()) + travel <= MAX_COORDINATE.into(),
            "coordinates could overflow: {max_moves} moves of the {leaper} leaper from {start} \
             may pass the limit of 10^18; choose fewer moves, a shorter leap or a nearer start"
        );
        Ok(Self { numbering, leaper, start, max_moves })
    }

    /// The labels of the squares.
    pub fn numbering(&self) -> Numbering {
        self.numbering
    }

    /// The piece that walks.
    pub fn leaper(&self) -> Leaper {
        self.leaper
    }

    /// The first square.
    pub fn start(&self) -> Square {
        self.start
    }

    /// The moves after which the walk is left open.
    pub fn max_moves(&self) -> u64 {
        self.max_moves
    }

    /// Walks until the trap, the cap or the stop. It fails only when memory runs out.
    pub fn run(&self, stop: &Stop) -> Result<Outcome> {
        self.visit(stop, |_| Ok(()))
    }

    /// Runs the walk and shows `visitor` every square in turn, the start first.
    ///
    /// ```
    /// use queenside::Stop;
    /// use queenside::knight::{Leaper, Numbering, Square, Walk};
    ///
    /// let walk = Walk::new(Numbering::Spiral, Leaper::KNIGHT, Square::ORIGIN, 3)?;
    /// let mut labels = Vec::new();
    /// walk.visit(&Stop::default(), |step| Ok(labels.push(step.label())))?;
    /// assert_eq!(labels, [1, 10, 3, 6]);
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn visit(&self, stop: &Stop, visitor: impl FnMut(Step) -> Result<()>) -> Result<Outcome> {
        Ok(Knight::run(self, stop, visitor)?.outcome)
    }

    /// As [`visit`](Self::visit), but the independent checker confirms each step first, and the end.
    pub(crate) fn replayed(
        &self,
        stop: &Stop,
        mut visitor: impl FnMut(Step) -> Result<()>,
    ) -> Result<Outcome> {
        let [a, b] = self.leaper.0.map(u64::cast_signed);
        let mut replay = Replay::new(self.numbering.into(), (a, b), (self.start.x, self.start.y))?;
        let outcome = self.visit(stop, |step| {
            step.leap.map_or(Ok(()), |leap| replay.play(leap))?;
            let Square { x, y } = step.square;
            let numbers = [step.label(), step.spiral_number()].map(u128::cast_signed);
            ensure!(
                replay.position() == ((x, y), numbers),
                Internal,
                "the checker and the simulator differ on move {} of the {self}",
                step.moves
            );
            visitor(step)
        })?;
        ensure!(
            replay.is_trapped() == (outcome.status == Status::Trapped),
            Internal,
            "the checker and the simulator differ on the end of the {self}"
        );
        Ok(outcome)
    }

    /// Is this the (1, 1) leaper from the centre of the spiral? `docs/knight.md` proves that it
    /// goes round ever larger diamonds.
    pub(crate) fn is_never_trapped(&self) -> bool {
        (self.numbering, self.leaper.0, self.start) == (Numbering::Spiral, [1, 1], Square::ORIGIN)
    }
}

impl fmt::Display for Walk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} leaper from {}, {} numbering", self.leaper, self.start, self.numbering)
    }
}
