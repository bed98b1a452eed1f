//! The weights of a tile's lines. Any weights are sound, and good ones prove lower constants.

use std::f64::consts::PI;

use crate::Result;
use crate::verify::density::Tile;

/// The tile with the smooth weights that `docs/density.md` describes.
pub fn tile(side: usize) -> Result<Tile> {
    let straights = (0..side.div_ceil(2)).map(|place| {
        let angle = PI * (2 * place + 1) as f64 / side as f64;
        1.0 + 0.12 * angle.cos() - 0.055 * (2.0 * angle).cos()
    });
    let diagonals = (1..side).map(|place| {
        let length = place as f64 / (side as f64 - 0.5);
        20.0 * length.powi(5) * (-3.1 * length * length).exp()
    });
    let weights = straights.chain(diagonals).map(|weight| (500.0 * weight).round() as u16);
    Ok(Tile::new(side, weights.collect())?)
}
