//! An inequality on all labellings of a tile, and the leaves of its tree.

use std::fmt;

use super::Tile;
use crate::Rejection;
use crate::error::require;
use crate::puzzle::symmetry::Symmetry;
use crate::verify::proof::UNIT;

/// The limit on the size of each monomial, so that all eleven fit in a leaf's matrix.
const MAX_MONOMIAL: u128 = 1 << 52;

/// Says that `SCALE (weight W + (UNIT - weight) B) < P` for every labelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inequality {
    pub weight: i32,
    /// Of 1, S1 + S2, S3 + S4, S1 S2, (S1 + S2)(S3 + S4) and S3 S4 in P.
    pub coefficients: [i64; 6],
}

impl Inequality {
    pub fn validate(&self, tile: &Tile) -> Result<(), Rejection> {
        require!(
            (0..=UNIT).contains(&self.weight),
            "an inequality's weight is not between 0 and 1"
        );
        for (coefficient, range) in self.coefficients.iter().zip(tile.monomial_ranges()) {
            let monomial = u128::from(coefficient.unsigned_abs()) * range as u128;
            require!(monomial <= MAX_MONOMIAL, "an inequality's coefficient is out of range");
        }
        // The cover takes S1 = S2 and S3 = S4 as the worst case, and tests only corners.
        let [.., straights, _, diagonals] = self.coefficients;
        require!(straights >= 0 && diagonals >= 0, "S1 S2 or S3 S4 has a negative coefficient");
        Ok(())
    }

    /// The coefficient of each family's statistic.
    pub fn linear(&self) -> [i64; 4] {
        let [_, straights, diagonals, ..] = self.coefficients;
        [straights, straights, diagonals, diagonals]
    }

    /// Each pair of families, with the coefficient of their statistics' product.
    pub fn products(&self) -> [(usize, usize, i64); 6] {
        let [.., straights, mixed, diagonals] = self.coefficients;
        [
            (0, 1, straights),
            (0, 2, mixed),
            (0, 3, mixed),
            (1, 2, mixed),
            (1, 3, mixed),
            (2, 3, diagonals),
        ]
    }

    /// The symmetries that keep both sides. Of the board's own, only reversing the rows keeps the
    /// weights of the diagonals.
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> + Clone + use<> {
        let is_balanced = 2 * self.weight == UNIT && self.linear() == [0; 4];
        let codes: &[u8] = if is_balanced { &[0, 1, 8, 9] } else { &[0, 1] };
        codes.iter().copied().map(Symmetry::plane)
    }
}

/// The inequality's record in a certificate.
impl fmt::Display for Inequality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "inequality {}", self.weight)?;
        self.coefficients.iter().try_for_each(|coefficient| write!(f, " {coefficient}"))
    }
}
