//! Where a node's free lines and squares sit in the kernels' tables.
//!
//! Labelled lines drop out. Squares are grouped by their number of free lines, sixteen to a block,
//! so a square with three free lines costs half as much as one with four.

use crate::puzzle::lines::{line_count, lines_through};
use crate::puzzle::{Colour, Square};
use crate::search::lines::simd::{LANES, Shorts};
use crate::verify::proof::terms;
use crate::verify::tree::Labels;

/// The coordinates of a line's vector, and the rows of a table that they fill.
pub const RANK: usize = 32;
pub const VECTOR_ROWS: usize = RANK / LANES;

/// Long enough for any `u16` position, so that the kernels' look-ups need no bounds checks.
#[repr(align(64))]
pub struct Table(pub [Shorts; Table::ROWS]);

impl Table {
    /// The spare rows take the largest board's padding, and keep tables apart in the cache.
    const ROWS: usize = (1 << 16) / LANES + 72;

    pub fn new() -> Box<Self> {
        Box::new(Self([[0; LANES]; Self::ROWS]))
    }

    #[inline(always)]
    pub fn at(&self, position: u16) -> i16 {
        self.0.as_flattened()[usize::from(position)]
    }

    /// The vector that starts at a position.
    #[inline(always)]
    pub fn vector_at(&self, position: u16) -> &[Shorts] {
        self.0.as_flattened()[usize::from(position)..][..RANK].as_chunks().0
    }

    #[inline(always)]
    pub fn vector(&self, slot: usize) -> &[Shorts] {
        &self.0[slot * VECTOR_ROWS..][..VECTOR_ROWS]
    }

    #[inline(always)]
    pub fn vector_mut(&mut self, slot: usize) -> &mut [Shorts] {
        &mut self.0[slot * VECTOR_ROWS..][..VECTOR_ROWS]
    }
}

/// Sixteen squares with equally many free lines.
#[derive(Clone, Default)]
pub struct Block {
    /// The position of each free line's vector. Spare lanes point at a zero vector.
    pub vectors: [[u16; 4]; LANES],
    /// -1 in the lanes whose square can still hold white, and black.
    pub admits: [Shorts; 2],
    /// The block's first row in the tables of terms.
    pub terms: usize,
    /// The block's first row in the table of states.
    pub states: usize,
}

/// Where one square went.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// Bit i is set when the square's line of family i is free.
    pub free: u8,
    pub count: u8,
    pub lane: u8,
    pub block: u16,
    /// The slots of its free lines.
    pub slots: [u16; 4],
}

/// A term that ties a line to another.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub term: u16,
    pub vector: u16,
}

#[derive(Clone, Default)]
pub struct FreeLine {
    pub line: usize,
    pub links: Vec<Link>,
    /// The positions of the terms that hold this line alone, one for each of its squares.
    pub own_terms: Vec<u16>,
}

#[derive(Default)]
pub struct Layout {
    /// The free lines in order, and beyond `slots` spare ones that keep their allocations.
    lines: Vec<FreeLine>,
    pub slots: usize,
    /// The first slot of each family of lines, and the end.
    pub families: [usize; 5],
    /// The blocks of squares with 0 to 4 free lines. Those with none need no block.
    pub blocks: [Vec<Block>; 5],
    pub places: Vec<Place>,
    /// How many squares are sure to hold white, and black.
    pub settled: [f32; 2],
    pub term_rows: usize,
    pub state_rows: usize,
}

impl Layout {
    pub fn lines(&self) -> &[FreeLine] {
        &self.lines[..self.slots]
    }

    pub fn arrange(&mut self, labels: &Labels) {
        let sizes = self.place_squares(labels);
        let zero_vector = (self.slots * RANK) as u16;
        (self.term_rows, self.state_rows) = (0, 0);
        for (count, blocks) in self.blocks.iter_mut().enumerate().skip(1) {
            blocks.clear();
            for _ in 0..sizes[count].div_ceil(LANES) {
                blocks.push(Block {
                    vectors: [[zero_vector; 4]; LANES],
                    admits: [[0; LANES]; 2],
                    terms: self.term_rows,
                    states: self.state_rows,
                });
                self.term_rows += terms(count).len();
                self.state_rows += 1 << count;
            }
        }
        self.settled = [0.0; 2];
        let n = labels.n();
        for (index, square) in Square::all(n).enumerate() {
            let place = self.places[index];
            let lines = lines_through(n, square);
            let admits = Colour::BOTH.map(|colour| labels.admits(lines, colour));
            match place.count {
                0 => (0..2).for_each(|colour| self.settled[colour] += f32::from(admits[colour])),
                1 => self.link::<1>(place, admits),
                2 => self.link::<2>(place, admits),
                3 => self.link::<3>(place, admits),
                _ => self.link::<4>(place, admits),
            }
        }
    }

    /// Gives each free line a slot and each square a lane. Returns the size of each group.
    fn place_squares(&mut self, labels: &Labels) -> [usize; 5] {
        let n = labels.n();
        self.lines.resize_with(self.lines.len().max(line_count(n)), FreeLine::default);
        let mut slot_of = vec![u16::MAX; line_count(n)];
        self.slots = 0;
        for (slot, line) in labels.free_lines().enumerate() {
            slot_of[line] = slot as u16;
            self.lines[slot].line = line;
            self.lines[slot].links.clear();
            self.lines[slot].own_terms.clear();
            self.slots += 1;
        }
        let starts = [0, n, 2 * n, (4 * n).saturating_sub(1), 6 * n];
        self.families = starts.map(|start| self.lines().partition_point(|free| free.line < start));
        let mut sizes = [0; 5];
        self.places.clear();
        for square in Square::all(n) {
            let mut place = Place::default();
            for (family, line) in lines_through(n, square).into_iter().enumerate() {
                let free = u8::from(slot_of[line] != u16::MAX);
                place.slots[usize::from(place.count % 4)] = slot_of[line];
                place.free |= free << family;
                place.count += free;
            }
            let size = &mut sizes[usize::from(place.count)];
            (place.block, place.lane) = ((*size / LANES) as u16, (*size % LANES) as u8);
            *size += 1;
            self.places.push(place);
        }
        sizes
    }

    #[inline(always)]
    fn link<const FREE: usize>(&mut self, place: Place, admits: [bool; 2]) {
        let block = &mut self.blocks[FREE][usize::from(place.block)];
        let lane = usize::from(place.lane) % LANES;
        block.admits[0][lane] = -i16::from(admits[0]);
        block.admits[1][lane] = -i16::from(admits[1]);
        let vectors = place.slots.map(|slot| slot.wrapping_mul(RANK as u16));
        block.vectors[lane] = vectors;
        let term = |index: usize| ((block.terms + index) * LANES + lane) as u16;
        for own in 0..FREE {
            let line = &mut self.lines[usize::from(place.slots[own])];
            line.own_terms.push(term(term_index(own, own)));
            let mut links = [Link::default(); FREE];
            for (index, link) in links[..FREE - 1].iter_mut().enumerate() {
                let other = index + usize::from(index >= own);
                let pair = term_index(own.min(other), own.max(other));
                *link = Link { term: term(pair), vector: vectors[other] };
            }
            line.links.extend_from_slice(&links[..FREE - 1]);
        }
    }
}

/// The index in [`terms`] of a pair of a square's free lines, or of one alone if they are equal.
#[inline(always)]
pub const fn term_index(low: usize, high: usize) -> usize {
    high * (high + 1) / 2 + if low == high { 0 } else { low + 1 }
}
