//! Boards as bit sets, and their images under the symmetries that a count identifies.

use crate::Result;
use crate::error::ensure;
use crate::puzzle::{Board, Colour, Geometry, Square};

/// The side of the largest torus whose table of moves is of modest size.
const MAX_TORUS: usize = 32;

/// One bit for each colour and cell: white first, row by row, from the top bit of each word.
pub type Key = Box<[u64]>;

pub(super) fn bit(geometry: &Geometry, colour: Colour, square: Square) -> usize {
    colour as usize * geometry.cells() + geometry.index(square)
}

fn mask(bit: usize) -> u64 {
    1 << (63 - bit % 64)
}

pub(super) fn board_of(geometry: &Geometry, key: &[u64]) -> Board {
    let is_set = |bit: usize| key[bit / 64] & mask(bit) != 0;
    Board::from_fn(geometry, |square| {
        Colour::BOTH.into_iter().find(|&colour| is_set(bit(geometry, colour, square)))
    })
}

/// The keys of one board under every rotation, reflection and, on a torus, shift.
pub struct Images {
    /// For each symmetry, where it sends each bit.
    moves: Vec<Vec<u32>>,
    keys: Vec<Key>,
}

impl Images {
    pub fn new(geometry: &Geometry, with_colour_swap: bool) -> Result<Self> {
        Self::limit(geometry)?;
        let symmetries =
            geometry.symmetries(with_colour_swap).filter(|symmetry| symmetry.is_rigid());
        let moves = symmetries.map(|symmetry| {
            let army = |colour| {
                let colour = symmetry.colour(colour);
                geometry
                    .places()
                    .map(move |at| bit(geometry, colour, symmetry.square(geometry, at)) as u32)
            };
            Colour::BOTH.into_iter().flat_map(army).collect()
        });
        let moves: Vec<_> = moves.collect();
        let empty = vec![0; (2 * geometry.cells()).div_ceil(64)].into();
        Ok(Self { keys: vec![empty; moves.len()], moves })
    }

    pub(super) fn limit(geometry: &Geometry) -> Result<()> {
        let is_small = !geometry.is_torus() || geometry.rows() <= MAX_TORUS;
        ensure!(is_small, TooLarge, "boards are counted on a torus up to n = {MAX_TORUS}");
        Ok(())
    }

    /// Turns to this board.
    pub fn show(&mut self, board: &Board) {
        self.keys.iter_mut().for_each(|key| key.fill(0));
        for colour in Colour::BOTH {
            board
                .queens(colour)
                .for_each(|queen| self.toggle(bit(board.geometry(), colour, queen)));
        }
    }

    pub(super) fn toggle(&mut self, queen: usize) {
        for (key, moves) in self.keys.iter_mut().zip(&self.moves) {
            let image = moves[queen] as usize;
            key[image / 64] ^= mask(image);
        }
    }

    /// The key that stands for the board's class.
    pub fn greatest(&self) -> &[u64] {
        self.keys.iter().max().map_or(&[], |key| key)
    }

    /// The size of the group over the number of its members that leave the board as it is.
    pub fn class_size(&self) -> usize {
        self.keys.len() / self.keys.iter().filter(|&key| *key == self.keys[0]).count()
    }
}
