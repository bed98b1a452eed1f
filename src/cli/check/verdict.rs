//! What `check` says about one item of a file.

use std::fmt;

use serde::Serialize;

use crate::board::{Board, Colour};
use crate::check::{Rejection, attacked_squares};
use crate::cli::Exit;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Board,
    Result,
}

/// Each holds the words for a person.
pub enum Finding {
    /// Everything that the item claims was verified.
    Valid(String),
    /// A part was verified, and the rest cannot be.
    PartlyValid(String),
    /// No fault was found, but nothing could be verified either.
    Unverified(String),
    Invalid(Rejection),
}

pub struct Verdict {
    pub kind: Kind,
    pub line: Option<usize>,
    /// From the left, among boards side by side.
    pub place: Option<usize>,
    pub finding: Finding,
    pub board: Option<Board>,
}

/// The figures of a board.
#[derive(Clone, Copy, Serialize)]
pub struct Census {
    pub n: usize,
    pub white: usize,
    pub black: usize,
    /// Only for one colour alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attacked: Option<usize>,
}

impl Census {
    pub fn of(board: &Board) -> Self {
        let [white, black] = Colour::BOTH.map(|colour| board.count(colour));
        let attacked = || attacked_squares(board).into_iter().filter(|&hit| hit).count();
        Self { n: board.n(), white, black, attacked: (white.min(black) == 0).then(attacked) }
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { n, white, black, attacked } = *self;
        match (attacked, white + black) {
            (None, _) => write!(f, "{white} white and {black} black queens are at peace on"),
            (Some(hit), 1) => write!(f, "1 queen attacks or occupies {hit} of the squares of"),
            (Some(hit), k) => write!(f, "{k} queens attack or occupy {hit} of the squares of"),
        }?;
        write!(f, " the {n} x {n} board")
    }
}

/// A verdict as it is printed.
#[derive(Serialize)]
pub struct Entry<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<usize>,
    kind: Kind,
    valid: Option<bool>,
    complete: bool,
    #[serde(flatten)]
    census: Option<Census>,
    message: &'a str,
}

impl Verdict {
    pub fn exit(&self) -> Exit {
        match self.finding {
            Finding::Valid(_) => Exit::Answered,
            Finding::PartlyValid(_) | Finding::Unverified(_) => Exit::Open,
            Finding::Invalid(_) => Exit::Rejected,
        }
    }

    pub fn entry<'a>(&'a self, file: &'a str) -> Entry<'a> {
        let (valid, message) = match &self.finding {
            Finding::Valid(words) | Finding::PartlyValid(words) => (Some(true), words),
            Finding::Unverified(words) => (None, words),
            Finding::Invalid(Rejection(words)) => (Some(false), words),
        };
        let complete = self.exit() == Exit::Answered;
        let census = self.board.as_ref().map(Census::of);
        let Self { line, place, kind, .. } = *self;
        Entry { file, line, place, kind, valid, complete, census, message }
    }
}

impl fmt::Display for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = match self.valid {
            Some(true) if self.complete => "valid",
            Some(true) => "partly verified",
            Some(false) => "invalid",
            None => "not verified",
        };
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let place = self.place.map(|place| format!(" (board {place})")).unwrap_or_default();
        writeln!(f, "{}{line}{place}: {word}: {}", self.file, self.message)
    }
}
