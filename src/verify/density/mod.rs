//! Checks bounds that hold on every board size, by the rules that `docs/density.md` proves sound.
//!
//! A large board splits into interleaved copies of a small one, the tile. Trees prove inequalities
//! on the tile, each inequality averages over the copies, and a cover shows that together they
//! exclude the armies.

mod cover;
mod inequality;
#[cfg(test)]
pub mod tests;
mod tile;
mod tree;

pub use cover::covers;
pub use inequality::Inequality;
pub use tile::{SIDES, Tile};
pub use tree::TreeCheck;

use super::{DensityBound, Refutation};
use crate::Rejection;
use crate::error::require;
use crate::puzzle::Armies;

pub const MAX_INEQUALITIES: usize = 64;

/// A tile with the inequalities that have been proved on it.
pub struct TileProof {
    tile: Tile,
    proved: Vec<Inequality>,
}

/// A bound that passed the exact checks.
#[derive(Clone, Copy, Debug)]
pub struct ProvedDensity(DensityBound);

impl TileProof {
    pub fn new(tile: Tile) -> Self {
        Self { tile, proved: Vec::new() }
    }

    /// Starts on the tree of one more inequality.
    pub fn begin(&mut self, inequality: Inequality) -> Result<TreeCheck<'_>, Rejection> {
        require!(self.proved.len() < MAX_INEQUALITIES, "a tile has too many inequalities");
        TreeCheck::new(self, inequality)
    }

    pub fn conclude(&self, bound: DensityBound) -> Result<ProvedDensity, Rejection> {
        require!(bound.tile == self.tile.side(), "the inequalities are about another tile");
        require!(bound.whole > 0, "a share has the denominator 0");
        require!(
            covers(&self.tile, &self.proved, bound),
            "the inequalities do not exclude the armies at all values of the statistics"
        );
        Ok(ProvedDensity(bound))
    }
}

impl ProvedDensity {
    pub fn bound(self) -> DensityBound {
        self.0
    }

    pub fn refute(self, armies: &Armies) -> Result<Refutation, Rejection> {
        let DensityBound { tile, white, black, whole } = self.0;
        require!(armies.geometry.is_plain(), "tiles bound only the plain square board");
        let area = padded_side(armies.geometry.rows(), tile).pow(2) as u128;
        let reaches =
            |army: usize, share| army as u128 * u128::from(whole) >= u128::from(share) * area;
        require!(
            reaches(armies.white, white) && reaches(armies.black, black),
            "{armies} is below the tile's bound"
        );
        Ok(Refutation(armies.into()))
    }
}

/// The least odd multiple of the tile's side that is at least n.
pub fn padded_side(n: usize, tile: usize) -> usize {
    (n.div_ceil(tile) | 1) * tile
}

/// The weakest bound from this tile that refutes the armies.
pub fn bound_against(armies: &Armies, tile: usize) -> Result<DensityBound, Rejection> {
    require!(SIDES.contains(&tile), "a tile's side must be from 2 to 64, not {tile}");
    let area = padded_side(armies.geometry.rows(), tile).pow(2);
    let [Ok(white), Ok(black), Ok(whole)] = [armies.white, armies.black, area].map(u32::try_from)
    else {
        return Err(Rejection("an army is too large for a tile's proof".into()));
    };
    Ok(DensityBound { tile, white, black, whole })
}
