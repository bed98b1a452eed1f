//! Where a node's free lines and squares sit in the kernels' tables.
//!
//! Labelled lines drop out, and each free line gets a *slot*. Squares are grouped by their number
//! of free lines, so one with three costs half as much as one with four. A group is cut into
//! *blocks* of one square for each lane, and a block has one row of a table for each term or state.

use super::storage::RANK;
use super::task::{Incidence, MOST_LINES};
use crate::puzzle::Colour;
use crate::search::lines::simd::{Simd, interleaved};
use crate::verify::proof::terms;

/// Calls a method for each group, with its number of free lines as a constant.
macro_rules! for_each_group {
    ($this:ident.$method:ident$(::<$simd:ident>)?($($argument:expr),*)) => {
        $this.$method::<$($simd,)? 1>($($argument),*);
        $this.$method::<$($simd,)? 2>($($argument),*);
        $this.$method::<$($simd,)? 3>($($argument),*);
        $this.$method::<$($simd,)? 4>($($argument),*);
    };
}
pub(super) use for_each_group;

/// The squares with equally many free lines.
#[derive(Default)]
pub struct Group {
    pub squares: Vec<u16>,
    /// For each square, the positions of its free lines' vectors. Spare lanes of the last block
    /// point at a zero vector.
    pub vectors: Vec<Positions>,
    /// For each block, a row with -1 where the square can still hold white, and one for black.
    pub admits: Vec<i16>,
    /// Where the group starts in the tables of terms, of states and of the links' multipliers.
    pub terms: usize,
    pub states: usize,
    pub multipliers: usize,
}

/// Where one square went.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// Bit i is set when the square's line of family i is free.
    pub free: u8,
    /// The positions of its first term and its first state. The others are a row apart.
    pub term: u16,
    pub state: u32,
}

/// Four positions in tables. They share a word, since the number of loads limits both steps.
#[derive(Clone, Copy, Default)]
pub struct Positions(u64);

impl Positions {
    #[inline(always)]
    fn new([a, b, c, d]: [u16; 4]) -> Self {
        Self(u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48)
    }

    #[inline(always)]
    pub fn at(self, index: usize) -> u16 {
        (self.0 >> (16 * index)) as u16
    }
}

/// One square as one of its free lines sees it: the multipliers that it hands to this line, and the
/// other free lines' vectors, with a zero vector for any that it lacks.
#[derive(Clone, Copy, Default)]
pub struct Link(Positions);

impl Link {
    #[inline(always)]
    pub fn multipliers(self) -> usize {
        usize::from(self.0.at(0))
    }

    #[inline(always)]
    pub fn other(self, index: usize) -> u16 {
        self.0.at(index + 1)
    }
}

#[derive(Clone, Default)]
pub struct FreeLine {
    pub line: usize,
    pub squares: usize,
    /// Where its links start in [`Layout::links`], one for each square.
    pub links: usize,
    /// How many of them come first and have fewer than three other lines.
    pub short_links: usize,
    /// How many other lines they have in all.
    pub products: usize,
}

#[derive(Default)]
pub struct Layout {
    incidence: u64,
    /// By slot.
    pub lines: Vec<FreeLine>,
    /// By line. A labelled line has `u16::MAX`.
    pub slot_of: Vec<u16>,
    /// The first slot of each family of lines, and the end.
    pub families: [usize; 5],
    pub links: Vec<Link>,
    /// The squares with 0 to 4 free lines. Those with none are in no table.
    pub groups: [Group; 5],
    /// By square.
    pub places: Vec<Place>,
    /// How many squares are sure to hold white, and black.
    pub settled: [f32; 2],
    /// How much of the tables of terms, of states and of the links' multipliers is in use.
    pub terms: usize,
    pub states: usize,
    multipliers: usize,
}

impl Layout {
    #[inline(always)]
    pub fn arrange<S: Simd>(&mut self, incidence: &Incidence, labels: &[Option<Colour>]) {
        // Siblings mostly have the same free lines, and then differ only in what the squares admit.
        let same = |(label, &slot): (&Option<_>, &u16)| label.is_some() == (slot == u16::MAX);
        if self.incidence != incidence.id || !labels.iter().zip(&self.slot_of).all(same) {
            self.incidence = incidence.id;
            self.number_lines(incidence, labels);
            self.group_squares(incidence);
            (self.terms, self.states, self.multipliers) = (0, 0, 0);
            let mut ends: Vec<_> = self.lines.iter().map(|line| line.links).collect();
            for_each_group!(self.link::<S>(incidence, &mut ends));
        }
        self.admit::<S>(incidence, labels);
    }

    fn number_lines(&mut self, incidence: &Incidence, labels: &[Option<Colour>]) {
        self.lines.clear();
        self.slot_of.clear();
        self.slot_of.resize(labels.len(), u16::MAX);
        let mut start = 0;
        for line in (0..labels.len()).filter(|&line| labels[line].is_none()) {
            let squares = usize::from(incidence.lengths[line]);
            self.slot_of[line] = self.lines.len() as u16;
            self.lines.push(FreeLine { line, squares, links: start, ..FreeLine::default() });
            start += squares;
        }
        self.links.resize(start.max(self.links.len()), Link::default());
        self.families =
            incidence.families.map(|first| self.lines.partition_point(|free| free.line < first));
    }

