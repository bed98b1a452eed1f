//! AVX-512 with its 16-bit instructions. A line's whole vector fits one register.
//!
//! Every `unsafe` block here has one reason: an `Avx512` exists only after the processor was found
//! to have the instructions. None of them touches memory.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::avx2::{Picks, fold, picks};
use super::{MOST_LANES, RECIPROCALS, Simd};

#[derive(Clone, Copy)]
pub struct Avx512(Picks);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        found.then_some(Self(picks()))
    }
}

impl Simd for Avx512 {
    const LANES: usize = 32;
    type Shorts = __m512i;
    type Ints = __m512i;
    type Floats = __m512;

    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl")]
        fn avx512<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        unsafe { avx512(kernel) }
    }

    instructions! {
        add(a, b): Shorts = _mm512_add_epi16(a, b);
        sub(a, b): Shorts = _mm512_sub_epi16(a, b);
        wrapping_mul(a, b): Shorts = _mm512_mullo_epi16(a, b);
        saturating_add(a, b): Shorts = _mm512_adds_epi16(a, b);
        saturating_sub(a, b): Shorts = _mm512_subs_epi16(a, b);
        min(a, b): Shorts = _mm512_min_epi16(a, b);
        max(a, b): Shorts = _mm512_max_epi16(a, b);
        and(a, b): Shorts = _mm512_and_si512(a, b);
        greater(a, b): Shorts = _mm512_movm_epi16(_mm512_cmpgt_epi16_mask(a, b));
        scale(a, b): Shorts = _mm512_mulhrs_epi16(a, b);
        high(a, b): Shorts = _mm512_mulhi_epi16(a, b);
        reciprocal_of_next(a): Shorts =
            _mm512_slli_epi16::<8>(_mm512_shuffle_epi8(cast([RECIPROCALS; 4]), a));
        plus(a, b): Floats = _mm512_add_ps(a, b);
        minus(a, b): Floats = _mm512_sub_ps(a, b);
        times(a, b): Floats = _mm512_mul_ps(a, b);
        over(a, b): Floats = _mm512_div_ps(a, b);
        root(a): Floats = _mm512_sqrt_ps(a);
        times_plus(a, b, c): Floats = _mm512_fmadd_ps(a, b, c);
        times_from(a, b, c): Floats = _mm512_fnmadd_ps(a, b, c);
    }

    #[inline(always)]
    fn shorts(self, value: i16) -> __m512i {
        unsafe { _mm512_set1_epi16(value) }
    }

    #[inline(always)]
    fn floats(self, value: f32) -> __m512 {
        unsafe { _mm512_set1_ps(value) }
    }

    #[inline(always)]
    fn add_products(self, sum: __m512i, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_add_epi32(sum, _mm512_madd_epi16(a, b)) }
    }

    #[inline(always)]
    fn merge(self, [a, b, c, d]: [__m512i; 4]) -> __m512i {
        const EVEN_LANES: u64 = 0x3333_3333_3333_3333;
        unsafe {
            let high_halves = _mm512_set4_epi32(0x0f0e, 0x0b0a, 0x0706, 0x0302);
            let ab = _mm512_mask_shuffle_epi8(b, EVEN_LANES, a, high_halves);
            let cd = _mm512_mask_shuffle_epi8(d, EVEN_LANES, c, high_halves);
            self.add(_mm512_unpacklo_epi32(ab, cd), _mm512_unpackhi_epi32(ab, cd))
        }
    }

    #[inline(always)]
    fn totals(self, merged: &[__m512i; MOST_LANES / 4]) -> __m512i {
        let mut sums = *merged;
        fold!(self, sums, 4, _mm512_unpacklo_epi64, _mm512_unpackhi_epi64);
        // The even quarters of both registers, and the odd ones.
        fold!(self, sums, 2, _mm512_shuffle_i32x4::<0x88>, _mm512_shuffle_i32x4::<0xdd>);
        fold!(self, sums, 1, _mm512_shuffle_i32x4::<0x88>, _mm512_shuffle_i32x4::<0xdd>);
        sums[0]
    }

    #[inline(always)]
    fn interleave(self, [a, b, c, d]: [__m512i; 4]) -> [__m512i; 4] {
        unsafe {
            let (ab, cd) = (_mm512_unpacklo_epi16(a, b), _mm512_unpacklo_epi16(c, d));
            let (first, second) = (_mm512_unpacklo_epi32(ab, cd), _mm512_unpackhi_epi32(ab, cd));
            let (ab, cd) = (_mm512_unpackhi_epi16(a, b), _mm512_unpackhi_epi16(c, d));
            [first, second, _mm512_unpacklo_epi32(ab, cd), _mm512_unpackhi_epi32(ab, cd)]
        }
    }

    #[inline(always)]
    fn spread(self, four: &[i16; 4]) -> [__m512i; 4] {
        unsafe {
            let all = _mm512_set1_epi64(cast(*four));
            let second = _mm512_shuffle_epi8(all, self.shorts(self.0[0]));
            let third = _mm512_shuffle_epi8(all, self.shorts(self.0[1]));
            [all, second, third, _mm512_shuffle_epi8(all, self.shorts(self.0[2]))]
        }
    }

    #[inline(always)]
    fn total(self, a: __m512) -> f32 {
        unsafe { _mm512_reduce_add_ps(a) }
    }

    #[inline(always)]
    fn pair_products(self, a: __m512i, b: __m512i) -> __m512 {
        unsafe { _mm512_cvtepi32_ps(_mm512_madd_epi16(a, b)) }
    }

    #[inline(always)]
    fn widen(self, a: __m512i) -> [__m512; 2] {
        unsafe {
            let low = _mm512_cvtepi16_epi32(_mm512_castsi512_si256(a));
            let high = _mm512_cvtepi16_epi32(_mm512_extracti64x4_epi64::<1>(a));
            [_mm512_cvtepi32_ps(low), _mm512_cvtepi32_ps(high)]
        }
    }

    #[inline(always)]
    fn narrow(self, [low, high]: [__m512; 2]) -> __m512i {
        unsafe {
            let low = _mm512_cvtsepi32_epi16(_mm512_cvtps_epi32(low));
            let high = _mm512_cvtsepi32_epi16(_mm512_cvtps_epi32(high));
            _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high)
        }
    }
}
