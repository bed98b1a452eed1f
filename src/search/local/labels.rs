//! A labelling of the lines as bitboards, which prices the flip of a line with two popcounts.
//!
//! The labels are stored in several orders, one to a word, so that the lines of one family that
//! cross a given line are consecutive bits of some word. A set bit means white.

use crate::puzzle::{Board, Colour, Geometry};

const ROWS: u8 = 0;
const COLUMNS: u8 = 1;
const COLUMNS_REVERSED: u8 = 2;
const DIAGONALS: u8 = 3;
const DIAGONALS_REVERSED: u8 = 4;
const ANTIDIAGONALS: u8 = 5;
/// Two words each, for the even and the odd places: a diagonal meets every other antidiagonal.
const ALTERNATE_DIAGONALS_REVERSED: u8 = 6;
const ALTERNATE_ANTIDIAGONALS: u8 = 8;
/// Takes the writes of families that are stored in fewer than three orders.
const UNUSED: u8 = 10;
const WORDS: usize = 11;

#[derive(Clone, Copy)]
struct Bit {
    word: u8,
    place: u8,
}

fn bit(word: u8, place: usize) -> Bit {
    Bit { word, place: place as u8 }
}

fn alternate(words: u8, place: usize) -> Bit {
    bit(words + (place % 2) as u8, place / 2)
}

struct Line {
    /// Where the line's own label is stored.
    copies: [Bit; 3],
    /// Where the labels of the lines through its first square are stored.
    crossings: [Bit; 3],
    /// One low bit for each of its squares.
    squares: u64,
}

/// Where each line of one board size finds its bits.
pub struct Layout {
    pub geometry: Geometry,
    n: usize,
    lines: Vec<Line>,
}

impl Layout {
    pub fn new(geometry: &Geometry) -> Self {
        let n = geometry.rows();
        assert!(n <= 64, "a line must fit in 64 bits");
        Self {
            geometry: geometry.clone(),
            n,
            lines: (0..geometry.line_count()).map(|line| Self::locate(n, line)).collect(),
        }
    }

    fn locate(n: usize, line: usize) -> Line {
        let last = n - 1;
        let unused = bit(UNUSED, 0);
        let (copies, crossings, length) = if line < n {
            let row = line;
            let crossings = [bit(COLUMNS, 0), bit(DIAGONALS, last - row), bit(ANTIDIAGONALS, row)];
            ([bit(ROWS, row), unused, unused], crossings, n)
        } else if line < 2 * n {
            let column = line - n;
            let copies = [bit(COLUMNS, column), bit(COLUMNS_REVERSED, last - column), unused];
            let diagonal = bit(DIAGONALS_REVERSED, last - column);
            (copies, [bit(ROWS, 0), diagonal, bit(ANTIDIAGONALS, column)], n)
        } else if line < 4 * n - 1 {
            let place = line - 2 * n;
            let (row, column) = (last.saturating_sub(place), place.saturating_sub(last));
            let copies = [
                bit(DIAGONALS, place),
                bit(DIAGONALS_REVERSED, 2 * last - place),
                alternate(ALTERNATE_DIAGONALS_REVERSED, 2 * last - place),
            ];
            let antidiagonal = alternate(ALTERNATE_ANTIDIAGONALS, row + column);
            (copies, [bit(ROWS, row), bit(COLUMNS, column), antidiagonal], n - row - column)
        } else {
            let place = line - (4 * n - 1);
            let (row, column) = (place.saturating_sub(last), place.min(last));
            let copies =
                [bit(ANTIDIAGONALS, place), alternate(ALTERNATE_ANTIDIAGONALS, place), unused];
            let diagonal = alternate(ALTERNATE_DIAGONALS_REVERSED, last + row - column);
            let crossings = [bit(ROWS, row), bit(COLUMNS_REVERSED, last - column), diagonal];
            (copies, crossings, column - row + 1)
        };
        Line { copies, crossings, squares: u64::MAX >> (64 - length) }
    }

    pub fn n(&self) -> usize {
        self.n
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }
}

/// The numbers of white and of black queens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Armies {
    pub white: i32,
    pub black: i32,
}

/// `armies` always counts the squares whose four lines are all white, and all black.
#[derive(Clone, Copy)]
pub struct Labels<'a> {
    layout: &'a Layout,
    words: [u128; WORDS],
    armies: Armies,
}

impl<'a> Labels<'a> {
    pub fn new(layout: &'a Layout, mut is_white: impl FnMut(usize) -> bool) -> Self {
        let armies = Armies { white: 0, black: (layout.n * layout.n) as i32 };
        let mut labels = Self { layout, words: [0; WORDS], armies };
        (0..layout.line_count()).filter(|&line| is_white(line)).for_each(|line| labels.flip(line));
        labels
    }

    pub fn layout(&self) -> &'a Layout {
        self.layout
    }

    pub fn armies(&self) -> Armies {
        self.armies
    }

    #[inline(always)]
    pub fn is_white(&self, line: usize) -> bool {
        let Bit { word, place } = self.layout.lines[line].copies[0];
        self.words[usize::from(word)] >> place & 1 != 0
    }

    #[inline(always)]
    pub fn armies_after_flip(&self, line: usize) -> Armies {
        let Line { crossings, squares, .. } = &self.layout.lines[line];
        // A crossing starts within the low 64 bits; saying so makes the shift one instruction.
        let from = |Bit { word, place }| (self.words[usize::from(word)] >> (place % 64)) as u64;
        let (first, second, third) = (from(crossings[0]), from(crossings[1]), from(crossings[2]));
        let white = (first & second & third & squares).count_ones() as i32;
        let black = (!(first | second | third) & squares).count_ones() as i32;
        let sign = if self.is_white(line) { -1 } else { 1 };
        Armies { white: self.armies.white + sign * white, black: self.armies.black - sign * black }
    }

    /// Flips a line, given what [`Self::armies_after_flip`] said of it.
    #[inline(always)]
    pub fn flip_to(&mut self, line: usize, armies: Armies) {
        self.armies = armies;
        for Bit { word, place } in self.layout.lines[line].copies {
            self.words[usize::from(word)] ^= 1 << place;
        }
    }

    #[inline(always)]
    pub fn flip(&mut self, line: usize) {
        self.flip_to(line, self.armies_after_flip(line));
    }

    pub fn with_colours_swapped(&self) -> Self {
        let armies = Armies { white: self.armies.black, black: self.armies.white };
        Self { layout: self.layout, words: self.words.map(|word| !word), armies }
    }

    pub fn board(&self) -> Board {
        let colour = |line| if self.is_white(line) { Colour::White } else { Colour::Black };
        Board::of_labels(&self.layout.geometry, colour)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_running_counts_match_the_board() {
        let mut random = fastrand::Rng::with_seed(1);
        for n in (1..10).chain([31, 32, 33, 63, 64]) {
            let layout = Layout::new(&Geometry::square(n).unwrap());
            let mut labels = Labels::new(&layout, |_| random.bool());
            for _ in 0..100 {
                labels.flip(random.usize(..layout.line_count()));
                if random.bool() {
                    labels = labels.with_colours_swapped();
                }
                let board = labels.board();
                let [white, black] = Colour::BOTH.map(|colour| board.count(colour) as i32);
                assert_eq!(labels.armies(), Armies { white, black });
            }
        }
    }
}