    fn group_squares(&mut self, incidence: &Incidence) {
        self.groups.iter_mut().for_each(|group| group.squares.clear());
        self.places.resize(incidence.squares.len(), Place::default());
        for (square, (place, lines)) in (0..).zip(self.places.iter_mut().zip(&incidence.squares)) {
            let [a, b, c, d] = lines.map(|l| u8::from(self.slot_of[usize::from(l)] != u16::MAX));
            *place = Place { free: a | b << 1 | c << 2 | d << 3, term: 0, state: 0 };
            self.groups[usize::from(a + b + c + d)].squares.push(square);
        }
    }

    /// Gives a group its rows, and appends a link for each square at the `ends` of its lines' links.
    #[inline(always)]
    fn link<S: Simd, const FREE: usize>(&mut self, incidence: &Incidence, ends: &mut [usize]) {
        // Each link still to come has one more other line than those of the group before.
        for (line, &end) in self.lines.iter_mut().zip(&*ends).filter(|_| FREE > 1) {
            line.short_links = end - line.links;
            line.products += line.squares - line.short_links;
        }
        let zero_vector = (self.lines.len() * RANK) as u16;
        let group = &mut self.groups[FREE];
        let lanes = group.squares.len().next_multiple_of(S::LANES);
        (group.terms, group.states, group.multipliers) =
            (self.terms, self.states, self.multipliers);
        self.terms += lanes * terms(FREE).len();
        self.states += lanes << FREE;
        self.multipliers += lanes * FREE;
        group.vectors.clear();
        group.vectors.resize(lanes, Positions::new([zero_vector; 4]));
        for (index, (&square, positions)) in
            group.squares.iter().zip(&mut group.vectors).enumerate()
        {
            let place = &mut self.places[usize::from(square)];
            place.term = (group.terms + position::<S>(index, terms(FREE).len())) as u16;
            place.state = (group.states + position::<S>(index, 1 << FREE)) as u32;
            let lines = incidence.squares[usize::from(square)];
            let (mut slots, mut vectors) = ([0; FREE], [zero_vector; 4]);
            let mut free = place.free;
            for own in 0..FREE {
                let family = if FREE == 4 { own } else { free.trailing_zeros() as usize % 4 };
                free &= free - 1;
                slots[own] = self.slot_of[usize::from(lines[family])];
                vectors[own] = slots[own] * RANK as u16;
            }
            let block = group.multipliers + index / S::LANES * S::LANES * FREE;
            let first = block + interleaved::<S>(index % S::LANES);
            *positions = Positions::new(vectors);
            for own in 0..FREE {
                let end = &mut ends[usize::from(slots[own])];
                let [a, b, c] = [0, 1, 2].map(|other| vectors[other_line(own, other)]);
                self.links[*end] = Link(Positions::new([(first + own * S::LANES) as u16, a, b, c]));
                *end += 1;
            }
        }
    }

    #[inline(always)]
    fn admit<S: Simd>(&mut self, incidence: &Incidence, labels: &[Option<Colour>]) {
        // Bit 0 is set on a line that keeps white out, and bit 1 on one that keeps black out.
        let mut bars = [0_u8; MOST_LINES.next_power_of_two()];
        for (bar, &label) in bars.iter_mut().zip(labels) {
            *bar = label.map_or(0, |colour| 2 >> colour as u8);
        }
        for group in &mut self.groups {
            group.admits.clear();
            group.admits.resize(2 * group.squares.len().next_multiple_of(S::LANES), 0);
            let blocks = group.admits.chunks_exact_mut(2 * S::LANES);
            for (squares, admits) in group.squares.chunks(S::LANES).zip(blocks) {
                let (white, black) = admits.split_at_mut(S::LANES);
                for ((&square, white), black) in squares.iter().zip(white).zip(black) {
                    let lines = incidence.squares[usize::from(square)];
                    let [a, b, c, d] = lines.map(|line| bars[usize::from(line) % bars.len()]);
                    let barred = i16::from(a | b | c | d);
                    (*white, *black) = ((barred & 1) - 1, (barred >> 1) - 1);
                }
            }
        }
        self.settled = [0.0; 2];
        for (row, admits) in self.groups[0].admits.chunks(S::LANES).enumerate() {
            self.settled[row % 2] -= f32::from(admits.iter().sum::<i16>());
        }
    }
}

/// Where the first row has a group's square, if each block has so many rows.
#[inline(always)]
pub fn position<S: Simd>(index: usize, rows: usize) -> usize {
    index / S::LANES * S::LANES * rows + index % S::LANES
}

/// The index in [`terms`] of a pair of a square's free lines, or of one alone if they are equal.
#[inline(always)]
pub const fn term_index(low: usize, high: usize) -> usize {
    high * (high + 1) / 2 + if low == high { 0 } else { low + 1 }
}

/// Which of a square's free lines has this index among those other than `own`.
#[inline(always)]
pub const fn other_line(own: usize, index: usize) -> usize {
    if index < own { index } else { index + 1 }
}
