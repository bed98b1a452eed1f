//! How a sequence's indices map to problems and walks, and how its terms are produced.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};

use crate::knight::{DEFAULT_MAX_MOVES, Leaper, Numbering, Outcome, Square, Status, Step, Walk};
use crate::puzzle::Problem;
use crate::stop::Stop;

/// Far beyond what any run reaches, and low enough to count a triangle's rows one by one.
const MAX_INDEX: usize = 1_000_000_000;

#[derive(Debug)]
pub struct Sequence {
    pub number: u32,
    /// The index of the first term.
    pub offset: usize,
    pub title: &'static str,
    pub(super) rule: Rule,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Rule {
    /// One term for each square of the knight's walk from the origin.
    Walk { numbering: Numbering, mark: Mark },
    /// One term for each index, up to `end` if the sequence is finite.
    List { end: Option<usize>, term: fn(usize) -> Result<Term> },
    /// Read by rows. `term` takes the row, and the place in it from 0.
    Triangle { first_row: usize, width: fn(usize) -> usize, term: fn(usize, usize) -> Result<Term> },
}

/// What a walk's sequence notes of each square.
#[derive(Clone, Copy, Debug)]
pub(super) enum Mark {
    Label,
    LabelFromZero,
    SpiralFromZero,
}

/// A term that takes a computation of its own.
pub(super) enum Term {
    Value(Problem),
    Unattacked { n: usize, k: usize },
    Classes(Problem),
    Squares(Walk),
    LastLabel(Walk),
}

/// Where terms come from. `None` stands for whatever is not proved.
pub trait Source {
    /// `in_row` says that more `attacked` problems of this size follow.
    fn value(&mut self, problem: Problem, in_row: bool) -> Result<Option<usize>>;
    /// The number of optimal boards up to symmetry.
    fn classes(&mut self, problem: Problem) -> Result<Option<usize>>;
    /// The end of the walk, if that is a trap.
    fn trap(&mut self, walk: &Walk) -> Result<Option<Outcome>>;
    /// May the walk be run to list its squares?
    fn offers(&self, walk: &Walk) -> bool;
}

/// Why no more terms came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// All that were asked for came.
    Reached,
    /// The sequence has no term after this index.
    Finite { last: usize },
    /// The term with this index is not proved.
    Open { index: usize },
}

impl Sequence {
    pub fn file_name(&self) -> String {
        format!("b{:06}.txt", self.number)
    }

    pub fn is_walk(&self) -> bool {
        matches!(self.rule, Rule::Walk { .. })
    }

    pub fn is_finite(&self) -> bool {
        matches!(self.rule, Rule::Walk { .. } | Rule::List { end: Some(_), .. })
    }

    /// The index with which a triangle's row ends.
    pub fn end_of_row(&self, row: usize) -> Result<usize> {
        let Rule::Triangle { first_row, width, .. } = self.rule else {
            bail!("{self} is no triangle, so it has no rows; use --to");
        };
        ensure!(row >= first_row, "{self} starts with row {first_row}, so it has no row {row}");
        let mut next = self.offset;
        for earlier in first_row..=row {
            next += width(earlier);
            ensure!(next <= MAX_INDEX, "row {row} of {self} is out of reach");
        }
        Ok(next - 1)
    }

    /// Refuses a last index that is before the first or that no run could reach.
    pub fn validate_last(&self, last: usize) -> Result<()> {
        let offset = self.offset;
        ensure!(last >= offset, "{self} starts at index {offset}, so it has no index {last}");
        if !self.is_finite() {
            self.term(last).with_context(|| format!("{self}({last}) is out of reach"))?;
        }
        Ok(())
    }

    /// Hands `take` each index and term up to `last`, as soon as it is known.
    pub fn produce(
        &self,
        last: Option<usize>,
        source: &mut dyn Source,
        stop: &Stop,
        mut take: impl FnMut(usize, u128) -> Result<()>,
    ) -> Result<Ending> {
        let last = last.unwrap_or(usize::MAX);
        let end = match self.rule {
            Rule::Walk { numbering, mark } => {
                let moves = (last.saturating_sub(self.offset) as u64).min(DEFAULT_MAX_MOVES);
                let walk = Walk::new(numbering, Leaper::KNIGHT, Square::ORIGIN, moves)?;
                if !source.offers(&walk) {
                    return Ok(Ending::Open { index: self.offset });
                }
                let index = |moves| self.offset + moves as usize;
                let outcome = walk.visit(stop, |step| take(index(step.moves), mark.of(step)))?;
                return Ok(match (index(outcome.moves), outcome.status) {
                    (reached, _) if reached == last => Ending::Reached,
                    (last, Status::Trapped) => Ending::Finite { last },
                    (reached, Status::Open) => Ending::Open { index: reached + 1 },
                });
            }
            Rule::List { end, .. } => end,
            Rule::Triangle { .. } => None,
        };
        let in_row = end.is_some() || matches!(self.rule, Rule::Triangle { .. });
        for index in self.offset..=last {
            if let Some(last) = end.filter(|&end| index > end) {
                return Ok(Ending::Finite { last });
            }
            // A term beyond the program's limits is one more that it cannot prove.
            let Ok(term) = self.term(index) else { return Ok(Ending::Open { index }) };
            let value =
                term.evaluate(source, in_row).with_context(|| format!("{self}({index})"))?;
            let Some(value) = value else { return Ok(Ending::Open { index }) };
            take(index, value)?;
        }
        Ok(Ending::Reached)
    }

    fn term(&self, index: usize) -> Result<Term> {
        ensure!(index <= MAX_INDEX, "the limit on an index is {MAX_INDEX}");
        match self.rule {
            Rule::Walk { .. } => bail!("a walk's terms come from one run"),
            Rule::List { term, .. } => term(index),
            Rule::Triangle { first_row, width, term } => {
                let (mut row, mut place) = (first_row, index - self.offset);
                while place >= width(row) {
                    place -= width(row);
                    row += 1;
                }
                term(row, place)
            }
        }
    }
}

/// The A-number.
impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "A{:06}", self.number)
    }
}

impl Mark {
    fn of(self, step: Step) -> u128 {
        match self {
            Self::Label => step.label(),
            Self::LabelFromZero => step.label() - 1,
            Self::SpiralFromZero => step.spiral_number() - 1,
        }
    }
}

impl Term {
    fn evaluate(self, source: &mut dyn Source, in_row: bool) -> Result<Option<u128>> {
        Ok(match self {
            Self::Value(problem) => source.value(problem, in_row)?.map(|value| value as u128),
            Self::Unattacked { n, k } => {
                let attacked = source.value(Problem::Attacked { n, k }, in_row)?;
                attacked.map(|attacked| (n * n - attacked) as u128)
            }
            Self::Classes(problem) => source.classes(problem)?.map(|classes| classes as u128),
            Self::Squares(walk) => source.trap(&walk)?.map(|trap| trap.squares.into()),
            Self::LastLabel(walk) => source.trap(&walk)?.map(|trap| trap.label),
        })
    }
}
