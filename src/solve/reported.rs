//! The ILP engine's path: its boards are checked, but its bounds are only reported.

use anyhow::{Result, ensure};

use super::add_own_board;
use crate::model;
use crate::puzzle::Colour;
use crate::puzzle::{Armies, Problem};
use crate::search::ilp;
use crate::stop::Stop;
use crate::verify::{Conclusion, Facts};

/// The conclusion that the solver claims, unless it was stopped or a board proves the answer.
pub fn solve(
    problem: Problem,
    options: model::Options,
    facts: &mut Facts,
    stop: &Stop,
) -> Result<Option<Conclusion>> {
    let n = problem.n();
    let mut opponent = None;
    if let Problem::Aggressor { n } = problem {
        let Some(equal) = solve(Problem::Peaceable { n }, options, facts, stop)? else {
            return Ok(None);
        };
        opponent = Some(equal.lower);
    }
    if stop.is_due() {
        return Ok(None);
    }
    let outcome = ilp::solve(problem, opponent, options, stop)?;
    let decides = matches!(problem, Problem::Armies(_));
    ensure!(
        decides || !outcome.finished || outcome.board.is_some(),
        "the ILP solver wrongly calls {problem} infeasible"
    );
    if let Some(board) = outcome.board {
        add_own_board(facts, board)?;
    }
    let mut conclusion = facts.conclude(problem);
    if !outcome.finished || decides && conclusion.board.is_some() {
        return Ok(None);
    }
    if let Some(white) = opponent {
        let black = *facts.most_black(n, white).start();
        conclusion.board = facts.board_with(Armies { n, white, black });
        conclusion.lower = conclusion.board.as_ref().map_or(0, |board| board.count(Colour::Black));
    }
    Ok(Some(Conclusion { proved: None, ..conclusion }))
}
