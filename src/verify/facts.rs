//! What checked boards and refutations imply about each problem.
//!
//! Armies that fit still fit when either shrinks or the colours swap. So a board settles every
//! pair below it, a refutation every pair above it, and each also settles the mirrored pairs.

use std::ops::RangeInclusive;

use super::{PeacefulBoard, Refutation, attacked_squares};
use crate::puzzle::{Armies, Problem};
use crate::puzzle::{Board, Colour};

/// The mark of a settled problem. Only [`Facts::conclude`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proved(());

/// What is known about one problem.
#[derive(Clone, Debug)]
pub struct Conclusion {
    pub problem: Problem,
    /// Bounds on the literal optimum. For `armies`, 1 stands for yes and 0 for no.
    pub lower: usize,
    pub upper: usize,
    /// Exactly the queens of the best known answer; for `armies`, only with a yes.
    pub board: Option<Board>,
    pub proved: Option<Proved>,
}

/// The checked boards and refutations of any board sizes.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    boards: Vec<PeacefulBoard>,
    refutations: Vec<Refutation>,
}

/// Can `straights` white rows and columns, and the rest black, hold the armies?
///
/// An army lies where its rows cross its columns, and equal numbers of each give the most crossings.
pub fn straights_suffice(armies: Armies, straights: usize) -> bool {
    let crossings = |lines: usize| (lines / 2) * lines.div_ceil(2);
    straights <= 2 * armies.n
        && crossings(straights) >= armies.white
        && crossings(2 * armies.n - straights) >= armies.black
}

impl Facts {
    /// Keeps the board unless another is at least as good. Returns whether it was kept.
    pub fn add_board(&mut self, board: PeacefulBoard) -> bool {
        let armies = armies_on(&board);
        if self.fits(armies) {
            return false;
        }
        self.boards.retain(|known| !armies_on(known).within(armies));
        self.boards.push(board);
        true
    }

    pub fn add_refutation(&mut self, refutation: Refutation) {
        self.refutations.push(refutation);
    }

    /// The boards that no other board here improves on.
    pub fn boards(&self) -> &[PeacefulBoard] {
        &self.boards
    }

    pub fn fits(&self, armies: Armies) -> bool {
        armies.within(Armies { n: armies.n, white: armies.n * armies.n, black: 0 })
            || self.boards.iter().any(|board| armies.within(armies_on(board)))
    }

    pub fn refutes(&self, armies: Armies) -> bool {
        self.refutations.iter().any(|refutation| refutation.armies().within(armies))
            || !(0..=2 * armies.n).any(|straights| straights_suffice(armies, straights))
    }

    /// Bounds on the largest equal armies.
    pub fn most_equal(&self, n: usize) -> RangeInclusive<usize> {
        self.largest(n, |size| Armies { n, white: size, black: size })
    }

    /// Bounds on the largest army that faces `white` queens, for `white` up to n^2.
    pub fn most_black(&self, n: usize, white: usize) -> RangeInclusive<usize> {
        self.largest(n, |black| Armies { n, white, black })
    }

    /// The problem must be [validated](Problem::validated).
    pub fn conclude(&self, problem: Problem) -> Conclusion {
        let (lower, upper, board) = match problem {
            Problem::Armies(armies) => {
                let (yes, no) = (self.fits(armies), self.refutes(armies));
                (usize::from(yes), usize::from(!no), self.board_with(armies))
            }
            Problem::Peaceable { n } => {
                let (lower, upper) = self.most_equal(n).into_inner();
                (lower, upper, self.board_with(Armies { n, white: lower, black: lower }))
            }
            Problem::Aggressor { n } => {
                let (white, most_white) = self.most_equal(n).into_inner();
                let (black, upper) = self.most_black(n, white).into_inner();
                // While the opponent may still grow, a larger black army says nothing.
                let lower = if white == most_white { black } else { white };
                (lower, upper, self.board_with(Armies { n, white, black: lower }))
            }
            Problem::Attacked { n, k } => {
                let (black, most_black) = self.most_black(n, k).into_inner();
                let board = self.board_with(Armies { n, white: k, black }).map(|b| b.trimmed(k, 0));
                let attacked =
                    |board| attacked_squares(board).into_iter().filter(|&hit| hit).count();
                (n * n - most_black, board.as_ref().map_or(n * n, attacked), board)
            }
        };
        Conclusion { problem, lower, upper, board, proved: (lower == upper).then_some(Proved(())) }
    }

    /// A board with exactly these armies, if they are known to fit.
    pub fn board_with(&self, armies: Armies) -> Option<Board> {
        let Armies { n, white, black } = armies;
        let full = match self.boards.iter().find(|board| armies.within(armies_on(board))) {
            Some(known) => known.board().clone(),
            None if self.fits(armies) => Board::from_fn(n, |_| Some(Colour::White)),
            None => return None,
        };
        let as_it_is = full.count(Colour::White) >= white && full.count(Colour::Black) >= black;
        Some(if as_it_is { full } else { full.with_colours_swapped() }.trimmed(white, black))
    }

    /// The largest size known to fit and the largest not refuted, for armies that grow with it.
    fn largest(&self, n: usize, armies: impl Fn(usize) -> Armies) -> RangeInclusive<usize> {
        let last_where = |holds: &dyn Fn(Armies) -> bool| {
            let (mut low, mut high) = (0, n * n);
            while low < high {
                let middle = (low + high).div_ceil(2);
                if holds(armies(middle)) { low = middle } else { high = middle - 1 }
            }
            low
        };
        last_where(&|armies| self.fits(armies))..=last_where(&|armies| !self.refutes(armies))
    }
}

fn armies_on(board: &PeacefulBoard) -> Armies {
    let [white, black] = Colour::BOTH.map(|colour| board.count(colour));
    Armies { n: board.board().n(), white, black }
}
