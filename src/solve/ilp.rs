//! The ILP engine's path: its boards are checked, but its bounds are only reported.

use super::boards::checked_board;
use super::{Answer, Engine, Options};
use crate::Result;
use crate::error::ensure;
use crate::puzzle::{Armies, Colour, Problem};
use crate::search::ilp;
use crate::verify::Facts;

/// The answer that the solver claims, unless it was stopped or a board proves the answer.
pub(super) fn solve(
    problem: &Problem,
    options: &Options,
    facts: &mut Facts,
) -> Result<Option<Answer>> {
    let geometry = problem.geometry();
    let mut opponent = None;
    if let Problem::Aggressor { .. } = problem {
        let peaceable = Problem::Peaceable { geometry: geometry.clone() };
        let Some(equal) = solve(&peaceable, options, facts)? else { return Ok(None) };
        opponent = equal.value();
    }
    if options.stop.is_due() {
        return Ok(None);
    }
    let outcome = ilp::solve(problem, opponent, options.model, &options.stop)?;
    let decides = matches!(problem, Problem::Armies(_));
    ensure!(
        decides || !outcome.finished || outcome.board.is_some(),
        Internal,
        "the ILP solver wrongly calls {problem} infeasible"
    );
    if let Some(board) = outcome.board {
        facts.add_board(checked_board(board)?);
    }
    let (mut bounds, mut board) = facts.bounds(problem);
    if !outcome.finished || decides && board.is_some() {
        return Ok(None);
    }
    if let Some(white) = opponent {
        let black = *facts.most_black(geometry, white).start();
        board = facts.board_with(&Armies::new(geometry, white, black));
        bounds.lower = board.as_ref().map_or(0, |board| board.count(Colour::Black));
    }
    Ok(Some(Answer::on_solvers_word(bounds, board, Engine::Ilp)))
}
