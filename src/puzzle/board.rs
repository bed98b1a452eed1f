//! Boards of white and black queens. Nothing here says that a board is peaceful: `verify` does.

use std::fmt;

use super::{Colour, Geometry, Square};
use crate::Result;
use crate::error::{bail, ensure};

/// What one letter of a row stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Cell {
    Empty,
    Queen(Colour),
    Hole,
}

impl Cell {
    #[inline]
    pub fn queen(self) -> Option<Colour> {
        if let Self::Queen(colour) = self { Some(colour) } else { None }
    }
}

/// Queens on a board. It is shown as the framed drawing that the OEIS uses.
///
/// ```
/// use queenside::{Board, Colour};
///
/// let board = Board::from_rows(&["W..", "..B", ".B."])?;
/// assert_eq!((board.count(Colour::White), board.count(Colour::Black)), (1, 2));
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    geometry: Geometry,
    cells: Vec<Cell>,
}

impl Board {
    /// Asks for the queen on each square, row by row.
    pub(crate) fn from_fn(
        geometry: &Geometry,
        mut queen_on: impl FnMut(Square) -> Option<Colour>,
    ) -> Self {
        let mut cells = vec![Cell::Hole; geometry.cells()];
        for square in geometry.squares() {
            cells[geometry.index(square)] = queen_on(square).map_or(Cell::Empty, Cell::Queen);
        }
        Self { geometry: geometry.clone(), cells }
    }

    /// The board with a queen on every square whose four lines have one colour.
    pub(crate) fn of_labels(geometry: &Geometry, label: impl Fn(usize) -> Colour) -> Self {
        Self::from_fn(geometry, |square| {
            let [first, others @ ..] = geometry.lines_through(square).map(&label);
            (others == [first; 3]).then_some(first)
        })
    }

    /// Reads a square board as [`rows`](Self::rows) writes it: n rows of n letters `W`, `B` or `.`.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self> {
        Self::from_rows_on(&Geometry::square(rows.len())?, rows)
    }

    /// Reads the rows of a board of any shape. Each hole is an `x` or a `.`.
    pub fn from_rows_on(geometry: &Geometry, rows: &[impl AsRef<str>]) -> Result<Self> {
        let mut cells = read_cells(geometry, rows)?;
        for (index, cell) in cells.iter_mut().enumerate() {
            let square =
                Square { row: index / geometry.columns(), column: index % geometry.columns() };
            if geometry.is_hole(square) {
                ensure!(cell.queen().is_none(), "a queen stands in the hole on {square}");
                *cell = Cell::Hole;
            } else {
                let number = square.row + 1;
                ensure!(*cell != Cell::Hole, "row {number} holds 'x', which is not W, B or .");
            }
        }
        Ok(Self { geometry: geometry.clone(), cells })
    }

    /// The board's shape.
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// The queen on a square. There is none off the board.
    #[inline]
    pub fn get(&self, square: Square) -> Option<Colour> {
        let inside = square.row < self.geometry.rows() && square.column < self.geometry.columns();
        if inside { self.cells[self.geometry.index(square)].queen() } else { None }
    }

    #[cfg(test)]
    pub(crate) fn set(&mut self, square: Square, queen: Option<Colour>) {
        self.cells[self.geometry.index(square)] = queen.map_or(Cell::Empty, Cell::Queen);
    }

    /// The squares of one army, row by row.
    pub fn queens(&self, colour: Colour) -> impl Iterator<Item = Square> + Clone {
        self.geometry.squares().filter(move |&square| self.get(square) == Some(colour))
    }

    /// The size of one army.
    pub fn count(&self, colour: Colour) -> usize {
        self.cells.iter().filter(|&&cell| cell == Cell::Queen(colour)).count()
    }

    /// The rows from the top, in the letters `W`, `B`, `.` and, for a hole, `x`.
    pub fn rows(&self) -> Vec<String> {
        write_cells(&self.geometry, &self.cells)
    }

    pub(crate) fn with_colours_swapped(&self) -> Self {
        Self::from_fn(&self.geometry, |square| self.get(square).map(Colour::other))
    }

    /// Keeps the given queens, and the first of the others up to armies of `white` and `black`.
    pub(crate) fn trimmed(&self, white: usize, black: usize) -> Self {
        let [given_white, given_black] = self.geometry.given_armies();
        let mut wanted = [white.saturating_sub(given_white), black.saturating_sub(given_black)];
        Self::from_fn(&self.geometry, |square| {
            let colour = self.get(square)?;
            if self.geometry.given_queen(square).is_none() {
                wanted[colour as usize] = wanted[colour as usize].checked_sub(1)?;
            }
            Some(colour)
        })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let edge = "-".repeat(2 * self.geometry.columns() + 1);
        writeln!(f, "+{edge}+")?;
        for row in self.rows() {
            let spaced: String = row.chars().flat_map(|letter| [letter, ' ']).collect();
            writeln!(f, "| {spaced}|")?;
        }
        writeln!(f, "+{edge}+")
    }
}

pub(super) fn read_cells(geometry: &Geometry, rows: &[impl AsRef<str>]) -> Result<Vec<Cell>> {
    let (height, columns) = (rows.len(), geometry.columns());
    ensure!(height == geometry.rows(), "there are {height} rows, which is not the {geometry}");
    let across = if columns == height { "rows" } else { "columns" };
    let mut cells = Vec::new();
    for (number, row) in (1..).zip(rows) {
        let width = row.as_ref().chars().count();
        ensure!(
            width == columns,
            "row {number} has {width} squares, but there are {columns} {across}"
        );
        for letter in row.as_ref().chars() {
            cells.push(match letter {
                'W' => Cell::Queen(Colour::White),
                'B' => Cell::Queen(Colour::Black),
                '.' => Cell::Empty,
                'x' => Cell::Hole,
                _ => bail!("row {number} holds {letter:?}, which is not W, B or ."),
            });
        }
    }
    Ok(cells)
}

pub(super) fn write_cells(geometry: &Geometry, cells: &[Cell]) -> Vec<String> {
    let letter = |cell: &Cell| match cell {
        Cell::Queen(Colour::White) => 'W',
        Cell::Queen(Colour::Black) => 'B',
        Cell::Empty => '.',
        Cell::Hole => 'x',
    };
    cells.chunks(geometry.columns().max(1)).map(|row| row.iter().map(letter).collect()).collect()
}
