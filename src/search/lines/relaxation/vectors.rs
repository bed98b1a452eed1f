//! The lines' half of a step: each free line has a unit vector, whose first coordinate is the
//! line's mean label. A vector is stored as rows of 16-bit coordinates.
//!
//! A few directions carry most of the vectors' weight, and only those need short steps. So the
//! vectors are kept close to their principal axes, and each axis has its own step length.

use super::layout::{FreeLine, Layout, Table, VECTOR_ROWS};
use super::squares::ONE;
use super::tuning::*;
use crate::puzzle::MAX_N;
use crate::search::lines::simd::{Floats, LANES, Shorts, Simd};

/// The stored length of a unit vector, whose scaled square is 2^14.
pub const LENGTH: f32 = 23170.0;

/// A vector in floating point.
pub type Wide = [[Floats; 2]; VECTOR_ROWS];

/// Computes a [`Wide`] part by part, from the same parts of the vectors named first.
macro_rules! each {
    ($s:ident, |$($vector:ident),*| $value:expr) => {{
        let mut result = [[$s.floats(0.0); 2]; VECTOR_ROWS];
        for row in 0..VECTOR_ROWS {
            for half in 0..2 {
                $(let $vector = $vector[row][half];)*
                result[row][half] = $value;
            }
        }
        result
    }};
}
pub(super) use each;

#[inline(always)]
pub fn filled(value: f32) -> Wide {
    [[[value; LANES / 2]; 2]; VECTOR_ROWS]
}

#[inline(always)]
pub fn dot<S: Simd>(s: S, a: &Wide, b: &Wide) -> f32 {
    let mut sums = [s.times(a[0][0], b[0][0]), s.times(a[0][1], b[0][1])];
    for row in 1..VECTOR_ROWS {
        sums[0] = s.times_plus(a[row][0], b[row][0], sums[0]);
        sums[1] = s.times_plus(a[row][1], b[row][1], sums[1]);
    }
    s.total(s.plus(sums[0], sums[1]))
}

#[inline(always)]
pub fn widen<S: Simd>(s: S, rows: &[Shorts], factor: f32) -> Wide {
    let mut wide = [[s.floats(0.0); 2]; VECTOR_ROWS];
    for row in 0..VECTOR_ROWS {
        wide[row] = s.widen(rows[row]);
    }
    each!(s, |wide| s.times(wide, s.floats(factor)))
}

/// Stores the unit vector in this direction, and returns it.
#[inline(always)]
pub fn store_unit<S: Simd>(s: S, rows: &mut [Shorts], vector: &Wide) -> Wide {
    let shrink = 1.0 / (dot(s, vector, vector) + 1e-12).sqrt();
    let stored = each!(s, |vector| s.times(vector, s.floats(shrink * LENGTH)));
    for row in 0..VECTOR_ROWS {
        rows[row] = s.narrow(stored[row]);
    }
    each!(s, |vector| s.times(vector, s.floats(shrink)))
}

/// Adds to the first coordinate.
#[inline(always)]
fn add_to_mean<S: Simd>(s: S, vector: &mut Wide, amount: f32) {
    let first = [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
    vector[0][0] = s.times_plus(first, s.floats(amount), vector[0][0]);
}

pub struct Vectors {
    pub current: Box<Table>,
    previous: Box<Table>,
    /// For each slot, how hard the multipliers pull its vector outwards.
    pub tension: Vec<f32>,
    /// For each axis, the sum over the lines of their squares times their squared coordinate.
    spread: Wide,
    /// The free rows and columns come first, and their vectors must sum to the cube's count.
    pub straights: usize,
    pub straight_sum: f32,
    /// How far their sum is off.
    pub residual: Wide,
    pub multiplier: Wide,
    moves: Vec<Move>,
}

/// One line's update, between the passes of a sweep.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Move {
    /// First the gradient, then the new direction.
    vector: Wide,
    /// The step length on each axis.
    reach: Wide,
}

impl Vectors {
    pub fn new() -> Self {
        let zero = filled(0.0);
        Self {
            current: Table::new(),
            previous: Table::new(),
            tension: Vec::new(),
            spread: zero,
            straights: 0,
            straight_sum: 0.0,
            residual: zero,
            multiplier: zero,
            moves: vec![Move { vector: zero, reach: zero }; 2 * MAX_N],
        }
    }

