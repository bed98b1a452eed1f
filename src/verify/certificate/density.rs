//! Checks the records of a proof on a tile, as `docs/density.md` specifies them.

use super::refutation::for_each_leaf;
use crate::error::require;
use crate::puzzle::Armies;
use crate::verify::density::{ProvedDensity, Tile, TileProof, bound_against};
use crate::verify::format::{Reader, Record};
use crate::verify::{DensityBound, Refutation};
use crate::{Rejection, Result, Stop};

/// Reads up to and including `done`.
pub fn check(bound: DensityBound, reader: &mut Reader, stop: &Stop) -> Result<ProvedDensity> {
    let Record::Weights(weights) = reader.record()? else {
        return Err(Rejection("a tile's proof must start with its weights".into()).into());
    };
    let mut proof = TileProof::new(Tile::new(bound.tile, weights)?);
    let mut record = reader.record()?;
    while let Record::Inequality(inequality) = record {
        let tree = proof.begin(inequality)?;
        record = for_each_leaf(reader, stop, "the tree of an inequality", |leaf| tree.add(&leaf))?;
        tree.finish()?;
    }
    require!(matches!(record, Record::Done), "a tile's proof holds a record of another kind");
    Ok(proof.conclude(bound)?)
}

pub fn refute(
    armies: &Armies,
    side: usize,
    reader: &mut Reader,
    stop: &Stop,
) -> Result<Refutation> {
    Ok(check(bound_against(armies, side)?, reader, stop)?.refute(armies)?)
}
