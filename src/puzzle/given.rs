//! Holes, and queens that must stay where they are.

use super::board::Cell;
use super::{Colour, Geometry, Square};
use crate::Result;
use crate::error::bail;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Given {
    /// Row by row.
    pub cells: Vec<Cell>,
    /// The holes and the queens' squares.
    pub marked: Vec<Square>,
    /// The number of queens of each colour.
    pub armies: [usize; 2],
}

impl Given {
    /// `None` if every cell is empty. Queens that attack each other are an error.
    pub fn new(shape: &Geometry, cells: Vec<Cell>) -> Result<Option<Self>> {
        let cell = |square| cells[shape.index(square)];
        let marked: Vec<_> = shape.places().filter(|&square| cell(square) != Cell::Empty).collect();
        let queens = |colour| marked.iter().filter(move |&&at| cell(at) == Cell::Queen(colour));
        let mut white_on = vec![None; shape.line_count()];
        for &white in queens(Colour::White) {
            shape.lines_through(white).into_iter().for_each(|line| white_on[line] = Some(white));
        }
        for &black in queens(Colour::Black) {
            if let Some(white) = shape.lines_through(black).iter().find_map(|&line| white_on[line])
            {
                bail!("the given white queen on {white} attacks the given black queen on {black}");
            }
        }
        let armies = Colour::BOTH.map(|colour| queens(colour).count());
        Ok((!marked.is_empty()).then_some(Self { cells, marked, armies }))
    }
}
