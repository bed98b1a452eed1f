//! A solved node's state, from which its children start.

use fastrand::Rng;

use super::axes::{coordinates, coordinates_mut};
use super::layout::{RANK, VECTOR_ROWS};
use super::tuning::{NOISE, QUIET_AXES};
use super::vectors::{LENGTH, each, filled, store_unit, widen};
use super::{Relaxation, Task};
use crate::puzzle::lines::{line_count, lines_through};
use crate::puzzle::{Colour, Square};
use crate::search::lines::simd::{LANES, Shorts, Simd};
use crate::verify::tree::Labels;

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

pub struct Warm {
    /// By line. Labelled lines have zeros.
    vectors: Vec<Shorts>,
    tensions: Vec<f32>,
    /// By square: which families are free, and its states by bit sets of families.
    squares: Vec<(u8, [i16; 16])>,
    multiplier: Vec<f32>,
    weight: f32,
}

impl<S: Simd> Relaxation<S> {
    pub(super) fn save(&self, n: usize) -> Warm {
        let mut vectors = vec![[0; LANES]; line_count(n) * VECTOR_ROWS];
        let mut tensions = vec![0.0; line_count(n)];
        for (slot, free) in self.layout.lines().iter().enumerate() {
            vectors[free.line * VECTOR_ROWS..][..VECTOR_ROWS]
                .copy_from_slice(self.vectors.current.vector(slot));
            tensions[free.line] = self.vectors.tension[slot];
        }
        let mut squares = vec![(0, [0; 16]); n * n];
        for (place, (free, states)) in self.layout.places.iter().zip(&mut squares) {
            *free = place.free;
            if let Some(block) =
                self.layout.blocks[usize::from(place.count)].get(usize::from(place.block))
            {
                let rows = &self.squares.states.0[block.states..][..1 << place.count];
                for (row, &subset) in rows.iter().zip(&SUBSETS[usize::from(place.free)]) {
                    states[usize::from(subset) % 16] = row[usize::from(place.lane) % LANES];
                }
            }
        }
        let multiplier = coordinates(&self.vectors.multiplier).to_vec();
        Warm { vectors, tensions, squares, multiplier, weight: self.weight }
    }

    /// Sets up a node, from its parent's state or from nothing.
    #[inline(always)]
    pub(super) fn load(&mut self, task: &Task) {
        let Task { labels, parent, seed, .. } = *task;
        let mut rng = Rng::with_seed(seed);
        let s = self.simd;
        self.layout.arrange(labels);
        self.squares.states.0[..self.layout.state_rows].fill([0; LANES]);
        self.vectors.multiplier = filled(0.0);
        self.weight = 0.5;
        if let Some(parent) = parent {
            self.load_squares(labels, parent);
            coordinates_mut(&mut self.vectors.multiplier).copy_from_slice(&parent.multiplier);
            self.weight = parent.weight;
        }
        self.squares.lag.0[..self.layout.term_rows].fill([0; LANES]);

        // An axis that the parent left empty could not fill by itself, so the minor ones get noise.
        let mut loudness = filled(0.0);
        for (axis, level) in coordinates_mut(&mut loudness).iter_mut().enumerate() {
            let rise = (axis as f32 / QUIET_AXES).min(1.0);
            *level = NOISE * rise * (3.0 / RANK as f32).sqrt();
        }
        self.vectors.tension.clear();
        for (slot, free) in self.layout.lines().iter().enumerate() {
            let mut bits = [[0; LANES]; VECTOR_ROWS];
            for four in bits.as_flattened_mut().chunks_exact_mut(4) {
                let random = rng.u64(..);
                four.copy_from_slice(&[0, 16, 32, 48].map(|shift| (random >> shift) as i16));
            }
            let noise = widen(s, &bits, 1.0 / 32768.0);
            let old = match parent {
                Some(parent) => widen(
                    s,
                    &parent.vectors[free.line * VECTOR_ROWS..][..VECTOR_ROWS],
                    1.0 / LENGTH,
                ),
                None => filled(0.0),
            };
            let shaken = each!(s, |old, noise, loudness| s.times_plus(noise, loudness, old));
            store_unit(s, self.vectors.current.vector_mut(slot), &shaken);
            self.vectors.tension.push(parent.map_or(0.0, |parent| parent.tensions[free.line]));
        }
        let (straights, sum) = labels.free_straights().unwrap_or_default();
        (self.vectors.straights, self.vectors.straight_sum) = (straights, sum as f32);
        self.vectors.restart(s, &self.layout);
    }

    fn load_squares(&mut self, labels: &Labels, parent: &Warm) {
        let n = labels.n();
        for ((place, &(was_free, mut states)), square) in
            self.layout.places.iter().zip(&parent.squares).zip(Square::all(n))
        {
            let Some(block) =
                self.layout.blocks[usize::from(place.count)].get(usize::from(place.block))
            else {
                continue;
            };
            if was_free != place.free {
                fold_labels(
                    &mut states,
                    was_free & !place.free,
                    lines_through(n, square).map(|l| labels.get(l)),
                );
            }
            let rows = &mut self.squares.states.0[block.states..][..1 << place.count];
            for (row, &subset) in rows.iter_mut().zip(&SUBSETS[usize::from(place.free)]) {
                row[usize::from(place.lane) % LANES] = states[usize::from(subset) % 16];
            }
        }
    }
}

/// A pair's multiplier passes to its other line when one is newly labelled.
fn fold_labels(states: &mut [i16; 16], newly_labelled: u8, labels: [Option<Colour>; 4]) {
    for fixed in (0..4).filter(|family| newly_labelled >> family & 1 != 0) {
        let sign = if labels[fixed] == Some(Colour::White) { 1 } else { -1 };
        for other in (0..4).filter(|&family| labels[family].is_none()) {
            let pair = states[1 << fixed | 1 << other].saturating_mul(sign);
            states[1 << other] = states[1 << other].saturating_add(pair);
        }
    }
}
