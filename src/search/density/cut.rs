//! Inequalities in floating point, with armies as shares of the tile and statistics from -1 to 1.

use crate::verify::density::{Inequality, Tile};
use crate::verify::proof::UNIT;
use crate::verify::tree::SCALE;

/// The mean label of the straights, and of the diagonals.
pub type Point = [f64; 2];

/// What an inequality sees of a labelling. With wanted shares, it is a board to exclude.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub shares: [f64; 2],
    pub statistics: [f64; 4],
}

impl Sample {
    pub fn at(shares: [f64; 2], [x, y]: Point) -> Self {
        Self { shares, statistics: [x, x, y, y] }
    }

    pub fn with_colours_swapped(self) -> Self {
        Self { shares: [self.shares[1], self.shares[0]], statistics: self.statistics.map(|s| -s) }
    }

    /// What each of an inequality's coefficients multiplies.
    pub fn monomials(&self) -> [f64; 6] {
        let [rows, columns, diagonals, antidiagonals] = self.statistics;
        let (straight, slanted) = (rows + columns, diagonals + antidiagonals);
        [1.0, straight, slanted, rows * columns, straight * slanted, diagonals * antidiagonals]
    }
}

/// A proposed inequality.
#[derive(Clone, Copy, Debug)]
pub struct Cut {
    pub weight: f64,
    pub coefficients: [f64; 6],
    /// Slack that its tree needs beyond what all get.
    pub reserve: f64,
}

impl Cut {
    /// By how much the sample breaks the inequality.
    pub fn excess(&self, sample: &Sample) -> f64 {
        let terms = self.coefficients.iter().zip(sample.monomials()).map(|(a, b)| a * b);
        self.weight * sample.shares[0] + (1.0 - self.weight) * sample.shares[1] - terms.sum::<f64>()
    }

    /// The slack that the cut could take and still exclude the board.
    pub fn room(&self, board: &Sample) -> f64 {
        self.excess(board) - self.reserve
    }

    /// The polynomial's derivative in one statistic.
    pub fn slope(&self, statistics: [f64; 4], family: usize) -> f64 {
        let [_, straight, slanted, both_straight, mixed, both_slanted] = self.coefficients;
        let (own, paired) =
            if family < 2 { (straight, both_straight) } else { (slanted, both_slanted) };
        let others = statistics[family ^ 2] + statistics[family ^ 3];
        own + paired * statistics[family ^ 1] + mixed * others
    }

    /// The nearest inequality in integers, with `slack` added to its constant.
    pub fn rounded(&self, tile: &Tile, slack: f64) -> Inequality {
        let unit = tile.geometry().area() as f64 * f64::from(UNIT) * SCALE as f64;
        let (mut scaled, ranges) = (self.coefficients, tile.monomial_ranges());
        scaled[0] += self.reserve + slack;
        Inequality {
            weight: (self.weight * f64::from(UNIT)).round() as i32,
            coefficients: std::array::from_fn(|index| {
                (scaled[index] * unit / ranges[index] as f64).round() as i64
            }),
        }
    }
}
