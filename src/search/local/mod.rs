//! Good boards by local search on line labels, so that the exact search only has to refute.
//!
//! Everything here is single-threaded and repeats exactly for a seed. Boards are at most 64 wide.

mod flips;
mod front;
mod labels;
mod search;
mod starts;
#[cfg(test)]
mod tests;

use crate::puzzle::{Board, Colour, Geometry};
use crate::stop::Stop;
use flips::Aim;
use labels::{Armies, Labels, Layout};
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

/// The undominated boards met on the way to `goal`, by increasing number of white queens.
///
/// White is never the larger army, so the board that a caller wants may need its colours swapped.
/// The work is proportional to `effort`, and 1 nearly always reaches the optimum up to n = 30.
pub fn find_boards(
    geometry: &Geometry,
    goal: Goal,
    effort: u32,
    seed: u64,
    stop: &Stop,
) -> Vec<Board> {
    let n = geometry.rows();
    let layout = Layout::new(geometry);
    let mut search = Search::new(&layout, seed);
    let budget = work_per_effort(n, goal) * u64::from(effort);
    for run in 0_u64.. {
        if run >= LEAST_RUNS && (search.work >= budget || stop.is_due()) {
            break;
        }
        let Some(target) = next_target(n, goal, &mut search) else { break };
        search.run(target);
    }
    search.front.corners().iter().map(Labels::board).collect()
}

/// In flips priced, at about 15 ns each. It grows with n as the cost of a proof does.
fn work_per_effort(n: usize, goal: Goal) -> u64 {
    const MOST_FOR_ONE_TARGET: f64 = 50e6;
    const MOST: f64 = 120e6;
    let for_one_target = (300e3 * 1.5_f64.powi(n as i32 - 8)).min(MOST_FOR_ONE_TARGET);
    let targets = match goal {
        // The pentagons settle equal armies early.
        Goal::Equal => 0.5,
        Goal::Against(_) | Goal::Armies { .. } => 1.,
        Goal::Staircase => n as f64 / 1.5,
    };
    (for_one_target * targets).min(MOST) as u64
}

/// Armies that would be progress, the smaller as white; or nothing when the search is over.
fn next_target(n: usize, goal: Goal, search: &mut Search) -> Option<Armies> {
    let front = &search.front;
    let next_equal = front.largest_equal() as usize + 1;
    let one_more_against = |white: usize| (white, front.most_black(white as i32) as usize + 1);
    let (white, black) = match goal {
        Goal::Equal => (next_equal, next_equal),
        Goal::Against(white) if white > n * n => return None,
        Goal::Against(white) => one_more_against(white),
        Goal::Armies { white, black } => (white, black),
        Goal::Staircase if n == 0 => return None,
        Goal::Staircase => one_more_against(search.random.usize(1..=next_equal)),
    };
    let (smaller, larger) = (white.min(black), white.max(black));
    if smaller == 0 || larger > n * n {
        return None;
    }
    let target = Armies { white: smaller as i32, black: larger as i32 };
    (!front.reaches(target)).then_some(target)
}

/// A board with at least these armies, if a brief search from `labels` (one a line) finds one.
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
    if white > black {
        let swapped: Vec<_> = labels.iter().map(|colour| colour.other()).collect();
        return polish(geometry, &swapped, black, white, seed)
            .map(|board| board.with_colours_swapped());
    }
    if white == 0 {
        return Some(Board::from_fn(geometry, |_| Some(Colour::Black)));
    }
    let target = Armies { white: white as i32, black: black as i32 };
    let reaches =
        |seen: &Labels| seen.armies().white >= target.white && seen.armies().black >= target.black;
    let layout = Layout::new(geometry);
    let mut labels = Labels::new(&layout, |line| labels[line] == Colour::White);
    let mut found = reaches(&labels).then_some(labels);
    let mut random = fastrand::Rng::with_seed(seed);
    let aim = Aim::at(target);
    for done in 0..SWEEPS {
        if found.is_some() {
            break;
        }
        // Cold at first, which tries the nearest optimum before the labelling is lost.
        let temperature = aim.exchange_rate * 0.3 * done as f32 / SWEEPS as f32;
        flips::sweep(&mut labels, 0..layout.line_count(), &aim, temperature, &mut random, |seen| {
            if reaches(seen) {
                found = Some(*seen);
            }
        });
    }
    found.map(|labels| labels.board())
}
