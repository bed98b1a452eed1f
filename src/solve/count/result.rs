//! The result of a count, as JSON and for a person.

use std::cell::Cell;
use std::fmt;

use serde::{Serialize, Serializer};

use crate::puzzle::Board;
use crate::puzzle::{Armies, Problem};
use crate::solve::answer::{Effort, Engine, Evidence, Status};
use crate::stop::Stop;
use crate::verify::count::{Classes, Target};

#[derive(Debug)]
pub struct Count {
    pub problem: Problem,
    /// Known once the optimum is proved.
    pub(super) target: Option<Target>,
    pub(super) classes: Option<Classes>,
    pub(super) effort: Effort,
}

impl Count {
    /// The number of classes, unless the count is open.
    pub fn value(&self) -> Option<usize> {
        self.classes.as_ref().map(Classes::count)
    }

    /// One board of each class. For `attacked` it holds the placed queens alone.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        self.classes.iter().flat_map(Classes::boards).map(|board| match self.problem {
            Problem::Attacked { k, .. } => board.trimmed(k, 0),
            _ => board,
        })
    }

    fn name(&self) -> String {
        match self.problem {
            Problem::Peaceable { n } => format!("A260680({n})"),
            Problem::Attacked { n, k } if n == k && n > 0 => format!("A019317({n})"),
            problem => format!("The count for {problem}"),
        }
    }

    /// What is counted, in words.
    fn subject(&self) -> String {
        let board = format!("the {0} x {0} board", self.problem.n());
        let queens = |count| format!("{count} {}", if count == 1 { "queen" } else { "queens" });
        match (self.problem, self.target.map(Target::armies)) {
            (Problem::Attacked { n, k }, Some(Armies { black, .. })) => format!(
                "the ways to attack only {} of the squares of {board} with {}",
                n * n - black,
                queens(k)
            ),
            (_, Some(Armies { white, .. })) => {
                format!("the ways to place {} a side at peace on {board}", queens(white))
            }
            (_, None) => format!("the optimal placements on {board}"),
        }
    }
}

/// A count as it is printed.
pub struct Listing<'a> {
    count: &'a Count,
    with_boards: bool,
    /// A million boards take seconds to print, so the stop applies here too.
    stop: &'a Stop,
    cut_short: Cell<bool>,
}

impl<'a> Listing<'a> {
    pub fn new(count: &'a Count, with_boards: bool, stop: &'a Stop) -> Self {
        Self { count, with_boards, stop, cut_short: Cell::new(false) }
    }

    /// After printing: did the stop leave boards out?
    pub fn was_cut_short(&self) -> bool {
        self.cut_short.get()
    }

    fn boards(&self) -> impl Iterator<Item = Board> {
        self.count.boards().take_while(|_| {
            self.cut_short.set(self.with_boards && self.stop.is_due());
            self.with_boards && !self.cut_short.get()
        })
    }
}

impl fmt::Display for Listing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, subject) = (self.count.name(), self.count.subject());
        let Effort { nodes, seconds, .. } = self.count.effort;
        let effort = format!("({nodes} nodes, {seconds:.2} s)");
        let Some(classes) = &self.count.classes else {
            return writeln!(f, "{name} is not known: {subject}\nopen: not settled {effort}");
        };
        let (value, symmetries) = (classes.count(), classes.target().symmetries());
        writeln!(f, "{name} = {value}: {subject}")?;
        writeln!(f, "up to {symmetries} symmetries; with them left in, {}", classes.total())?;
        writeln!(f, "proved: all evidence passed the exact checker {effort}")?;
        self.boards().try_for_each(|board| write!(f, "\n{board}"))
    }
}

#[derive(Serialize)]
struct Fields<'a> {
    #[serde(flatten)]
    problem: Problem,
    status: Status,
    value: Option<usize>,
    total: Option<usize>,
    #[serde(flatten)]
    optimum: Option<Optimum>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "rows_of_boards")]
    boards: Option<&'a Listing<'a>>,
    engine: Engine,
    evidence: Evidence,
    #[serde(flatten)]
    effort: Effort,
    version: &'static str,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Optimum {
    Peaceable { white: usize, black: usize },
    Attacked { attacked: usize },
}

fn rows_of_boards<S: Serializer>(listing: &Option<&Listing>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(listing.iter().flat_map(|listing| listing.boards()).map(|board| board.rows()))
}

impl Serialize for Listing<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Count { problem, target, ref classes, effort } = *self.count;
        let optimum = target.map(Target::armies).map(|Armies { n, white, black }| match problem {
            Problem::Attacked { .. } => Optimum::Attacked { attacked: n * n - black },
            _ => Optimum::Peaceable { white, black },
        });
        Fields {
            problem,
            status: if classes.is_some() { Status::Proved } else { Status::Open },
            value: self.count.value(),
            total: classes.as_ref().map(Classes::total),
            optimum,
            boards: self.with_boards.then_some(self),
            engine: Engine::Lines,
            evidence: Evidence::Checked,
            effort,
            version: env!("CARGO_PKG_VERSION"),
        }
        .serialize(serializer)
    }
}
