//! The tables and vectors that the kernels work on, the same for every instruction set.

use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use crate::search::lines::simd::{MOST_LANES, Simd, load, store};

/// The coordinates of a line's vector.
pub const RANK: usize = 32;

/// Long enough for any `u16` position, so that the kernels' look-ups need no bounds checks.
#[derive(Zeroable)]
#[repr(align(64))]
pub struct Table(pub [i16; Table::LENGTH]);

impl Table {
    /// The rest takes the largest board's padding, and keeps tables apart in the cache.
    const LENGTH: usize = (1 << 16) + 36 * MOST_LANES;

    #[inline(always)]
    pub fn at(&self, position: u16) -> i16 {
        self.0[usize::from(position)]
    }

    /// The vector that starts at a position.
    #[inline(always)]
    pub fn vector_at(&self, position: u16) -> &[i16; RANK] {
        self.0[usize::from(position)..].first_chunk().expect("a table is longer than any position")
    }

    #[inline(always)]
    pub fn vectors(&self, slots: Range<usize>) -> &[Vector] {
        &cast_slice(&self.0)[slots]
    }

    #[inline(always)]
    pub fn vectors_mut(&mut self, slots: Range<usize>) -> &mut [Vector] {
        &mut cast_slice_mut(&mut self.0)[slots]
    }

    #[inline(always)]
    pub fn vector(&self, slot: usize) -> Vector {
        Vector(*self.vector_at((slot * RANK) as u16))
    }

    #[inline(always)]
    pub fn set_vector(&mut self, slot: usize, vector: Vector) {
        self.0[usize::from((slot * RANK) as u16)..][..RANK].copy_from_slice(&vector.0);
    }
}

/// A vector in fixed point.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Vector(pub [i16; RANK]);

/// A vector in floating point.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Wide(pub [f32; RANK]);

impl Vector {
    pub const ZERO: Self = Self([0; RANK]);
}

impl Wide {
    pub const ZERO: Self = Self([0.0; RANK]);
}

/// Computes a [`Vector`] register by register, from the same registers of the vectors named first.
macro_rules! shorts {
    (|$($vector:ident),*| $value:expr) => {
        $crate::search::lines::relaxation::storage::by_register!(
            Vector, S::Shorts, S::LANES, |$($vector),*| $value
        )
    };
}

/// The same for a [`Wide`].
macro_rules! floats {
    (|$($vector:ident),*| $value:expr) => {
        $crate::search::lines::relaxation::storage::by_register!(
            Wide, S::Floats, S::LANES / 2, |$($vector),*| $value
        )
    };
}

macro_rules! by_register {
    ($result:ident, $register:ty, $lanes:expr, |$($vector:ident),*| $value:expr) => {{
        use $crate::search::lines::relaxation::storage::{RANK, $result};
        use $crate::search::lines::simd::{load, store};
        let mut result = $result::ZERO;
        for index in 0..RANK / $lanes {
            $(let $vector: $register = load(&$vector.0, index);)*
            store::<$register>(&mut result.0, index, $value);
        }
        result
    }};
}
pub(super) use {by_register, floats, shorts};

/// A fraction below 1 as a factor for [`Simd::scale`].
#[inline(always)]
pub fn fraction(value: f32) -> i16 {
    (value * 32768.0) as i16
}

#[inline(always)]
pub fn dot<S: Simd>(s: S, a: &Vector, b: &Vector) -> f32 {
    let mut sum = s.pair_products(load(&a.0, 0), load(&b.0, 0));
    for index in 1..RANK / S::LANES {
        sum = s.plus(sum, s.pair_products(load(&a.0, index), load(&b.0, index)));
    }
    s.total(sum)
}

#[inline(always)]
pub fn wide_dot<S: Simd>(s: S, a: &Wide, b: &Wide) -> f32 {
    let mut sum = s.times(load(&a.0, 0), load(&b.0, 0));
    for index in 1..2 * RANK / S::LANES {
        sum = s.times_plus(load(&a.0, index), load(&b.0, index), sum);
    }
    s.total(sum)
}

#[inline(always)]
pub fn widen<S: Simd>(s: S, vector: &Vector) -> Wide {
    let mut wide = Wide::ZERO;
    for index in 0..RANK / S::LANES {
        let [low, high] = s.widen(load(&vector.0, index));
        store(&mut wide.0, 2 * index, low);
        store(&mut wide.0, 2 * index + 1, high);
    }
    wide
}

/// A multiple of a vector, rounded and saturated.
#[inline(always)]
pub fn narrow<S: Simd>(s: S, wide: &Wide, factor: f32) -> Vector {
    let wide = floats!(|wide| s.times(wide, s.floats(factor)));
    let mut vector = Vector::ZERO;
    for index in 0..RANK / S::LANES {
        let halves = [load(&wide.0, 2 * index), load(&wide.0, 2 * index + 1)];
        store(&mut vector.0, index, s.narrow(halves));
    }
    vector
}

/// `sum` plus a multiple of `vector`.
#[inline(always)]
pub fn add_multiple<S: Simd>(s: S, sum: &Wide, factor: f32, vector: &Wide) -> Wide {
    floats!(|sum, vector| s.times_plus(vector, s.floats(factor), sum))
}
