//! The squares' half of a step: each has a distribution over the colourings of its free lines,
//! and multipliers pull its moments towards the inner products of the lines' vectors.
//!
//! A block's states are indexed by bit sets of its free lines. Row 0 holds the last threshold of
//! the projection, the rows of [`terms`] hold multipliers over the penalty, and the other rows hold
//! the higher moments' proximal centres. All count in units of 1 / [`ONE`].

use bytemuck::Zeroable;

use super::layout::{Group, Layout, Link, Positions, for_each_group, other_line, term_index};
use super::storage::{RANK, Table, fraction};
use super::vectors::LENGTH;
use crate::search::lines::simd::{MOST_LANES, Simd, load, store};
use crate::verify::proof::{UNIT, terms};

pub const ONE: f32 = 1024.0;
const LAG_PER_UNIT: i16 = 16;
/// The states that hold moments of three or four lines.
pub const HIGHER: [usize; 5] = [7, 11, 13, 14, 15];

/// Four numbers for each link.
#[derive(Zeroable)]
#[repr(align(64))]
pub struct LinkTable([[i16; 4]; 1 << 16]);

impl LinkTable {
    #[inline(always)]
    pub fn of(&self, link: Link) -> &[i16; 4] {
        &self.0[link.multipliers()]
    }

    /// Sets the links from a block's squares to the free line with the index `own` in each.
    #[inline(always)]
    pub fn hand_out<S: Simd>(&mut self, s: S, block: &Block<S>, own: usize, rows: [S::Shorts; 4]) {
        store(self.0[block.multipliers..].as_flattened_mut(), own, s.interleave(rows));
    }
}

/// One register for each state of a block.
type Values<S> = [<S as Simd>::Shorts; 16];

#[derive(Zeroable)]
#[zeroable(bound = "")]
pub struct Squares<S: Simd> {
    pub penalty: f32,
    pub states: Table,
    /// What the vectors make of each term.
    pub products: Table,
    /// By how much each product exceeds its moment.
    gaps: Table,
    /// The multipliers one update ahead, which the vectors follow. A link has what its line's own
    /// adds to the gradient, and then those of its pairs.
    pub ahead: LinkTable,
    /// How far a running mean of the multipliers trails them, in finer units.
    pub lag: Table,
    /// That mean in a proof's units, as last measured.
    pub mean: Table,
    /// For each pair and four lanes of a block, the parts of their inner products.
    partial: [[S::Shorts; MOST_LANES / 4]; 6],
}

/// What all blocks share in a step.
struct Step<'a, S: Simd> {
    vectors: &'a Table,
    gains: [S::Shorts; 2],
    keep: S::Shorts,
    overshoot: f32,
    armies: [S::Floats; 2],
}

/// Sums over all squares, in queens.
pub struct Measures {
    /// The multipliers times the gap between products and moments.
    pub correction: f32,
    /// The squares' part of the bound from the mean multipliers.
    pub maxima: f32,
    /// The mean multipliers' quadratic at the vectors.
    pub quadratic: f32,
}

impl<S: Simd> Squares<S> {
    /// Updates every square, moves the mean by `rate`, and returns the expected size of each army.
    #[inline(always)]
    pub fn step(
        &mut self,
        s: S,
        layout: &Layout,
        vectors: &Table,
        weight: f32,
        rate: f32,
        overshoot: f32,
    ) -> [f32; 2] {
        let gain = ONE / self.penalty;
        let mut step = Step {
            vectors,
            gains: [s.shorts((weight * gain) as i16), s.shorts(((1.0 - weight) * gain) as i16)],
            keep: s.shorts(fraction(1.0 - rate)),
            overshoot,
            armies: [s.floats(0.0); 2],
        };
        for_each_group!(self.step_group(s, layout, &mut step));
        [
            layout.settled[0] + s.total(step.armies[0]) / (16.0 * ONE),
            layout.settled[1] + s.total(step.armies[1]) / (16.0 * ONE),
        ]
    }

    #[inline(always)]
    fn step_group<const FREE: usize>(&mut self, s: S, layout: &Layout, step: &mut Step<S>) {
        let group = &layout.groups[FREE];
        for (block, positions) in group.vectors.chunks_exact(S::LANES).enumerate() {
            let block = Block::<S>::new::<FREE>(group, block);
            self.multiply::<FREE>(s, &block, positions, step.vectors);
            self.update::<FREE>(s, &block, step);
        }
    }

