//! The records of a certificate, and the words of their lines.

use std::fmt;
use std::str::FromStr;

use super::Block;
use crate::model::{ENCODING_VERSION, Options};
use crate::puzzle::Board;
use crate::puzzle::{Armies, Geometry, MAX_N, Problem};
use crate::verify::{Bounds, Rejection, require};

#[derive(Debug)]
pub enum Record {
    Board(Board),
    Claim(Bounds),
    /// Opens a refutation, whose blocks follow.
    Refute(Armies, Method),
    Leaves(Block),
    Lrat(Vec<u8>),
    /// Closes a refutation.
    Done,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Leaves,
    Lrat(Options),
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Lrat(options) = self else { return f.write_str("leaves") };
        let symmetry = if options.symmetry { "symmetry" } else { "no-symmetry" };
        let (model, cardinality) = (options.model, options.cardinality);
        write!(f, "lrat {ENCODING_VERSION} {model} {cardinality} {symmetry}")
    }
}

pub(super) fn problem(words: &[&str]) -> Result<Problem, Rejection> {
    let problem = match *words {
        ["peaceable", n] => Problem::Peaceable { geometry: geometry(n)? },
        ["aggressor", n] => Problem::Aggressor { geometry: geometry(n)? },
        ["attacked", n, k] => Problem::Attacked { geometry: geometry(n)?, k: number(k)? },
        ["armies", n, white, black] => Problem::Armies(armies([n, white, black])?),
        _ => return Err(Rejection("a claim names no known problem".into())),
    };
    problem.validated().map_err(|fault| Rejection(fault.to_string()))
}

pub(super) fn armies([n, white, black]: [&str; 3]) -> Result<Armies, Rejection> {
    Ok(Armies { geometry: geometry(n)?, white: number(white)?, black: number(black)? })
}

fn geometry(n: &str) -> Result<Geometry, Rejection> {
    let n = number(n)?;
    require!(n <= MAX_N, "n = {n} is above the limit of {MAX_N}");
    Geometry::square(n).map_err(|fault| Rejection(fault.to_string()))
}

pub(super) fn options([model, cardinality, symmetry]: [&str; 3]) -> Option<Options> {
    Some(Options {
        model: model.parse().ok()?,
        cardinality: cardinality.parse().ok()?,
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
