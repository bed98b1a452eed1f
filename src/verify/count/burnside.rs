//! Counts the placements of two armies that are too many to list, by Burnside's lemma.
//!
//! The smaller army is placed in every way that leaves room for the larger. The number of classes
//! is the mean, over the symmetries, of the boards that a symmetry leaves as they are.

use super::{Images, Target};
use crate::error::Context;
use crate::puzzle::{Armies, Board, Colour, Geometry, Square};
use crate::verify::{PeacefulBoard, attacked_squares};
use crate::{Error, Result, Stop};

/// The limit on the words of bit sets, and the symmetries, that the search looks at.
const MAX_WORK: usize = 100_000_000;

/// The numbers of a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Totals {
    pub classes: usize,
    /// With symmetry left in.
    pub boards: usize,
}

/// One bit for each square.
type Squares = Vec<u64>;

fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    (0..64 * set.len()).filter(|&square| contains(set, square))
}

fn contains(set: &[u64], square: usize) -> bool {
    set[square / 64] >> (square % 64) & 1 == 1
}

fn size(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

impl Target {
    /// The totals, and full boards for [`Target::classes`] unless those are too many.
    ///
    /// It is `None` if queens are given, or the smaller army has too many placements itself.
    pub fn totals(&self, stop: &Stop) -> Result<Option<(Totals, Option<Vec<PeacefulBoard>>)>> {
        let Armies { ref geometry, white, black } = self.armies;
        Images::limit(geometry)?;
        if geometry.given_armies() != [0, 0] {
            return Ok(None);
        }
        let mut search = Search::new(self, stop);
        let everywhere = search.set_of(|_| true);
        if !search.place(0, &everywhere)? {
            return Ok(None);
        }
        let too_large = |_| Error::TooLarge("there are too many boards: over 2^64".into());
        // The first symmetry is the identity.
        let boards = usize::try_from(search.fixed[0]).map_err(too_large)?;
        let classes = (search.fixed.iter().sum::<u128>() / search.fixed.len() as u128) as usize;
        let smaller = if white <= black { Colour::White } else { Colour::Black };
        let full = |army: &Vec<usize>| full_board(geometry, smaller, army, &search.squares);
        let listed = Some(&search.armies).filter(|armies| armies.len() <= self.max_full_boards());
        let full_boards = listed.map(|armies| armies.iter().map(full).collect()).transpose()?;
        Ok(Some((Totals { classes, boards }, full_boards)))
    }
}

/// The army, with the other colour on every square that it leaves.
fn full_board(
    geometry: &Geometry,
    colour: Colour,
    army: &[usize],
    squares: &[Square],
) -> Result<PeacefulBoard> {
    let holds = |square| army.iter().any(|&queen| squares[queen] == square);
    let alone = Board::from_fn(geometry, |square| holds(square).then_some(colour));
    let attacked = attacked_squares(&alone);
    let other = |square| (!attacked[geometry.index(square)]).then_some(colour.other());
    PeacefulBoard::check(Board::from_fn(geometry, |square| alone.get(square).or(other(square))))
        .context("a counted board")
}

struct Search<'a> {
    target: &'a Target,
    stop: &'a Stop,
    /// The sizes of the smaller army and of the larger.
    sizes: [usize; 2],
    squares: Vec<Square>,
    /// For each square, those that a queen on it leaves unattacked.
    safe_from: Vec<Squares>,
    /// For each symmetry, whether it swaps the colours, and each square's image.
    symmetries: Vec<(bool, Vec<usize>)>,
    /// For each symmetry, the boards so far that it leaves as they are.
    fixed: Vec<u128>,
    army: Vec<usize>,
    /// The placements of the smaller army, until they are too many.
    armies: Vec<Vec<usize>>,
    work: usize,
}