    #[inline(always)]
    fn multiply<const FREE: usize>(
        &mut self,
        s: S,
        block: &Block<S>,
        positions: &[Positions],
        vectors: &Table,
    ) {
        let products = &mut self.products.0[block.terms..][..terms(FREE).len() * S::LANES];
        let fours = positions[..S::LANES].as_chunks::<4>().0;
        for (four, &positions) in fours.iter().enumerate() {
            let mut sums = [[S::Ints::zeroed(); 6]; 4];
            let mut firsts = [[s.shorts(0); 4]; FREE];
            for square in 0..4 {
                for part in 0..RANK / S::LANES {
                    let mut lines = [s.shorts(0); FREE];
                    for high in 0..FREE {
                        lines[high] = load(vectors.vector_at(positions[square].at(high)), part);
                        if part == 0 {
                            firsts[high][square] = lines[high];
                        }
                        for low in 0..high {
                            let sum = &mut sums[square][term_index(low, high) - high - 1];
                            *sum = s.add_products(*sum, lines[low], lines[high]);
                        }
                    }
                }
            }
            for line in 0..FREE {
                let means: [i16; 4] = load(&s.interleave(firsts[line]), 0);
                store(&mut products[term_index(line, line) * S::LANES..], four, means);
            }
            let [a, b, c, d] = sums;
            for pair in 0..FREE * (FREE - 1) / 2 {
                self.partial[pair][four] = s.merge([a[pair], b[pair], c[pair], d[pair]]);
            }
        }
        let from_coordinate = s.shorts(fraction(ONE / LENGTH));
        let from_product = s.shorts(fraction(ONE / 8192.0));
        // Rounding down took half a unit from each part.
        let lost = s.shorts(S::LANES as i16 / 4);
        for high in 0..FREE {
            for low in 0..high {
                let pair = term_index(low, high);
                let product = s.add(s.totals(&self.partial[pair - high - 1]), lost);
                store(products, pair, s.scale(product, from_product));
            }
        }
        for line in 0..FREE {
            let own = term_index(line, line);
            store(products, own, s.scale(load(products, own), from_coordinate));
        }
    }

    /// A proximal step on the distributions, then the update of the multipliers.
    #[inline(always)]
    fn update<const FREE: usize>(&mut self, s: S, block: &Block<S>, step: &mut Step<S>) {
        let (size, count) = (1 << FREE, terms(FREE).len());
        let states = &mut self.states.0[block.states..][..size * S::LANES];
        let products = &self.products.0[block.terms..][..count * S::LANES];
        let mut values = [s.shorts(0); 16];
        for higher in HIGHER {
            if higher < size {
                values[higher] = load(states, higher);
            }
        }
        for (index, &term) in terms(FREE).iter().enumerate() {
            values[term] = s.saturating_sub(load(products, index), load(states, term));
        }
        walsh::<S, FREE>(s, &mut values);
        block.add_gains::<FREE>(s, &mut values, step.gains);
        let threshold = project::<S, FREE>(s, &mut values, load(states, 0));
        store(states, 0, threshold);

        let spread = s.shorts(16 >> FREE);
        for (colour, state) in [(0, 0), (1, size - 1)] {
            let queens = s.pair_products(values[state], s.and(block.admits[colour], spread));
            step.armies[colour] = s.plus(step.armies[colour], queens);
        }
        walsh::<S, FREE>(s, &mut values);

        let per_state = s.shorts((32768 >> FREE) as i16);
        let mut ahead = [s.shorts(0); terms(4).len()];
        let gaps = &mut self.gaps.0[block.terms..][..count * S::LANES];
        let lag = &mut self.lag.0[block.terms..][..count * S::LANES];
        for (index, &term) in terms(FREE).iter().enumerate() {
            let gap = s.sub(load(products, index), s.scale(values[term], per_state));
            let multiplier = s.saturating_sub(load(states, term), gap);
            store(states, term, multiplier);
            store(gaps, index, gap);
            ahead[index] = s.saturating_sub(multiplier, gap);
            let trailing =
                s.saturating_add(load(lag, index), s.wrapping_mul(gap, s.shorts(LAG_PER_UNIT)));
            store(lag, index, s.scale(trailing, step.keep));
        }
        let first_axis = s.shorts(fraction(LENGTH / 65536.0));
        for own in 0..FREE {
            let mut rows = [s.scale(ahead[term_index(own, own)], first_axis); 4];
            for index in 0..FREE - 1 {
                let other = other_line(own, index);
                rows[index + 1] = ahead[term_index(own.min(other), own.max(other))];
            }
            self.ahead.hand_out(s, block, own, rows);
        }
        let further = s.shorts(fraction((1.0 + step.overshoot) / size as f32));
        let back = s.shorts(fraction(step.overshoot));
        for higher in HIGHER {
            if higher < size {
                let old = s.scale(load(states, higher), back);
                store(states, higher, s.sub(s.scale(values[higher], further), old));
            }
        }
    }

    #[inline(always)]
    pub fn measure(&mut self, s: S, layout: &Layout, weight: i32) -> Measures {
        let gains = [s.shorts(weight as i16), s.shorts((UNIT - weight) as i16)];
        let mut sums = [s.floats(0.0); 3];
        for_each_group!(self.measure_group(s, layout, gains, &mut sums));
        let settled =
            layout.settled[0] * weight as f32 + layout.settled[1] * (UNIT - weight) as f32;
        Measures {
            correction: s.total(sums[0]) * self.penalty / (ONE * ONE),
            maxima: (s.total(sums[1]) + settled) / UNIT as f32,
            quadratic: s.total(sums[2]) / (ONE * UNIT as f32),
        }
    }

