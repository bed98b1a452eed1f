//! Boards as people type and paste them.
//!
//! Text around the boards is skipped, but what looks like part of a board never is: it is read,
//! or refused with its line. Nothing here says that a board is peaceful.

mod blocks;
mod fen;
mod line;
mod row;
mod symbols;
#[cfg(test)]
mod tests;

use crate::Result;
use crate::error::ensure;
use crate::puzzle::{Board, MAX_SIDE, Square};

/// These two bound the memory for one file: a short FEN can stand for a million squares.
const MAX_LINES: usize = 1_000_000;
const MAX_SQUARES: usize = 16 * MAX_SIDE * MAX_SIDE;

/// A board that was found in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypedBoard {
    line: usize,
    place: Option<usize>,
    board: Board,
    marked_unattacked: Vec<Square>,
}

impl TypedBoard {
    fn new(line: usize, board: Board) -> Self {
        Self { line, place: None, board, marked_unattacked: Vec::new() }
    }

    /// The line where it starts, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Its place from the left, from 1, among boards side by side.
    pub fn place(&self) -> Option<usize> {
        self.place
    }

    /// The queens and the holes.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Gives up all but the board.
    pub fn into_board(self) -> Board {
        self.board
    }

    /// The squares that the text claims no queen attacks.
    pub fn marked_unattacked(&self) -> &[Square] {
        &self.marked_unattacked
    }
}

/// What the boards of a text are like, where the text cannot tell.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    columns: Option<usize>,
    torus: bool,
}

impl ReadOptions {
    /// Square boards of any size.
    pub fn new() -> Self {
        Self::default()
    }

    /// Any number of rows, each of so many squares.
    pub fn columns(self, columns: impl Into<Option<usize>>) -> Self {
        Self { columns: columns.into(), ..self }
    }

    /// Opposite edges are joined.
    pub fn torus(self, torus: bool) -> Self {
        Self { torus, ..self }
    }
}

/// Like [`read_boards`], for rectangles or the torus.
pub fn read_boards_with(text: &str, options: &ReadOptions) -> Result<Vec<TypedBoard>> {
    ensure!(
        options.columns.is_none() && !options.torus,
        Unsupported,
        "only square boards are read"
    );
    read_boards(text)
}

/// The rows of a given board, in the letters `W`, `B`, `x` and `.`.
pub fn read_given(text: &str) -> Result<Vec<String>> {
    Ok(text.lines().map(|row| row.replace(' ', "")).filter(|row| !row.is_empty()).collect())
}

/// Every board in the text, from the top and then from the left. It is an error to find none.
pub fn read_boards(text: &str) -> Result<Vec<TypedBoard>> {
    ensure!(text.lines().count() <= MAX_LINES, "it has more than the limit of {MAX_LINES} lines");
    let mut lines: Vec<_> = text.lines().map(line::classify).collect();
    let boards = blocks::boards_in(&mut lines)?;
    ensure!(!boards.is_empty(), "it holds no board: expected rows such as `W . . B`, or a FEN");
    Ok(boards)
}
