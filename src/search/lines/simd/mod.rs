//! The vector operations of the kernels. The trait's own methods are the portable path.
//!
//! Kernels must be `#[inline(always)]` all the way up to [`Simd::run`], and must not call these
//! methods from closures: code that is not inlined there is compiled without the instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(test, target_arch = "x86_64"))]
mod tests;

use std::array::from_fn;

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;

pub const LANES: usize = 16;
pub type Shorts = [i16; LANES];
pub type Floats = [f32; LANES / 2];

#[derive(Clone, Copy)]
pub struct Portable;

impl Simd for Portable {}

/// Evaluates an expression, with all that it inlines, under an instruction set.
macro_rules! vectorised {
    ($simd:expr, $kernel:expr) => {
        $simd.run(
            #[inline(always)]
            || $kernel,
        )
    };
}
pub(super) use vectorised;

/// Declares an operation on each lane by itself.
macro_rules! lanewise {
    ($($(#[$doc:meta])* $name:ident: $lanes:ty = |$($x:ident),+| $value:expr;)+) => {$(
        $(#[$doc])*
        #[inline(always)]
        fn $name(self, $($x: $lanes),+) -> $lanes {
            from_fn(|lane| {
                $(let $x = $x[lane];)+
                $value
            })
        }
    )+};
}

pub trait Simd: Copy + Send + Sync + 'static {
    /// Runs a kernel with this instruction set enabled.
    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    lanewise! {
        add: Shorts = |a, b| a.wrapping_add(b);
        sub: Shorts = |a, b| a.wrapping_sub(b);
        wrapping_mul: Shorts = |a, b| a.wrapping_mul(b);
        saturating_add: Shorts = |a, b| a.saturating_add(b);
        saturating_sub: Shorts = |a, b| a.saturating_sub(b);
        min: Shorts = |a, b| a.min(b);
        max: Shorts = |a, b| a.max(b);
        and: Shorts = |a, b| a & b;
        /// -1 where `a` is greater, and 0 elsewhere.
        greater: Shorts = |a, b| -i16::from(a > b);
        /// The product over 2^15, rounded.
        scale: Shorts = |a, b| ((i32::from(a) * i32::from(b) + (1 << 14)) >> 15) as i16;
        /// About 2^15 / (a + 1), for `a` from 0 to 15.
        reciprocal_of_next: Shorts = |a| i16::from(RECIPROCALS[a as usize % LANES]) << 8;
        plus: Floats = |a, b| a + b;
        minus: Floats = |a, b| a - b;
        times: Floats = |a, b| a * b;
        /// a b + c
        times_plus: Floats = |a, b, c| a * b + c;
        /// c - a b
        times_from: Floats = |a, b, c| c - a * b;
        rough_reciprocal: Floats = |a| 1.0 / a;
    }

    #[inline(always)]
    fn shorts(self, value: i16) -> Shorts {
        [value; LANES]
    }

    #[inline(always)]
    fn floats(self, value: f32) -> Floats {
        [value; LANES / 2]
    }

    /// Lane i is the wrapping sum of the lanes of `rows[i]`.
    #[inline(always)]
    fn totals(self, rows: &[Shorts; LANES]) -> Shorts {
        from_fn(|lane| rows[lane].into_iter().fold(0, i16::wrapping_add))
    }

    #[inline(always)]
    fn total(self, a: Floats) -> f32 {
        ((a[0] + a[4]) + (a[2] + a[6])) + ((a[1] + a[5]) + (a[3] + a[7]))
    }

    /// The products of the lanes, with neighbours added.
    #[inline(always)]
    fn pair_products(self, a: Shorts, b: Shorts) -> Floats {
        let product = |lane: usize| i32::from(a[lane]) * i32::from(b[lane]);
        from_fn(|pair| product(2 * pair).wrapping_add(product(2 * pair + 1)) as f32)
    }

    /// The even lanes and the odd lanes.
    #[inline(always)]
    fn widen(self, a: Shorts) -> [Floats; 2] {
        from_fn(|odd| from_fn(|pair| f32::from(a[2 * pair + odd])))
    }

    /// The inverse of [`Simd::widen`], for values in range.
    #[inline(always)]
    fn narrow(self, halves: [Floats; 2]) -> Shorts {
        // Adding 1.5 * 2^23 leaves the rounded value in the low bits, with no call to a library.
        from_fn(|lane| (halves[lane % 2][lane / 2] + 12_582_912.0).to_bits() as i16)
    }
}

/// 128 / (i + 1), rounded, and held below 128.
const RECIPROCALS: [u8; LANES] = [127, 64, 43, 32, 26, 21, 18, 16, 14, 13, 12, 11, 10, 9, 9, 8];
