//! The inequality of a bound leaf, in integers.
//!
//! Nothing overflows. A board has at most 382 lines, with at most 64 squares each, and two lines
//! share at most two. A square's numbers are at most 2^15 and a line's 2^20. So the matrix has entries
//! of at most 2^21. The groups are disjoint and have at most 256 lines in all, 128 in one, so the
//! entries stay below 2^37 after the substitutions, or 2^62 when scaled, which the factorisation allows.

use super::Labels;
use super::factor::Matrix;
use crate::puzzle::Colour;
use crate::verify::proof::{Bound, UNIT, terms};
use crate::verify::{Rejection, require};

const MAX_LINE_NUMBER: u32 = 1 << 20;
/// The matrix is factored in units of 2^-40, so the factor's are 2^-20.
pub const SCALE: i64 = 1 << 25;

/// Checks that the weighted armies stay below `target` plus a quadratic in the free labels.
/// `add_quadratic` adds that to the matrix, times 2 [`SCALE`].
pub fn check_bound(
    labels: &Labels,
    bound: &Bound,
    target: i128,
    add_quadratic: impl FnOnce(&mut Matrix),
) -> Result<(), Rejection> {
    let Some(sums) = labels.free_sums() else {
        return Err(Rejection("a bound leaf lies where its root's count is out of reach".into()));
    };
    require!((0..=UNIT).contains(&bound.weight), "a leaf's weight is not between 0 and 1");
    require!(
        bound.lines.iter().all(|number| number.unsigned_abs() <= MAX_LINE_NUMBER),
        "a leaf has a number out of range"
    );
    require!(bound.lines.len() == labels.free_lines().count(), "a leaf must number each free line");

    // The matrix is 2 SCALE (Diag(y) - Q), doubled so that a pair's coefficient need not be halved.
    let mut matrix = Matrix::zero(bound.lines.len() + 1);
    // The first free line of each group is substituted out, so those take the first slots.
    let mut slot_of = vec![None; labels.as_slice().len()];
    let mut slots = 0..;
    for line in sums.iter().map(|(lines, _)| lines[0]).chain(labels.free_lines()) {
        slot_of[line] = slot_of[line].or_else(|| slots.next());
    }
    for (&slot, &number) in slot_of.iter().flatten().zip(&bound.lines) {
        *matrix.at(slot, slot) = 2 * SCALE * i64::from(number);
    }
    let square_maxima = sum_squares(labels, bound, &slot_of, &mut matrix)?;
    for (slot, (lines, sum)) in sums.iter().enumerate() {
        let others: Vec<_> = lines[1..].iter().filter_map(|&line| slot_of[line]).collect();
        matrix.substitute(slot, &others, *sum);
    }
    add_quadratic(&mut matrix);
    let least_form = matrix.least_value(sums.len())?;

    let line_sum: i64 = bound.lines.iter().map(|&number| i64::from(number)).sum();
    let excess = i128::from(square_maxima + line_sum) - target;
    require!(
        excess * i128::from(2 * SCALE) < i128::from(least_form),
        "a leaf's bound does not exclude the armies"
    );
    Ok(())
}

/// Sums each square's greatest gain less its quadratic, and takes the quadratics off the matrix.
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
        for slot in lines.map(|line| slot_of[line]) {
            slots[free] = slot.unwrap_or_default();
            free += usize::from(slot.is_some());
        }
        let Some(numbers) = unread.split_off(..terms(free).len()) else {
            return Err(Rejection("a leaf has too few numbers for its squares".into()));
        };
        let [mut best, all_white, all_black] = match free {
            0 => [0; 3],
            1 => subtract_quadratic::<1>(numbers, slots, matrix),
            2 => subtract_quadratic::<2>(numbers, slots, matrix),
            3 => subtract_quadratic::<3>(numbers, slots, matrix),
            _ => subtract_quadratic::<4>(numbers, slots, matrix),
        };
        // A gain is never negative, so it can only raise the greatest value.
        if labels.admits(lines, Colour::White) {
            best = best.max(all_white + bound.weight);
        }
        if labels.admits(lines, Colour::Black) {
            best = best.max(all_black + UNIT - bound.weight);
        }
        sum += i64::from(best);
    }
    require!(unread.is_empty(), "a leaf has too many numbers for its squares");
    Ok(sum)
}

/// Takes one square's quadratic off the matrix. Returns the greatest value of its negative, and
/// the values when all the free lines are white, and black.
#[inline(always)]
fn subtract_quadratic<const FREE: usize>(
    numbers: &[i16],
    slots: [usize; 4],
    matrix: &mut Matrix,
) -> [i32; 3] {
    // Both tables go by the bit set of the black lines, and double with each further line.
    let mut values = [0; 16];
    for line in 0..FREE {
        // The terms that end in this line: itself, and then its pair with each earlier one.
        let numbers = &numbers[terms(line).len()..][..line + 1];
        let mut coefficients = [i32::from(numbers[0]); 8];
        *matrix.at(matrix.size() - 1, slots[line]) -= SCALE * i64::from(numbers[0]);
        for earlier in 0..line {
            let number = numbers[earlier + 1];
            *matrix.at(slots[line], slots[earlier]) -= SCALE * i64::from(number);
            for blacks in 0..1 << earlier {
                coefficients[blacks | 1 << earlier] = coefficients[blacks] - i32::from(number);
                coefficients[blacks] += i32::from(number);
            }
        }
        for blacks in 0..1 << line {
            values[blacks | 1 << line] = values[blacks] + coefficients[blacks];
            values[blacks] -= coefficients[blacks];
        }
    }
    let greatest = values[..1 << FREE].iter().copied().fold(i32::MIN, i32::max);
    [greatest, values[0], values[(1 << FREE) - 1]]
}
