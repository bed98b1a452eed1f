//! The shape of a board: its squares, and the four lines through each.
//!
//! Lines are numbered by family: rows, columns, diagonals, antidiagonals. Certificates and exported
//! models depend on this numbering.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::board::{Cell, read_cells, write_cells};
use super::given::Given;
use super::{Colour, Square};
use crate::error::{Context, ensure};
use crate::{Error, Result};

/// The longest side of a board whose tree is searched, or whose model is exported.
pub const MAX_N: usize = 64;
/// The longest side of any board.
pub const MAX_SIDE: usize = 1000;

/// The shape of a board, with any holes and given queens. It is cheap to clone.
///
/// ```
/// use queenside::Geometry;
///
/// let geometry = Geometry::rectangle(2, 3)?.with_given(&["W..", "..x"])?;
/// assert_eq!((geometry.rows(), geometry.columns(), geometry.area()), (2, 3, 5));
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "Fields", try_from = "Fields")]
pub struct Geometry {
    rows: usize,
    columns: usize,
    torus: bool,
    given: Option<Arc<Given>>,
}

impl Geometry {
    /// The n x n board.
    pub fn square(n: usize) -> Result<Self> {
        Self::new(n, None, false)
    }

    /// The board of so many rows and columns.
    pub fn rectangle(rows: usize, columns: usize) -> Result<Self> {
        Self::new(rows, Some(columns), false)
    }

    /// The n x n board with its opposite edges joined.
    pub fn torus(n: usize) -> Result<Self> {
        Self::new(n, None, true)
    }

    pub(crate) fn new(n: usize, columns: Option<usize>, torus: bool) -> Result<Self> {
        let columns = columns.unwrap_or(n);
        ensure!(!torus || columns == n, "a torus must be square, not {n} x {columns}");
        ensure!(n.min(columns) > 0 || n == columns, "a rectangle needs a row and a column");
        // With no square there are no edges to join.
        let geometry = Self { rows: n, columns, torus: torus && n > 0, given: None };
        geometry.limit_sides(MAX_SIDE)?;
        Ok(geometry)
    }

    /// The same shape with queens `W` and `B` that must stay, and holes `x`. The rest is `.`.
    ///
    /// # Errors
    ///
    /// If the rows are of another shape, or a white queen attacks a black one.
    pub fn with_given(&self, rows: &[impl AsRef<str>]) -> Result<Self> {
        let cells = read_cells(self, rows).context("the given board does not fit")?;
        Ok(Self { given: Given::new(self, cells)?.map(Arc::new), ..*self })
    }

    /// The number of rows, which commands and results call n.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Are opposite edges joined?
    pub fn is_torus(&self) -> bool {
        self.torus
    }

    /// The rows that [`with_given`](Self::with_given) took, if they hold a queen or a hole.
    pub fn given_rows(&self) -> Option<Vec<String>> {
        self.given.as_ref().map(|given| write_cells(self, &given.cells))
    }

    /// The number of squares. Holes do not count.
    pub fn area(&self) -> usize {
        let [white, black] = self.given_armies();
        self.cells() - (self.marked().len() - white - black)
    }

    /// Is this the square board with nothing added?
    pub(crate) fn is_plain(&self) -> bool {
        self.rows == self.columns && !self.torus && self.is_bare()
    }

    /// Is it without holes and given queens?
    pub(crate) fn is_bare(&self) -> bool {
        self.given.is_none()
    }

    /// Is a peaceful board still one when its colours are swapped? Given queens forbid that.
    pub(crate) fn swaps_colours(&self) -> bool {
        self.given_armies() == [0, 0]
    }

    /// The numbers of given white and black queens.
    pub(crate) fn given_armies(&self) -> [usize; 2] {
        self.given.as_ref().map_or([0, 0], |given| given.armies)
    }

    /// The holes, and the squares of the given queens.
    pub(super) fn marked(&self) -> &[Square] {
        self.given.as_ref().map_or(&[], |given| &given.marked)
    }

    pub(crate) fn given_queens(&self) -> impl Iterator<Item = (Square, Colour)> {
        self.marked().iter().filter_map(|&square| Some((square, self.given_queen(square)?)))
    }

    /// For each line, the colour of the given queens on it.
    pub(crate) fn given_labels(&self) -> Vec<Option<Colour>> {
        let mut labels = vec![None; self.line_count()];
        for (square, colour) in self.given_queens() {
            self.lines_through(square).into_iter().for_each(|line| labels[line] = Some(colour));
        }
        labels
    }

    pub(crate) fn within_search_limit(&self) -> Result<()> {
        self.limit_sides(MAX_N)
    }

    fn limit_sides(&self, limit: usize) -> Result<()> {
        let Self { rows, columns, .. } = *self;
        ensure!(rows <= limit, TooLarge, "n = {rows} is above the limit of {limit}");
        ensure!(columns <= limit, TooLarge, "{columns} columns are above the limit of {limit}");
        Ok(())
    }

    /// The number of squares and holes.
    pub(crate) fn cells(&self) -> usize {
        self.rows * self.columns
    }

    /// The place of a square among the cells, row by row.
    #[inline]
    pub(crate) fn index(&self, square: Square) -> usize {
        square.row * self.columns + square.column
    }

