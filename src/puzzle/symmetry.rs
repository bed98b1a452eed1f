//! The 8 symmetries of the square, each with or without a swap of the colours.

#[cfg(test)]
use super::Board;
use super::{Colour, Geometry, Square};

/// Bit 0 reverses the rows, bit 1 the columns, bit 2 then transposes, and bit 3 swaps the colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    pub fn from_code(code: u8) -> Option<Self> {
        (code < 16).then_some(Self(code))
    }

    pub fn code(self) -> u8 {
        self.0
    }

    /// The whole group, starting with the identity.
    pub fn all(with_colour_swap: bool) -> impl Iterator<Item = Self> + Clone {
        (0..if with_colour_swap { 16 } else { 8 }).map(Self)
    }

    pub fn swaps_colours(self) -> bool {
        self.0 & 8 != 0
    }

    pub fn colour(self, colour: Colour) -> Colour {
        if self.swaps_colours() { colour.other() } else { colour }
    }

    pub fn square(self, geometry: &Geometry, Square { row, column }: Square) -> Square {
        let n = geometry.rows();
        let row = if self.0 & 1 != 0 { n - 1 - row } else { row };
        let column = if self.0 & 2 != 0 { n - 1 - column } else { column };
        if self.0 & 4 != 0 { Square { row: column, column: row } } else { Square { row, column } }
    }

    pub fn line(self, geometry: &Geometry, line: usize) -> usize {
        let starts = geometry.family_starts();
        let mut family = starts[1..4].iter().filter(|&&start| start <= line).count();
        let mut place = line - starts[family];
        let last = starts[family + 1] - starts[family] - 1;
        // For each generator and family: the family it becomes, and whether its order reverses.
        const MOVES: [[(usize, bool); 4]; 3] = [
            [(0, true), (1, false), (3, false), (2, false)],
            [(0, false), (1, true), (3, true), (2, true)],
            [(1, false), (0, false), (2, true), (3, false)],
        ];
        for (bit, moves) in MOVES.iter().enumerate() {
            if self.0 >> bit & 1 != 0 {
                let (image, reversed) = moves[family];
                family = image;
                place = if reversed { last - place } else { place };
            }
        }
        starts[family] + place
    }

    #[cfg(test)]
    pub fn board(self, board: &Board) -> Board {
        let mut image = board.clone();
        for square in board.geometry().squares() {
            image.set(
                self.square(board.geometry(), square),
                board.get(square).map(|c| self.colour(c)),
            );
        }
        image
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_move_with_their_squares() {
        for n in 1..7 {
            let geometry = &Geometry::square(n).unwrap();
            for symmetry in Symmetry::all(true) {
                for square in geometry.squares() {
                    let mut moved =
                        geometry.lines_through(square).map(|line| symmetry.line(geometry, line));
                    moved.sort_unstable();
                    assert_eq!(moved, geometry.lines_through(symmetry.square(geometry, square)));
                }
            }
        }
    }
}
