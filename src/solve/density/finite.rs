//! Proves tiles for the problems of one board, in the time that there is.

use std::sync::Arc;

use super::cost;
use super::prover::{Scratch, TileProver};
use super::tiles::{ProvedTile, Tiles};
use crate::Result;
use crate::error::unless_stopped;
use crate::puzzle::{Armies, Problem};
use crate::solve::effort::{EQUAL_SHARE, smaller_share};
use crate::solve::{Options, Watch};
use crate::verify::density::{bound_against, padded_side};
use crate::verify::{DensityBound, Refutation, Staircase};

/// The CPU time of the first proofs, the least of a later one, and their growth.
pub const FIRST_SECONDS: f64 = 0.1;
const LEAST_SECONDS: f64 = 0.3;
const GROWTH: f64 = 5.0;
/// The costs are guesses. A tree that takes so many times the time of its whole proof is given up.
const MAX_OVERRUN: f64 = 8.0;
const LEAST_SIDE: usize = 6;
/// Beyond these shares of white, counting rows and columns does as well.
const SHARES: [f64; 2] = [0.004, 0.85];
/// In a row, the square root of white's share grows by this from one tile to the next, if there is time.
const SPACING: f64 = 0.016;
/// So many tiles of a row get a first proof.
const FIRST_TILES: usize = 4;

/// Works on tiles that suit one size.
pub struct Tiling<'a> {
    pub tiles: &'a mut Tiles,
    pub options: &'a Options,
    pub watch: &'a Watch,
    pub scratch: Scratch<'a>,
}

impl Tiling<'_> {
    /// Proves ever tighter tiles for the open problems, in about `budget` CPU seconds. A stop only
    /// ends the series.
    pub fn prove_for(
        &mut self,
        problems: &[Problem],
        known: &Staircase,
        budget: f64,
    ) -> Result<()> {
        let Some([least, most]) = white_shares(problems, known) else { return Ok(()) };
        let span = most.sqrt() - least.sqrt();
        let wanted = (span / SPACING).round() as usize + 1;
        let count = wanted.min((budget / LEAST_SECONDS) as usize).max(1);
        let last = budget * (1.0 - 1.0 / GROWTH) / count as f64;
        let shorter = std::iter::successors(Some(last), |seconds| Some(seconds / GROWTH));
        let mut rounds = Vec::from_iter(
            shorter.take_while(|&it| it >= 2.0 * FIRST_SECONDS).map(|it| (count, it)),
        );
        rounds.push((count.min(FIRST_TILES), FIRST_SECONDS));
        for (count, seconds) in rounds.into_iter().rev() {
            // After a stop, those that were proved should be spread over the row.
            let mut places = Vec::from_iter(0..count);
            places.sort_by_key(|place| place.reverse_bits());
            for place in places {
                let way = (place as f64 + 0.25) / (count as f64 - 0.75).max(0.5);
                let is_settled = |it: &Problem| matches!(it, Problem::Armies(it) if self.tiles.refute(it).is_some());
                if self.options.stop.is_due() || problems.iter().all(is_settled) {
                    return Ok(());
                }
                let white = most * (1.0 - (1.0 - way.min(1.0)) * span / most.sqrt()).powi(2);
                unless_stopped(self.prove(&problems[0], white, seconds))?;
            }
        }
        Ok(())
    }

    /// Passes over a tile that would hardly beat one that is proved already.
    fn prove(&mut self, by: &Problem, white: f64, seconds: f64) -> Result<()> {
        let n = by.geometry().rows();
        let (side, room) = choose(n, seconds);
        if self.tiles.promise(n, white) <= promise(n, side, room) * (1.0 + 0.004 / seconds.sqrt()) {
            return Ok(());
        }
        let mut prover =
            TileProver::new((side, smaller_share(white)), self.options, self.watch, self.scratch)?;
        prover.max_nodes = cost::nodes_in(side, MAX_OVERRUN * seconds);
        let fixed = Some(white).filter(|&white| white != EQUAL_SHARE);
        let proved = prover.prove_lowest(fixed, room, |black| {
            const WHOLE: u32 = 1 << 20;
            self.watch.restart();
            let [white, black] =
                [fixed.unwrap_or(black), black].map(|it| (it * f64::from(WHOLE)).ceil() as u32);
            Ok(Some(DensityBound { tile: side, white, black, whole: WHOLE }))
        })?;
        let tile = |it: super::prover::Proved| ProvedTile {
            proof: it.proof,
            records: it.records.map(Arc::new),
            side,
            white,
            room,
        };
        self.tiles.extend(proved.map(tile));
        Ok(())
    }
}