    #[inline]
    fn cell(&self, square: Square) -> Cell {
        self.given.as_ref().map_or(Cell::Empty, |given| given.cells[self.index(square)])
    }

    #[inline]
    pub(crate) fn is_hole(&self, square: Square) -> bool {
        self.cell(square) == Cell::Hole
    }

    pub(crate) fn given_queen(&self, square: Square) -> Option<Colour> {
        self.cell(square).queen()
    }

    /// The squares and holes, row by row.
    #[inline]
    pub(crate) fn places(&self) -> impl Iterator<Item = Square> + Clone {
        let row = |row| (0..self.columns).map(move |column| Square { row, column });
        (0..self.rows).flat_map(row)
    }

    /// The squares row by row, without the holes.
    #[inline]
    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> + Clone {
        self.places().filter(|&square| !self.is_hole(square))
    }

    /// Rows and columns are the straight lines. They come first, and this is their number.
    #[inline]
    pub(crate) fn straights(&self) -> usize {
        self.rows + self.columns
    }

    /// The first line of each family, and then the number of lines.
    #[inline]
    pub(crate) fn family_starts(&self) -> [usize; 5] {
        let straights = self.straights();
        let diagonals = if self.torus { self.rows } else { straights.saturating_sub(1) };
        [0, self.rows, straights, straights + diagonals, straights + 2 * diagonals]
    }

    pub(crate) fn line_count(&self) -> usize {
        self.family_starts()[4]
    }

    /// A line's family, from 0 for rows to 3 for antidiagonals, and its position in that family.
    #[inline]
    pub(crate) fn family_of(&self, line: usize) -> (usize, usize) {
        let starts = self.family_starts();
        let family = starts[1..4].iter().filter(|&&start| start <= line).count();
        (family, line - starts[family])
    }

    /// The top end of a line, or the left end of a row. It may be a hole.
    pub(crate) fn first_place(&self, line: usize) -> Square {
        let (family, position) = self.family_of(line);
        let (last_row, last_column) = (self.rows - 1, self.columns - 1);
        let (row, column) = match family {
            0 => (position, 0),
            1 => (0, position),
            _ if self.torus => (0, position),
            2 => (last_row.saturating_sub(position), position.saturating_sub(last_row)),
            _ => (position.saturating_sub(last_column), position.min(last_column)),
        };
        Square { row, column }
    }

    /// The row, column, diagonal and antidiagonal through a square, in increasing order.
    #[inline]
    pub(crate) fn lines_through(&self, Square { row, column }: Square) -> [usize; 4] {
        let (diagonal, antidiagonal) = if self.torus {
            // Both sums are below 2n, and a division would be the slowest part of a search.
            let wrapped = |sum| if sum < self.rows { sum } else { sum - self.rows };
            (wrapped(self.rows + column - row), wrapped(row + column))
        } else {
            (self.rows - 1 + column - row, row + column)
        };
        let starts = self.family_starts();
        [row, starts[1] + column, starts[2] + diagonal, starts[3] + antidiagonal]
    }

    /// The squares of each line, from the top (a row from the left).
    pub(crate) fn lines(&self) -> Vec<Vec<Square>> {
        let mut lines = vec![Vec::new(); self.line_count()];
        for square in self.squares() {
            for line in self.lines_through(square) {
                lines[line].push(square);
            }
        }
        lines
    }
}

impl TryFrom<usize> for Geometry {
    type Error = Error;

    fn try_from(n: usize) -> Result<Self> {
        Self::square(n)
    }
}

/// As in "the 8 x 8 board".
impl fmt::Display for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let surface = if self.torus { "torus" } else { "board" };
        write!(f, "{} x {} {surface}", self.rows, self.columns)?;
        let extras = [
            (self.cells() - self.area(), "hole"),
            (self.given_armies().iter().sum(), "given queen"),
        ];
        for (joint, (count, thing)) in
            ["with", "and"].iter().zip(extras.iter().filter(|extra| extra.0 > 0))
        {
            write!(f, " {joint} {count} {thing}{}", if *count == 1 { "" } else { "s" })?;
        }
        Ok(())
    }
}

/// A geometry in JSON. The plain square board has `n` alone.
#[derive(Serialize, Deserialize)]
struct Fields {
    n: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    columns: Option<usize>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    torus: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    given: Option<Vec<String>>,
}

impl From<Geometry> for Fields {
    fn from(geometry: Geometry) -> Self {
        let Geometry { rows, columns, torus, .. } = geometry;
        let columns = (columns != rows).then_some(columns);
        Self { n: rows, columns, torus, given: geometry.given_rows() }
    }
}

impl TryFrom<Fields> for Geometry {
    type Error = Error;

    fn try_from(Fields { n, columns, torus, given }: Fields) -> Result<Self> {
        let bare = Self::new(n, columns, torus)?;
        given.map_or(Ok(bare.clone()), |rows| bare.with_given(&rows))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_and_squares_agree() {
        for n in 0..7 {
            let geometry = Geometry::square(n).unwrap();
            assert_eq!(geometry.line_count(), (6 * n).saturating_sub(2));
            for (line, squares) in geometry.lines().into_iter().enumerate() {
                let through = |&square: &Square| geometry.lines_through(square).contains(&line);
                let expected: Vec<_> = geometry.squares().filter(through).collect();
                assert!(!expected.is_empty());
                assert_eq!(squares, expected);
            }
        }
    }
}
