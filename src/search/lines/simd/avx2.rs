//! AVX2 with FMA.
//!
//! Every `unsafe` block here has one reason: an `Avx2` exists only after the processor was found
//! to have the instructions. None of them touches memory.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{MOST_LANES, RECIPROCALS, Simd};

#[derive(Clone, Copy)]
pub struct Avx2(Picks);

impl Avx2 {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma"))
            .then_some(Self(picks()))
    }
}

/// The bytes that a shuffle takes for the second, third and fourth of some 16-bit numbers.
pub type Picks = [i16; 3];

/// The compiler would turn each shuffle into two if it knew the bytes.
pub fn picks() -> Picks {
    std::hint::black_box([0x0302, 0x0504, 0x0706])
}

/// Merges neighbouring registers, so that each of their sums takes up half as many lanes.
macro_rules! fold {
    ($s:ident, $sums:ident, $count:literal, $low:expr, $high:expr) => {
        for i in 0..$count {
            let (a, b) = ($sums[2 * i], $sums[2 * i + 1]);
            $sums[i] = unsafe { $s.add($low(a, b), $high(a, b)) };
        }
    };
}
pub(super) use fold;

impl Simd for Avx2 {
    const LANES: usize = 16;
    type Shorts = __m256i;
    type Ints = __m256i;
    type Floats = __m256;

    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,fma")]
        fn avx2<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        unsafe { avx2(kernel) }
    }

    instructions! {
        add(a, b): Shorts = _mm256_add_epi16(a, b);
        sub(a, b): Shorts = _mm256_sub_epi16(a, b);
        wrapping_mul(a, b): Shorts = _mm256_mullo_epi16(a, b);
        saturating_add(a, b): Shorts = _mm256_adds_epi16(a, b);
        saturating_sub(a, b): Shorts = _mm256_subs_epi16(a, b);
        min(a, b): Shorts = _mm256_min_epi16(a, b);
        max(a, b): Shorts = _mm256_max_epi16(a, b);
        and(a, b): Shorts = _mm256_and_si256(a, b);
        greater(a, b): Shorts = _mm256_cmpgt_epi16(a, b);
        scale(a, b): Shorts = _mm256_mulhrs_epi16(a, b);
        high(a, b): Shorts = _mm256_mulhi_epi16(a, b);
        reciprocal_of_next(a): Shorts =
            _mm256_slli_epi16::<8>(_mm256_shuffle_epi8(cast([RECIPROCALS; 2]), a));
        plus(a, b): Floats = _mm256_add_ps(a, b);
        minus(a, b): Floats = _mm256_sub_ps(a, b);
        times(a, b): Floats = _mm256_mul_ps(a, b);
        over(a, b): Floats = _mm256_div_ps(a, b);
        root(a): Floats = _mm256_sqrt_ps(a);
        times_plus(a, b, c): Floats = _mm256_fmadd_ps(a, b, c);
        times_from(a, b, c): Floats = _mm256_fnmadd_ps(a, b, c);
    }

    #[inline(always)]
    fn shorts(self, value: i16) -> __m256i {
        unsafe { _mm256_set1_epi16(value) }
    }

    #[inline(always)]
    fn floats(self, value: f32) -> __m256 {
        unsafe { _mm256_set1_ps(value) }
    }

    #[inline(always)]
    fn add_products(self, sum: __m256i, a: __m256i, b: __m256i) -> __m256i {
        unsafe { _mm256_add_epi32(sum, _mm256_madd_epi16(a, b)) }
    }

    #[inline(always)]
    fn merge(self, [a, b, c, d]: [__m256i; 4]) -> __m256i {
        unsafe {
            let ab = _mm256_blend_epi16::<0xaa>(_mm256_srli_epi32::<16>(a), b);
            let cd = _mm256_blend_epi16::<0xaa>(_mm256_srli_epi32::<16>(c), d);
            self.add(_mm256_unpacklo_epi32(ab, cd), _mm256_unpackhi_epi32(ab, cd))
        }
    }

    #[inline(always)]
    fn totals(self, merged: &[__m256i; MOST_LANES / 4]) -> __m256i {
        let mut sums = *merged;
        fold!(self, sums, 2, _mm256_unpacklo_epi64, _mm256_unpackhi_epi64);
        fold!(self, sums, 1, _mm256_permute2x128_si256::<0x20>, _mm256_permute2x128_si256::<0x31>);
        sums[0]
    }

    #[inline(always)]
    fn interleave(self, [a, b, c, d]: [__m256i; 4]) -> [__m256i; 4] {
        unsafe {
            let (ab, cd) = (_mm256_unpacklo_epi16(a, b), _mm256_unpacklo_epi16(c, d));
            let (first, second) = (_mm256_unpacklo_epi32(ab, cd), _mm256_unpackhi_epi32(ab, cd));
            let (ab, cd) = (_mm256_unpackhi_epi16(a, b), _mm256_unpackhi_epi16(c, d));
            [first, second, _mm256_unpacklo_epi32(ab, cd), _mm256_unpackhi_epi32(ab, cd)]
        }
    }

    #[inline(always)]
    fn spread(self, four: &[i16; 4]) -> [__m256i; 4] {
        unsafe {
            let all = _mm256_set1_epi64x(cast(*four));
            let second = _mm256_shuffle_epi8(all, self.shorts(self.0[0]));
            let third = _mm256_shuffle_epi8(all, self.shorts(self.0[1]));
            [all, second, third, _mm256_shuffle_epi8(all, self.shorts(self.0[2]))]
        }
    }

    #[inline(always)]
    fn total(self, a: __m256) -> f32 {
        unsafe {
            let four = _mm_add_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps::<1>(a));
            let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
            _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)))
        }
    }

    #[inline(always)]
    fn pair_products(self, a: __m256i, b: __m256i) -> __m256 {
        unsafe { _mm256_cvtepi32_ps(_mm256_madd_epi16(a, b)) }
    }

    #[inline(always)]
    fn widen(self, a: __m256i) -> [__m256; 2] {
        unsafe {
            let low = _mm256_cvtepi16_epi32(_mm256_castsi256_si128(a));
            let high = _mm256_cvtepi16_epi32(_mm256_extracti128_si256::<1>(a));
            [_mm256_cvtepi32_ps(low), _mm256_cvtepi32_ps(high)]
        }
    }

    #[inline(always)]
    fn narrow(self, [low, high]: [__m256; 2]) -> __m256i {
        unsafe {
            let packed = _mm256_packs_epi32(_mm256_cvtps_epi32(low), _mm256_cvtps_epi32(high));
            _mm256_permute4x64_epi64::<0b11_01_10_00>(packed)
        }
    }
}
