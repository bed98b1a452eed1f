//! What to simulate. A [`Walk`] is valid by construction: it starts on its board, and it cannot
//! leave the coordinates for which the arithmetic is exact.

use std::fmt;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::square::split_pair;
use super::{Knight, Numbering, Outcome, Square, Step};
use crate::numbers::parse_range;
use crate::stop::Stop;

pub const DEFAULT_MAX_MOVES: u64 = 100_000_000;
const MAX_COORDINATE: u64 = 10_u64.pow(18);
const MAX_LEAPERS: usize = 10_000;

/// A piece that jumps `a` squares along one axis and `b` along the other. In JSON it is `[a, b]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "[u64; 2]")]
pub struct Leaper([u64; 2]);

impl Leaper {
    pub const KNIGHT: Self = Self([1, 2]);

    pub fn new(a: u64, b: u64) -> Result<Self> {
        ensure!((a, b) != (0, 0), "the (0, 0) leaper cannot move");
        ensure!(a.max(b) <= MAX_COORDINATE, "a leap of {} would overflow", a.max(b));
        Ok(Self([a, b]))
    }

    pub fn numbers(self) -> [u64; 2] {
        self.0
    }

    /// The larger of its two numbers.
    pub fn reach(self) -> u64 {
        self.0[0].max(self.0[1])
    }

    /// The eight leaps, in the order that certificates use. Some leapers have each of four twice.
    pub(super) fn leaps(self) -> [(i64, i64); 8] {
        let [a, b] = self.0.map(u64::cast_signed);
        [(a, b), (b, a), (-b, a), (-a, b), (-a, -b), (-b, -a), (b, -a), (a, -b)]
    }
}

impl TryFrom<[u64; 2]> for Leaper {
    type Error = anyhow::Error;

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
pub fn parse_leapers(text: &str) -> Result<Vec<Leaper>> {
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
    type Error = anyhow::Error;

    fn try_from(walk: Unchecked) -> Result<Self> {
        Self::new(walk.numbering, walk.leaper, walk.start, walk.max_moves)
    }
}

impl Walk {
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

    pub fn numbering(&self) -> Numbering {
        self.numbering
    }

    pub fn leaper(&self) -> Leaper {
        self.leaper
    }

    pub fn start(&self) -> Square {
        self.start
    }

    pub fn max_moves(&self) -> u64 {
        self.max_moves
    }

    /// Fails only when memory runs out.
    pub fn run(&self, stop: &Stop) -> Result<Outcome> {
        self.visit(stop, |_| Ok(()))
    }

    /// Runs the walk and shows `visitor` every square in turn, the start first.
    pub fn visit(&self, stop: &Stop, visitor: impl FnMut(Step) -> Result<()>) -> Result<Outcome> {
        Ok(Knight::run(self, stop, visitor)?.outcome)
    }
}

impl fmt::Display for Walk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} leaper from {}, {} numbering", self.leaper, self.start, self.numbering)
    }
}
