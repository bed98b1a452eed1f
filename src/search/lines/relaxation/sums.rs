//! The parts of the relaxation that depend on sums of vectors: the counts of white lines, which
//! are constraints, and the statistics of an objective's quadratic.

use super::layout::Layout;
use super::storage::{Table, Wide, add_multiple, floats, narrow, shorts, wide_dot, widen};
use super::task::{Count, Objective, Statistic, Task, sign};
use super::tuning::{COUNT_PENALTY, FORCE_STEP, RESIDUAL_LIMIT, RESIDUAL_STEP};
use super::vectors::{LENGTH, MAGNIFICATION, MOVING_LENGTH, Vectors, gradient_unit, reach_scale};
use crate::search::lines::simd::Simd;

/// The vectors of these slots must add up to `sum` on the first axis, and to 0 on the others.
pub struct FreeCount {
    pub slots: Vec<usize>,
    pub sum: f32,
    pub multiplier: Wide,
    /// The running mean of its first coordinate.
    pub mean: f32,
    /// The residuals that the families' moves would have left in this sweep, added up.
    drift: Wide,
    /// Where each family starts in `slots`, and the end.
    families: [usize; 5],
    /// The sum of each family's vectors.
    parts: [Wide; 4],
    /// How far each family's sum moves under a unit force, with the penalty's own softness.
    compliance: [Wide; 4],
}

/// A statistic, as a sum over free lines and a constant from the labelled ones.
pub struct FreeStatistic {
    pub terms: Vec<(usize, f32)>,
    pub constant: f32,
    /// Its coefficient in the quadratic.
    pub linear: f32,
    family: usize,
    value: Wide,
}

#[derive(Default)]
pub struct Sums {
    pub penalty: f32,
    pub counts: Vec<FreeCount>,
    pub statistics: Vec<FreeStatistic>,
    pub products: Vec<(usize, usize, f32)>,
}

impl FreeCount {
    fn new(count: &Count, layout: &Layout, task: &Task) -> Self {
        let mut slots = Vec::with_capacity(count.lines.len());
        let mut sum = 2 * count.whites as i32 - count.lines.len() as i32;
        for &line in &count.lines {
            sum -= i32::from(sign(task.labels[line]));
            if task.labels[line].is_none() {
                slots.push(usize::from(layout.slot_of[line]));
            }
        }
        slots.sort_unstable();
        let families = layout.families.map(|first| slots.partition_point(|&slot| slot < first));
        let zero = Wide::ZERO;
        let sum = sum as f32;
        Self {
            slots,
            sum,
            multiplier: zero,
            mean: 0.0,
            drift: zero,
            families,
            parts: [zero; 4],
            compliance: [zero; 4],
        }
    }

    #[inline(always)]
    fn slots_of(&self, family: usize) -> &[usize] {
        &self.slots[self.families[family]..self.families[family + 1]]
    }

    #[inline(always)]
    fn mean_multiplier(&self) -> Wide {
        let mut multiplier = self.multiplier;
        multiplier.0[0] = self.mean;
        multiplier
    }

    /// How far the sum of the vectors is off.
    #[inline(always)]
    fn residual<S: Simd>(&self, s: S) -> Wide {
        let [a, b, c, d] = &self.parts;
        let mut target = Wide::ZERO;
        target.0[0] = self.sum;
        floats!(|a, b, c, d, target| s.minus(s.plus(s.plus(a, b), s.plus(c, d)), target))
    }
}

impl FreeStatistic {
    fn new(statistic: &Statistic, linear: f32, layout: &Layout, task: &Task) -> Self {
        let (mut terms, mut constant) = (Vec::new(), 0.0);
        for &(line, coefficient) in &statistic.terms {
            constant += coefficient * f32::from(sign(task.labels[line]));
            if task.labels[line].is_none() {
                terms.push((usize::from(layout.slot_of[line]), coefficient));
            }
        }
        let slot = terms.first().map_or(0, |&(slot, _)| slot);
        let family = layout.families[1..4].partition_point(|&first| first <= slot);
        Self { terms, constant, linear, family, value: Wide::ZERO }
    }
}

impl Sums {
    pub fn arrange(&mut self, layout: &Layout, task: &Task) {
        self.counts.clear();
        self.counts.extend(task.counts.iter().map(|count| FreeCount::new(count, layout, task)));
        self.statistics.clear();
        self.products.clear();
        if let Objective::Weighted { quadratic, .. } = task.objective {
            for (statistic, &linear) in quadratic.statistics.iter().zip(&quadratic.linear) {
                self.statistics.push(FreeStatistic::new(statistic, linear, layout, task));
            }
            self.products.extend(&quadratic.products);
        }
    }

    /// Follows a change in a family's vectors.
    #[inline(always)]
    pub fn add_up<S: Simd>(&mut self, s: S, family: usize, vectors: &Table) {
        for count in &mut self.counts {
            count.parts[family] = sum(s, vectors, count.slots_of(family), 1.0 / LENGTH);
        }
        for statistic in self.statistics.iter_mut().filter(|s| s.family == family) {
            let mut value = Wide::ZERO;
            value.0[0] = statistic.constant;
            for &(slot, coefficient) in &statistic.terms {
                let vector = widen(s, &vectors.vector(slot));
                value = add_multiple(s, &value, coefficient / LENGTH, &vector);
            }
            statistic.value = value;
        }
    }

    /// Follows a change in the step lengths.
    #[inline(always)]
    pub fn follow_reach<S: Simd>(&mut self, s: S, reach: &Table) {
        for count in &mut self.counts {
            for family in 0..4 {
                let reach = sum(s, reach, count.slots_of(family), 1.0 / reach_scale(self.penalty));
                let softness = s.floats(1.0 / COUNT_PENALTY);
                count.compliance[family] = floats!(|reach| s.plus(reach, softness));
            }
        }
    }

