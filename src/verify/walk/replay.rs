//! One walk, move by move. Every visited square lies within 10^18 of the axes and no leap is
//! longer, so coordinates fit in 64 bits and labels in 128.

use std::fmt;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::numbering::{self, Numbering, spiral};
use crate::Result;
use crate::error::ensure;
use crate::verify::{Rejection, require};

const MAX_COORDINATE: i64 = 10_i64.pow(18);
/// Bounds the memory that a file can ask for, at about 0.9 GB.
const MAX_BLOCKS: usize = 25_000_000;
/// A table needs room for two copies while it grows, so the blocks are spread over several.
const TABLES: usize = 17;

type Square = (i64, i64);

/// A walk whose every move, and whose end, passed the check.
#[derive(Clone, Debug, Serialize)]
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

impl CheckedWalk {
    pub fn is_trapped(&self) -> bool {
        self.status == "trapped"
    }

    /// The numbering's name, the leaper, the start and the number of moves.
    pub fn identity(&self) -> (&str, (i64, i64), Square, u64) {
        (&self.numbering, self.leaper, self.start, self.moves)
    }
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
    visited: [FxHashMap<Square, u64>; TABLES],
    blocks: usize,
}

impl Replay {
    /// Starts from the words after `walk`.
    pub(super) fn described(words: &[&str]) -> Result<Self> {
        let &[name, a, b, x, y] = words else {
            return Err(Rejection("a walk has a numbering, a leaper and a start".into()).into());
        };
        Self::new(name, (number(a)?, number(b)?), (number(x)?, number(y)?))
    }

    /// All four numbers must be within 10^18.
    pub fn new(name: &str, leaper: (i64, i64), start: Square) -> Result<Self> {
        let numbering = numbering::named(name)
            .ok_or_else(|| Rejection(format!("{name:?} is not a numbering")))?;
        require!(leaper.0 >= 0 && leaper.1 >= 0 && leaper != (0, 0), "{leaper:?} is not a leaper");
        let (name, visited, here) = (name.to_owned(), Default::default(), start);
        let mut replay =
            Self { name, numbering, leaper, start, here, moves: 0, visited, blocks: 0 };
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

    /// The present square, with its label and its spiral number.
    pub fn position(&self) -> (Square, [i128; 2]) {
        let (x, y) = self.here;
        // The leaper lands only on squares that have a label.
        (self.here, [self.label(self.here).unwrap_or(-1), spiral(x.into(), y.into())])
    }

    pub fn is_trapped(&self) -> bool {
        self.least_available().is_none()
    }

    /// Compares the words of the walk's last line with the truth.
    pub(super) fn conclude(&self, claim: &[&str]) -> Result<CheckedWalk> {
        let status = if self.is_trapped() { "trapped" } else { "open" };
        let (moves, ((x, y), [label, spiral])) = (self.moves, self.position());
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
            self.visited[table_of(block)].get(&block).is_none_or(|bits| bits & bit == 0)
        });
        let ranked = free.filter_map(|square| {
            let (x, y) = (i128::from(square.0), i128::from(square.1));
            Some((self.label(square)?, x * x + y * y, spiral(x, y), square))
        });
        ranked.min().map(|(.., square)| square)
    }

    fn land_on(&mut self, square: Square) -> Result<()> {
        require!(square.0.abs().max(square.1.abs()) <= MAX_COORDINATE, "{square:?} is too far out");
        let (block, bit) = block_and_bit(square);
        let table = &mut self.visited[table_of(block)];
        ensure!(
            self.blocks < MAX_BLOCKS && table.try_reserve(1).is_ok(),
            TooLarge,
            "the walk is too scattered to check: after {} moves the memory allowed is used up",
            self.moves
        );
        let bits = table.entry(block).or_default();
        self.blocks += usize::from(*bits == 0);
        *bits |= bit;
        self.here = square;
        Ok(())
    }
}

fn block_and_bit((x, y): Square) -> (Square, u64) {
    ((x.div_euclid(8), y.div_euclid(8)), 1 << (8 * y.rem_euclid(8) + x.rem_euclid(8)))
}

fn table_of((x, y): Square) -> usize {
    (x.wrapping_mul(0x9e37_79b9).wrapping_add(y.rotate_left(7)) as usize) % TABLES
}

fn number(word: &str) -> Result<i64, Rejection> {
    let allowed = |number: &i64| (-MAX_COORDINATE..=MAX_COORDINATE).contains(number);
    let number = word.parse().ok().filter(allowed);
    number.ok_or_else(|| Rejection(format!("{word:?} is not a whole number within 10^18")))
}