pub fn suit_tiles(problems: &[Problem]) -> bool {
    problems[0].geometry().is_plain() && white_shares(problems, &Staircase::default()).is_some()
}

/// The least and the greatest share of white at which the problems need tiles, if any do.
fn white_shares(problems: &[Problem], known: &Staircase) -> Option<[f64; 2]> {
    let geometry = problems.first()?.geometry();
    let share = |army: usize| army as f64 / geometry.area() as f64;
    let whites = problems.iter().map(|problem| match *problem {
        Problem::Attacked { k, .. } => share(k),
        Problem::Armies(Armies { white, black, .. }) if white != black => share(white.min(black)),
        _ => EQUAL_SHARE,
    });
    let [mut least, mut most] =
        whites.fold([1.0_f64, 0.0], |[least, most], it| [least.min(it), most.max(it)]);
    // The larger armies of a row mirror the smaller ones.
    if least < EQUAL_SHARE && EQUAL_SHARE < most {
        let facing = *known.most_black(geometry, (most * geometry.area() as f64) as usize).start();
        [least, most] = [least.min(share(facing)), EQUAL_SHARE];
    }
    Some([least.max(SHARES[0]), most.min(SHARES[1])]).filter(|[least, most]| least <= most)
}

/// About the equal armies that a tile refutes on the n x n board, padding included.
pub(super) fn promise(n: usize, side: usize, room: f64) -> f64 {
    (cost::reach(side) + room) * padded_side(n, side).pow(2) as f64
}

/// The tile and the room that promise the lowest bound in this time.
fn choose(n: usize, seconds: f64) -> (usize, f64) {
    let with_room = |side| (side, cost::room_for(side, seconds));
    let choices = (LEAST_SIDE..=cost::largest_side(seconds)).map(with_room);
    let by_promise =
        |a: &(usize, f64), b: &(usize, f64)| promise(n, a.0, a.1).total_cmp(&promise(n, b.0, b.1));
    choices.min_by(by_promise).unwrap_or(with_room(LEAST_SIDE))
}

/// Refutes the armies on this tile, if the search finds inequalities that suffice.
pub fn refute_again(armies: &Armies, side: usize, options: &Options) -> Result<Option<Refutation>> {
    let (watch, bound) = (Watch::default(), bound_against(armies, side)?);
    let share = f64::from(bound.white.min(bound.black)) / f64::from(bound.whole);
    let proved = TileProver::new((side, share), options, &watch, &|| Ok(None))?.prove(bound)?;
    Ok(proved.map(|proved| proved.density.refute(armies)).transpose()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_proof_is_on_a_small_tile_that_suits_the_board() {
        for n in [30, 50, 64, 100, 1000] {
            let (side, room) = choose(n, FIRST_SECONDS);
            assert!(
                side <= 20 && promise(n, side, room) < 0.18 * (n * n) as f64,
                "{n}: {side} {room}"
            );
        }
    }

    /// Tile 7 fits the board exactly, but gives 401 where tile 10 gives 395.
    #[test]
    fn an_even_tile_with_padding_beats_a_small_odd_one() {
        assert_eq!(choose(49, 1.0).0, 10);
    }
}
