//! Good boards by local search on line labels, so that the exact search only has to refute.
//!
//! Everything here is single-threaded and repeats exactly for a seed.

mod flips;
mod front;
mod labels;
mod layout;
mod pentagons;
mod search;
mod starts;
#[cfg(test)]
mod tests;

use crate::puzzle::{Board, Colour, Geometry, MAX_N, MAX_SIDE};
use crate::stop::Stop;
use flips::Aim;
use front::Front;
use labels::{Armies, Labels};
use layout::Layout;
use search::Search;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The largest equal armies.
    Equal,
    /// The most black queens against so many white ones.
    Against(usize),
    /// These armies; the search ends as soon as it has them.
    Armies { white: usize, black: usize },
    /// The most black queens against every number of white ones.
    Staircase,
}

/// Runs that are made even when it is time to stop, so that there is a good board to show.
const LEAST_RUNS: u64 = 20;
/// The words in a line of a board that is wider than [`MAX_N`].
const WIDE: usize = MAX_SIDE.div_ceil(64);

/// The undominated boards met on the way to `goal`, by increasing number of white queens. Of a board
/// that is wider than [`MAX_N`], only the best for the goal and for equal armies are returned.
///
/// With no given queens white is never the larger army, so a board may need its colours swapped.
/// The work is proportional to `effort`, and 1 nearly always reaches the optimum up to n = 30.
pub fn find_boards(
    geometry: &Geometry,
    goal: Goal,
    effort: u32,
    seed: u64,
    stop: &Stop,
) -> Vec<Board> {
    let budget = work_per_effort(geometry, goal) * u64::from(effort);
    if geometry.within_search_limit().is_ok() {
        let layout = Layout::<{ MAX_N / 64 }>::new(geometry);
        let front = anneal(&layout, goal, budget, LEAST_RUNS, seed, stop);
        return front.corners().map(Labels::board).collect();
    }
    let layout = Layout::<WIDE>::new(geometry);
    let front = anneal(&layout, goal, budget / WIDE as u64, 1, seed, stop);
    let (white, equal) = match goal {
        Goal::Against(white) | Goal::Armies { white, .. } => (white, front.largest_equal()),
        Goal::Equal | Goal::Staircase => (0, front.largest_equal()),
    };
    let best = [white, equal].map(|white| front.most_black(white).map(|black| (white, black)));
    let holds = |labels: &&Labels<WIDE>| {
        let held = crate::Armies::new(
            geometry,
            labels.armies().white as usize,
            labels.armies().black as usize,
        );
        best.iter().flatten().any(|&(w, b)| crate::Armies::new(geometry, w, b).within(&held))
    };
    front.corners().filter(holds).map(Labels::board).collect()
}

fn anneal<'a, const WORDS: usize>(
    layout: &'a Layout<WORDS>,
    goal: Goal,
    budget: u64,
    least_runs: u64,
    seed: u64,
    stop: &Stop,
) -> Front<'a, WORDS> {
    let mut search = Search::new(layout, seed);
    for run in 0_u64.. {
        if run >= least_runs && (search.work >= budget || stop.is_due()) {
            break;
        }
        let Some(target) = next_target(&layout.geometry, goal, &mut search) else { break };
        search.run(target);
    }
    search.front
}

/// In flips priced, at about 15 ns each. It grows with the board as the cost of a proof does.
fn work_per_effort(geometry: &Geometry, goal: Goal) -> u64 {
    const MOST_FOR_ONE_TARGET: f64 = 50e6;
    const MOST: f64 = 120e6;
    let side = (geometry.cells() as f64).sqrt();
    let growth: f64 = match geometry {
        _ if geometry.is_torus() => 2.,
        _ if geometry.is_plain() => 1.3,
        _ => 1.5,
    };
    let for_one_target = (300e3 * growth.powf(side - 8.)).min(MOST_FOR_ONE_TARGET);
    let targets = match goal {
        // The pentagons settle equal armies early.
        Goal::Equal if geometry.is_plain() => 0.5,
        Goal::Equal | Goal::Against(_) | Goal::Armies { .. } => 1.,
        Goal::Staircase => side / 1.5,
    };
    (for_one_target * targets).min(MOST) as u64
}

/// Armies that would be progress, or nothing when the search is over.
fn next_target<const WORDS: usize>(
    geometry: &Geometry,
    goal: Goal,
    search: &mut Search<WORDS>,
) -> Option<Armies> {
    let front = &search.front;
    let one_more_against = |white: usize| Some((white, front.most_black(white)? + 1));
    let (white, black) = match goal {
        Goal::Equal => (front.largest_equal() + 1, front.largest_equal() + 1),
        Goal::Against(white) => one_more_against(white)?,
        Goal::Armies { white, black } => (white, black),
        Goal::Staircase => {
            let last_white = front.corners().next_back()?.armies().white as usize;
            let most = last_white + usize::from(geometry.swaps_colours());
            one_more_against(search.random.usize(1..=most.max(1)))?
        }
    };
    // The ends of the front are exact, so nothing lies beyond them.
    if white.min(black) == 0
        || front.most_black(white).is_none()
        || Some(black) > front.most_black(0)
    {
        return None;
    }
    let (white, black) =
        if geometry.swaps_colours() && white > black { (black, white) } else { (white, black) };
    let target = Armies { white: white as i32, black: black as i32 };
    (!front.reaches(target)).then_some(target)
}

/// A board with at least these armies, if a brief search from `labels` (one a line) finds one.
/// The board is at most [`MAX_N`] wide.
pub fn polish(
    geometry: &Geometry,
    labels: &[Colour],
    white: usize,
    black: usize,
    seed: u64,
) -> Option<Board> {
    const SWEEPS: u32 = 32;
    if white.max(black) > geometry.area() {
        return None;
    }
    let target = Armies { white: white as i32, black: black as i32 };
    let reaches = |seen: &Labels<_>| {
        seen.armies().white >= target.white && seen.armies().black >= target.black
    };
    let layout = Layout::<{ MAX_N / 64 }>::new(geometry);
    if white.min(black) == 0 {
        return Some(Labels::new(&layout, |_| white > 0)).filter(reaches).map(|all| all.board());
    }
    let mut labels = Labels::new(&layout, |line| labels[line] == Colour::White);
    let mut found = reaches(&labels).then_some(labels);
    let mut random = fastrand::Rng::with_seed(seed);
    let aim = Aim::at(target);
    for done in 0..SWEEPS {
        if found.is_some() {
            break;
        }
        // Cold at first, which tries the nearest optimum before the labelling is lost.
        let temperature = aim.unit() * 0.3 * done as f32 / SWEEPS as f32;
        flips::sweep(&mut labels, &layout.movable, &aim, temperature, &mut random, |seen| {
            if reaches(seen) {
                found = Some(*seen);
            }
        });
    }
    found.map(|labels| labels.board())
}
