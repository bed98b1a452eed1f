//! What is left to do for a problem: find good boards, and refute the armies just beyond them.

use anyhow::Result;

use super::add_own_board;
use crate::puzzle::{Armies, Problem};
use crate::search::local::{Goal, find_boards};
use crate::stop::Stop;
use crate::verify::Facts;

/// The refutations that settle the problem if its known boards are the best, in a good order.
pub fn open_questions(facts: &Facts, problem: Problem) -> Vec<Armies> {
    let n = problem.n();
    let one_more_black = |white| Armies { n, white, black: facts.most_black(n, white).start() + 1 };
    let equal = *facts.most_equal(n).start();
    let larger_equal = Armies { n, white: equal + 1, black: equal + 1 };
    let mut questions = match problem {
        Problem::Armies(armies) => vec![armies],
        Problem::Peaceable { .. } => vec![larger_equal],
        Problem::Attacked { k, .. } => vec![one_more_black(k)],
        Problem::Aggressor { .. } => match one_more_black(equal) {
            both_at_once if both_at_once.within(larger_equal) => vec![both_at_once],
            aggressor => vec![larger_equal, aggressor],
        },
    };
    questions.retain(|&armies| !facts.fits(armies) && !facts.refutes(armies));
    questions
}

/// Adds what a local search finds for the problem, unless it is settled.
pub fn add_good_boards(facts: &mut Facts, problem: Problem, seed: u64, stop: &Stop) -> Result<()> {
    if open_questions(facts, problem).is_empty() {
        return Ok(());
    }
    let goal = match problem {
        Problem::Armies(Armies { white, black, .. }) => Goal::Armies { white, black },
        Problem::Attacked { k, .. } => Goal::Against(k),
        Problem::Peaceable { .. } | Problem::Aggressor { .. } => Goal::Equal,
    };
    search(facts, problem.n(), goal, seed, stop)?;
    if let Problem::Aggressor { n } = problem {
        search(facts, n, Goal::Against(*facts.most_equal(n).start()), seed, stop)?;
    }
    Ok(())
}

/// Adds what a local search finds for all the `attacked` problems of one size.
pub fn add_good_row(facts: &mut Facts, n: usize, seed: u64, stop: &Stop) -> Result<()> {
    search(facts, n, Goal::Staircase, seed, stop)
}

fn search(facts: &mut Facts, n: usize, goal: Goal, seed: u64, stop: &Stop) -> Result<()> {
    find_boards(n, goal, 1, seed, stop)
        .into_iter()
        .try_for_each(|board| add_own_board(facts, board))
}
