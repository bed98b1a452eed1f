//! The result of a queen problem, as JSON and for a person.

use std::fmt;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::puzzle::Problem;
use crate::puzzle::{Board, Colour};
use crate::verify::Conclusion;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Engine {
    /// Branch and bound on line labels: by far the fastest
    #[default]
    Lines,
    /// The SAT solver varisat, with its LRAT proof checked
    Sat,
    /// A floating-point integer program: its bound is reported, not proved
    Ilp,
    /// A solver whose output was imported.
    #[value(skip)]
    External,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Proved,
    Reported,
    Open,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    /// This run checked everything.
    #[default]
    Checked,
    /// An earlier batch run checked a part.
    Journal,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Effort {
    pub nodes: u64,
    #[serde(serialize_with = "to_microseconds")]
    pub seconds: f64,
    #[serde(serialize_with = "to_microseconds")]
    pub cpu_seconds: f64,
}

fn to_microseconds<S: serde::Serializer>(seconds: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64((seconds * 1e6).round() / 1e6)
}

#[derive(Clone, Debug)]
pub struct Answer {
    pub conclusion: Conclusion,
    /// A solver claims, with nothing exact to confirm it, that nothing beats the conclusion's board.
    pub reported: bool,
    pub engine: Engine,
    pub evidence: Evidence,
    pub effort: Effort,
}

impl Answer {
    pub fn status(&self) -> Status {
        match self.conclusion.proved {
            Some(_) => Status::Proved,
            None if self.reported => Status::Reported,
            None => Status::Open,
        }
    }

    /// The published value, unless the problem is open. For `armies`, 1 is yes and 0 is no.
    pub fn value(&self) -> Option<usize> {
        (self.status() != Status::Open).then(|| self.bounds().0)
    }

    /// The OEIS gives the aggressor as 0 where its opponent is empty.
    fn is_convention(&self) -> bool {
        matches!(self.conclusion.problem, Problem::Aggressor { n: 1 | 2 })
            && self.status() != Status::Open
    }

    fn bounds(&self) -> (usize, usize) {
        let Conclusion { problem, lower, upper, .. } = self.conclusion;
        match (self.status(), problem) {
            _ if self.is_convention() => (0, 0),
            (Status::Reported, Problem::Attacked { .. }) => (upper, upper),
            (Status::Reported, _) => (lower, lower),
            _ => (lower, upper),
        }
    }

    /// The board with exactly the queens that the published value is about.
    pub fn board(&self) -> Option<Board> {
        let board = self.conclusion.board.as_ref()?;
        Some(if self.is_convention() { board.trimmed(0, 0) } else { board.clone() })
    }

    /// The result in one sentence, without its status.
    pub fn statement(&self) -> String {
        let problem = self.conclusion.problem;
        let (lower, upper) = self.bounds();
        let relation = match self.value() {
            Some(value) => format!("= {value}"),
            None => format!("is between {lower} and {upper}"),
        };
        let board = format!("the {0} x {0} board", problem.n());
        match problem {
            Problem::Peaceable { n } => {
                format!("A250000({n}) {relation}: the largest equal armies on {board}")
            }
            Problem::Aggressor { n } if self.is_convention() => format!(
                "A308632({n}) {relation} by convention, as the opponent is empty; \
                 the literal maximum is {}",
                n * n
            ),
            Problem::Aggressor { n } => {
                let opponent = match (&self.conclusion.board, self.value()) {
                    (Some(best), Some(_)) => best.count(Colour::White).to_string(),
                    _ => format!("A250000({n})"),
                };
                format!("A308632({n}) {relation}: the largest army facing {opponent} on {board}")
            }
            Problem::Attacked { n, k } => format!(
                "A274947 T({n}, {k}) {relation}: the fewest squares attacked by {k} {} on {board}",
                if k == 1 { "queen" } else { "queens" }
            ),
            Problem::Armies(armies) => {
                let verb =
                    self.value().map_or("may or may not fit", |yes| ["do not fit", "fit"][yes]);
                format!(
                    "{} white and {} black queens {verb} on {board}",
                    armies.white, armies.black
                )
            }
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let status = match (self.status(), self.evidence) {
            (Status::Proved, Evidence::Checked) => "proved: all evidence passed the exact checker",
            (Status::Proved, Evidence::Journal) => "proved: an earlier run checked part of it",
            (Status::Reported, _) => "reported: a solver claims it, but nothing exact confirms it",
            (Status::Open, _) => "open: not settled",
        };
        let Effort { nodes, seconds, .. } = self.effort;
        writeln!(f, "{}\n{status} ({nodes} nodes, {seconds:.2} s)", self.statement())?;
        self.board().map_or(Ok(()), |board| board.fmt(f))
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Decision { feasible: Option<bool> },
    Optimum { value: Option<usize>, lower: usize, upper: usize },
}

#[derive(Serialize)]
struct Fields {
    #[serde(flatten)]
    problem: Problem,
    status: Status,
    #[serde(flatten)]
    outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    white: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    black: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    convention: bool,
    board: Option<Vec<String>>,
    engine: Engine,
    evidence: Evidence,
    #[serde(flatten)]
    effort: Effort,
    version: &'static str,
}

impl Serialize for Answer {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (problem, board) = (self.conclusion.problem, self.board());
        let (lower, upper) = self.bounds();
        // The other problems name their queens themselves.
        let sized = matches!(problem, Problem::Peaceable { .. } | Problem::Aggressor { .. });
        let army = |colour| board.as_ref().filter(|_| sized).map(|board| board.count(colour));
        Fields {
            problem,
            status: self.status(),
            outcome: match problem {
                Problem::Armies(_) => Outcome::Decision { feasible: self.value().map(|v| v == 1) },
                _ => Outcome::Optimum { value: self.value(), lower, upper },
            },
            white: army(Colour::White),
            black: army(Colour::Black),
            convention: self.is_convention(),
            board: board.as_ref().map(Board::rows),
            engine: self.engine,
            evidence: self.evidence,
            effort: self.effort,
            version: env!("CARGO_PKG_VERSION"),
        }
        .serialize(serializer)
    }
}
