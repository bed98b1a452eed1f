//! NEON, on 64-bit ARM.
//!
//! Every `unsafe` block here has one reason: a `Neon` exists only after the processor was found to
//! have the instructions. None of them touches memory.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::cast;

use super::{MOST_LANES, RECIPROCALS, Simd};

#[derive(Clone, Copy)]
pub struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }
}

impl Simd for Neon {
    const LANES: usize = 8;
    type Shorts = int16x8_t;
    type Ints = int32x4_t;
    type Floats = float32x4_t;

    instructions! {
        add(a, b): Shorts = vaddq_s16(a, b);
        sub(a, b): Shorts = vsubq_s16(a, b);
        wrapping_mul(a, b): Shorts = vmulq_s16(a, b);
        saturating_add(a, b): Shorts = vqaddq_s16(a, b);
        saturating_sub(a, b): Shorts = vqsubq_s16(a, b);
        min(a, b): Shorts = vminq_s16(a, b);
        max(a, b): Shorts = vmaxq_s16(a, b);
        and(a, b): Shorts = vandq_s16(a, b);
        greater(a, b): Shorts = vreinterpretq_s16_u16(vcgtq_s16(a, b));
        scale(a, b): Shorts = vqrdmulhq_s16(a, b);
        // The shift merges with the addition that follows it.
        high(a, b): Shorts = vshrq_n_s16::<1>(vqdmulhq_s16(a, b));
        reciprocal_of_next(a): Shorts =
            vshlq_n_s16::<8>(cast(vqtbl1q_u8(cast(RECIPROCALS), cast(a))));
        plus(a, b): Floats = vaddq_f32(a, b);
        minus(a, b): Floats = vsubq_f32(a, b);
        times(a, b): Floats = vmulq_f32(a, b);
        over(a, b): Floats = vdivq_f32(a, b);
        root(a): Floats = vsqrtq_f32(a);
        times_plus(a, b, c): Floats = vfmaq_f32(c, a, b);
        times_from(a, b, c): Floats = vfmsq_f32(c, a, b);
    }

    #[inline(always)]
    fn shorts(self, value: i16) -> int16x8_t {
        unsafe { vdupq_n_s16(value) }
    }

    #[inline(always)]
    fn floats(self, value: f32) -> float32x4_t {
        unsafe { vdupq_n_f32(value) }
    }

    #[inline(always)]
    fn add_products(self, sum: int32x4_t, a: int16x8_t, b: int16x8_t) -> int32x4_t {
        unsafe { vmlal_high_s16(vmlal_s16(sum, vget_low_s16(a), vget_low_s16(b)), a, b) }
    }

    #[inline(always)]
    fn merge(self, [a, b, c, d]: [int32x4_t; 4]) -> int16x8_t {
        unsafe {
            let (ab, cd) = (vtrn2q_s16(cast(a), cast(b)), vtrn2q_s16(cast(c), cast(d)));
            let halves = vzipq_s32(cast(ab), cast(cd));
            self.add(cast(halves.0), cast(halves.1))
        }
    }

    #[inline(always)]
    fn totals(self, merged: &[int16x8_t; MOST_LANES / 4]) -> int16x8_t {
        let (a, b) = (cast(merged[0]), cast(merged[1]));
        unsafe { self.add(cast(vzip1q_s64(a, b)), cast(vzip2q_s64(a, b))) }
    }

    #[inline(always)]
    fn interleave(self, [a, b, c, d]: [int16x8_t; 4]) -> [int16x8_t; 4] {
        unsafe {
            let (ac, bd) = (vzipq_s16(a, c), vzipq_s16(b, d));
            let (low, high) = (vzipq_s16(ac.0, bd.0), vzipq_s16(ac.1, bd.1));
            [low.0, low.1, high.0, high.1]
        }
    }

    #[inline(always)]
    fn spread(self, &[a, b, c, d]: &[i16; 4]) -> [int16x8_t; 4] {
        [self.shorts(a), self.shorts(b), self.shorts(c), self.shorts(d)]
    }

    #[inline(always)]
    fn total(self, a: float32x4_t) -> f32 {
        unsafe { vaddvq_f32(a) }
    }

    #[inline(always)]
    fn pair_products(self, a: int16x8_t, b: int16x8_t) -> float32x4_t {
        unsafe { vcvtq_f32_s32(self.add_products(vdupq_n_s32(0), a, b)) }
    }

    #[inline(always)]
    fn widen(self, a: int16x8_t) -> [float32x4_t; 2] {
        unsafe { [vcvtq_f32_s32(vmovl_s16(vget_low_s16(a))), vcvtq_f32_s32(vmovl_high_s16(a))] }
    }

    #[inline(always)]
    fn narrow(self, [low, high]: [float32x4_t; 2]) -> int16x8_t {
        unsafe { vqmovn_high_s32(vqmovn_s32(vcvtnq_s32_f32(low)), vcvtnq_s32_f32(high)) }
    }
}
