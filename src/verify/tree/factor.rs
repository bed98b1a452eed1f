//! A lower bound on a quadratic form at points of +1 and -1, from a Cholesky factor in integers.
//!
//! With any H and E = A - H H', the form z' A z is at least trace(E) - sum |E_ij|. H is a Cholesky
//! factor, rounded down at every entry, so that E holds just the remainders.
//!
//! Nothing overflows if the entries of A are at most 1.5 * 2^62. Each row of H is held to a sum of
//! squares of 2^60 before it is used, which also bounds every partial product of two rows.
//!
//! Floating point proposes each quotient, and its exact remainder confirms it.

use std::ops::Range;

use multiversion::multiversion;

use crate::verify::{Rejection, require};

const MAX_ROW_SQUARES: i64 = 1 << 60;
/// The sums for so many rows, in a panel of so many columns, stay in vector registers.
const ROWS_AT_ONCE: usize = 16;
const PANEL: usize = 4;

/// The lower triangle of a symmetric matrix, by columns. Its last slot is the constant 1.
pub struct Matrix {
    size: usize,
    /// The length of a column, with room below it so that any rows can be read at once. Likewise
    /// a panel may reach past the last column.
    height: usize,
    entries: Vec<i64>,
}

impl Matrix {
    pub fn zero(size: usize) -> Self {
        let height = size + ROWS_AT_ONCE;
        Self { size, height, entries: vec![0; (size + PANEL) * height] }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// The entry for two slots, in either order.
    #[inline]
    pub fn at(&mut self, a: usize, b: usize) -> &mut i64 {
        &mut self.entries[a.min(b) * self.height + a.max(b)]
    }

    /// Replaces `slot` by `sum` times the constant, less the ascending `others`, in the later slots.
    pub fn substitute(&mut self, slot: usize, others: &[usize], sum: i64) {
        let last = self.size - 1;
        let mut shares = vec![0; self.size];
        others.iter().for_each(|&other| shares[other] = -1);
        shares[last] = sum;
        let (own, rest) = self.entries[slot * self.height..].split_at_mut(self.height);
        for (j, column) in (slot + 1..self.size).zip(rest.chunks_exact_mut(self.height)) {
            let common = shares[j] * own[slot] + own[j];
            for &other in others.iter().rev().take_while(|&&other| other >= j) {
                column[other] -= common;
            }
            column[last] += sum * common;
            if shares[j] != 0 {
                column[j..].iter_mut().zip(&own[j..]).for_each(|(to, own)| *to += shares[j] * own);
            }
        }
    }

    /// A lower bound on the form, leaving out the slots before `first`.
    pub fn least_value(mut self, first: usize) -> Result<i64, Rejection> {
        factorise(&mut self, first)
    }
}

#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2+bmi2", "x86_64+sse4.1"))]
fn factorise(matrix: &mut Matrix, first: usize) -> Result<i64, Rejection> {
    let Matrix { size, height, ref mut entries } = *matrix;
    let mut factor = vec![0_i32; size * height];
    let mut row_squares = vec![0_i64; size];
    let (mut least, mut j) = (0, first);
    loop {
        let (known, new) = factor.split_at_mut(j * height);
        let columns = &mut entries[j * height..];
        // A panel takes the earlier panels all at once, and then its own columns one by one.
        let panel = j - (j - first) % PANEL;
        if j == panel {
            subtract_from_panel(&known[first * height..], columns, height, j..size);
        }
        for column in known[panel * height..].chunks_exact(height) {
            subtract_multiple(&mut columns[j..size], column[j], &column[j..]);
        }
        let pivot = columns[j];
        j += 1;
        if j == size {
            return Ok(least + pivot);
        }
        require!(pivot > 0, "a leaf's matrix is not positive definite");
        let root = pivot.isqrt();
        least += pivot - root * root;
        let (inverse, mut in_range) = (1.0 / root as f64, true);
        let below = new[j..].iter_mut().zip(&mut row_squares[j..]);
        for ((entry, squares), &rest) in below.zip(&columns[j..]) {
            let (quotient, remainder) = divide(rest, root, inverse);
            *entry = quotient;
            *squares += i64::from(quotient) * i64::from(quotient);
            in_range &= (0..root).contains(&remainder) & (*squares <= MAX_ROW_SQUARES);
            least = least.wrapping_sub(remainder.wrapping_mul(2));
        }
        require!(in_range, "a leaf's factor is out of range");
    }
}

/// Takes the products of the factor's rows, over its `known` columns, off the panel at the start of
/// `columns`. The first of `rows` is on the diagonal of the panel's first column.
#[inline(always)]
fn subtract_from_panel(known: &[i32], columns: &mut [i64], height: usize, rows: Range<usize>) {
    for top in rows.clone().step_by(ROWS_AT_ONCE) {
        let [mut a, mut b, mut c, mut d] = [[0; ROWS_AT_ONCE]; PANEL];
        for column in known.chunks_exact(height) {
            let (across, down) = (&column[rows.start..][..PANEL], &column[top..][..ROWS_AT_ONCE]);
            subtract_multiple(&mut a, across[0], down);
            subtract_multiple(&mut b, across[1], down);
            subtract_multiple(&mut c, across[2], down);
            subtract_multiple(&mut d, across[3], down);
        }
        for (index, sums) in [a, b, c, d].into_iter().enumerate() {
            let entries = &mut columns[index * height + top..][..ROWS_AT_ONCE];
            entries.iter_mut().zip(sums).for_each(|(entry, sum)| *entry += sum);
        }
    }
}

#[inline(always)]
fn subtract_multiple(entries: &mut [i64], multiple: i32, column: &[i32]) {
    for (entry, &factor) in entries.iter_mut().zip(column) {
        *entry -= i64::from(multiple) * i64::from(factor);
    }
}

/// A guess at the quotient, and its remainder. The guess is right if the quotient fits 31 bits.
/// A wrong one leaves a remainder outside of `0..divisor`: the true remainder is below 3 * 2^62 in
/// size, so it cannot wrap into that range.
#[inline(always)]
fn divide(number: i64, divisor: i64, inverse: f64) -> (i32, i64) {
    // Adding this leaves the nearest whole number in a float's lowest bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let nearest = (number as f64 * inverse + ROUNDER).to_bits() as i32;
    let remainder = |quotient: i32| number.wrapping_sub(i64::from(quotient) * divisor);
    let quotient = nearest.wrapping_sub(i32::from(remainder(nearest) < 0));
    (quotient, remainder(quotient))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// The rule as `docs/certificates.md` states it, in numbers that cannot overflow.
    fn as_specified(matrix: &mut Matrix, first: usize) -> Option<i64> {
        let size = matrix.size();
        let mut factor = vec![vec![0_i128; size]; size];
        let mut least = 0;
        for j in first..size {
            for i in j..size {
                let dot: i128 = (first..j).map(|k| factor[i][k] * factor[j][k]).sum();
                let rest = i128::from(*matrix.at(i, j)) - dot;
                if j == size - 1 {
                    least += rest;
                } else if i == j {
                    factor[j][j] = rest.checked_isqrt().filter(|&root| root > 0)?;
                    least += rest - factor[j][j].pow(2);
                } else {
                    factor[i][j] = rest.div_euclid(factor[j][j]);
                    least -= 2 * rest.rem_euclid(factor[j][j]);
                    let squares: i128 = factor[i].iter().map(|entry| entry * entry).sum();
                    (squares <= MAX_ROW_SQUARES.into()).then_some(())?;
                }
            }
        }
        Some(least.try_into().unwrap())
    }

    #[test]
    fn a_remainder_is_in_range_just_for_the_true_quotient_and_that_is_found_if_it_may_be_used() {
        let limit = 7_i128 << 60;
        for divisor in [1, 2, 3, 49, (1 << 20) + 1, (1 << 31) - 1, 1 << 31, (3_i64 << 61).isqrt()] {
            for size in [0, 1, 7, (1 << 30) - 1, 1 << 30, 1 << 31, 1 << 32, (1 << 32) + 5, 1 << 52]
            {
                let wide = i128::from(divisor);
                for rest in [-1, 0, 1, wide / 2, wide / 2 + 1] {
                    for number in [size * wide + rest, -size * wide + rest] {
                        let number = number.clamp(-limit, limit) as i64;
                        let (quotient, remainder) = divide(number, divisor, 1.0 / divisor as f64);
                        let truth = (number.div_euclid(divisor), number.rem_euclid(divisor));
                        if (0..divisor).contains(&remainder) || truth.0.abs() <= 1 << 30 {
                            assert_eq!((i64::from(quotient), remainder), truth);
                        }
                    }
                }
            }
        }
    }

    #[test]
    fn the_factorisation_follows_the_specification_at_every_magnitude() {
        let mut rng = Rng::with_seed(1);
        let mut verdicts = [0; 2];
        for _ in 0..4000 {
            let (size, diagonal) = (rng.usize(1..40), 1_i64 << rng.u32(0..=62));
            let spread = if rng.u8(..8) == 0 { 1 << 62 } else { diagonal >> rng.u32(0..7) };
            let mut matrix = Matrix::zero(size);
            for i in 0..size {
                (0..i).for_each(|j| *matrix.at(i, j) = rng.i64(-spread..=spread));
                *matrix.at(i, i) = rng.i64(diagonal / 2..=diagonal);
            }
            let first = rng.usize(..size.min(4));
            let expected = as_specified(&mut matrix, first);
            assert_eq!(matrix.least_value(first).ok(), expected);
            verdicts[usize::from(expected.is_some())] += 1;
        }
        assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
    }
}
