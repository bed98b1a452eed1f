//! The maps that take a board's lines to lines, each with or without a swap of the colours.

use super::{Board, Colour, Geometry, Square};

/// A map of a board. [`Geometry::has_symmetry`] says whether it is a symmetry of a given one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// Bit 0 reverses the rows, bit 1 the columns, bit 2 then transposes, and bit 3 swaps the colours.
    pub code: u8,
    /// What follows on a torus, and only there.
    pub affine: Option<Affine>,
}

/// Takes (row, column) to (unit row + down, unit column + right), modulo the side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Affine {
    pub unit: usize,
    pub down: usize,
    pub right: usize,
}

impl Symmetry {
    /// A symmetry of a board that is no torus.
    pub fn plane(code: u8) -> Self {
        Self { code, affine: None }
    }

    fn has(self, bit: u8) -> bool {
        self.code >> bit & 1 != 0
    }

    pub fn swaps_colours(self) -> bool {
        self.has(3)
    }

    pub fn colour(self, colour: Colour) -> Colour {
        if self.swaps_colours() { colour.other() } else { colour }
    }

    /// Is it made of reflections and shifts alone? [`Geometry::symmetries`] lists those first.
    pub fn is_rigid(self) -> bool {
        self.affine.is_none_or(|affine| affine.unit <= 1)
    }

    pub fn square(self, geometry: &Geometry, Square { row, column }: Square) -> Square {
        let n = geometry.rows();
        let row = if self.has(0) { n - 1 - row } else { row };
        let column = if self.has(1) { geometry.columns() - 1 - column } else { column };
        let (row, column) = if self.has(2) { (column, row) } else { (row, column) };
        let Some(Affine { unit, down, right }) = self.affine else { return Square { row, column } };
        Square { row: (unit * row + down) % n, column: (unit * column + right) % n }
    }

    /// A line moves with any one of its places, into the family that its direction turns into.
    pub fn line(self, geometry: &Geometry, line: usize) -> usize {
        let (family, _) = geometry.family_of(line);
        let turns = if family < 2 { self.has(2) } else { self.has(0) != self.has(1) };
        let image = self.square(geometry, geometry.first_place(line));
        geometry.lines_through(image)[family ^ usize::from(turns)]
    }

    /// The board whose image this one is.
    pub fn undo(self, board: &Board) -> Board {
        let geometry = board.geometry();
        Board::from_fn(geometry, |square| {
            board.get(self.square(geometry, square)).map(|colour| self.colour(colour))
        })
    }
}

impl Geometry {
    /// Does it map this board to itself, with its holes and given queens?
    pub(crate) fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        let n = self.rows();
        let fits_the_surface = match symmetry.affine {
            None => !self.is_torus() && (n == self.columns() || !symmetry.has(2)),
            Some(Affine { unit, down, right }) => {
                self.is_torus() && unit.max(down).max(right) < n && is_unit(unit, n)
            }
        };
        // The map is one to one, so if it keeps the marked cells it keeps the empty ones too.
        let keeps = |&square: &Square| {
            let image = symmetry.square(self, square);
            self.is_hole(image) == self.is_hole(square)
                && self.given_queen(image) == self.given_queen(square).map(|c| symmetry.colour(c))
        };
        symmetry.code < 16 && fits_the_surface && self.marked().iter().all(keeps)
    }

    /// The whole group, starting with the identity. Each map comes equally often.
    pub(crate) fn symmetries(
        &self,
        with_colour_swap: bool,
    ) -> impl Iterator<Item = Symmetry> + Clone {
        let n = if self.is_torus() { self.rows() } else { 0 };
        // The other half of the units follow by a half turn.
        let units = (0..=n / 2).filter(move |&unit| n > 0 && is_unit(unit, n));
        let shifted =
            move |unit| (0..n * n).map(move |i| Affine { unit, down: i / n, right: i % n });
        let affines = units.flat_map(shifted).map(Some).chain((n == 0).then_some(None));
        let codes = 0..if with_colour_swap { 16 } else { 8 };
        affines
            .flat_map(move |affine| codes.clone().map(move |code| Symmetry { code, affine }))
            .filter(|&symmetry| self.has_symmetry(symmetry))
    }
}

fn is_unit(number: usize, n: usize) -> bool {
    (2..=n).all(|factor| !number.is_multiple_of(factor) || !n.is_multiple_of(factor))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_move_with_their_squares() {
        let rectangles = (1..7).flat_map(|r| (1..7).map(move |c| Geometry::rectangle(r, c)));
        for geometry in rectangles.chain((1..9).map(Geometry::torus)).map(Result::unwrap) {
            for symmetry in geometry.symmetries(false) {
                for square in geometry.squares() {
                    let mut moved =
                        geometry.lines_through(square).map(|l| symmetry.line(&geometry, l));
                    moved.sort_unstable();
                    assert_eq!(moved, geometry.lines_through(symmetry.square(&geometry, square)));
                }
            }
        }
    }

    #[test]
    fn each_board_has_its_own_group() {
        let size = |geometry: Geometry| geometry.symmetries(true).count();
        let given = |rows: &[&str]| Geometry::square(3).unwrap().with_given(rows).unwrap();
        assert_eq!(size(Geometry::square(5).unwrap()), 16);
        assert_eq!(size(Geometry::rectangle(5, 6).unwrap()), 8);
        assert_eq!(size(Geometry::torus(15).unwrap()), 14_400);
        assert_eq!(size(given(&["x..", "...", "..."])), 4);
        assert_eq!(size(given(&["W..", "...", "..."])), 2);
        assert_eq!(size(given(&["W..", "..B", "..."])), 1);
    }
}
