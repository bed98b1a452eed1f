//! Labellings to start from, drawn at random from the shapes that good boards have.

use fastrand::Rng;

use super::labels::{Labels, Layout};
use crate::puzzle::Square;

/// Ainley's four pentagons, with each edge moved by up to `jitter` squares.
pub fn pentagons<'a>(layout: &'a Layout, jitter: f32, random: &mut Rng) -> Labels<'a> {
    let n = layout.n();
    let edges = [1. / 2., 1. / 4., 1. / 2., 3. / 4., -1. / 3., 0., 1. / 3., 1.];
    let [middle_row, x1, x2, x3, d1, d2, d3, middle_antidiagonal] =
        edges.map(|edge| edge * n as f32 + jitter * (2. * random.f32() - 1.));
    Labels::new(layout, |line| {
        if line < n {
            line as f32 + 0.5 < middle_row
        } else if line < 2 * n {
            let x = (line - n) as f32 + 0.5;
            x < x1 || (x2 < x && x < x3)
        } else if line < 4 * n - 1 {
            let y_minus_x = (3 * n - 1) as f32 - line as f32;
            y_minus_x < d1 || (d2 < y_minus_x && y_minus_x < d3)
        } else {
            ((line + 2 - 4 * n) as f32) < middle_antidiagonal
        }
    })
}

/// White queens on every crossing of some rows and columns, a few times `white` in all.
pub fn grid<'a>(layout: &'a Layout, white: usize, random: &mut Rng) -> Labels<'a> {
    let n = layout.n();
    let stride = [1, 1, 1, 2, 2, 2, 3, 4][random.usize(..8)];
    let side = (white as f32).sqrt() * (0.9 + 1.1 * random.f32().powi(2));
    let rows = bands(n, side, stride, random);
    let columns = match random.u8(..4) {
        0 | 1 => rows.clone(),
        2 => bands(n, side, stride, random),
        _ => bands(n, side, random.usize(1..=2), random),
    };
    let mut is_white = vec![false; layout.line_count()];
    for &row in &rows {
        for &column in &columns {
            for line in layout.geometry.lines_through(Square { row, column }) {
                is_white[line] = true;
            }
        }
    }
    Labels::new(layout, |line| is_white[line])
}

/// About `count` places below n, in evenly spaced bands of places that are `stride` apart.
fn bands(n: usize, count: f32, stride: usize, random: &mut Rng) -> Vec<usize> {
    let bands = [1, 2, 2, 2, 2, 3, 3, 4][random.usize(..8)];
    let width = (count / bands as f32).max(1.);
    let mut places = Vec::new();
    let reach = if bands == 1 || random.bool() { 1. } else { 0.4 + 0.6 * random.f32() };
    let margin = if random.u8(..4) == 0 { random.usize(..=n / 4) } else { 0 };
    let common_rounding = random.bool().then(|| random.f32());
    for band in 0..bands {
        let length = (width + common_rounding.unwrap_or_else(|| random.f32())) as usize;
        let room = n.saturating_sub((length - 1) * stride + 1 + 2 * margin);
        let share = band as f32 / (bands - 1).max(1) as f32;
        let first = margin + (room as f32 * reach * share).round() as usize / stride * stride;
        places.extend((first..n).step_by(stride).take(length));
    }
    places
}

/// Moves the white lines by one square, or puts a queen on a square whatever that costs.
pub fn kicked<'a>(labels: &Labels<'a>, random: &mut Rng) -> Labels<'a> {
    let layout = labels.layout();
    let n = layout.n();
    let mut kicked = *labels;
    match random.u8(..4) {
        0 => {
            let (down, right) = (random.isize(-1..=1), random.isize(-1..=1));
            let families =
                [(0, down), (n, right), (2 * n, right - down), (4 * n - 1, right + down)];
            let ends = [n, 2 * n, 4 * n - 1, 6 * n - 2];
            for ((start, shift), end) in families.into_iter().zip(ends) {
                for line in start..end {
                    let source = line.saturating_add_signed(-shift).clamp(start, end - 1);
                    if labels.is_white(source) != labels.is_white(line) {
                        kicked.flip(line);
                    }
                }
            }
        }
        _ => {
            for _ in 0..random.u8(1..=3) {
                let square = Square { row: random.usize(..n), column: random.usize(..n) };
                let white = random.bool();
                for line in layout.geometry.lines_through(square) {
                    if kicked.is_white(line) != white {
                        kicked.flip(line);
                    }
                }
            }
        }
    }
    kicked
}
