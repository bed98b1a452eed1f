//! Turns the vectors towards their principal axes, which changes no inner product.
//!
//! One round of orthogonal iteration at each node is enough, as a child differs little from its
//! parent. It also sorts the axes by weight. The first axis, of the mean labels, stays put.

use super::layout::{Layout, RANK, VECTOR_ROWS};
use super::vectors::{Vectors, Wide, dot, each, filled, store_unit};
use crate::search::lines::simd::Simd;

#[inline(always)]
pub fn align<S: Simd>(s: S, layout: &Layout, vectors: &mut Vectors) {
    let mut wide = Vec::with_capacity(layout.slots);
    let mut weighted = Vec::with_capacity(layout.slots);
    for (slot, line) in layout.lines().iter().enumerate() {
        let mut vector = vectors.get(s, slot);
        wide.push(vector);
        vector[0][0][0] = 0.0;
        weighted.push(each!(s, |vector| s.times(vector, s.floats(line.own_terms.len() as f32))));
    }

    let zero = filled(0.0);
    let mut axes = vec![zero; RANK];
    for (pair, axes) in axes.chunks_exact_mut(2).enumerate() {
        let (mut even, mut odd) = (zero, zero);
        for (vector, weighted) in wide.iter().zip(&weighted) {
            let [a, b] = [coordinates(vector)[2 * pair], coordinates(vector)[2 * pair + 1]];
            even = each!(s, |even, weighted| s.times_plus(weighted, s.floats(a), even));
            odd = each!(s, |odd, weighted| s.times_plus(weighted, s.floats(b), odd));
        }
        axes.copy_from_slice(&[even, odd]);
    }
    axes[0] = zero;
    for (index, axis) in axes.iter_mut().enumerate() {
        // The shift keeps the axes independent when the vectors span fewer of them.
        coordinates_mut(axis)[index] += 0.01 * layout.slots as f32 + 0.01;
    }
    orthonormalise(s, &mut axes);

    let mut turn = vec![zero; RANK];
    for (new, axis) in axes.iter().enumerate() {
        for (old, &share) in coordinates(axis).iter().enumerate() {
            coordinates_mut(&mut turn[old])[new] = share;
        }
    }
    for (slot, vector) in wide.iter().enumerate() {
        store_unit(s, vectors.current.vector_mut(slot), &apply(s, &turn, vector));
    }
    vectors.multiplier = apply(s, &turn, &vectors.multiplier);
}

#[inline(always)]
fn orthonormalise<S: Simd>(s: S, axes: &mut [Wide]) {
    for index in 0..axes.len() {
        let axis = axes[index];
        let shrink = s.floats(1.0 / (dot(s, &axis, &axis) + 1e-20).sqrt());
        let unit = each!(s, |axis| s.times(axis, shrink));
        axes[index] = unit;
        for later in &mut axes[index + 1..] {
            let overlap = s.floats(dot(s, later, &unit));
            *later = each!(s, |later, unit| s.times_from(unit, overlap, later));
        }
    }
}

#[inline(always)]
fn apply<S: Simd>(s: S, turn: &[Wide], vector: &Wide) -> Wide {
    // Two sums halve the wait for each addition.
    let (mut even, mut odd) = (filled(0.0), filled(0.0));
    for ([a, b], [x, y]) in turn.as_chunks().0.iter().zip(coordinates(vector).as_chunks().0) {
        even = each!(s, |even, a| s.times_plus(a, s.floats(*x), even));
        odd = each!(s, |odd, b| s.times_plus(b, s.floats(*y), odd));
    }
    each!(s, |even, odd| s.plus(even, odd))
}

#[inline(always)]
pub fn coordinates(vector: &Wide) -> &[f32] {
    vector.as_flattened().as_flattened()
}

#[inline(always)]
pub fn coordinates_mut(vector: &mut Wide) -> &mut [f32] {
    vector.as_flattened_mut().as_flattened_mut()
}
