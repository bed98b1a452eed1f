//! The path for any processor. The `wide` crate uses the vector instructions that the compiler's
//! target is sure to have, such as SSE2, and plain arrays where there are none.

use bytemuck::cast;
use wide::{f32x4, f32x8, i16x8, i32x4, i32x8};

use super::{MOST_LANES, Simd};

#[derive(Clone, Copy)]
pub struct Portable;

macro_rules! operations {
    ($($name:ident($($x:ident),+): $lanes:ident = $value:expr;)+) => {$(
        #[inline(always)]
        fn $name(self, $($x: Self::$lanes),+) -> Self::$lanes {
            $value
        }
    )+};
}

impl Simd for Portable {
    const LANES: usize = 8;
    type Shorts = i16x8;
    type Floats = f32x4;

    operations! {
        add(a, b): Shorts = a + b;
        sub(a, b): Shorts = a - b;
        wrapping_mul(a, b): Shorts = a * b;
        saturating_add(a, b): Shorts = a.saturating_add(b);
        saturating_sub(a, b): Shorts = a.saturating_sub(b);
        min(a, b): Shorts = a.min(b);
        max(a, b): Shorts = a.max(b);
        and(a, b): Shorts = a & b;
        greater(a, b): Shorts = a.simd_gt(b);
        scale(a, b): Shorts = a.mul_scale_round(b);
        high(a, b): Shorts = a.mul_keep_high(b);
        plus(a, b): Floats = a + b;
        minus(a, b): Floats = a - b;
        times(a, b): Floats = a * b;
        over(a, b): Floats = a / b;
        root(a): Floats = a.sqrt();
        times_plus(a, b, c): Floats = a * b + c;
        times_from(a, b, c): Floats = c - a * b;
    }

    #[inline(always)]
    fn shorts(self, value: i16) -> i16x8 {
        i16x8::splat(value)
    }

    #[inline(always)]
    fn floats(self, value: f32) -> f32x4 {
        f32x4::splat(value)
    }

    #[inline(always)]
    fn totals(self, rows: &[i16x8; MOST_LANES]) -> i16x8 {
        let mut sums = *rows;
        for half in [4, 2, 1] {
            for i in 0..half {
                let (a, b) = (sums[i], sums[i + half]);
                sums[i] = a.interleave_low(b) + a.interleave_high(b);
            }
        }
        sums[0]
    }

    #[inline(always)]
    fn interleave(self, [a, b, c, d]: [i16x8; 4]) -> [i16x8; 4] {
        let zip = |a: i16x8, b: i16x8| [a.interleave_low(b), a.interleave_high(b)];
        let (ac, bd) = (zip(a, c), zip(b, d));
        cast([zip(ac[0], bd[0]), zip(ac[1], bd[1])])
    }

    #[inline(always)]
    fn total(self, a: f32x4) -> f32 {
        let [a, b, c, d] = a.to_array();
        (a + c) + (b + d)
    }

    #[inline(always)]
    fn pair_products(self, a: i16x8, b: i16x8) -> f32x4 {
        i32x4::round_float(a.dot(b))
    }

    #[inline(always)]
    fn widen(self, a: i16x8) -> [f32x4; 2] {
        cast(i32x8::from_i16x8(a).round_float())
    }

    #[inline(always)]
    fn narrow(self, halves: [f32x4; 2]) -> i16x8 {
        i16x8::from_i32x8_saturate(cast::<_, f32x8>(halves).fast_round_int())
    }
}
