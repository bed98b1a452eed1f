//! What `check` says about one item of a file.

use std::fmt;

use serde::Serialize;
use serde_json::value::RawValue;

use crate::cli::Exit;
use crate::puzzle::{Board, Colour};
use crate::verify::{Rejection, attacked_squares};

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Board,
    Result,
    Certificate,
    Walk,
    /// One refutation in a batch folder.
    Cubes,
}

/// Each holds the words for a person.
pub enum Finding {
    /// Everything that the item claims was verified.
    Valid(String),
    /// Everything was verified, but it leaves the problem open.
    Open(String),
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
    /// What a certificate shows, in the fields of a result.
    pub claim: Option<Box<RawValue>>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    claim: Option<&'a RawValue>,
    message: &'a str,
    #[serde(skip)]
    word: &'static str,
}

impl Verdict {
    /// A verdict with no line and no board.
    pub fn on_file(kind: Kind, finding: Finding) -> Self {
        Self { kind, line: None, place: None, finding, board: None, claim: None }
    }

    pub fn exit(&self) -> Exit {
        match self.finding {
            Finding::Valid(_) => Exit::Answered,
            Finding::Open(_) | Finding::PartlyValid(_) | Finding::Unverified(_) => Exit::Open,
            Finding::Invalid(_) => Exit::Rejected,
        }
    }

    pub fn entry<'a>(&'a self, file: &'a str) -> Entry<'a> {
        let (valid, word, message) = match &self.finding {
            Finding::Valid(words) => (Some(true), "valid", words),
            Finding::Open(words) => (Some(true), "valid but open", words),
            Finding::PartlyValid(words) => (Some(true), "partly verified", words),
            Finding::Unverified(words) => (None, "not verified", words),
            Finding::Invalid(Rejection(words)) => (Some(false), "invalid", words),
        };
        let complete = matches!(self.finding, Finding::Valid(_) | Finding::Open(_));
        let claim = self.claim.as_deref();
        let census = self.board.as_ref().map(Census::of);
        let Self { line, place, kind, .. } = *self;
        Entry { file, line, place, kind, valid, complete, census, claim, message, word }
    }
}

impl fmt::Display for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let place = self.place.map(|place| format!(" (board {place})")).unwrap_or_default();
        writeln!(f, "{}{line}{place}: {}: {}", self.file, self.word, self.message)
    }
}
