//! A small board whose lines have weights, and the four statistics that those define.

use std::fmt;
use std::ops::RangeInclusive;

use crate::Rejection;
use crate::error::require;
use crate::puzzle::Geometry;

pub const SIDES: RangeInclusive<usize> = 2..=64;
pub const MAX_WEIGHT: u16 = 1023;

/// The statistic of a family of lines is the weighted sum of their labels.
#[derive(Clone, Debug)]
pub struct Tile {
    geometry: Geometry,
    /// The weights as a certificate lists them.
    listed: Vec<u16>,
    weights: Vec<i64>,
}

impl Tile {
    /// Takes the weights of the straights from the edge inwards, then those of the diagonals from
    /// the corner inwards. The rest follow by symmetry, which the averaging over tiles relies on.
    pub fn new(side: usize, listed: Vec<u16>) -> Result<Self, Rejection> {
        require!(SIDES.contains(&side), "a tile's side must be from 2 to 64, not {side}");
        let half = side.div_ceil(2);
        let count = half + side - 1;
        require!(listed.len() == count, "a tile of side {side} needs {count} weights");
        require!(listed.iter().all(|&weight| weight <= MAX_WEIGHT), "a weight is out of range");

        let straight = |place: usize| listed[place.min(side - 1 - place)];
        // A tile may lack the first or the last of 2m diagonals, so those two have no weight.
        let diagonal = |place: usize| match place.min(2 * side - 1 - place) {
            0 => 0,
            depth => listed[half + depth - 1],
        };
        let (straights, diagonals) = ((0..side).map(straight), (0..2 * side - 1).map(diagonal));
        let weights = straights.clone().chain(straights).chain(diagonals.clone()).chain(diagonals);
        let weights = weights.map(i64::from).collect();
        let geometry = Geometry::square(side).map_err(|fault| Rejection(fault.to_string()))?;
        let tile = Self { geometry, listed, weights };
        require!(!tile.totals().contains(&0), "a family of lines has no weight");
        Ok(tile)
    }

    pub fn side(&self) -> usize {
        self.geometry.rows()
    }

    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// The lines of one of the four families, with their weights.
    pub fn family(&self, family: usize) -> impl Iterator<Item = (usize, i64)> {
        let starts = self.geometry.family_starts();
        (starts[family]..starts[family + 1]).map(|line| (line, self.weights[line]))
    }

    /// The greatest value of each statistic.
    pub fn totals(&self) -> [i64; 4] {
        [0, 1, 2, 3].map(|family| self.family(family).map(|(_, weight)| weight).sum())
    }

    /// The greatest value of the monomial of each of an inequality's coefficients.
    pub fn monomial_ranges(&self) -> [i64; 6] {
        let [straights, _, diagonals, _] = self.totals();
        [1, straights, diagonals, straights.pow(2), straights * diagonals, diagonals.pow(2)]
    }
}

/// The tile's record in a certificate.
impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("weights")?;
        self.listed.iter().try_for_each(|weight| write!(f, " {weight}"))
    }
}
