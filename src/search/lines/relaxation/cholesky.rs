//! A quick floating-point rehearsal of the checker's factorisation, to spare it hopeless leaves.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use crate::search::lines::simd::Simd;

/// Columns that are factored together, so that each earlier column is read once for all of them.
const PANEL: usize = 4;

/// The lower triangle of a symmetric matrix, by columns. What lies above it has no effect.
pub struct Matrix<S: Simd> {
    size: usize,
    /// Registers in a column.
    height: usize,
    registers: Vec<S::Floats>,
}

/// A matrix entry by entry.
pub struct Entries<'a> {
    stride: usize,
    numbers: &'a mut [f32],
}

impl Entries<'_> {
    #[inline(always)]
    pub fn at(&mut self, row: usize, column: usize) -> &mut f32 {
        &mut self.numbers[column * self.stride + row]
    }
}

impl<S: Simd> Matrix<S> {
    const WIDTH: usize = S::LANES / 2;

    pub fn new() -> Self {
        Self { size: 0, height: 0, registers: Vec::new() }
    }

    #[inline(always)]
    pub fn clear(&mut self, size: usize) {
        (self.size, self.height) = (size, size.div_ceil(Self::WIDTH));
        self.registers.clear();
        self.registers.resize(size.next_multiple_of(PANEL) * self.height, Zeroable::zeroed());
    }

    #[inline(always)]
    pub fn entries(&mut self) -> Entries<'_> {
        Entries { stride: self.height * Self::WIDTH, numbers: cast_slice_mut(&mut self.registers) }
    }

    /// Replaces the first of these slots by `sum` times the last slot of all, less the others.
    #[inline(always)]
    pub fn substitute(&mut self, s: S, slots: &[usize], sum: f32) {
        let Some((&gone, others)) = slots.split_first() else { return };
        let (size, height) = (self.size, self.height);
        let (mut shares, mut partners) = (vec![s.floats(0.0); height], vec![s.floats(0.0); height]);
        let share_of: &mut [f32] = cast_slice_mut(&mut shares);
        others.iter().for_each(|&slot| share_of[slot] = -1.0);
        share_of[size - 1] = sum;
        let mut entries = self.entries();
        let half_diagonal = *entries.at(gone, gone) / 2.0;
        for (slot, partner) in cast_slice_mut(&mut partners)[..size].iter_mut().enumerate() {
            let entry = std::mem::take(entries.at(slot.max(gone), slot.min(gone)));
            *partner = if slot == gone { 0.0 } else { entry + half_diagonal * share_of[slot] };
        }
        *entries.at(gone, gone) = 1.0;
        for (j, column) in self.registers.chunks_exact_mut(height).take(size).enumerate() {
            let share = s.floats(cast_slice(&shares)[j]);
            let partner = s.floats(cast_slice(&partners)[j]);
            for i in j / Self::WIDTH..height {
                let partly = s.times_plus(shares[i], partner, column[i]);
                column[i] = s.times_plus(partners[i], share, partly);
            }
        }
    }

    /// Factors the matrix and returns its last pivot, unless an earlier one is not positive.
    #[inline(always)]
    pub fn last_pivot(&mut self, s: S) -> Option<f32> {
        let height = self.height;
        for start in (0..self.size).step_by(PANEL) {
            let (done, rest) = self.registers.split_at_mut(start * height);
            let panel = &mut rest[..PANEL * height];
            let top = start / Self::WIDTH;
            let mut row = top;
            if (height - top) % 2 == 1 {
                eliminate::<S, 1>(s, done, panel, start, row);
                row += 1;
            }
            for row in (row..height).step_by(2) {
                eliminate::<S, 2>(s, done, panel, start, row);
            }
            for j in 0..PANEL {
                let (column, later) = panel[j * height..].split_at_mut(height);
                let pivot: f32 = cast_slice(column)[start + j];
                if start + j == self.size - 1 {
                    return Some(pivot);
                }
                if pivot.is_nan() || pivot < 1e-5 {
                    return None;
                }
                let shrink = s.floats(1.0 / pivot.sqrt());
                for register in &mut column[top..] {
                    *register = s.times(*register, shrink);
                }
                for (k, other) in (j + 1..PANEL).zip(later.chunks_exact_mut(height)) {
                    let factor = s.floats(cast_slice(column)[start + k]);
                    for (register, &own) in other[top..].iter_mut().zip(&column[top..]) {
                        *register = s.times_from(own, factor, *register);
                    }
                }
            }
        }
        None
    }
}

/// Takes all finished columns off `N` registers of each column of the panel that begins at `start`.
#[inline(always)]
fn eliminate<S: Simd, const N: usize>(
    s: S,
    done: &[S::Floats],
    panel: &mut [S::Floats],
    start: usize,
    row: usize,
) {
    let height = panel.len() / PANEL;
    let mut sums = [[s.floats(0.0); N]; PANEL];
    for column in done.chunks_exact(height) {
        let factors: &[f32] = &cast_slice(column)[start..][..PANEL];
        let parts = &column[row..][..N];
        for j in 0..PANEL {
            for i in 0..N {
                sums[j][i] = s.times_plus(parts[i], s.floats(factors[j]), sums[j][i]);
            }
        }
    }
    for j in 0..PANEL {
        for i in 0..N {
            let target = &mut panel[j * height + row + i];
            *target = s.minus(*target, sums[j][i]);
        }
    }
}
