//! Sums up what the squares of each free line say about it, for the choice of a branch.

use bytemuck::Zeroable;

use super::layout::{FreeLine, Layout, for_each_group, other_line};
use super::squares::{Block, HIGHER, LinkTable, ONE, Squares, walsh};
use super::storage::fraction;
use crate::search::lines::simd::{Simd, load};
use crate::verify::proof::terms;

/// Sums over the squares of a line. A square's *others* are its other free lines.
#[derive(Clone, Copy)]
pub struct Survey {
    /// The expected gain.
    pub gain: f32,
    /// The part of it that comes from the moment of all three or four free lines.
    pub top_gain: f32,
    /// The part from the moments of this line and two of three others.
    pub cubic_gain: f32,
    /// The variances of the others.
    pub variance: f32,
    /// The size of the line's own multiplier.
    pub own_multiplier: f32,
    /// The squares of its multipliers with the others, and of its covariances with them.
    pub squared_multipliers: f32,
    pub squared_covariances: f32,
    /// Each of those multipliers times its covariance.
    pub coupling: f32,
}

/// Small numbers are magnified so much, to keep their precision.
const MAGNIFIED: f32 = 4.0;

#[derive(Zeroable)]
pub struct Surveyor {
    /// The fields of [`Survey`], for each square.
    halves: [LinkTable; 2],
}

impl Surveyor {
    #[inline(always)]
    pub fn visit<S: Simd>(&mut self, s: S, layout: &Layout, squares: &Squares<S>, weight: f32) {
        let weights = [s.shorts(fraction(weight)), s.shorts(fraction(1.0 - weight))];
        for_each_group!(self.visit_group::<S>(s, layout, squares, weights));
    }

    #[inline(always)]
    fn visit_group<S: Simd, const FREE: usize>(
        &mut self,
        s: S,
        layout: &Layout,
        squares: &Squares<S>,
        weights: [S::Shorts; 2],
    ) {
        let (group, all) = (&layout.groups[FREE], (1 << FREE) - 1);
        let (zero, one) = (s.shorts(0), s.shorts(ONE as i16));
        let share = s.shorts(fraction(MAGNIFIED / 16.0));
        let penalty = s.shorts(fraction(MAGNIFIED * squares.penalty));
        for block in 0..group.vectors.len() / S::LANES {
            let block = Block::<S>::new::<FREE>(group, block);
            let states = &squares.states.0[block.states..][..S::LANES << FREE];
            let products = &squares.products.0[block.terms..][..terms(FREE).len() * S::LANES];
            let mut moments = [one; 16];
            for (index, &term) in terms(FREE).iter().enumerate() {
                moments[term] = load(products, index);
            }
            for higher in HIGHER {
                if higher <= all {
                    moments[higher] = load(states, higher);
                }
            }
            let white = s.and(weights[0], block.admits[0]);
            let black = s.and(weights[1], block.admits[1]);
            // What a moment of an even or an odd number of lines adds to the gain, but for its share.
            let worth = [s.saturating_add(white, black), s.sub(white, black)];
            let own_share = s.shorts(fraction(MAGNIFIED / (all + 1) as f32));
            let mut chances = moments;
            walsh::<S, FREE>(s, &mut chances);
            let gain = s.add(s.scale(chances[0], white), s.scale(chances[all], black));
            let gain = s.scale(gain, s.shorts(fraction(1.0 / (all + 1) as f32)));
            let top = if FREE > 2 { s.scale(moments[all], worth[FREE % 2]) } else { zero };
            for own in 0..FREE {
                let mean = moments[1 << own];
                let [mut cubic, mut variance, mut multipliers, mut covariances, mut coupling] =
                    [zero; 5];
                for index in 0..FREE - 1 {
                    let other = 1 << other_line(own, index);
                    let pair = 1 << own | other;
                    if FREE == 4 {
                        cubic = s.add(cubic, moments[all ^ other]);
                    }
                    let multiplier = s.scale(load(states, pair), penalty);
                    let covariance = s.sub(moments[pair], times(s, mean, moments[other]));
                    variance =
                        s.add(variance, s.sub(one, times(s, moments[other], moments[other])));
                    multipliers = s.add(multipliers, times(s, multiplier, multiplier));
                    covariances = s.add(covariances, times(s, covariance, covariance));
                    coupling = s.add(coupling, times(s, multiplier, covariance));
                }
                let cubic = s.scale(s.scale(cubic, worth[1]), share);
                let first = [gain, s.scale(top, own_share), cubic, variance];
                let multiplier = s.scale(load(states, 1 << own), penalty);
                let size = s.max(multiplier, s.sub(zero, multiplier));
                self.halves[0].hand_out(s, &block, own, first);
                self.halves[1].hand_out(s, &block, own, [size, multipliers, covariances, coupling]);
            }
        }
    }

    /// The survey of a line, after a visit.
    #[inline(always)]
    pub fn of(&self, layout: &Layout, line: &FreeLine) -> Survey {
        let mut sums = [[0; 4]; 2];
        for &link in &layout.links[line.links..][..line.squares] {
            for (sums, half) in sums.iter_mut().zip(&self.halves) {
                *sums = std::array::from_fn(|field| sums[field] + i32::from(half.of(link)[field]));
            }
        }
        let [[gain, top, cubic, variance], [own, multipliers, covariances, coupling]] =
            sums.map(|half| half.map(|sum| sum as f32 / ONE));
        Survey {
            gain,
            top_gain: top / MAGNIFIED,
            cubic_gain: cubic / MAGNIFIED,
            variance,
            own_multiplier: own / MAGNIFIED,
            squared_multipliers: multipliers / (MAGNIFIED * MAGNIFIED),
            squared_covariances: covariances,
            coupling: coupling / MAGNIFIED,
        }
    }
}

/// The product of two numbers below 4, in units of 1 / [`ONE`].
#[inline(always)]
fn times<S: Simd>(s: S, a: S::Shorts, b: S::Shorts) -> S::Shorts {
    s.scale(s.wrapping_mul(a, s.shorts(4)), s.wrapping_mul(b, s.shorts(8)))
}