    #[inline(always)]
    pub fn get<S: Simd>(&self, s: S, slot: usize) -> Wide {
        widen(s, self.current.vector(slot), 1.0 / LENGTH)
    }

    pub fn mean(&self, slot: usize) -> f32 {
        f32::from(self.current.vector(slot)[0][0]) / LENGTH
    }

    /// Drops the momentum and derives the sums afresh from `current`.
    #[inline(always)]
    pub fn restart<S: Simd>(&mut self, s: S, layout: &Layout) {
        let rows = layout.slots * VECTOR_ROWS;
        self.current.vector_mut(layout.slots).fill([0; LANES]);
        self.previous.0[..rows].copy_from_slice(&self.current.0[..rows]);
        let (mut spread, mut residual) = (filled(0.0), filled(0.0));
        add_to_mean(s, &mut residual, -self.straight_sum);
        for (slot, line) in layout.lines().iter().enumerate() {
            let vector = self.get(s, slot);
            spread = add_spread(s, &spread, &vector, line);
            if slot < self.straights {
                residual = each!(s, |residual, vector| s.plus(residual, vector));
            }
        }
        (self.spread, self.residual) = (spread, residual);
    }

    /// Moves each family of lines in turn. Lines of one family share no square, so each pass over
    /// them is a short loop of independent work, which the processor overlaps.
    #[inline(always)]
    pub fn sweep<S: Simd>(
        &mut self,
        s: S,
        layout: &Layout,
        multipliers: &Table,
        n: usize,
        caution: f32,
    ) {
        let (spread, unit) = (self.spread, caution * PENALTY);
        let per_spread = s.floats(unit * SHARE_STIFFNESS / (4 * n * n) as f32);
        let least = s.floats(unit * AXIS_STIFFNESS);
        let mut stiffness = each!(s, |spread| s.times_plus(spread, per_spread, least));
        stiffness[0][0][0] = unit * MEAN_STIFFNESS;

        self.spread = filled(0.0);
        for family in 0..4 {
            let first = layout.families[family];
            let lines = &layout.lines()[first..layout.families[family + 1]];
            for (index, line) in lines.iter().enumerate() {
                self.moves[index].vector = self.pull(s, line, multipliers);
            }
            if family < 2 {
                let multiplier = self.multiplier;
                for Move { vector, .. } in &mut self.moves[..lines.len()] {
                    *vector = each!(s, |vector, multiplier| s.minus(vector, multiplier));
                }
            }
            self.aim(s, first, lines, &stiffness);
            if family < 2 {
                self.keep_count(s, first, lines.len());
            }
            self.commit(s, first, lines, family < 2);
        }
        let (multiplier, residual) = (&self.multiplier, &self.residual);
        let step = s.floats(COUNT_STEP);
        self.multiplier = each!(s, |multiplier, residual| s.times_plus(residual, step, multiplier));
    }

    /// Turns each gradient into a new direction, by a damped step with momentum.
    #[inline(always)]
    fn aim<S: Simd>(&mut self, s: S, first: usize, lines: &[FreeLine], stiffness: &Wide) {
        for ((slot, line), update) in (first..).zip(lines).zip(&mut self.moves) {
            let old = widen(s, self.current.vector(slot), 1.0 / LENGTH);
            let damping = s.floats(self.tension[slot].max(0.0) * TENSION_DAMPING + DAMPING);
            let squares = s.floats(line.own_terms.len() as f32);
            let reach =
                each!(s, |stiffness| s.rough_reciprocal(s.times_plus(stiffness, squares, damping)));
            let pull = update.vector;
            let (outwards, tension) = radial_part(s, &old, &reach, &pull);
            let before = widen(s, self.previous.vector(slot), MOMENTUM / LENGTH);
            update.reach = reach;
            update.vector = each!(s, |old, before, reach, pull, outwards| {
                let coasted = s.minus(s.times(old, s.floats(1.0 + MOMENTUM)), before);
                s.times_from(outwards, s.floats(tension), s.times_plus(reach, pull, coasted))
            });
            self.tension[slot] = tension;
        }
    }

