//! Turns the multipliers into the numbers of a bound leaf.

use std::iter::zip;

use super::iteration::Relaxation;
use super::layout::{FreeLine, for_each_group, position, term_index};
use super::squares::ONE;
use super::storage::RANK;
use super::tuning::SLACK_SPENT;
use crate::search::lines::simd::Simd;
use crate::verify::proof::{Bound, UNIT, terms};

impl<S: Simd> Relaxation<S> {
    /// Numbers that seem to hold the quadratics below `target`, if the mean multipliers allow it.
    #[inline(always)]
    pub(super) fn propose(&mut self, target: f32, slack: f32) -> Option<Bound> {
        let s = self.simd;
        let slots = self.layout.lines.len();
        self.matrix.clear(slots + 1);
        let mut pulls = vec![0.0_f32; slots];
        for_each_group!(self.enter_squares(&mut pulls));
        self.sums.add_pulls(s, &self.vectors.current, &mut pulls);
        let mut bound = self.enter_statistics();

        let share = |(slot, line): (usize, &FreeLine)| {
            (line.squares as f32 + 0.5).sqrt() * (2.0 - self.vectors.mean(slot).powi(2))
        };
        let shares: Vec<_> = self.layout.lines.iter().enumerate().map(share).collect();
        let per_share = SLACK_SPENT * slack / shares.iter().sum::<f32>();
        let numbers = zip(pulls, shares).map(|(pull, share)| pull / 2.0 + share * per_share);
        let lines: Vec<_> = numbers.map(|number| (number * UNIT as f32 + 0.5) as i32).collect();
        let mut entries = self.matrix.entries();
        for (slot, &number) in lines.iter().enumerate() {
            *entries.at(slot, slot) = 2.0 * number as f32 / UNIT as f32;
            bound += number as f32 / UNIT as f32;
        }
        for count in &self.sums.counts {
            self.matrix.substitute(s, &count.slots, count.sum);
        }
        // The checker's rounding costs about this much.
        let margin = 1e-3 + (slots * slots) as f32 * 3e-7;
        let closes = bound - self.matrix.last_pivot(s)? / 2.0 + margin < target;
        closes.then(|| Bound {
            weight: self.rounded_weight(),
            lines,
            squares: self.square_numbers(),
        })
    }

    /// Takes a group's quadratics off the matrix, and adds each term's value to its lines' pulls.
    #[inline(always)]
    fn enter_squares<const FREE: usize>(&mut self, pulls: &mut [f32]) {
        let (group, constant) = (&self.layout.groups[FREE], pulls.len());
        let mut entries = self.matrix.entries();
        for (index, vectors) in group.vectors[..group.squares.len()].iter().enumerate() {
            let first = (group.terms + position::<S>(index, terms(FREE).len())) as u16;
            let slots = [0, 1, 2, 3].map(|line| usize::from(vectors.at(line)) / RANK);
            let mut values = [0_i32; FREE];
            for high in 0..FREE {
                for low in 0..=high {
                    let term = first + (term_index(low, high) * S::LANES) as u16;
                    let number = i32::from(self.squares.mean.at(term));
                    let value = number * i32::from(self.squares.products.at(term));
                    let row = if low == high { constant } else { slots[high] };
                    *entries.at(row, slots[low]) -= number as f32 / UNIT as f32;
                    values[high] = values[high].wrapping_add(value);
                    if low < high {
                        values[low] = values[low].wrapping_add(value);
                    }
                }
            }
            for (&slot, value) in slots.iter().zip(values) {
                pulls[slot] += value as f32 / (ONE * UNIT as f32);
            }
        }
    }

    /// Takes the objective's quadratic off the matrix, and returns its constant term.
    fn enter_statistics(&mut self) -> f32 {
        let (statistics, last) = (&self.sums.statistics, self.layout.lines.len());
        let mut entries = self.matrix.entries();
        let mut linear: Vec<_> = statistics.iter().map(|statistic| statistic.linear).collect();
        let mut constant = statistics.iter().map(|each| each.linear * each.constant).sum();
        for &(first, second, coefficient) in &self.sums.products {
            linear[first] += coefficient * statistics[second].constant;
            linear[second] += coefficient * statistics[first].constant;
            constant += coefficient * statistics[first].constant * statistics[second].constant;
            for &(i, a) in &statistics[first].terms {
                for &(j, b) in &statistics[second].terms {
                    *entries.at(i.max(j), i.min(j)) -= coefficient * a * b;
                }
            }
        }
        for (statistic, linear) in statistics.iter().zip(linear) {
            for &(slot, coefficient) in &statistic.terms {
                *entries.at(last, slot) -= linear * coefficient;
            }
        }
        constant
    }

    fn square_numbers(&self) -> Vec<i16> {
        const MOST: usize = terms(4).len();
        let (mut numbers, mut length) = (vec![0; self.layout.terms + MOST], 0);
        for place in &self.layout.places {
            // Copying too many, for the next square to overwrite, saves an unpredictable branch.
            let rows = &self.squares.mean.0[usize::from(place.term)..][..MOST * S::LANES];
            for (row, number) in numbers[length..][..MOST].iter_mut().enumerate() {
                *number = rows[row * S::LANES];
            }
            length += terms(place.free.count_ones() as usize).len();
        }
        numbers.truncate(length);
        numbers
    }
}
