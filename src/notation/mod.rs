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

use anyhow::{Result, ensure};

use crate::puzzle::{Board, Square};

/// The widest board that is read.
const MAX_N: usize = 1000;
/// These two bound the memory for one file: a short FEN can stand for a million squares.
const MAX_LINES: usize = 1_000_000;
const MAX_SQUARES: usize = 16 * MAX_N * MAX_N;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypedBoard {
    /// The line of its first row, from 1.
    pub line: usize,
    /// Its place from the left, from 1, among boards side by side.
    pub place: Option<usize>,
    pub board: Board,
    /// The squares that the text claims no queen attacks.
    pub marked_unattacked: Vec<Square>,
}

impl TypedBoard {
    fn new(line: usize, board: Board) -> Self {
        Self { line, place: None, board, marked_unattacked: Vec::new() }
    }
}

/// Every board in the text, from the top and then from the left. It is an error to find none.
pub fn read_boards(text: &str) -> Result<Vec<TypedBoard>> {
    ensure!(text.lines().count() <= MAX_LINES, "it has more than the limit of {MAX_LINES} lines");
    let mut lines: Vec<_> = text.lines().map(line::classify).collect();
    let boards = blocks::boards_in(&mut lines)?;
    ensure!(!boards.is_empty(), "it holds no board: expected rows such as `W . . B`, or a FEN");
    Ok(boards)
}
