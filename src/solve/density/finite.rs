//! Tightens the upper bound of a problem on one board, with tiles that suit its size.

use std::fs::File;

use super::prover::{Scratch, TileProver};
use super::{cost, temporary_file};
use crate::Result;
use crate::error::unless_stopped;
use crate::puzzle::{Armies, Problem};
use crate::solve::questions::open_questions;
use crate::solve::{Options, Watch, typical_cpu_seconds};
use crate::verify::density::{bound_against, padded_side};
use crate::verify::{Refutation, Staircase};

/// The CPU time of the first proof's trees, the least of a later one's, and their growth.
const FIRST_SECONDS: f64 = 0.1;
const LEAST_SECONDS: f64 = 0.4;
const GROWTH: f64 = 4.0;
/// The costs are guesses. A tree that takes so many times the time of its whole proof is given up.
const MAX_OVERRUN: f64 = 8.0;
/// The CPU time of the last proof when there is no time limit.
const UNLIMITED_SECONDS: f64 = 5.0;
/// The most that tiles take of the time of a search that may finish, and of one that will not.
const MINOR_SHARE: f64 = 0.002;
const MAJOR_SHARE: f64 = 0.6;
/// A row of `attacked` gets at most so many proofs. Each also serves the k after it.
const PROOFS_PER_ROW: usize = 50;
const LEAST_SIDE: usize = 6;

/// A refutation, with what its certificate needs.
pub struct TileRefutation {
    pub refutation: Refutation,
    pub side: usize,
    pub records: Option<File>,
}

/// The CPU time that the longest proof for this problem may take, if tiles are worth trying.
pub fn budget(
    problem: &Problem,
    known: &Staircase,
    in_row: bool,
    options: &Options,
) -> Option<f64> {
    let geometry = problem.geometry();
    let question = open_questions(known, problem).pop().filter(|_| geometry.is_plain())?;
    let threads = rayon::current_num_threads() as f64;
    let available = options.stop.time_left().map(|left| left.as_secs_f64() * threads);
    let is_searched = geometry.within_search_limit().is_ok();
    let needed = if is_searched { typical_cpu_seconds(&question) } else { f64::INFINITY };
    let seconds = match (problem, available) {
        (Problem::Armies(_), _) if is_searched => return None,
        (&Problem::Attacked { k, .. }, _) if in_row => {
            let is_its_turn = k.is_multiple_of(geometry.area().div_ceil(PROOFS_PER_ROW).max(1));
            if is_its_turn { FIRST_SECONDS.min(MINOR_SHARE * needed) } else { 0.0 }
        }
        (_, Some(available)) if needed > 10.0 * available => {
            (MAJOR_SHARE * available).max(FIRST_SECONDS.min(MINOR_SHARE * needed))
        }
        _ => UNLIMITED_SECONDS.min(MINOR_SHARE * needed),
    };
    (seconds >= FIRST_SECONDS).then_some(seconds)
}

/// Proves ever tighter bounds, each in more time than the last, and returns the best. A stop only
/// ends the series.
pub fn tighten(
    problem: &Problem,
    known: &Staircase,
    budget: f64,
    options: &Options,
    watch: &Watch,
    is_recorded: bool,
) -> Result<Option<TileRefutation>> {
    let scratch = is_recorded.then_some::<Scratch>(&temporary_file);
    let (mut known, mut best, mut tried) = (known.clone(), None, None);
    let shorter = std::iter::successors(Some(budget), |seconds| Some(seconds / GROWTH));
    let mut steps: Vec<_> = shorter.take_while(|&seconds| seconds >= LEAST_SECONDS).collect();
    steps.push(FIRST_SECONDS);
    for &seconds in steps.iter().rev() {
        let choice = choose(problem.geometry().rows(), seconds);
        if tried.replace(choice) == Some(choice) || open_questions(&known, problem).is_empty() {
            continue;
        }
        let (side, room) = choice;
        let mut prover = TileProver::new(side, options, watch, scratch)?;
        prover.max_nodes = cost::nodes_in(side, MAX_OVERRUN * seconds);
        let found = refute(problem, &known, room, &mut prover, watch);
        let Some(found) = unless_stopped(found)? else { break };
        if let Some(found) = found {
            known.assume_refuted(found.refutation.armies().clone());
            best = Some(found);
        }
    }
    Ok(best)
}

/// The tile and the room that promise the lowest bound in this time, padding included.
fn choose(n: usize, seconds: f64) -> (usize, f64) {
    let promise = |&(side, room): &(usize, f64)| {
        (cost::reach(side) + room) * padded_side(n, side).pow(2) as f64
    };
    let with_room = |side| (side, cost::room_for(side, seconds));
    let choices = (LEAST_SIDE..=cost::largest_side(seconds)).map(with_room);
    choices.min_by(|a, b| promise(a).total_cmp(&promise(b))).unwrap_or(with_room(LEAST_SIDE))
}

fn refute(
    problem: &Problem,
    known: &Staircase,
    room: f64,
    prover: &mut TileProver,
    watch: &Watch,
) -> Result<Option<TileRefutation>> {
    let (geometry, side) = (problem.geometry(), prover.planner.tile().side());
    let area = padded_side(geometry.rows(), side).pow(2) as f64;
    let white = match *problem {
        Problem::Peaceable { .. } => None,
        Problem::Aggressor { .. } => Some(*known.most_equal(geometry).start()),
        Problem::Attacked { k: white, .. } | Problem::Armies(Armies { white, .. }) => Some(white),
    };
    let prove_at = |armies: Armies| {
        watch.begin(problem, known);
        watch.ask(&armies);
        bound_against(&armies, side)
    };
    let proved = if let Problem::Armies(armies) = problem {
        let plan = prover.planner.plan(prove_at(armies.clone())?)?;
        plan.filter(|plan| plan.room >= room).map_or(Ok(None), |plan| prover.follow(&plan))?
    } else {
        prover.prove_lowest(white.map(|white| white as f64 / area), room, |share| {
            let black = (share * area).ceil() as usize;
            let armies = Armies::new(geometry, white.unwrap_or(black), black);
            Ok((!known.refutes(&armies)).then(|| prove_at(armies)).transpose()?)
        })?
    };
    let Some(proved) = proved else { return Ok(None) };
    let bound = proved.density.bound();
    let armies = Armies::new(geometry, bound.white as usize, bound.black as usize);
    Ok(Some(TileRefutation {
        refutation: proved.density.refute(&armies)?,
        side,
        records: proved.records,
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_proof_is_on_a_small_tile_that_suits_the_board() {
        for n in [30, 50, 64, 100, 1000] {
            let (side, room) = choose(n, FIRST_SECONDS);
            let queens = (cost::reach(side) + room) * padded_side(n, side).pow(2) as f64;
            assert!(side <= 20 && queens < 0.18 * (n * n) as f64, "{n}: {side} {room}");
        }
    }
}
