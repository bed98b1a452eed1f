//! The lines' half of a step: each free line has a unit vector, whose first coordinate is the
//! line's mean label.

use std::ops::Range;

use bytemuck::Zeroable;

use super::layout::{FreeLine, Layout, Link};
use super::squares::{LinkTable, ONE};
use super::storage::{RANK, Table, Vector, Wide, dot, floats, fraction, narrow, shorts, widen};
use super::sums::Sums;
use super::task::MOST_LINES;
use super::tuning::*;
use crate::search::lines::simd::{MOST_LANES, Simd, load, store};

/// The stored length of a unit vector, whose square is 2^29.
pub const LENGTH: f32 = 23170.0;
/// The length of a unit vector while it moves, which leaves room for the step.
pub const MOVING_LENGTH: f32 = 8192.0;
/// A gradient's part along the sphere is small, so it is magnified before it meets the step length.
/// More would clip the forces on the largest boards, and less the step lengths on the smallest.
pub const MAGNIFICATION: i16 = 8;

/// What one unit of a stored gradient is worth.
#[inline(always)]
pub fn gradient_unit(penalty: f32) -> f32 {
    penalty / ONE * 65536.0 / LENGTH
}

/// What a step length is multiplied by to be stored.
#[inline(always)]
pub fn reach_scale(penalty: f32) -> f32 {
    gradient_unit(penalty) * MOVING_LENGTH * 32768.0 / f32::from(MAGNIFICATION)
}

/// The tables go by slot.
#[derive(Zeroable)]
pub struct Vectors {
    pub penalty: f32,
    pub current: Table,
    pub previous: Table,
    /// The step length on each axis.
    pub reach: Table,
    /// During a sweep, first the gradient and then the new direction.
    pub moves: Table,
    /// The multiplier of each vector's unit length.
    pub pulls: [f32; MOST_LINES + MOST_LANES],
    /// The squared length of each new direction.
    squared_lengths: [f32; MOST_LINES + MOST_LANES],
    /// What a pass multiplies each vector by.
    factors: [i16; MOST_LINES + MOST_LANES],
}

impl Vectors {
    pub fn mean(&self, slot: usize) -> f32 {
        f32::from(self.current.0[slot * RANK]) / LENGTH
    }

    /// Takes `current` as the start of an iteration, with no momentum.
    pub fn restart(&mut self, slots: usize) {
        self.current.set_vector(slots, Vector::ZERO);
        self.previous.0[..slots * RANK].copy_from_slice(&self.current.0[..slots * RANK]);
    }

    /// Shortens the steps on each axis by its share of all vectors, and by `caution`.
    #[inline(always)]
    pub fn choose_reach<S: Simd>(
        &mut self,
        s: S,
        layout: &Layout,
        damping: f32,
        caution: [f32; 2],
    ) {
        let mut spread = Wide::ZERO;
        for (slot, line) in layout.lines.iter().enumerate() {
            let (vector, squares) =
                (widen(s, &self.current.vector(slot)), s.floats(line.squares as f32));
            spread =
                floats!(|spread, vector| s.times_plus(s.times(vector, squares), vector, spread));
        }
        let [mean_unit, unit] = caution.map(|caution| caution * self.penalty);
        let whole = 4.0 * layout.places.len().max(1) as f32 * LENGTH * LENGTH;
        let per_spread = s.floats(unit * SHARE_STIFFNESS / whole);
        let least = s.floats(unit * AXIS_STIFFNESS);
        let mut stiffness = floats!(|spread| s.times_plus(spread, per_spread, least));
        stiffness.0[0] = mean_unit * (MEAN_STIFFNESS + MEAN_SHARE_STIFFNESS * spread.0[0] / whole);
        for (slot, line) in layout.lines.iter().enumerate() {
            let damping =
                s.floats(self.pulls[slot].max(0.0) * PULL_DAMPING + damping * self.penalty);
            let (squares, scale) =
                (s.floats(line.squares as f32), s.floats(reach_scale(self.penalty)));
            let reach =
                floats!(|stiffness| s.over(scale, s.times_plus(stiffness, squares, damping)));
            self.reach.set_vector(slot, narrow(s, &reach, 1.0));
        }
    }

    /// Moves each family of lines in turn. Lines of one family share no square, so each pass over
    /// them is a short loop of independent work, which the processor overlaps.
    #[inline(always)]
    pub fn sweep<S: Simd>(
        &mut self,
        s: S,
        layout: &Layout,
        multipliers: &LinkTable,
        sums: &mut Sums,
        momentum: f32,
    ) {
        for family in 0..4 {
            let slots = layout.families[family]..layout.families[family + 1];
            let (current, moves) = (&self.current, &mut self.moves);
            for (slot, line) in slots.clone().zip(&layout.lines[slots.clone()]) {
                moves.set_vector(slot, gradient(s, line, &layout.links, multipliers, current));
            }
            sums.add_gradients(s, family, &mut self.moves);
            self.aim(s, slots.clone(), momentum);
            sums.keep_counts(s, family, self);
            self.normalise(s, slots);
            sums.add_up(s, family, &self.current);
        }
        sums.step_multipliers(s);
    }