    #[inline(always)]
    fn measure_group<const FREE: usize>(
        &mut self,
        s: S,
        layout: &Layout,
        gains: [S::Shorts; 2],
        [correction, maxima, quadratic]: &mut [S::Floats; 3],
    ) {
        let group = &layout.groups[FREE];
        let length = terms(FREE).len() * S::LANES;
        let to_proof = self.penalty * UNIT as f32 / ONE;
        let whole = s.shorts(to_proof as i16);
        let rest = s.shorts(fraction(to_proof.fract()));
        let from_lag = s.shorts(fraction(to_proof / f32::from(LAG_PER_UNIT)));
        for block in 0..group.vectors.len() / S::LANES {
            let block = Block::<S>::new::<FREE>(group, block);
            let states = &self.states.0[block.states..][..S::LANES << FREE];
            let gaps = &self.gaps.0[block.terms..][..length];
            let lag = &self.lag.0[block.terms..][..length];
            let products = &self.products.0[block.terms..][..length];
            let means = &mut self.mean.0[block.terms..][..length];
            let mut values = [s.shorts(0); 16];
            for (index, &term) in terms(FREE).iter().enumerate() {
                let state = load(states, term);
                let multiplier = s.add(s.wrapping_mul(state, whole), s.scale(state, rest));
                let mean = s.add(multiplier, s.scale(load(lag, index), from_lag));
                store(means, index, mean);
                *correction = s.plus(*correction, s.pair_products(state, load(gaps, index)));
                *quadratic = s.plus(*quadratic, s.pair_products(mean, load(products, index)));
                values[term] = s.saturating_sub(s.shorts(0), mean);
            }
            walsh::<S, FREE>(s, &mut values);
            block.add_gains::<FREE>(s, &mut values, gains);
            let top = greatest::<S, FREE>(s, &values);
            *maxima = s.plus(*maxima, s.pair_products(top, s.shorts(1)));
        }
    }
}

/// One square in each lane.
pub struct Block<S: Simd> {
    /// Where it starts in the tables of terms, of states and of the links' multipliers.
    pub terms: usize,
    pub states: usize,
    multipliers: usize,
    pub admits: [S::Shorts; 2],
}

impl<S: Simd> Block<S> {
    #[inline(always)]
    pub fn new<const FREE: usize>(group: &Group, index: usize) -> Self {
        Self {
            terms: group.terms + index * S::LANES * terms(FREE).len(),
            states: group.states + ((index * S::LANES) << FREE),
            multipliers: group.multipliers + index * S::LANES * FREE,
            admits: [load(&group.admits, 2 * index), load(&group.admits, 2 * index + 1)],
        }
    }

    #[inline(always)]
    fn add_gains<const FREE: usize>(&self, s: S, values: &mut Values<S>, gains: [S::Shorts; 2]) {
        let all_black = (1 << FREE) - 1;
        values[0] = s.saturating_add(values[0], s.and(gains[0], self.admits[0]));
        values[all_black] = s.saturating_add(values[all_black], s.and(gains[1], self.admits[1]));
    }
}

/// Turns moments into state weights, and back, up to a factor of 2^FREE.
#[inline(always)]
pub fn walsh<S: Simd, const FREE: usize>(s: S, values: &mut Values<S>) {
    macro_rules! stage {
        ($bit:literal) => {
            if $bit < 1 << FREE {
                for pair in 0..(1 << FREE) / 2 {
                    let low = pair + (pair & !($bit - 1));
                    let (a, b) = (values[low], values[low + $bit]);
                    values[low] = s.saturating_add(a, b);
                    values[low + $bit] = s.saturating_sub(a, b);
                }
            }
        };
    }
    stage!(1);
    stage!(2);
    stage!(4);
    stage!(8);
}

#[inline(always)]
fn greatest<S: Simd, const FREE: usize>(s: S, values: &Values<S>) -> S::Shorts {
    let mut top = values[0];
    for &value in &values[1..1 << FREE] {
        top = s.max(top, value);
    }
    top
}

/// Projects onto the weights that average `ONE`, by one Newton step from the last threshold.
#[inline(always)]
fn project<S: Simd, const FREE: usize>(s: S, values: &mut Values<S>, last: S::Shorts) -> S::Shorts {
    let (zero, mass) = (s.shorts(0), s.shorts((ONE as i16) << FREE));
    let top = greatest::<S, FREE>(s, values);
    let highest = s.saturating_sub(top, s.shorts(ONE as i16));
    let mut threshold = s.max(s.min(last, highest), s.saturating_sub(top, mass));
    let (mut excess, mut others) = (s.sub(zero, mass), s.shorts(-1));
    for &value in &values[..1 << FREE] {
        excess = s.saturating_add(excess, s.sub(s.max(value, threshold), threshold));
        others = s.sub(others, s.greater(value, threshold));
    }
    threshold = s.saturating_add(threshold, s.scale(excess, s.reciprocal_of_next(others)));
    for value in &mut values[..1 << FREE] {
        *value = s.sub(s.max(*value, threshold), threshold);
    }
    threshold
}
