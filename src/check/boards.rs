//! Typed boards. They claim peace, and that no queen attacks a marked square.

use super::verdict::{Census, Finding, Kind, Verdict};
use super::{Report, statements};
use crate::error::require;
use crate::notation::{ReadOptions, read_boards_with};
use crate::verify::{PeacefulBoard, attacked_squares};
use crate::{Board, Rejection, Result, Square, Stop};

/// Also reports the results that the text states in our own words, unless its boards prove them.
pub fn judge_all(text: &str, options: &ReadOptions, stop: &Stop, report: Report) -> Result<()> {
    let boards = match read_boards_with(text, options) {
        Ok(boards) => boards,
        Err(error) => return report(Err(error)),
    };
    let mut statements = statements::find(text).peekable();
    for typed in boards {
        if stop.is_due() {
            return report(Ok(Verdict::interrupted(Kind::Board)));
        }
        while let Some(statement) = statements.next_if(|it| it.line < typed.line()) {
            if !statement.is_proved_by(typed.board()) {
                report(Ok(statement.verdict()))?;
            }
        }
        let (line, place) = (Some(typed.line()), typed.place());
        let marked = typed.marked_unattacked().to_vec();
        report(Ok(Verdict { line, place, ..judge(typed.into_board(), &marked) }))?;
    }
    statements.try_for_each(|statement| report(Ok(statement.verdict())))
}

pub fn judge(board: Board, marked_unattacked: &[Square]) -> Verdict {
    let census = Census::of(&board);
    let verdict = match verify(&board, marked_unattacked) {
        Ok(()) => Verdict::new(Kind::Board, Finding::Valid, &census),
        Err(fault) => Verdict::invalid(Kind::Board, fault),
    };
    let verdict = verdict.about(board.geometry());
    Verdict { board: Some((board, census)), ..verdict }
}

fn verify(board: &Board, marked_unattacked: &[Square]) -> Result<(), Rejection> {
    PeacefulBoard::check(board.clone())?;
    if marked_unattacked.is_empty() {
        return Ok(());
    }
    let attacked = attacked_squares(board);
    for &square in marked_unattacked {
        require!(
            !attacked[board.geometry().index(square)],
            "the square on {square} is marked as unattacked, but a queen attacks it"
        );
    }
    Ok(())
}
