//! The records of a certificate, and the words of their lines.

use std::fmt;
use std::str::FromStr;

use clap::ValueEnum;

use super::Block;
use crate::model::{ENCODING_VERSION, Options};
use crate::puzzle::Board;
use crate::puzzle::{Armies, Problem};
use crate::verify::{Rejection, require};

#[derive(Debug)]
pub enum Record {
    Board(Board),
    Claim(Claim),
    /// Opens a refutation, whose blocks follow.
    Refute(Armies, Method),
    Leaves(Block),
    Lrat(Vec<u8>),
    /// Closes a refutation.
    Done,
    End,
}

/// Bounds on a problem's literal optimum. For `armies`, 1 stands for yes and 0 for no.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub problem: Problem,
    pub lower: usize,
    pub upper: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Leaves,
    Lrat(Options),
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} from {} to {}", self.problem, self.lower, self.upper)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Lrat(options) = self else { return f.write_str("leaves") };
        let symmetry = if options.symmetry { "symmetry" } else { "no-symmetry" };
        let (model, cardinality) = (name_of(&options.model), name_of(&options.cardinality));
        write!(f, "lrat {ENCODING_VERSION} {model} {cardinality} {symmetry}")
    }
}

fn name_of(choice: &impl ValueEnum) -> String {
    choice.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

pub(super) fn problem(words: &[&str]) -> Result<Problem, Rejection> {
    let problem = match *words {
        ["peaceable", n] => Problem::Peaceable { n: number(n)? },
        ["aggressor", n] => Problem::Aggressor { n: number(n)? },
        ["attacked", n, k] => Problem::Attacked { n: number(n)?, k: number(k)? },
        ["armies", n, white, black] => Problem::Armies(armies([n, white, black])?),
        _ => return Err(Rejection("a claim names no known problem".into())),
    };
    validated(problem)
}

pub(super) fn armies(words: [&str; 3]) -> Result<Armies, Rejection> {
    let [n, white, black] = words.map(number);
    let armies = Armies { n: n?, white: white?, black: black? };
    validated(Problem::Armies(armies)).map(|_| armies)
}

fn validated(problem: Problem) -> Result<Problem, Rejection> {
    problem.validated().map_err(|fault| Rejection(fault.to_string()))
}

pub(super) fn options([model, cardinality, symmetry]: [&str; 3]) -> Option<Options> {
    Some(Options {
        model: ValueEnum::from_str(model, false).ok()?,
        cardinality: ValueEnum::from_str(cardinality, false).ok()?,
        symmetry: match symmetry {
            "symmetry" => true,
            "no-symmetry" => false,
            _ => return None,
        },
    })
}

/// Up to 20 digits, with a minus only for a signed type.
pub(super) fn number<T: FromStr>(word: &str) -> Result<T, Rejection> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    require!(digits.len() <= 20, "a number is too long");
    require!(
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()),
        "{word:?} stands where a number should"
    );
    word.parse().map_err(|_| Rejection(format!("the number {word} is out of range")))
}