    /// Turns gradients into new directions, by a damped step along the sphere with momentum.
    #[inline(always)]
    fn aim<S: Simd>(&mut self, s: S, slots: Range<usize>, momentum: f32) {
        let gradients = self.moves.vectors_mut(slots.clone());
        let current = self.current.vectors(slots.clone());
        let reach = self.reach.vectors(slots.clone());
        let pulls = &mut self.pulls[slots.start..];
        for (((pull, old), reach), gradient) in
            pulls.iter_mut().zip(current).zip(reach).zip(&*gradients)
        {
            let outwards = shorts!(|reach, old| s.scale(reach, old));
            let along = dot(s, &outwards, gradient) / (dot(s, &outwards, old) + 1.0);
            *pull = along * (gradient_unit(self.penalty) * LENGTH);
        }
        // Half of the pull is taken off twice, as all of it might not fit.
        let to_half = s.floats(16384.0 / (gradient_unit(self.penalty) * LENGTH));
        for index in 0..slots.len().div_ceil(S::LANES) {
            let [low, high] = load(pulls, index);
            let halves = [s.times(low, to_half), s.times(high, to_half)];
            store(&mut self.factors, index, s.narrow(halves));
        }
        let limit = i16::MAX / MAGNIFICATION;
        let forwards = s.shorts(fraction((1.0 + momentum) * MOVING_LENGTH / LENGTH));
        let backwards = s.shorts(fraction(momentum * MOVING_LENGTH / LENGTH));
        let previous = self.previous.vectors_mut(slots);
        for (index, &half_pull) in self.factors[..current.len()].iter().enumerate() {
            let (old, before) = (current[index], previous[index]);
            let (gradient, reach) = (gradients[index], reach[index]);
            previous[index] = old;
            gradients[index] = shorts!(|old, before, gradient, reach| {
                let half_radial = s.scale(old, s.shorts(half_pull));
                let tangent = s.sub(s.sub(gradient, half_radial), half_radial);
                let tangent = s.max(s.min(tangent, s.shorts(limit)), s.shorts(-limit));
                let step = s.scale(reach, s.wrapping_mul(tangent, s.shorts(MAGNIFICATION)));
                s.saturating_add(s.sub(s.scale(old, forwards), s.scale(before, backwards)), step)
            });
        }
    }

    /// Makes unit vectors of `moves`, which must not be much shorter than [`MOVING_LENGTH`].
    #[inline(always)]
    pub fn normalise<S: Simd>(&mut self, s: S, slots: Range<usize>) {
        let directions = self.moves.vectors(slots.clone());
        for (squared, direction) in self.squared_lengths.iter_mut().zip(directions) {
            *squared = dot(s, direction, direction);
        }
        // A factor must stay below 1, so it gives a quarter of the length.
        let quarter = s.floats(LENGTH / 4.0 * 32768.0);
        for index in 0..slots.len().div_ceil(S::LANES) {
            let [low, high] = load(&self.squared_lengths, index);
            let shrink = [s.over(quarter, s.root(low)), s.over(quarter, s.root(high))];
            store(&mut self.factors, index, s.narrow(shrink));
        }
        let units = self.current.vectors_mut(slots);
        for ((unit, direction), &shrink) in units.iter_mut().zip(directions).zip(&self.factors) {
            let shrink = s.shorts(shrink);
            *unit = shorts!(|direction| s.wrapping_mul(s.scale(direction, shrink), s.shorts(4)));
        }
    }
}

/// The gradient of the squares' quadratics in one line's vector.
#[inline(always)]
fn gradient<S: Simd>(
    s: S,
    line: &FreeLine,
    links: &[Link],
    multipliers: &LinkTable,
    vectors: &Table,
) -> Vector {
    const FIRST: Vector = {
        let mut mask = Vector::ZERO;
        mask.0[0] = -1;
        mask
    };
    let (short, long) = links[line.links..][..line.squares].split_at(line.short_links);
    let (mut sum, mut own) = (Vector::ZERO, s.shorts(0));
    add_links::<S, 2>(s, short, multipliers, vectors, (&mut sum, &mut own));
    add_links::<S, 3>(s, long, multipliers, vectors, (&mut sum, &mut own));
    let (lost, first) = (s.shorts(line.products as i16 / 2), FIRST);
    // Rounding down took half a unit from each product.
    shorts!(|sum, first| s.saturating_add(sum, s.saturating_add(lost, s.and(first, own))))
}

/// Adds the other lines' vectors times their multipliers to `sum`, and the line's own to `own`.
#[inline(always)]
fn add_links<S: Simd, const OTHERS: usize>(
    s: S,
    links: &[Link],
    multipliers: &LinkTable,
    vectors: &Table,
    (sum, own): (&mut Vector, &mut S::Shorts),
) {
    for &link in links {
        let multipliers = s.spread(multipliers.of(link));
        let mut terms = Vector::ZERO;
        for index in 0..OTHERS {
            let other = Vector(*vectors.vector_at(link.other(index)));
            terms = shorts!(|terms, other| s.add(terms, s.high(multipliers[index + 1], other)));
        }
        // A sum that wrapped around would hold its line at the wrong colour for good.
        *sum = shorts!(|sum, terms| s.saturating_add(sum, terms));
        *own = s.saturating_add(*own, multipliers[0]);
    }
}
