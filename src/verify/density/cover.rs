//! Shows that some inequality excludes the shares, whatever a board's mean statistics are.
//!
//! A point (x, y) stands for the mean label of the straights and of the diagonals, times [`REACH`].
//! Nothing overflows: a polynomial's eleven monomials are below 2^52 each, the point adds 24 bits
//! and the shares 32.

use super::{DensityBound, Inequality, Tile};
use crate::verify::proof::UNIT;
use crate::verify::tree::SCALE;

const REACH: i64 = 1 << 12;

/// The points at which an inequality, or its image with the colours swapped, excludes the shares.
/// There the sum of these coefficients times 1, x, y, x^2, x y and y^2 is not positive.
struct Region([i128; 6]);

impl Region {
    fn new(tile: &Tile, inequality: &Inequality, swapped: bool, bound: DensityBound) -> Self {
        let (sign, weight) =
            if swapped { (-1, UNIT - inequality.weight) } else { (1, inequality.weight) };
        let factors = [REACH * REACH, 2 * sign * REACH, 2 * sign * REACH, 1, 4, 1];
        let ranges = tile.monomial_ranges();
        let mut coefficients: [i128; 6] = std::array::from_fn(|index| {
            i128::from(inequality.coefficients[index])
                * i128::from(ranges[index])
                * i128::from(factors[index])
                * i128::from(bound.whole)
        });
        let armies = i128::from(weight) * i128::from(bound.white)
            + i128::from(UNIT - weight) * i128::from(bound.black);
        let area = tile.geometry().area() as i128;
        coefficients[0] -= armies * area * i128::from(SCALE * REACH * REACH);
        Self(coefficients)
    }

    /// The polynomial is convex in each coordinate, so a box's corners decide.
    fn contains(&self, [x, y]: [i64; 2], side: i64) -> bool {
        [(x, y), (x + side, y), (x, y + side), (x + side, y + side)].into_iter().all(|(x, y)| {
            let monomials = [1, x, y, x * x, x * y, y * y].map(i128::from);
            self.0.iter().zip(monomials).map(|(a, b)| a * b).sum::<i128>() <= 0
        })
    }
}

/// Would these inequalities prove the bound? They must be [validated](Inequality::validate).
pub fn covers(tile: &Tile, inequalities: &[Inequality], bound: DensityBound) -> bool {
    let both = |inequality| [false, true].map(|swap| Region::new(tile, inequality, swap, bound));
    let regions: Vec<_> = inequalities.iter().flat_map(both).collect();
    covers_box(&regions, [-REACH; 2], 2 * REACH)
}

fn covers_box(regions: &[Region], [x, y]: [i64; 2], side: i64) -> bool {
    let half = side / 2;
    let quarters = [[x, y], [x + half, y], [x, y + half], [x + half, y + half]];
    regions.iter().any(|region| region.contains([x, y], side))
        || half > 0 && quarters.into_iter().all(|corner| covers_box(regions, corner, half))
}
