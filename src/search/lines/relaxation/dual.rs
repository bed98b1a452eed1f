//! Turns the multipliers into the numbers of a bound leaf.

use super::Relaxation;
use super::layout::{Place, term_index};
use super::squares::ONE;
use super::tuning::SLACK_SPENT;
use super::vectors::dot;
use crate::search::lines::simd::{LANES, Simd};
use crate::verify::proof::{Bound, UNIT, terms};

impl<S: Simd> Relaxation<S> {
    /// Numbers that seem to hold the quadratics below `target`, if the mean multipliers allow it.
    ///
    /// Each line's number is what would be best if the vectors were optimal, which would leave
    /// `slack`. They never are, so the slack is spread over the lines to keep the matrix definite.
    #[inline(always)]
    pub(super) fn propose(&mut self, target: f32, slack: f32) -> Option<Bound> {
        let s = self.simd;
        let slots = self.layout.slots;
        self.matrix.clear(slots + 1);
        let mut pulls = vec![0.0; slots];
        for index in 0..self.layout.places.len() {
            let place = self.layout.places[index];
            match place.count {
                0 => {}
                1 => self.enter::<1>(place, &mut pulls),
                2 => self.enter::<2>(place, &mut pulls),
                3 => self.enter::<3>(place, &mut pulls),
                _ => self.enter::<4>(place, &mut pulls),
            }
        }
        let mut shares = Vec::with_capacity(slots);
        for (slot, line) in self.layout.lines().iter().enumerate() {
            let (mut own, mut pull) = (0.0, pulls[slot] / ONE);
            for &term in &line.own_terms {
                own += f32::from(self.squares.mean.at(term));
            }
            *self.matrix.at(slots, slot) = -own / UNIT as f32;
            pull = (pull + own * self.vectors.mean(slot)) / UNIT as f32;
            if slot < self.vectors.straights {
                pull -= dot(s, &self.vectors.multiplier, &self.vectors.get(s, slot));
            }
            pulls[slot] = pull;
            shares.push((line.own_terms.len() as f32).sqrt());
        }
        let per_share = SLACK_SPENT * slack / shares.iter().sum::<f32>();
        let mut lines = Vec::with_capacity(slots);
        let mut bound = 0.0;
        for (slot, (pull, share)) in pulls.iter().zip(&shares).enumerate() {
            let number = ((pull / 2.0 + share * per_share) * UNIT as f32 + 0.5) as i32;
            *self.matrix.at(slot, slot) = 2.0 * number as f32 / UNIT as f32;
            bound += number as f32 / UNIT as f32;
            lines.push(number);
        }
        if self.vectors.straights > 0 {
            self.matrix.substitute(s, self.vectors.straights, self.vectors.straight_sum);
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

    /// Enters a square's pairs in the matrix, and adds their pull to both lines.
    #[inline(always)]
    fn enter<const FREE: usize>(&mut self, place: Place, pulls: &mut [f32]) {
        let first = self.layout.blocks[FREE][usize::from(place.block)].terms;
        for high in 1..FREE {
            for low in 0..high {
                let term = ((first + term_index(low, high)) * LANES) as u16 + u16::from(place.lane);
                let number = f32::from(self.squares.mean.at(term));
                let pull = number * f32::from(self.squares.products.at(term));
                let (row, column) = (usize::from(place.slots[high]), usize::from(place.slots[low]));
                *self.matrix.at(row, column) = number * (-1.0 / UNIT as f32);
                pulls[row] += pull;
                pulls[column] += pull;
            }
        }
    }

    fn square_numbers(&self) -> Vec<i16> {
        let mut numbers = Vec::with_capacity(self.layout.term_rows * LANES);
        for place in self.layout.places.iter().filter(|place| place.count > 0) {
            let free = usize::from(place.count);
            let first = self.layout.blocks[free][usize::from(place.block)].terms;
            let rows = &self.squares.mean.0[first..][..terms(free).len()];
            numbers.extend(rows.iter().map(|row| row[usize::from(place.lane) % LANES]));
        }
        numbers
    }
}
