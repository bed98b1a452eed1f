//! Counts the boards with exactly the optimal armies, up to symmetry.
//!
//! A checked [`Enumeration`](super::tree::Enumeration) gives full boards such that every board
//! with the armies has an image that is one of them less some queens. Here those queens are taken
//! away in every possible way, and each result is filed under its greatest image.
//!
//! For `attacked`, the black army stands on the unattacked squares. It is as large as it can be, so
//! it fills them, and each optimal placement is exactly one board with the armies.

use std::collections::BTreeSet;

use rayon::slice::ParallelSliceMut;
use rustc_hash::FxHashSet;

use super::{Facts, PeacefulBoard, attacked_squares};
use crate::error::ensure;
use crate::puzzle::symmetry::Symmetry;
use crate::puzzle::{Armies, Problem};
use crate::puzzle::{Board, Colour, Geometry, Square};
use crate::{Result, Stop};

/// The limits on boards of up to 256 squares. Larger ones get less, in proportion to their area.
const MAX_FULL_BOARDS: usize = 200_000;
const MAX_PLACEMENTS: usize = 10_000_000;
const MAX_CLASSES: usize = 1_000_000;

const PLACEMENTS_PER_POLL: usize = 1 << 10;

/// What a count is about: the armies that are proved optimal for a problem, and its symmetries.
#[derive(Clone, Debug)]
pub struct Target {
    armies: Armies,
    swaps_colours: bool,
}

/// One bit for each colour and square: white first, row by row, from the top bit of each word.
type Key = Box<[u64]>;

/// The finished count.
#[derive(Debug)]
pub struct Classes {
    target: Target,
    keys: Vec<Key>,
    total: usize,
}

impl Target {
    /// `None` until the facts settle the problem, and for a problem that has no count.
    pub fn of(facts: &Facts, problem: &Problem) -> Option<Self> {
        let best = facts.conclude(problem).bounds().value()?;
        let geometry = problem.geometry();
        let (white, black, swaps_colours) = match *problem {
            Problem::Peaceable { .. } => (best, best, true),
            Problem::Attacked { k, .. } => (k, geometry.area() - best, false),
            Problem::Aggressor { .. } | Problem::Armies(_) => return None,
        };
        Some(Self { armies: Armies::new(geometry, white, black), swaps_colours })
    }

    pub fn armies(&self) -> &Armies {
        &self.armies
    }

    pub fn symmetries(&self) -> usize {
        self.armies.geometry.symmetries(self.swaps_colours).count()
    }

    pub fn max_full_boards(&self) -> usize {
        self.scaled(MAX_FULL_BOARDS)
    }

    /// When an army is empty, the board full of the other colour holds every placement.
    pub fn full_board_without_search(&self) -> Option<PeacefulBoard> {
        let Armies { ref geometry, white, black } = self.armies;
        let colour = if black == 0 { Colour::White } else { Colour::Black };
        let full = (white.min(black) == 0).then(|| Board::from_fn(geometry, |_| Some(colour)))?;
        PeacefulBoard::check(full).ok()
    }

    /// Refuses before any search if this one peaceful board already holds too many placements.
    pub fn refuse_early(&self, board: &Board) -> Result<()> {
        self.limit_placements([&filled(board)])
    }

    /// The full boards must be all those of an enumeration for [`Target::armies`].
    pub fn classes(&self, full_boards: &[PeacefulBoard], stop: &Stop) -> Result<Classes> {
        let mut images = Images::new(self);
        let mut distinct = BTreeSet::new();
        for board in full_boards.iter().map(PeacefulBoard::board) {
            stop.check()?;
            // With equal armies the search leaves out swapped colours, even where they count.
            let equal = self.armies.white == self.armies.black;
            for board in equal.then(|| board.with_colours_swapped()).iter().chain([board]) {
                images.show(&filled(board));
                distinct.insert(Key::from(images.greatest()));
            }
        }
        let distinct: Vec<_> =
            distinct.iter().map(|key| board_of(&self.armies.geometry, key)).collect();
        self.limit_placements(&distinct)?;
        let keys = FxHashSet::default();
        let mut tally = Tally { target: self, stop, images, keys, total: 0, placements: 0 };
        for board in &distinct {
            tally.images.show(board);
            let [white, black] = Colour::BOTH.map(|colour| bits_of(board, colour));
            let surplus = [white.len() - self.armies.white, black.len() - self.armies.black];
            tally.take_away([&white, &black], surplus)?;
        }
        let mut keys = Vec::from_iter(tally.keys);
        keys.par_sort_unstable_by(|a, b| b.cmp(a));
        Ok(Classes { target: self.clone(), keys, total: tally.total })
    }

    fn limit_placements<'a>(&self, boards: impl IntoIterator<Item = &'a Board>) -> Result<()> {
        let placements = boards.into_iter().map(|board| {
            let white = subsets(board.count(Colour::White), self.armies.white);
            white.saturating_mul(subsets(board.count(Colour::Black), self.armies.black))
        });
        self.limit(placements.fold(0, usize::saturating_add), MAX_PLACEMENTS, "placements")
    }

    fn limit(&self, found: usize, limit: usize, things: &'static str) -> Result<()> {
        let limit = self.scaled(limit);
        ensure!(
            found <= limit,
            TooLarge,
            "there are too many boards to enumerate: over {limit} {things}"
        );
        Ok(())
    }

    fn scaled(&self, limit: usize) -> usize {
        limit / self.armies.geometry.cells().div_ceil(256).max(1)
    }
}

