//! A quick floating-point rehearsal of the checker's factorisation, to spare it hopeless leaves.

use crate::search::lines::simd::{Floats, Simd};

const WIDTH: usize = 8;
/// Columns that are factored together, so that each earlier column is read once for all of them.
const PANEL: usize = 4;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Chunk(Floats);

/// The lower triangle of a symmetric matrix, by columns. What lies above it is never read.
#[derive(Default)]
pub struct Matrix {
    size: usize,
    /// Chunks in a column.
    height: usize,
    chunks: Vec<Chunk>,
}

impl Matrix {
    pub fn clear(&mut self, size: usize) {
        (self.size, self.height) = (size, size.div_ceil(WIDTH));
        self.chunks.clear();
        self.chunks.resize(size.next_multiple_of(PANEL) * self.height, Chunk::default());
    }

    #[inline(always)]
    pub fn at(&mut self, row: usize, column: usize) -> &mut f32 {
        &mut self.chunks[column * self.height + row / WIDTH].0[row % WIDTH]
    }

    /// Replaces the first slot by `sum` times the last, less the other `straights`.
    #[inline(always)]
    pub fn substitute<S: Simd>(&mut self, s: S, straights: usize, sum: f32) {
        let mut shares = vec![[0.0; WIDTH]; self.height];
        shares.as_flattened_mut()[..straights].fill(-1.0);
        shares.as_flattened_mut()[self.size - 1] = sum;
        let (first, rest) = self.chunks.split_at_mut(self.height);
        for (j, column) in (1..self.size).zip(rest.chunks_exact_mut(self.height)) {
            let share = shares.as_flattened()[j];
            let common = s.floats(share * first[0].0[0] + first[j / WIDTH].0[j % WIDTH]);
            for i in j / WIDTH..self.height {
                let partly = s.times_plus(shares[i], common, column[i].0);
                column[i].0 = s.times_plus(first[i].0, s.floats(share), partly);
            }
        }
        first.fill(Chunk::default());
        first[0].0[0] = 1.0;
    }

    /// Factors the matrix and returns its last pivot, unless an earlier one is not positive.
    #[inline(always)]
    pub fn last_pivot<S: Simd>(&mut self, s: S) -> Option<f32> {
        let height = self.height;
        for start in (0..self.size).step_by(PANEL) {
            let (done, rest) = self.chunks.split_at_mut(start * height);
            let panel = &mut rest[..PANEL * height];
            let (top, offset) = (start / WIDTH, start % WIDTH / PANEL * PANEL);
            let mut chunk = top;
            if (height - top) % 2 == 1 {
                eliminate::<S, 1>(s, done, panel, (top, offset), chunk);
                chunk += 1;
            }
            for chunk in (chunk..height).step_by(2) {
                eliminate::<S, 2>(s, done, panel, (top, offset), chunk);
            }
            for j in 0..PANEL {
                let (column, later) = panel[j * height..].split_at_mut(height);
                let pivot = column[top].0[offset + j];
                if start + j == self.size - 1 {
                    return Some(pivot);
                }
                if pivot.is_nan() || pivot < 1e-5 {
                    return None;
                }
                let shrink = s.floats(1.0 / pivot.sqrt());
                column[top].0[..offset + j].fill(0.0);
                for chunk in &mut column[top..] {
                    chunk.0 = s.times(chunk.0, shrink);
                }
                for (k, other) in (j + 1..PANEL).zip(later.chunks_exact_mut(height)) {
                    let factor = s.floats(column[top].0[offset + k]);
                    for (chunk, own) in other[top..].iter_mut().zip(&column[top..]) {
                        chunk.0 = s.times_from(own.0, factor, chunk.0);
                    }
                }
            }
        }
        None
    }
}

/// Takes all finished columns off `N` chunks of each column of the panel.
#[inline(always)]
fn eliminate<S: Simd, const N: usize>(
    s: S,
    done: &[Chunk],
    panel: &mut [Chunk],
    (top, offset): (usize, usize),
    chunk: usize,
) {
    let height = panel.len() / PANEL;
    let mut sums = [[s.floats(0.0); N]; PANEL];
    for column in done.chunks_exact(height) {
        let factors = &column[top].0[offset..][..PANEL];
        let parts = &column[chunk..][..N];
        for j in 0..PANEL {
            for i in 0..N {
                sums[j][i] = s.times_plus(parts[i].0, s.floats(factors[j]), sums[j][i]);
            }
        }
    }
    for j in 0..PANEL {
        for i in 0..N {
            let target = &mut panel[j * height + chunk + i].0;
            *target = s.minus(*target, sums[j][i]);
        }
    }
}