impl<'a> Search<'a> {
    fn new(target: &'a Target, stop: &'a Stop) -> Self {
        let Armies { ref geometry, white, black } = target.armies;
        let squares: Vec<_> = geometry.squares().collect();
        let rigid = geometry.symmetries(target.swaps_colours).filter(|it| it.is_rigid());
        let symmetries = Vec::from_iter(rigid.map(|symmetry| {
            let image = |&from| squares.partition_point(|&it| it < symmetry.square(geometry, from));
            (symmetry.swaps_colours(), squares.iter().map(image).collect())
        }));
        let (sizes, fixed) = ([white.min(black), white.max(black)], vec![0; symmetries.len()]);
        let (safe_from, army, armies, work) = Default::default();
        let mut search =
            Self { target, stop, sizes, squares, safe_from, symmetries, fixed, army, armies, work };
        let safe_from = |&queen: &Square| {
            let lines = geometry.lines_through(queen);
            search.set_of(|it| geometry.lines_through(it).iter().zip(lines).all(|(&a, b)| a != b))
        };
        search.safe_from = search.squares.iter().map(safe_from).collect();
        search
    }

    fn set_of(&self, holds: impl Fn(Square) -> bool) -> Squares {
        let word =
            |chunk: &[Square]| chunk.iter().rfold(0, |word, &it| 2 * word + u64::from(holds(it)));
        self.squares.chunks(64).map(word).collect()
    }

    /// Completes the smaller army on the squares from `first`. Returns `false` at the limit of work.
    fn place(&mut self, first: usize, safe: &[u64]) -> Result<bool> {
        if size(safe) < self.sizes[1] {
            return Ok(true);
        }
        let missing = self.sizes[0] - self.army.len();
        if missing == 0 {
            self.tally(safe);
            return Ok(true);
        }
        self.stop.check()?;
        let mut rest = safe.to_vec();
        for queen in first..(self.squares.len() + 1).saturating_sub(missing) {
            self.work += 2 + safe.len();
            for (word, (safe, left)) in rest.iter_mut().zip(safe.iter().zip(&self.safe_from[queen]))
            {
                *word = safe & left;
            }
            self.army.push(queen);
            if self.work > MAX_WORK || !self.place(queen + 1, &rest)? {
                return Ok(false);
            }
            self.army.pop();
        }
        Ok(true)
    }

    fn tally(&mut self, safe: &[u64]) {
        let (army, larger) = (&self.army, self.sizes[1]);
        let is_queen = |square: usize| army.contains(&square);
        for ((swaps_colours, image), fixed) in self.symmetries.iter().zip(&mut self.fixed) {
            let boards = if *swaps_colours {
                // The other army must be this one's image, and the other way round.
                army.iter()
                    .all(|&it| contains(safe, image[it]) && is_queen(image[image[it]]))
                    .into()
            } else if army.iter().all(|&queen| is_queen(image[queen])) {
                self.work += size(safe) * larger.min(size(safe) - larger).max(1);
                unions_of_cycles(safe, image, larger)
            } else {
                0
            };
            *fixed = fixed.saturating_add(boards);
        }
        self.work += self.symmetries.len();
        if self.armies.len() <= self.target.max_full_boards() {
            self.armies.push(army.clone());
        }
    }
}

/// The subsets of `set` with `wanted` members that the permutation keeps. It must keep `set`.
fn unions_of_cycles(set: &[u64], image: &[usize], wanted: usize) -> u128 {
    // Their complements are as many.
    let wanted = wanted.min(size(set) - wanted);
    let mut ways = vec![0_u128; wanted + 1];
    ways[0] = 1;
    for start in members(set) {
        let next = |&square: &usize| Some(image[square]).filter(|&next| next != start);
        let cycle = std::iter::successors(Some(start), next);
        if cycle.clone().all(|square| square >= start) {
            let length = cycle.count();
            for chosen in (length..=wanted).rev() {
                ways[chosen] = ways[chosen].saturating_add(ways[chosen - length]);
            }
        }
    }
    ways[wanted]
}
