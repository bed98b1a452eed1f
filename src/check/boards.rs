//! Typed boards. They claim peace, and that no queen attacks a marked square.

use super::Report;
use super::verdict::{Census, Finding, Kind, Verdict};
use crate::error::require;
use crate::notation::{ReadOptions, read_boards_with};
use crate::verify::{PeacefulBoard, attacked_squares};
use crate::{Board, Rejection, Result, Square, Stop};

pub fn judge_all(text: &str, options: &ReadOptions, stop: &Stop, report: Report) -> Result<()> {
    let boards = match read_boards_with(text, options) {
        Ok(boards) => boards,
        Err(error) => return report(Err(error)),
    };
    for typed in boards {
        if stop.is_due() {
            return report(Ok(Verdict::interrupted(Kind::Board)));
        }
        let (line, place) = (Some(typed.line()), typed.place());
        let marked = typed.marked_unattacked().to_vec();
        report(Ok(Verdict { line, place, ..judge(typed.into_board(), &marked) }))?;
    }
    Ok(())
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
