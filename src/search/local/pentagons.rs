//! Ainley's four pentagons, which hold floor(7 n^2 / 48) queens of each colour for even n.
//!
//! For odd n the edges often cannot make the armies even, and the smaller falls short by up to n / 24 + 1.

use std::ops::Range;

use fastrand::Rng;

use super::labels::Labels;
use super::layout::Layout;
use crate::puzzle::Geometry;

/// The positions in each family at which the labels change, from white at position 0.
#[derive(Clone, Copy)]
pub struct Pentagons {
    row: i32,
    columns: [i32; 3],
    /// These count from the top right corner.
    diagonals: [i32; 3],
    antidiagonal: i32,
}

impl Pentagons {
    /// With each edge moved from its ideal place by the next `offset`, in squares.
    fn moved(geometry: &Geometry, mut offset: impl FnMut() -> f32) -> Self {
        let (rows, columns) = (geometry.rows() as f32, geometry.columns() as f32);
        let side = (rows + columns) / 2.;
        let mut edge = |ideal: f32| (ideal + offset()).round() as i32;
        Self {
            row: edge(rows / 2.),
            columns: [0.25, 0.5, 0.75].map(|share| edge(share * columns)),
            diagonals: [2., 3., 4.].map(|thirds| edge(thirds * side / 3. - 0.5)),
            antidiagonal: edge(side - 0.5),
        }
    }

    /// With each edge moved by up to `jitter` squares.
    pub fn random(geometry: &Geometry, jitter: f32, random: &mut Rng) -> Self {
        Self::moved(geometry, || jitter * (2. * random.f32() - 1.))
    }

    /// Moves the edges on the n x n board until no move of each by at most one square gains.
    ///
    /// A move trades about n / 4 queens of one colour for as many of the other, so on a large board
    /// only several moves at once keep the armies even. Flips of single lines do not find those.
    pub fn balanced(geometry: &Geometry) -> Self {
        let armies = |pentagons: &Self| {
            let [white, black] = pentagons.armies(geometry.rows() as i32);
            (white.min(black), white.max(black))
        };
        let mut best = Self::moved(geometry, || 0.);
        while let Some(better) =
            best.neighbours().max_by_key(armies).filter(|next| armies(next) > armies(&best))
        {
            best = better;
        }
        best
    }

    /// Every way to move each edge by at most one square.
    fn neighbours(self) -> impl Iterator<Item = Self> {
        const EDGES: u32 = 8;
        (0..3_i32.pow(EDGES)).map(move |mut digits| {
            let mut step = |edge: i32| {
                let digit = digits % 3;
                digits /= 3;
                edge + digit - 1
            };
            Self {
                row: step(self.row),
                columns: self.columns.map(&mut step),
                diagonals: self.diagonals.map(&mut step),
                antidiagonal: step(self.antidiagonal),
            }
        })
    }

    /// Counts row by row, where each colour's columns and diagonals are two intervals each.
    fn armies(&self, n: i32) -> [i32; 2] {
        let ([c0, c1, c2], [d0, d1, d2]) = (self.columns, self.diagonals);
        let in_row =
            |row: i32, columns: [Range<i32>; 2], diagonals: [Range<i32>; 2], within: Range<i32>| {
                let mut queens = 0;
                for band in &columns {
                    for diagonal in &diagonals {
                        let start = band.start.max(within.start).max(n + row - diagonal.end);
                        let end = band.end.min(within.end).min(n + row - diagonal.start);
                        queens += (end - start).max(0);
                    }
                }
                queens
            };
        let white = |row| in_row(row, [0..c0, c1..c2], [0..d0, d1..d2], 0..self.antidiagonal - row);
        let black =
            |row| in_row(row, [c0..c1, c2..n], [d0..d1, d2..2 * n], self.antidiagonal - row..n);
        [(0..self.row).map(white).sum(), (self.row..n).map(black).sum()]
    }

    pub fn labels<'a, const WORDS: usize>(&self, layout: &'a Layout<WORDS>) -> Labels<'a, WORDS> {
        let last_diagonal = layout.geometry.straights() as i32 - 2;
        Labels::new(layout, |line| {
            let (family, position) = layout.geometry.family_of(line);
            let (edges, position) = match family {
                0 => (&[self.row][..], position as i32),
                1 => (&self.columns[..], position as i32),
                2 => (&self.diagonals[..], last_diagonal - position as i32),
                _ => (&[self.antidiagonal][..], position as i32),
            };
            edges.iter().filter(|&&edge| edge <= position).count() % 2 == 0
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn balanced_pentagons_reach_ainleys_bound() {
        for n in (31..=54).chain([100, 333, 999, 1000]) {
            let geometry = Geometry::square(n).unwrap();
            let (pentagons, layout) =
                (Pentagons::balanced(&geometry), Layout::<16>::new(&geometry));
            let held = pentagons.labels(&layout).armies();
            assert_eq!([held.white, held.black], pentagons.armies(n as i32));
            let least = 7 * n * n / 48 - n % 2 * (n / 24 + 1);
            assert!(held.white.min(held.black) >= least as i32, "n = {n}");
        }
    }

    #[test]
    fn some_odd_sides_reach_ainleys_bound_only_after_several_moves() {
        for n in [59, 67, 77, 81, 83] {
            let [white, black] =
                Pentagons::balanced(&Geometry::square(n).unwrap()).armies(n as i32);
            assert_eq!(white.min(black), (7 * n * n / 48) as i32, "n = {n}");
        }
    }
}
