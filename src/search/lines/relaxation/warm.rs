//! A solved node's state, from which its children start.

use fastrand::Rng;

use super::Relaxed;
use super::iteration::Relaxation;
use super::layout::{Place, for_each_group};
use super::storage::{RANK, Vector, Wide, fraction, shorts};
use super::task::{Task, sign};
use super::tuning::{COLD_WEIGHT, QUIET_AXES};
use super::vectors::{LENGTH, MOVING_LENGTH};
use crate::search::lines::simd::Simd;

/// For each set of free families, the families in each of its subsets, in the blocks' order.
const SUBSETS: [[u8; 16]; 16] = {
    let mut subsets = [[0_u8; 16]; 16];
    let mut index = 0;
    while index < 256 {
        let (free, position) = (index / 16, index % 16);
        if position > 0 {
            subsets[free][position] =
                subsets[free][position - 1].wrapping_sub(free as u8) & free as u8;
        }
        index += 1;
    }
    subsets
};

/// Copies of a solver's tables, which only a solver with the same kernel can read.
pub struct Warm {
    slot_of: Vec<u16>,
    vectors: Vec<Vector>,
    pulls: Vec<f32>,
    places: Vec<Place>,
    states: Vec<i16>,
    multipliers: Vec<Wide>,
    steps_since_alignment: usize,
}

/// Random numbers, of which each line takes a stretch that the node's seed chooses.
pub struct Noise(Vec<i16>);

impl Noise {
    const STARTS: usize = 4096;

    pub fn new() -> Self {
        let mut rng = Rng::with_seed(0);
        Self((0..Self::STARTS + RANK).map(|_| rng.i16(..)).collect())
    }

    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> Vector {
        let start = rng.u64(..) as usize % Self::STARTS;
        Vector(*self.0[start..].first_chunk().expect("a stretch follows every start"))
    }
}

impl<S: Simd> Relaxation<S> {
    pub(super) fn save(&self) -> Warm {
        let slots = self.layout.lines.len();
        Warm {
            slot_of: self.layout.slot_of.clone(),
            vectors: self.vectors.current.vectors(0..slots).to_vec(),
            pulls: self.vectors.pulls[..slots].to_vec(),
            places: self.layout.places.clone(),
            states: self.squares.states.0[..self.layout.states].to_vec(),
            multipliers: self.sums.counts.iter().map(|count| count.multiplier).collect(),
            steps_since_alignment: self.steps_since_alignment,
        }
    }

    /// Sets up a node, from its parent's state or from nothing.
    #[inline(always)]
    pub(super) fn load(&mut self, task: &Task) {
        self.layout.arrange::<S>(task.incidence, task.labels);
        self.sums.arrange(&self.layout, task);
        self.squares.states.0[..self.layout.states].fill(0);
        self.squares.lag.0[..self.layout.terms].fill(0);
        let cold_weight = 0.5 - COLD_WEIGHT * task.objective.lopsidedness();
        self.weight = task.parent.map_or(cold_weight, |parent| parent.weight);
        let parent = task.parent.map(|parent| &parent.warm);
        self.steps_since_alignment = parent.map_or(0, |parent| parent.steps_since_alignment);
        if let Some(parent) = parent {
            for_each_group!(self.load_squares(task, parent));
            for (count, &multiplier) in self.sums.counts.iter_mut().zip(&parent.multipliers) {
                (count.multiplier, count.mean) = (multiplier, multiplier.0[0]);
            }
        }
        self.load_vectors(task);
    }

    #[inline(always)]
    fn load_vectors(&mut self, task: &Task) {
        let s = self.simd;
        // An axis that the parent left empty could not fill by itself, so the minor ones get noise.
        let length = if task.parent.is_some() { self.tuning.noise } else { 2.0 };
        let loudest = length * (3.0 / RANK as f32).sqrt() * MOVING_LENGTH;
        let mut loudness = Vector::ZERO;
        for (axis, level) in loudness.0.iter_mut().enumerate() {
            *level = (loudest * (axis as f32 / QUIET_AXES).min(1.0)) as i16;
        }
        let shrink = s.shorts(fraction(MOVING_LENGTH / LENGTH));
        let mut rng = Rng::with_seed(task.seed);
        let mut cold = Vector::ZERO;
        cold.0[0] = (task.objective.lopsidedness() * LENGTH) as i16;
        for (slot, free) in self.layout.lines.iter().enumerate() {
            let (old, pull) = task.parent.map_or((cold, 0.0), |Relaxed { warm, .. }| {
                let slot = usize::from(warm.slot_of[free.line]);
                (warm.vectors[slot], warm.pulls[slot])
            });
            let noise = self.noise.draw(&mut rng);
            let shaken = shorts!(
                |old, noise, loudness| s.add(s.scale(old, shrink), s.scale(noise, loudness))
            );
            self.vectors.moves.set_vector(slot, shaken);
            self.vectors.pulls[slot] = pull;
        }
        self.vectors.normalise(s, 0..self.layout.lines.len());
    }

    #[inline(always)]
    fn load_squares<const FREE: usize>(&mut self, task: &Task, parent: &Warm) {
        // The length of a column of so many states, from its first entry to its last.
        let span = |states: usize| (states - 1) * S::LANES + 1;
        for square in self.layout.groups[FREE].squares.iter().map(|&square| usize::from(square)) {
            let (place, old) = (self.layout.places[square], parent.places[square]);
            let to = &mut self.squares.states.0[place.state as usize..][..span(1 << FREE)];
            let from = &parent.states[old.state as usize..];
            if place.free == old.free {
                let from = &from[..span(1 << FREE)];
                for state in 0..1 << FREE {
                    to[state * S::LANES] = from[state * S::LANES];
                }
                continue;
            }
            let mut by_families = [0; 16];
            for state in 0..1 << old.free.count_ones() {
                let families = SUBSETS[usize::from(old.free)][state];
                by_families[usize::from(families)] = from[state * S::LANES];
            }
            let signs = task.incidence.squares[square].map(|l| sign(task.labels[usize::from(l)]));
            fold_labels(&mut by_families, old.free & !place.free, signs);
            for state in 0..1 << FREE {
                let families = SUBSETS[usize::from(place.free)][state];
                to[state * S::LANES] = by_families[usize::from(families)];
            }
        }
    }
}

/// A pair's multiplier passes to its other line when one is newly labelled.
fn fold_labels(states: &mut [i16; 16], newly_labelled: u8, signs: [i16; 4]) {
    for fixed in (0..4).filter(|family| newly_labelled >> family & 1 != 0) {
        for other in (0..4).filter(|&family| signs[family] == 0) {
            let pair = states[1 << fixed | 1 << other].saturating_mul(signs[fixed]);
            states[1 << other] = states[1 << other].saturating_add(pair);
        }
    }
}
