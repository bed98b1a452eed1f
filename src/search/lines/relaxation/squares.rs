//! The squares' half of a step: each has a distribution over the colourings of its free lines,
//! and multipliers pull its moments towards the inner products of the lines' vectors.
//!
//! A block's states are indexed by bit sets of its free lines. Row 0 holds the last threshold of
//! the projection, the rows of [`terms`] hold multipliers over `PENALTY`, and the other rows hold
//! the higher moments. All count in units of 1 / [`ONE`].

use super::layout::{Block, Layout, Table, VECTOR_ROWS, term_index};
use super::tuning::PENALTY;
use crate::search::lines::simd::{Floats, LANES, Shorts, Simd};
use crate::verify::proof::{UNIT, terms};

pub const ONE: f32 = 1024.0;
const LAG_PER_UNIT: i16 = 16;

/// Calls a kernel, with its number of free lines as a constant, on every block.
macro_rules! for_each_block {
    ($layout:expr, $this:ident.$kernel:ident::<S>($($argument:expr),*)) => {
        for block in &$layout.blocks[1] { $this.$kernel::<S, 1>(block, $($argument),*); }
        for block in &$layout.blocks[2] { $this.$kernel::<S, 2>(block, $($argument),*); }
        for block in &$layout.blocks[3] { $this.$kernel::<S, 3>(block, $($argument),*); }
        for block in &$layout.blocks[4] { $this.$kernel::<S, 4>(block, $($argument),*); }
    };
}

pub struct Squares {
    pub states: Box<Table>,
    /// What the vectors make of each term.
    pub products: Box<Table>,
    /// The multipliers one update ahead, which the vectors follow.
    pub ahead: Box<Table>,
    /// How far a running mean of the multipliers trails them, in finer units.
    pub lag: Box<Table>,
    /// That mean in a proof's units, as last measured. It bounds better than the multipliers do.
    pub mean: Box<Table>,
    /// For each pair and lane of a block, the parts of an inner product.
    partial: Box<Table>,
}

/// What is the same for every block in a step.
struct Step {
    gains: [Shorts; 2],
    keep: Shorts,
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

/// A fraction as a factor for [`Simd::scale`].
#[inline(always)]
fn fraction(value: f32) -> i16 {
    (value * 32768.0) as i16
}

impl Squares {
    pub fn new() -> Self {
        Self {
            states: Table::new(),
            products: Table::new(),
            ahead: Table::new(),
            lag: Table::new(),
            mean: Table::new(),
            partial: Table::new(),
        }
    }

    /// Updates every square, moves the mean by `rate`, and returns the expected size of each army.
    #[inline(always)]
    pub fn step<S: Simd>(
        &mut self,
        s: S,
        layout: &Layout,
        vectors: &Table,
        weight: f32,
        rate: f32,
    ) -> [f32; 2] {
        let gain = ONE / PENALTY;
        let step = Step {
            gains: [s.shorts((weight * gain) as i16), s.shorts(((1.0 - weight) * gain) as i16)],
            keep: s.shorts(fraction(1.0 - rate)),
        };
        let mut armies = [s.floats(0.0); 2];
        for_each_block!(layout, self.multiply::<S>(s, vectors));
        for_each_block!(layout, self.update::<S>(s, &step, &mut armies));
        let per_queen = LANES as f32 * ONE;
        [
            layout.settled[0] + s.total(armies[0]) / per_queen,
            layout.settled[1] + s.total(armies[1]) / per_queen,
        ]
    }

    #[inline(always)]
    fn multiply<S: Simd, const FREE: usize>(&mut self, block: &Block, s: S, vectors: &Table) {
        let products = &mut self.products.0[block.terms..][..terms(FREE).len()];
        let partial = self.partial.0.as_chunks_mut::<LANES>().0;
        for (lane, positions) in block.vectors.iter().enumerate() {
            // Copies stay in registers, where the stores below would force reloads.
            let mut loaded = [[s.shorts(0); VECTOR_ROWS]; FREE];
            for line in 0..FREE {
                loaded[line].copy_from_slice(vectors.vector_at(positions[line]));
            }
            for (high, a) in loaded.iter().enumerate() {
                products[term_index(high, high)][lane] = a[0][0];
                for (low, b) in loaded[..high].iter().enumerate() {
                    let mut sum = s.scale(a[0], b[0]);
                    for part in 1..VECTOR_ROWS {
                        sum = s.add(sum, s.scale(a[part], b[part]));
                    }
                    partial[term_index(low, high) - high - 1][lane] = sum;
                }
            }
        }
        let from_coordinate = s.shorts(fraction(ONE / super::vectors::LENGTH));
        let from_product = s.shorts(fraction(ONE / 16384.0));
        for high in 0..FREE {
            let own = term_index(high, high);
            products[own] = s.scale(products[own], from_coordinate);
            for low in 0..high {
                let pair = term_index(low, high);
                products[pair] = s.scale(s.totals(&partial[pair - high - 1]), from_product);
            }
        }
    }