impl Classes {
    pub fn target(&self) -> &Target {
        &self.target
    }

    pub fn count(&self) -> usize {
        self.keys.len()
    }

    /// The boards with symmetry left in.
    pub fn total(&self) -> usize {
        self.total
    }

    /// The greatest image in each class, greatest first, with both armies.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        self.keys.iter().map(|key| board_of(&self.target.armies.geometry, key))
    }
}

/// Gives a peaceful board's white army every square that black leaves, and then black likewise.
/// That loses no queen, and makes one board of many that differ only in unused lines.
fn filled(board: &Board) -> Board {
    let geometry = board.geometry();
    Colour::BOTH.into_iter().fold(board.clone(), |board, colour| {
        let enemy =
            Board::from_fn(geometry, |square| board.get(square).filter(|&queen| queen != colour));
        let attacked = attacked_squares(&enemy);
        Board::from_fn(geometry, |square| {
            if attacked[geometry.index(square)] { enemy.get(square) } else { Some(colour) }
        })
    })
}

/// The binomial coefficient, or `usize::MAX` where working it out would overflow.
fn subsets(all: usize, chosen: usize) -> usize {
    let Some(left) = all.checked_sub(chosen) else { return 0 };
    let next = |ways: usize, i: usize| Some(ways.checked_mul(all - i)? / (i + 1));
    (0..chosen.min(left)).try_fold(1, next).unwrap_or(usize::MAX)
}

fn bit(geometry: &Geometry, colour: Colour, square: Square) -> usize {
    colour as usize * geometry.cells() + geometry.index(square)
}

fn mask(bit: usize) -> u64 {
    1 << (63 - bit % 64)
}

fn bits_of(board: &Board, colour: Colour) -> Vec<usize> {
    board.queens(colour).map(|square| bit(board.geometry(), colour, square)).collect()
}

fn board_of(geometry: &Geometry, key: &[u64]) -> Board {
    let is_set = |bit: usize| key[bit / 64] & mask(bit) != 0;
    Board::from_fn(geometry, |square| {
        Colour::BOTH.into_iter().find(|&c| is_set(bit(geometry, c, square)))
    })
}

/// The keys of one board under every symmetry.
struct Images {
    /// For each symmetry, where it sends each bit.
    moves: Vec<Vec<usize>>,
    keys: Vec<Key>,
}

impl Images {
    fn new(target: &Target) -> Self {
        let geometry = &target.armies.geometry;
        let moved = |symmetry: Symmetry| {
            let army = |colour| {
                let image = move |square| {
                    bit(geometry, symmetry.colour(colour), symmetry.square(geometry, square))
                };
                geometry.squares().map(image)
            };
            Colour::BOTH.into_iter().flat_map(army).collect()
        };
        let moves: Vec<_> = geometry.symmetries(target.swaps_colours).map(moved).collect();
        Self { keys: vec![vec![0; (2 * geometry.cells()).div_ceil(64)].into(); moves.len()], moves }
    }

    fn show(&mut self, board: &Board) {
        self.keys.iter_mut().for_each(|key| key.fill(0));
        for queen in Colour::BOTH.into_iter().flat_map(|colour| bits_of(board, colour)) {
            self.toggle(queen);
        }
    }

    fn toggle(&mut self, queen: usize) {
        for (key, moves) in self.keys.iter_mut().zip(&self.moves) {
            key[moves[queen] / 64] ^= mask(moves[queen]);
        }
    }

    fn greatest(&self) -> &[u64] {
        self.keys.iter().max().map_or(&[], |key| key)
    }

    /// The size of the group over the number of its members that leave the board as it is.
    fn class_size(&self) -> usize {
        self.keys.len() / self.keys.iter().filter(|&key| *key == self.keys[0]).count()
    }
}

struct Tally<'a> {
    target: &'a Target,
    stop: &'a Stop,
    images: Images,
    keys: FxHashSet<Key>,
    total: usize,
    placements: usize,
}

impl Tally<'_> {
    /// Files every board that is left when `surplus` of each colour's `queens` are taken away.
    fn take_away(&mut self, queens: [&[usize]; 2], surplus: [usize; 2]) -> Result<()> {
        let Some(colour) = surplus.iter().position(|&more| more > 0) else { return self.file() };
        for first in 0..=queens[colour].len() - surplus[colour] {
            let (mut later, mut remaining) = (queens, surplus);
            later[colour] = &queens[colour][first + 1..];
            remaining[colour] -= 1;
            self.images.toggle(queens[colour][first]);
            self.take_away(later, remaining)?;
            self.images.toggle(queens[colour][first]);
        }
        Ok(())
    }

    fn file(&mut self) -> Result<()> {
        if self.placements.is_multiple_of(PLACEMENTS_PER_POLL) {
            self.stop.check()?;
        }
        self.placements += 1;
        let key = self.images.greatest();
        if !self.keys.contains(key) {
            self.keys.insert(key.into());
            self.total += self.images.class_size();
        }
        self.target.limit(self.keys.len(), MAX_CLASSES, "classes")
    }
}