    /// Takes the rows or columns out of the residual, and shifts their new directions by the
    /// penalty on the residual that they will leave. A more exact shift makes lopsided nodes oscillate.
    #[inline(always)]
    fn keep_count<S: Simd>(&mut self, s: S, first: usize, count: usize) {
        let mut residual = self.residual;
        let (mut planned, mut give) = (filled(0.0), filled(1.0 / COUNT_PENALTY));
        for (slot, Move { vector, reach }) in (first..).zip(&self.moves[..count]) {
            let old = self.get(s, slot);
            residual = each!(s, |residual, old| s.minus(residual, old));
            planned = each!(s, |planned, vector| s.plus(planned, vector));
            give = each!(s, |give, reach| s.plus(give, reach));
        }
        let force = each!(s, |residual, planned, give| s
            .times(s.plus(residual, planned), s.rough_reciprocal(give)));
        for (slot, Move { vector, reach }) in (first..).zip(&mut self.moves[..count]) {
            let old = widen(s, self.current.vector(slot), 1.0 / LENGTH);
            let (outwards, relief) = radial_part(s, &old, reach, &force);
            *vector = each!(s, |vector, reach, force, outwards| {
                s.times_plus(outwards, s.floats(relief), s.times_from(reach, force, vector))
            });
        }
        self.residual = residual;
    }

    #[inline(always)]
    fn commit<S: Simd>(&mut self, s: S, first: usize, lines: &[FreeLine], straight: bool) {
        let rows = first * VECTOR_ROWS..(first + lines.len()) * VECTOR_ROWS;
        self.previous.0[rows.clone()].copy_from_slice(&self.current.0[rows.clone()]);
        let (mut spread, mut residual) = (self.spread, self.residual);
        let stored = self.current.0[rows].as_chunks_mut::<VECTOR_ROWS>().0;
        for ((rows, line), update) in stored.iter_mut().zip(lines).zip(&self.moves) {
            let new = store_unit(s, rows, &update.vector);
            spread = add_spread(s, &spread, &new, line);
            residual = each!(s, |residual, new| s.plus(residual, new));
        }
        self.spread = spread;
        if straight {
            self.residual = residual;
        }
    }

    /// The gradient of the squares' quadratics in one line's vector.
    #[inline(always)]
    fn pull<S: Simd>(&self, s: S, line: &FreeLine, multipliers: &Table) -> Wide {
        let mut sum = [s.shorts(0); VECTOR_ROWS];
        for link in &line.links {
            let multiplier = s.shorts(multipliers.at(link.term));
            let other = self.current.vector_at(link.vector);
            for row in 0..VECTOR_ROWS {
                sum[row] = s.add(sum[row], s.scale(multiplier, other[row]));
            }
        }
        // Saturating keeps the compiler from a slow vector gather.
        let mut own = 0_i32;
        let (fours, rest) = line.own_terms.as_chunks::<4>();
        for four in fours {
            own =
                own.saturating_add(four.iter().map(|&term| i32::from(multipliers.at(term))).sum());
        }
        for &term in rest {
            own += i32::from(multipliers.at(term));
        }
        let mut pull = widen(s, &sum, PENALTY / ONE * 32768.0 / LENGTH);
        add_to_mean(s, &mut pull, own as f32 * PENALTY / ONE);
        pull
    }
}

#[inline(always)]
fn add_spread<S: Simd>(s: S, spread: &Wide, vector: &Wide, line: &FreeLine) -> Wide {
    let squares = s.floats(line.own_terms.len() as f32);
    each!(s, |spread, vector| s.times_plus(s.times(vector, squares), vector, spread))
}

/// The step that a pull along the vector itself would cause, and the multiple of it to take off
/// the step of `force` to leave that tangent to the sphere.
#[inline(always)]
fn radial_part<S: Simd>(s: S, vector: &Wide, reach: &Wide, force: &Wide) -> (Wide, f32) {
    let outwards = each!(s, |reach, vector| s.times(reach, vector));
    (outwards, dot(s, &outwards, force) / (dot(s, &outwards, vector) + 1e-12))
}