    /// A proximal step on the distributions, then the update of the multipliers.
    #[inline(always)]
    fn update<S: Simd, const FREE: usize>(
        &mut self,
        block: &Block,
        s: S,
        step: &Step,
        armies: &mut [Floats; 2],
    ) {
        let (size, count) = (1 << FREE, terms(FREE).len());
        let states = &mut self.states.0[block.states..][..size];
        let products = &self.products.0[block.terms..][..count];
        let mut values = [s.shorts(0); 16];
        values[1..size].copy_from_slice(&states[1..]);
        for (&term, &product) in terms(FREE).iter().zip(products) {
            values[term] = s.saturating_sub(product, states[term]);
        }
        walsh::<S, FREE>(s, &mut values);
        add_gains::<S, FREE>(s, &mut values, block, step.gains);
        states[0] = project::<S, FREE>(s, &mut values, states[0]);

        let spread = s.shorts((LANES >> FREE) as i16);
        armies[0] = s.plus(armies[0], s.pair_products(values[0], s.and(block.admits[0], spread)));
        armies[1] =
            s.plus(armies[1], s.pair_products(values[size - 1], s.and(block.admits[1], spread)));
        walsh::<S, FREE>(s, &mut values);

        let per_state = s.shorts((32768 >> FREE) as i16);
        let ahead = &mut self.ahead.0[block.terms..][..count];
        let lag = &mut self.lag.0[block.terms..][..count];
        for index in 0..count {
            let term = terms(FREE)[index];
            let gap = s.sub(products[index], s.scale(values[term], per_state));
            let multiplier = s.saturating_sub(states[term], gap);
            states[term] = multiplier;
            ahead[index] = s.saturating_sub(multiplier, gap);
            let trailing =
                s.saturating_add(lag[index], s.wrapping_mul(gap, s.shorts(LAG_PER_UNIT)));
            lag[index] = s.scale(trailing, step.keep);
        }
        for higher in [7, 11, 13, 14, 15] {
            if higher < size {
                states[higher] = s.scale(values[higher], per_state);
            }
        }
    }

    #[inline(always)]
    pub fn measure<S: Simd>(&mut self, s: S, layout: &Layout, weight: i32) -> Measures {
        let gains = [s.shorts(weight as i16), s.shorts((UNIT - weight) as i16)];
        let mut sums = [s.floats(0.0); 3];
        for_each_block!(layout, self.measure_block::<S>(s, gains, &mut sums));
        let settled =
            layout.settled[0] * weight as f32 + layout.settled[1] * (UNIT - weight) as f32;
        Measures {
            correction: s.total(sums[0]) * PENALTY / (ONE * ONE),
            maxima: (s.total(sums[1]) + settled) / UNIT as f32,
            quadratic: s.total(sums[2]) / (ONE * UNIT as f32),
        }
    }

    #[inline(always)]
    fn measure_block<S: Simd, const FREE: usize>(
        &mut self,
        block: &Block,
        s: S,
        gains: [Shorts; 2],
        [correction, maxima, quadratic]: &mut [Floats; 3],
    ) {
        let count = terms(FREE).len();
        let states = &self.states.0[block.states..][..1 << FREE];
        let ahead = &self.ahead.0[block.terms..][..count];
        let lag = &self.lag.0[block.terms..][..count];
        let mean = &mut self.mean.0[block.terms..][..count];
        let to_proof = PENALTY * UNIT as f32 / ONE;
        let whole = s.shorts(to_proof as i16);
        let rest = s.shorts(fraction(to_proof.fract()));
        let from_lag = s.shorts(fraction(to_proof / f32::from(LAG_PER_UNIT)));
        let products = &self.products.0[block.terms..][..count];
        let mut values = [s.shorts(0); 16];
        for index in 0..count {
            let term = terms(FREE)[index];
            let multiplier =
                s.add(s.wrapping_mul(states[term], whole), s.scale(states[term], rest));
            mean[index] = s.add(multiplier, s.scale(lag[index], from_lag));
            let gap = s.sub(states[term], ahead[index]);
            *correction = s.plus(*correction, s.pair_products(states[term], gap));
            *quadratic = s.plus(*quadratic, s.pair_products(mean[index], products[index]));
            values[term] = s.saturating_sub(s.shorts(0), mean[index]);
        }
        walsh::<S, FREE>(s, &mut values);
        add_gains::<S, FREE>(s, &mut values, block, gains);
        *maxima = s.plus(*maxima, s.pair_products(greatest::<S, FREE>(s, &values), s.shorts(1)));
    }
}

/// Turns moments into state weights, and back, up to a factor of 2^FREE.
#[inline(always)]
fn walsh<S: Simd, const FREE: usize>(s: S, values: &mut [Shorts; 16]) {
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
fn add_gains<S: Simd, const FREE: usize>(
    s: S,
    values: &mut [Shorts; 16],
    block: &Block,
    gains: [Shorts; 2],
) {
    let all_black = (1 << FREE) - 1;
    values[0] = s.saturating_add(values[0], s.and(gains[0], block.admits[0]));
    values[all_black] = s.saturating_add(values[all_black], s.and(gains[1], block.admits[1]));
}

#[inline(always)]
fn greatest<S: Simd, const FREE: usize>(s: S, values: &[Shorts; 16]) -> Shorts {
    let mut top = values[0];
    for &value in &values[1..1 << FREE] {
        top = s.max(top, value);
    }
    top
}

/// Projects onto the weights that average `ONE`, by Newton steps from the last threshold.
#[inline(always)]
fn project<S: Simd, const FREE: usize>(s: S, values: &mut [Shorts; 16], last: Shorts) -> Shorts {
    let (zero, mass) = (s.shorts(0), s.shorts((ONE as i16) << FREE));
    let top = greatest::<S, FREE>(s, values);
    let highest = s.saturating_sub(top, s.shorts(ONE as i16));
    let mut threshold = s.max(s.min(last, highest), s.saturating_sub(top, mass));
    for _ in 0..2 {
        let (mut excess, mut others) = (s.sub(zero, mass), s.shorts(-1));
        for &value in &values[..1 << FREE] {
            excess = s.saturating_add(excess, s.sub(s.max(value, threshold), threshold));
            others = s.sub(others, s.greater(value, threshold));
        }
        threshold = s.saturating_add(threshold, s.scale(excess, s.reciprocal_of_next(others)));
    }
    for value in &mut values[..1 << FREE] {
        *value = s.sub(s.max(*value, threshold), threshold);
    }
    threshold
}
