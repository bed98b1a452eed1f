//! A lower bound on a quadratic form at points of +1 and -1, from a Cholesky factor in integers.
//!
//! With any H and E = A - H H', the form z' A z is at least trace(E) - sum |E_ij|. H is a Cholesky
//! factor, rounded down at every entry, so that E holds just the remainders.
//!
//! Nothing overflows if the entries of A are at most 1.5 * 2^62. Each row of H is held to a sum of
//! squares of 2^60 before it is used, which also bounds every partial product of two rows.

use multiversion::multiversion;

use crate::verify::{Rejection, require};

const MAX_ROW_SQUARES: i64 = 1 << 60;
/// The sums for so many rows stay in vector registers.
const ROWS_AT_ONCE: usize = 16;

/// The lower triangle of a symmetric matrix, by columns. Its last slot is the constant 1.
pub struct Matrix {
    size: usize,
    /// The length of a column, with zeros below it so that any rows can be read at once.
    height: usize,
    entries: Vec<i64>,
}

impl Matrix {
    pub fn zero(size: usize) -> Self {
        let height = size + ROWS_AT_ONCE;
        Self { size, height, entries: vec![0; size * height] }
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
        for (j, column) in (slot + 1..).zip(rest.chunks_exact_mut(self.height)) {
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

#[multiversion(targets("x86_64+avx2+bmi2", "x86_64+sse4.1"))]
fn factorise(matrix: &mut Matrix, first: usize) -> Result<i64, Rejection> {
    let Matrix { size, height, ref mut entries } = *matrix;
    let mut factor = vec![0_i32; size * height];
    let mut row_squares = vec![0_i64; size];
    let mut least = 0;
    for (j, column) in entries.chunks_exact_mut(height).enumerate().take(size - 1).skip(first) {
        let (known, new) = factor[first * height..].split_at_mut((j - first) * height);
        let pivot = column[j] - row_squares[j];
        require!(pivot > 0, "a leaf's matrix is not positive definite");
        let root = Divisor::new(pivot.isqrt());
        least += pivot - root.value * root.value;
        for top in (j + 1..size).step_by(ROWS_AT_ONCE) {
            let products = row_products(known, height, j, top);
            column[top..].iter_mut().zip(products).for_each(|(rest, product)| *rest -= product);
        }
        let below = new[j + 1..].iter_mut().zip(&mut row_squares[j + 1..]);
        for ((entry, squares), &rest) in below.zip(&column[j + 1..]) {
            let (quotient, remainder) = root.divide(rest);
            least -= 2 * remainder;
            // A quotient that does not fit is stopped below, as is any above 2^30.
            *entry = quotient.try_into().unwrap_or(i32::MAX);
            *squares += i64::from(*entry) * i64::from(*entry);
            require!(*squares <= MAX_ROW_SQUARES, "a leaf's factor is out of range");
        }
    }
    Ok(least + *matrix.at(size - 1, size - 1) - row_squares[size - 1])
}

/// The products of row j with the rows from `top` on, over some columns of the factor.
#[inline(always)]
fn row_products(columns: &[i32], height: usize, j: usize, top: usize) -> [i64; ROWS_AT_ONCE] {
    let mut sums = [0; ROWS_AT_ONCE];
    for column in columns.chunks_exact(height) {
        for (sum, &entry) in sums.iter_mut().zip(&column[top..][..ROWS_AT_ONCE]) {
            *sum += i64::from(entry) * i64::from(column[j]);
        }
    }
    sums
}

/// A positive number below 2^32 that many others are divided by.
struct Divisor {
    value: i64,
    /// 2^62 over the value.
    reciprocal: i64,
}

impl Divisor {
    #[inline(always)]
    fn new(value: i64) -> Self {
        Self { value, reciprocal: (1 << 62) / value }
    }

    /// The quotient, rounded down, and the remainder. A guess mostly saves the slow division.
    #[inline(always)]
    fn divide(&self, number: i64) -> (i64, i64) {
        let guess = ((i128::from(number) * i128::from(self.reciprocal)) >> 62) as i64;
        let remainder = number - guess * self.value;
        if (0..self.value).contains(&remainder) {
            return (guess, remainder);
        }
        (number.div_euclid(self.value), number.rem_euclid(self.value))
    }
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
    fn the_factorisation_follows_the_specification_at_every_magnitude() {
        let mut rng = Rng::with_seed(1);
        let mut verdicts = [0; 2];
        for _ in 0..4000 {
            let (size, diagonal) = (rng.usize(1..20), 1_i64 << rng.u32(0..=62));
            let spread = if rng.u8(..8) == 0 { 1 << 62 } else { diagonal >> rng.u32(0..5) };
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
