//! The AVX2 and FMA path.
//!
//! Every `unsafe` block here has the same two reasons. An `Avx2` exists only after the processor
//! was found to have the instructions. And the transmutes are between 32-byte arrays and vectors
//! of plain numbers, for which every bit pattern is valid.
#![allow(unsafe_code, clippy::missing_transmute_annotations)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Floats, LANES, RECIPROCALS, Shorts, Simd};

#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")).then_some(Self(()))
    }
}

macro_rules! instructions {
    ($($name:ident: $lanes:ty = $instruction:ident($($x:ident),+);)+) => {$(
        #[inline(always)]
        fn $name(self, $($x: $lanes),+) -> $lanes {
            unsafe { transmute($instruction($(transmute($x)),+)) }
        }
    )+};
}

/// Halves the lanes that each of two vectors takes up, and keeps their sums apart.
macro_rules! fold {
    ($low:ident, $high:ident, $a:expr, $b:expr) => {{
        let (a, b) = ($a, $b);
        _mm256_add_epi16($low(a, b), $high(a, b))
    }};
}

impl Simd for Avx2 {
    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,fma")]
        fn enabled<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        unsafe { enabled(kernel) }
    }

    instructions! {
        add: Shorts = _mm256_add_epi16(a, b);
        sub: Shorts = _mm256_sub_epi16(a, b);
        wrapping_mul: Shorts = _mm256_mullo_epi16(a, b);
        saturating_add: Shorts = _mm256_adds_epi16(a, b);
        saturating_sub: Shorts = _mm256_subs_epi16(a, b);
        min: Shorts = _mm256_min_epi16(a, b);
        max: Shorts = _mm256_max_epi16(a, b);
        and: Shorts = _mm256_and_si256(a, b);
        greater: Shorts = _mm256_cmpgt_epi16(a, b);
        scale: Shorts = _mm256_mulhrs_epi16(a, b);
        plus: Floats = _mm256_add_ps(a, b);
        minus: Floats = _mm256_sub_ps(a, b);
        times: Floats = _mm256_mul_ps(a, b);
        times_plus: Floats = _mm256_fmadd_ps(a, b, c);
        times_from: Floats = _mm256_fnmadd_ps(a, b, c);
        rough_reciprocal: Floats = _mm256_rcp_ps(a);
    }

    #[inline(always)]
    fn reciprocal_of_next(self, a: Shorts) -> Shorts {
        unsafe {
            let found = _mm256_shuffle_epi8(transmute([RECIPROCALS; 2]), transmute(a));
            transmute(_mm256_slli_epi16::<8>(found))
        }
    }

    #[inline(always)]
    fn shorts(self, value: i16) -> Shorts {
        unsafe { transmute(_mm256_set1_epi16(value)) }
    }

    #[inline(always)]
    fn floats(self, value: f32) -> Floats {
        unsafe { transmute(_mm256_set1_ps(value)) }
    }

    #[inline(always)]
    fn totals(self, rows: &[Shorts; LANES]) -> Shorts {
        unsafe {
            let mut sums: [__m256i; LANES] = transmute(*rows);
            for i in 0..8 {
                sums[i] = fold!(
                    _mm256_unpacklo_epi16,
                    _mm256_unpackhi_epi16,
                    sums[2 * i],
                    sums[2 * i + 1]
                );
            }
            for i in 0..4 {
                sums[i] = fold!(
                    _mm256_unpacklo_epi32,
                    _mm256_unpackhi_epi32,
                    sums[2 * i],
                    sums[2 * i + 1]
                );
            }
            for i in 0..2 {
                sums[i] = fold!(
                    _mm256_unpacklo_epi64,
                    _mm256_unpackhi_epi64,
                    sums[2 * i],
                    sums[2 * i + 1]
                );
            }
            let low = _mm256_permute2x128_si256::<0x20>(sums[0], sums[1]);
            let high = _mm256_permute2x128_si256::<0x31>(sums[0], sums[1]);
            transmute(_mm256_add_epi16(low, high))
        }
    }

    #[inline(always)]
    fn total(self, a: Floats) -> f32 {
        unsafe {
            let a = transmute(a);
            let four = _mm_add_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps::<1>(a));
            let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
            _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)))
        }
    }

    #[inline(always)]
    fn pair_products(self, a: Shorts, b: Shorts) -> Floats {
        unsafe { transmute(_mm256_cvtepi32_ps(_mm256_madd_epi16(transmute(a), transmute(b)))) }
    }

    #[inline(always)]
    fn widen(self, a: Shorts) -> [Floats; 2] {
        unsafe {
            let even = _mm256_madd_epi16(transmute(a), _mm256_set1_epi32(1));
            let odd = _mm256_srai_epi32::<16>(transmute(a));
            [transmute(_mm256_cvtepi32_ps(even)), transmute(_mm256_cvtepi32_ps(odd))]
        }
    }

    #[inline(always)]
    fn narrow(self, [even, odd]: [Floats; 2]) -> Shorts {
        unsafe {
            let odd = _mm256_slli_epi32::<16>(_mm256_cvtps_epi32(transmute(odd)));
            transmute(_mm256_blend_epi16::<0xaa>(_mm256_cvtps_epi32(transmute(even)), odd))
        }
    }
}
