//! Boards of white and black queens. Nothing here says that a board is peaceful: `check` does.

pub mod lines;
mod problem;
pub mod symmetry;

use std::fmt;

pub use problem::{Armies, MAX_N, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    White,
    Black,
}

impl Colour {
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    pub fn other(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

/// Row 0 is the top and column 0 the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub row: usize,
    pub column: usize,
}

impl Square {
    /// The squares of the n x n board, row by row.
    pub fn all(n: usize) -> impl Iterator<Item = Self> + Clone {
        (0..n).flat_map(move |row| (0..n).map(move |column| Self { row, column }))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.column + 1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    n: usize,
    squares: Vec<Option<Colour>>,
}

impl Board {
    pub fn from_fn(n: usize, queen_on: impl FnMut(Square) -> Option<Colour>) -> Self {
        Self { n, squares: Square::all(n).map(queen_on).collect() }
    }

    /// Reads the strict form that [`Board::rows`] writes: n rows of n letters `W`, `B` or `.`.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> anyhow::Result<Self> {
        let n = rows.len();
        let mut squares = Vec::new();
        for (number, row) in (1..).zip(rows) {
            let width = row.as_ref().chars().count();
            anyhow::ensure!(width == n, "row {number} has {width} squares, but there are {n} rows");
            for letter in row.as_ref().chars() {
                squares.push(match letter {
                    'W' => Some(Colour::White),
                    'B' => Some(Colour::Black),
                    '.' => None,
                    _ => anyhow::bail!("row {number} holds {letter:?}, which is not W, B or ."),
                });
            }
        }
        Ok(Self { n, squares })
    }

    pub fn n(&self) -> usize {
        self.n
    }

    pub fn get(&self, square: Square) -> Option<Colour> {
        self.squares[square.row * self.n + square.column]
    }

    #[cfg(test)]
    pub fn set(&mut self, square: Square, queen: Option<Colour>) {
        self.squares[square.row * self.n + square.column] = queen;
    }

    pub fn queens(&self, colour: Colour) -> impl Iterator<Item = Square> + Clone {
        Square::all(self.n).filter(move |&square| self.get(square) == Some(colour))
    }

    pub fn count(&self, colour: Colour) -> usize {
        self.squares.iter().filter(|&&queen| queen == Some(colour)).count()
    }

    pub fn with_colours_swapped(&self) -> Self {
        Self::from_fn(self.n, |square| self.get(square).map(Colour::other))
    }

    /// Keeps the first `white` white queens and the first `black` black ones.
    pub fn trimmed(&self, white: usize, black: usize) -> Self {
        let mut wanted = [white, black];
        Self::from_fn(self.n, |square| {
            let colour = self.get(square)?;
            wanted[colour as usize] = wanted[colour as usize].checked_sub(1)?;
            Some(colour)
        })
    }

    pub fn rows(&self) -> Vec<String> {
        let letter = |queen: &Option<Colour>| match queen {
            Some(Colour::White) => 'W',
            Some(Colour::Black) => 'B',
            None => '.',
        };
        self.squares.chunks(self.n.max(1)).map(|row| row.iter().map(letter).collect()).collect()
    }
}

/// The framed drawing that the OEIS uses, with a line break after every line.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let edge = "-".repeat(2 * self.n + 1);
        writeln!(f, "+{edge}+")?;
        for row in self.rows() {
            let spaced: String = row.chars().flat_map(|letter| [letter, ' ']).collect();
            writeln!(f, "| {spaced}|")?;
        }
        writeln!(f, "+{edge}+")
    }
}
