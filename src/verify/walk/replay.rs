//! One walk, move by move. Every visited square lies within 10^18 of the axes and no leap is
//! longer, so coordinates fit in 64 bits and labels in 128.

use std::collections::HashMap;
use std::fmt;

use serde::Serialize;

use super::numbering::{self, Numbering, spiral};
use crate::Result;
use crate::error::ensure;
use crate::verify::{Rejection, require};

const MAX_COORDINATE: i64 = 10_i64.pow(18);
/// Bounds the memory that a file can ask for, at about 1.3 GB.
const MAX_BLOCKS: usize = 25_000_000;

type Square = (i64, i64);

/// A walk whose every move, and whose end, passed the check.
#[derive(Debug, Serialize)]
pub struct CheckedWalk {
    numbering: String,
    leaper: (i64, i64),
    start: Square,
    status: &'static str,
    moves: u64,
    squares: u64,
    x: i64,
    y: i64,
    label: i128,
    spiral: i128,
}

impl fmt::Display for CheckedWalk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { numbering, leaper, start, moves, squares, x, y, label, spiral, .. } = self;
        let status = if self.status == "open" { "still free" } else { self.status };
        write!(
            f,
            "the {leaper:?} leaper from {start:?}, {numbering} numbering, is {status} after \
             {moves} moves ({squares} squares) on ({x}, {y}), label {label}, spiral number {spiral}"
        )
    }
}

pub struct Replay {
    name: String,
    numbering: Numbering,
    leaper: (i64, i64),
    start: Square,
    here: Square,
    moves: u64,
    /// One bit for each square of a block of 8 x 8.
    visited: HashMap<Square, u64>,
}

impl Replay {
    /// Starts from the words after `walk`.
    pub fn new(words: &[&str]) -> Result<Self> {
        let &[name, a, b, x, y] = words else {
            return Err(Rejection("a walk has a numbering, a leaper and a start".into()).into());
        };
        let numbering = numbering::named(name)
            .ok_or_else(|| Rejection(format!("{name:?} is not a numbering")))?;
        let (leaper, start) = ((number(a)?, number(b)?), (number(x)?, number(y)?));
        require!(leaper.0 >= 0 && leaper.1 >= 0 && leaper != (0, 0), "{leaper:?} is not a leaper");
        let (name, visited) = (name.to_owned(), HashMap::new());
        let mut replay = Self { name, numbering, leaper, start, here: start, moves: 0, visited };
        require!(replay.label(start).is_some(), "the start {start:?} is off the board");
        replay.land_on(start)?;
        Ok(replay)
    }

    pub fn play(&mut self, leap: u8) -> Result<()> {
        self.moves += 1;
        let (moves, from) = (self.moves, self.here);
        require!(leap < 8, "{leap} is not a leap");
        let to = self.neighbours()[usize::from(leap)];
        let least = self.least_available().ok_or_else(|| {
            Rejection(format!("move {moves} leaves {from:?}, where the knight is trapped"))
        })?;
        require!(to == least, "move {moves} goes to {to:?}, but the least available is {least:?}");
        self.land_on(to)
    }

    /// Compares the words of the walk's last line with the truth.
    pub fn conclude(&self, claim: &[&str]) -> Result<CheckedWalk> {
        let status = if self.least_available().is_none() { "trapped" } else { "open" };
        let (moves, (x, y)) = (self.moves, self.here);
        let label = self.label(self.here).ok_or_else(|| Rejection("it left the board".into()))?;
        let spiral = spiral(x.into(), y.into());
        let (claim, truth) =
            (claim.join(" "), format!("{status} {moves} {x} {y} {label} {spiral}"));
        require!(claim == truth, "it claims {claim:?}, but the moves show {truth:?}");
        Ok(CheckedWalk {
            numbering: self.name.clone(),
            leaper: self.leaper,
            start: self.start,
            status,
            moves,
            squares: moves + 1,
            x,
            y,
            label,
            spiral,
        })
    }

    fn neighbours(&self) -> [Square; 8] {
        let ((x, y), (a, b)) = (self.here, self.leaper);
        [
            (x + a, y + b),
            (x + b, y + a),
            (x - b, y + a),
            (x - a, y + b),
            (x - a, y - b),
            (x - b, y - a),
            (x + b, y - a),
            (x + a, y - b),
        ]
    }

    fn label(&self, (x, y): Square) -> Option<i128> {
        (self.numbering)(x.into(), y.into())
    }

    fn least_available(&self) -> Option<Square> {
        let free = self.neighbours().into_iter().filter(|&square| {
            let (block, bit) = block_and_bit(square);
            self.visited.get(&block).is_none_or(|bits| bits & bit == 0)
        });
        let ranked = free.filter_map(|square| {
            let (x, y) = (i128::from(square.0), i128::from(square.1));
            Some((self.label(square)?, x * x + y * y, spiral(x, y), square))
        });
        ranked.min().map(|(.., square)| square)
    }

    fn land_on(&mut self, square: Square) -> Result<()> {
        require!(square.0.abs().max(square.1.abs()) <= MAX_COORDINATE, "{square:?} is too far out");
        ensure!(
            self.visited.len() < MAX_BLOCKS && self.visited.try_reserve(1).is_ok(),
            TooLarge,
            "the walk is too scattered to check: after {} moves the memory allowed is used up",
            self.moves
        );
        let (block, bit) = block_and_bit(square);
        *self.visited.entry(block).or_default() |= bit;
        self.here = square;
        Ok(())
    }
}

fn block_and_bit((x, y): Square) -> (Square, u64) {
    ((x.div_euclid(8), y.div_euclid(8)), 1 << (8 * y.rem_euclid(8) + x.rem_euclid(8)))
}

fn number(word: &str) -> Result<i64, Rejection> {
    let allowed = |number: &i64| (-MAX_COORDINATE..=MAX_COORDINATE).contains(number);
    let number = word.parse().ok().filter(allowed);
    number.ok_or_else(|| Rejection(format!("{word:?} is not a whole number within 10^18")))
}
