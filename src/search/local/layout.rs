//! Where the labels of a board are stored, so that the flip of a line is priced by two popcounts.
//!
//! Each family is stored in several orders, so that the lines of one family that cross a given line
//! are consecutive bits of some order. On a torus each order goes round twice.

use std::ops::Range;

use crate::puzzle::{Colour, Geometry, Square};

/// Each order's family, and the step from one bit's position in that family to the next. A diagonal
/// meets every other antidiagonal, so those orders come in pairs, for the two parities.
const ORDERS: [(usize, isize); 10] =
    [(0, 1), (1, 1), (1, -1), (2, 1), (2, -1), (2, -2), (2, -2), (3, 1), (3, 2), (3, 2)];
pub const ORDER_COUNT: usize = ORDERS.len();
/// For a line of each family, the orders in which it meets the other three.
const CROSSINGS: [[usize; 3]; 4] = [[1, 3, 7], [0, 4, 7], [0, 1, 8], [0, 2, 5]];

/// A bit of the labels, counted from the start of the first order.
type Place = u16;

pub struct Line<const WORDS: usize> {
    /// Where its own label is stored first.
    pub own: Place,
    /// Its part of [`Layout::copies`].
    pub copies: Range<usize>,
    /// Where the labels of the lines through its first cell are stored.
    pub crossings: [Place; 3],
    /// A bit for each of its cells that is no hole.
    pub squares: [u64; WORDS],
}

/// A line has at most 64 `WORDS` cells, and an order takes twice as many words.
pub struct Layout<const WORDS: usize> {
    pub geometry: Geometry,
    pub lines: Vec<Line<WORDS>>,
    /// The places that hold each line's label, line by line.
    pub copies: Vec<Place>,
    pub given: Vec<Option<Colour>>,
    /// The lines with no given queen, in order.
    pub movable: Vec<usize>,
}

impl<const WORDS: usize> Layout<WORDS> {
    const ORDER_BITS: usize = 128 * WORDS;

    pub fn new(geometry: &Geometry) -> Self {
        assert!(geometry.rows().max(geometry.columns()) <= 64 * WORDS, "a line must fit");
        let given = geometry.given_labels();
        let movable = (0..given.len()).filter(|&line| given[line].is_none()).collect();
        let mut layout =
            Self { geometry: geometry.clone(), lines: vec![], copies: vec![], given, movable };
        (0..geometry.line_count()).for_each(|line| layout.add_line(line));
        layout
    }

    /// The movable lines that are rows or columns, and the others.
    pub fn straights_and_diagonals(&self) -> (&[usize], &[usize]) {
        self.movable.split_at(self.movable.partition_point(|&l| l < self.geometry.straights()))
    }

    fn add_line(&mut self, line: usize) {
        let geometry = &self.geometry;
        let (family, _) = geometry.family_of(line);
        let start = self.copies.len();
        // A pair of orders is served by its first.
        for order in (0..ORDER_COUNT).filter(|&order| ORDERS[order].0 == family) {
            if order == 0 || ORDERS[order] != ORDERS[order - 1] {
                let laps = if geometry.is_torus() { 2 * ORDERS[order].1.unsigned_abs() } else { 1 };
                self.copies.extend((0..laps).map(|lap| Self::place(geometry, order, line, lap)));
            }
        }
        let mut squares = [0; WORDS];
        for (index, cell) in cells(geometry, line).enumerate() {
            squares[index / 64] |= u64::from(!geometry.is_hole(cell)) << (index % 64);
        }
        let first = cells(geometry, line).next().map_or([0; 4], |at| geometry.lines_through(at));
        let crossings =
            CROSSINGS[family].map(|order| Self::place(geometry, order, first[ORDERS[order].0], 0));
        let (own, copies) = (self.copies[start], start..self.copies.len());
        self.lines.push(Line { own, copies, crossings, squares });
    }

    /// Where an order, or its pair, stores a line after so many laps of the torus.
    fn place(geometry: &Geometry, order: usize, line: usize, lap: usize) -> Place {
        let (family, step) = ORDERS[order];
        let starts = geometry.family_starts();
        let distance = if step > 0 { line - starts[family] } else { starts[family + 1] - 1 - line };
        let (distance, step) = (distance + lap * geometry.rows(), step.unsigned_abs());
        ((order + distance % step) * Self::ORDER_BITS + distance / step) as Place
    }
}

/// The cells of a line, holes included, from the top (a row from the left).
fn cells(geometry: &Geometry, line: usize) -> impl Iterator<Item = Square> {
    let (family, _) = geometry.family_of(line);
    let Square { row, column } = geometry.first_place(line);
    let (rows, columns, is_torus) = (geometry.rows(), geometry.columns(), geometry.is_torus());
    let (down, right) = [(0, 1), (1, 0), (1, 1), (1, -1)][family];
    (0..rows.max(columns)).map_while(move |step| {
        let (row, column) = (row + step * down, column as isize + step as isize * right);
        let column = if is_torus { column.rem_euclid(columns as isize) } else { column };
        let column = usize::try_from(column).ok()?;
        (row < rows && column < columns).then_some(Square { row, column })
    })
}
