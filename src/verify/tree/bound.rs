//! The inequality of a bound leaf, in integers.
//!
//! Nothing overflows. A board has at most 382 lines, with at most 64 squares each, and two lines
//! share at most two. A square's numbers are at most 2^15 and a line's 2^20. So the matrix has entries
//! of at most 2^21. The groups are disjoint and have at most 256 lines in all, 128 in one, so the
//! entries stay below 2^37 after the substitutions, which scaling takes to 2^62. Each row of the
//! factor is held to a sum of squares of 2^60, which also bounds every product of two rows.

use multiversion::multiversion;

use super::Labels;
use crate::puzzle::Armies;
use crate::puzzle::Colour;
use crate::verify::proof::{Bound, UNIT, terms};
use crate::verify::{Rejection, require};

const MAX_LINE_NUMBER: u32 = 1 << 20;
const MAX_ROW_SQUARES: i64 = 1 << 60;
/// The matrix is factored in units of 2^-40, so the factor's are 2^-20.
const SCALE: i64 = 1 << 25;

/// The value, +1 or -1, of each term when the free lines in a bit set are black.
const TERM_SIGNS: [[i32; 16]; 10] = {
    let mut signs = [[1; 16]; 10];
    let mut index = 0;
    while index < 160 {
        let (term, blacks) = (index / 16, index % 16);
        if (terms(4)[term] & blacks).count_ones() % 2 == 1 {
            signs[term][blacks] = -1;
        }
        index += 1;
    }
    signs
};

/// The lower triangle of a symmetric matrix over the free lines and, last, the constant 1.
struct Matrix {
    size: usize,
    entries: Vec<i64>,
}

impl Matrix {
    #[inline]
    fn at(&mut self, row: usize, column: usize) -> &mut i64 {
        &mut self.entries[column * self.size + row]
    }
}

pub fn check(armies: &Armies, labels: &Labels, bound: &Bound) -> Result<(), Rejection> {
    let Some(sums) = labels.free_sums() else {
        return Err(Rejection("a bound leaf lies where its root's count is out of reach".into()));
    };
    require!((0..=UNIT).contains(&bound.weight), "a leaf's weight is not between 0 and 1");
    require!(
        bound.lines.iter().all(|number| number.unsigned_abs() <= MAX_LINE_NUMBER),
        "a leaf has a number out of range"
    );
    require!(bound.lines.len() == labels.free_lines().count(), "a leaf must number each free line");

    // The matrix is 2 (Diag(y) - Q), doubled so that a pair's coefficient need not be halved.
    let size = bound.lines.len() + 1;
    let mut matrix = Matrix { size, entries: vec![0; size * size] };
    // The first free line of each group is substituted out, so those take the first slots.
    let mut slot_of = vec![None; labels.as_slice().len()];
    let mut slots = 0..;
    for line in sums.iter().map(|(lines, _)| lines[0]).chain(labels.free_lines()) {
        slot_of[line] = slot_of[line].or_else(|| slots.next());
    }
    for (&slot, &number) in slot_of.iter().flatten().zip(&bound.lines) {
        *matrix.at(slot, slot) = 2 * i64::from(number);
    }
    let square_maxima = sum_squares(labels, bound, &slot_of, &mut matrix)?;
    for (slot, (lines, sum)) in sums.iter().enumerate() {
        substitute(&mut matrix, slot, lines[1..].iter().filter_map(|&line| slot_of[line]), *sum);
    }
    let least_form = least_value(&mut matrix, sums.len())?;

    let line_sum: i64 = bound.lines.iter().map(|&number| i64::from(number)).sum();
    let target = i128::from(bound.weight) * armies.white as i128
        + i128::from(UNIT - bound.weight) * armies.black as i128;
    let excess = i128::from(square_maxima + line_sum) - target;
    require!(
        excess * i128::from(2 * SCALE) < i128::from(least_form),
        "a leaf's bound does not exclude the armies"
    );
    Ok(())
}

