//! Boards as people type and paste them.
//!
//! A board has one of two shapes: a grid of cells, or lists of coordinates. Each stage takes from
//! the page what it can read. The rest is skipped as prose, unless it looks like a board: then the
//! whole text is refused, with the line. Nothing here says that a board is peaceful.

mod blocks;
mod brackets;
mod coordinates;
mod fen;
mod grid;
mod labels;
mod layers;
mod line;
mod neighbours;
mod page;
mod row;
mod symbols;
#[cfg(test)]
mod tests;
mod unread;

use std::ops::Range;

use self::page::Page;
use crate::Result;
use crate::error::{Context, bail, ensure};
use crate::puzzle::{Board, Colour, Geometry, MAX_SIDE, Square};

/// These bound the memory for one text: a short FEN can stand for a million squares.
const MAX_SQUARES: usize = 16 * MAX_SIDE * MAX_SIDE;
const MAX_BOARDS: usize = 1_000_000;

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

/// Every square board in the text, from the top and then from the left.
///
/// It is an error to find none, or to find text that looks like a board and cannot be read.
///
/// ```
/// let boards = queenside::notation::read_boards("board = [[1, 0, 0], [0, 0, 2], [0, 0, 0]]")?;
/// assert_eq!(boards[0].board().rows(), ["W..", "..B", "..."]);
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn read_boards(text: &str) -> Result<Vec<TypedBoard>> {
    read_boards_with(text, &ReadOptions::new())
}

/// Like [`read_boards`], for rectangles or the torus.
///
/// ```
/// use queenside::notation::{ReadOptions, read_boards_with};
///
/// let boards = read_boards_with("W . .\n. . B", &ReadOptions::new().columns(3))?;
/// assert_eq!(boards[0].board().geometry().rows(), 2);
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn read_boards_with(text: &str, options: &ReadOptions) -> Result<Vec<TypedBoard>> {
    read(text, options.columns.map_or(Shape::Square, Shape::Columns), options.torus)
}

/// The one board of the text, of any shape, as rows for [`Geometry::with_given`]. `x` is a hole.
///
/// ```
/// assert_eq!(queenside::notation::read_given("W . x\n. . .")?, ["W.x", "..."]);
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn read_given(text: &str) -> Result<Vec<String>> {
    let boards = read(text, Shape::Given, false)?;
    if let [first, second, ..] = &boards[..] {
        bail!("line {}: a second board follows the one from line {}", second.line, first.line);
    }
    Ok(boards[0].board.rows())
}

fn read(text: &str, shape: Shape, torus: bool) -> Result<Vec<TypedBoard>> {
    let mut page = Page::new(text)?;
    let mut boards = Boards { shape, torus, found: Vec::new(), squares: 0 };
    unread::refuse_html(&page)?;
    fen::read(&mut page, &mut boards)?;
    let listed_side = coordinates::read(&mut page, &mut boards)?;
    brackets::read(&mut page, &mut boards)?;
    blocks::read(&mut page, &mut boards)?;
    unread::refuse_grids(&page, shape)?;
    coordinates::refuse_unread(&page, listed_side)?;
    ensure!(
        !boards.found.is_empty(),
        "it holds no board: expected rows such as `W . . B`, coordinates or a FEN"
    );
    boards.found.sort_by_key(|found| found.span.start);
    layers::join(&page, boards.found)
}

/// The boards that are expected.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Square,
    Columns(usize),
    /// One board of any shape, in which `x` is always a hole.
    Given,
}

impl Shape {
    fn admits(self, rows: usize, columns: usize) -> bool {
        match self {
            Self::Square => rows == columns,
            Self::Columns(expected) => columns == expected,
            Self::Given => true,
        }
    }
}

/// A board, and the part of the page that it was read from.
struct Found {
    typed: TypedBoard,
    span: Range<usize>,
    source: Source,
}

/// How a board was written, as far as that tells whether it is one colour's half of another.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    /// A grid with digits for queens.
    Digits,
    /// A grid with `W` and `B` for queens.
    Initials,
    /// A grid in any other symbols.
    Symbols,
    Fen,
    /// Coordinates, with their colour if they name just one.
    Lists(Option<Colour>),
}

/// The boards found so far.
struct Boards {
    shape: Shape,
    torus: bool,
    found: Vec<Found>,
    squares: usize,
}

impl Boards {
    /// Checks the size of the board from a line, before any memory is spent on it.
    fn admit(&mut self, line: usize, rows: usize, columns: usize) -> Result<Geometry> {
        let geometry = Geometry::new(rows, Some(columns), self.torus);
        let geometry = geometry.with_context(|| format!("line {line}"))?;
        match self.shape {
            shape if shape.admits(rows, columns) => {}
            Shape::Columns(expected) => {
                bail!("line {line}: the board has {columns} columns, but {expected} are expected")
            }
            _ => bail!(
                "line {line}: the board has {rows} rows of {columns} squares; {RECTANGLE_HINT}"
            ),
        }
        self.squares += geometry.cells();
        ensure!(
            self.squares <= MAX_SQUARES,
            TooLarge,
            "its boards pass the limit of {MAX_SQUARES} squares in all"
        );
        ensure!(self.found.len() < MAX_BOARDS, TooLarge, "it has over {MAX_BOARDS} boards");
        Ok(geometry)
    }
}

const RECTANGLE_HINT: &str = "a rectangle is read only with --columns";
/// How to get past a refusal that was a mistake.
const COMMENT_HINT: &str = "a line that is no part of a board can start with #";