    /// The quadratic's gradient in one statistic.
    #[inline(always)]
    fn slope<S: Simd>(&self, s: S, index: usize) -> Wide {
        let mut slope = Wide::ZERO;
        slope.0[0] = self.statistics[index].linear;
        for &(first, second, coefficient) in &self.products {
            if first == index || second == index {
                let other = &self.statistics[first + second - index].value;
                slope = add_multiple(s, &slope, coefficient, other);
            }
        }
        slope
    }

    #[inline(always)]
    pub fn add_gradients<S: Simd>(&self, s: S, family: usize, gradients: &mut Table) {
        for count in &self.counts {
            let force = narrow(s, &count.multiplier, 1.0 / gradient_unit(self.penalty));
            for &slot in count.slots_of(family) {
                let gradient = gradients.vector(slot);
                gradients
                    .set_vector(slot, shorts!(|gradient, force| s.saturating_sub(gradient, force)));
            }
        }
        for (index, statistic) in self.statistics.iter().enumerate() {
            if statistic.family == family {
                let slope = self.slope(s, index);
                for &(slot, coefficient) in &statistic.terms {
                    let force = narrow(s, &slope, coefficient / gradient_unit(self.penalty));
                    let gradient = gradients.vector(slot);
                    gradients.set_vector(
                        slot,
                        shorts!(|gradient, force| s.saturating_add(gradient, force)),
                    );
                }
            }
        }
    }

    /// Shifts a family's new directions by the penalty on the residual that they would leave.
    /// A more exact shift makes lopsided nodes oscillate.
    #[inline(always)]
    pub fn keep_counts<S: Simd>(&mut self, s: S, family: usize, vectors: &mut Vectors) {
        for count in &mut self.counts {
            if count.slots_of(family).is_empty() {
                continue;
            }
            count.parts[family] =
                sum(s, &vectors.moves, count.slots_of(family), 1.0 / MOVING_LENGTH);
            let (residual, compliance) = (count.residual(s), &count.compliance[family]);
            let force = floats!(|residual, compliance| s.over(residual, compliance));
            count.drift = add_multiple(s, &count.drift, 1.0, &residual);
            let force = narrow(s, &force, f32::from(MAGNIFICATION) / gradient_unit(self.penalty));
            for &slot in count.slots_of(family) {
                let (direction, reach) = (vectors.moves.vector(slot), vectors.reach.vector(slot));
                let shifted =
                    shorts!(|direction, reach, force| s
                        .saturating_sub(direction, s.scale(reach, force)));
                vectors.moves.set_vector(slot, shifted);
            }
        }
    }

    #[inline(always)]
    pub fn step_multipliers<S: Simd>(&mut self, s: S) {
        for count in &mut self.counts {
            // The vectors' steps are limited, so a multiplier with no limit would run away from them.
            let limit = RESIDUAL_LIMIT / f32::from(i16::MAX);
            let limited = widen(s, &narrow(s, &count.residual(s), 1.0 / limit));
            count.multiplier = add_multiple(s, &count.multiplier, RESIDUAL_STEP * limit, &limited);
            let ([a, b, c, d], drift) = (&count.compliance, &count.drift);
            let force =
                floats!(|drift, a, b, c, d| s.over(drift, s.plus(s.plus(a, b), s.plus(c, d))));
            count.multiplier = add_multiple(s, &count.multiplier, FORCE_STEP, &force);
            count.drift = Wide::ZERO;
        }
    }

    pub fn move_means(&mut self, rate: f32) {
        for count in &mut self.counts {
            count.mean += rate * (count.multiplier.0[0] - count.mean);
        }
    }

    /// What the sums add to the Lagrangian, with the last multipliers and with their means.
    #[inline(always)]
    pub fn value<S: Simd>(&self, s: S) -> [f32; 2] {
        let (mut value, mut counts) = (0.0, [0.0; 2]);
        for count in &self.counts {
            let residual = count.residual(s);
            counts[0] += wide_dot(s, &count.multiplier, &residual);
            counts[1] += wide_dot(s, &count.mean_multiplier(), &residual);
        }
        for statistic in &self.statistics {
            value += statistic.linear * statistic.value.0[0];
        }
        for &(first, second, coefficient) in &self.products {
            let (first, second) = (&self.statistics[first], &self.statistics[second]);
            value += coefficient * wide_dot(s, &first.value, &second.value);
        }
        [value - counts[0], value - counts[1]]
    }

    /// Adds their gradients' parts along the vectors.
    #[inline(always)]
    pub fn add_pulls<S: Simd>(&self, s: S, vectors: &Table, pulls: &mut [f32]) {
        for count in &self.counts {
            let multiplier = count.mean_multiplier();
            for &slot in &count.slots {
                let vector = widen(s, &vectors.vector(slot));
                pulls[slot] -= wide_dot(s, &multiplier, &vector) / LENGTH;
            }
        }
        for (index, statistic) in self.statistics.iter().enumerate() {
            let slope = self.slope(s, index);
            for &(slot, coefficient) in &statistic.terms {
                let vector = widen(s, &vectors.vector(slot));
                pulls[slot] += coefficient * wide_dot(s, &slope, &vector) / LENGTH;
            }
        }
    }
}

/// A multiple of the sum of some vectors of a table.
#[inline(always)]
fn sum<S: Simd>(s: S, table: &Table, slots: &[usize], factor: f32) -> Wide {
    let mut sum = Wide::ZERO;
    for &slot in slots {
        sum = add_multiple(s, &sum, factor, &widen(s, &table.vector(slot)));
    }
    sum
}