/// Sums each square's greatest gain less its quadratic, and takes the quadratics off the matrix.
#[multiversion(targets("x86_64+avx2"))]
fn sum_squares(
    labels: &Labels,
    bound: &Bound,
    slot_of: &[Option<usize>],
    matrix: &mut Matrix,
) -> Result<i64, Rejection> {
    let geometry = labels.geometry();
    let mut unread = &bound.squares[..];
    let mut sum = 0;
    for square in geometry.squares() {
        let lines = geometry.lines_through(square);
        let (mut slots, mut free) = ([0; 4], 0);
        for line in lines {
            if let Some(slot) = slot_of[line] {
                slots[free] = slot;
                free += 1;
            }
        }
        let Some(numbers) = unread.split_off(..terms(free).len()) else {
            return Err(Rejection("a leaf has too few numbers for its squares".into()));
        };

        let mut values = [0; 16];
        for ((&number, &term), signs) in numbers.iter().zip(terms(free)).zip(&TERM_SIGNS) {
            for (value, sign) in values.iter_mut().zip(signs) {
                *value -= i32::from(number) * sign;
            }
            let (low, high) = (term.trailing_zeros() as usize, term.ilog2() as usize);
            let partner = if low == high { matrix.size - 1 } else { slots[high] };
            *matrix.at(partner.max(slots[low]), partner.min(slots[low])) -= i64::from(number);
        }
        // The values repeat beyond the states that exist, and a gain is never negative.
        let mut best = values.iter().copied().fold(i32::MIN, i32::max);
        if labels.admits(lines, Colour::White) {
            best = best.max(values[0] + bound.weight);
        }
        if labels.admits(lines, Colour::Black) {
            best = best.max(values[15] + UNIT - bound.weight);
        }
        sum += i64::from(best);
    }
    require!(unread.is_empty(), "a leaf has too many numbers for its squares");
    Ok(sum)
}

/// Replaces `slot` by `sum` less the `others`, in the slots after it. The earlier ones are gone.
fn substitute(matrix: &mut Matrix, slot: usize, others: impl Iterator<Item = usize>, sum: i64) {
    let size = matrix.size;
    let mut share = vec![0; size];
    others.for_each(|other| share[other] = -1);
    share[size - 1] = sum;
    let (own, rest) = matrix.entries[slot * size..].split_at_mut(size);
    for (j, column) in (slot + 1..).zip(rest.chunks_exact_mut(size)) {
        let common = share[j] * own[slot] + own[j];
        for i in j..size {
            column[i] += share[i] * common + share[j] * own[i];
        }
    }
}

/// A lower bound on z' (SCALE matrix) z for z of +1 and -1, leaving out the slots before `first`.
///
/// With any H and E = SCALE matrix - H H', the form is at least trace(E) - sum |E_ij|. H is a
/// Cholesky factor, rounded down at every entry, so that E holds just the remainders.
#[multiversion(targets("x86_64+avx2"))]
fn least_value(matrix: &mut Matrix, first: usize) -> Result<i64, Rejection> {
    const LANES: usize = 8;
    let (size, last) = (matrix.size, matrix.size - 1);
    let width = size.next_multiple_of(LANES);
    let mut factor = vec![0_i32; size * width];
    let mut row_squares = vec![0_i64; size];
    let mut least = 0;
    for j in first..last {
        let pivot = *matrix.at(j, j) * SCALE - row_squares[j];
        require!(pivot > 0, "a leaf's matrix is not positive definite");
        let root = pivot.isqrt();
        least += pivot - root * root;
        // Columns from j on are still zero, so whole vectors can be multiplied.
        let known = j.next_multiple_of(LANES);
        let (above, below) = factor.split_at_mut((j + 1) * width);
        let pivot_row = &above[j * width..][..known];
        for (i, row) in (j + 1..).zip(below.chunks_exact_mut(width)) {
            let products = row[..known].iter().zip(pivot_row);
            let dot: i64 = products.map(|(&a, &b)| i64::from(a) * i64::from(b)).sum();
            let rest = *matrix.at(i, j) * SCALE - dot;
            let entry = rest.div_euclid(root);
            least -= 2 * (rest - entry * root);
            row_squares[i] = row_squares[i].saturating_add(entry.saturating_mul(entry));
            require!(row_squares[i] <= MAX_ROW_SQUARES, "a leaf's factor is out of range");
            row[j] = entry as i32;
        }
    }
    Ok(least + *matrix.at(last, last) * SCALE - row_squares[last])
}
