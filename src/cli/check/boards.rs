//! Typed boards. They claim peace, and that no queen attacks a marked square.

use super::verdict::{Census, Finding, Kind, Verdict};
use crate::notation::TypedBoard;
use crate::verify::{PeacefulBoard, Rejection, attacked_squares, require};

pub fn judge(typed: TypedBoard) -> Verdict {
    let finding = match verify(&typed) {
        Ok(()) => Finding::Valid(Census::of(&typed.board).to_string()),
        Err(rejection) => Finding::Invalid(rejection),
    };
    let TypedBoard { line, place, board, .. } = typed;
    Verdict { kind: Kind::Board, line: Some(line), place, finding, board: Some(board), claim: None }
}

fn verify(TypedBoard { board, marked_unattacked, .. }: &TypedBoard) -> Result<(), Rejection> {
    PeacefulBoard::check(board.clone())?;
    let attacked = attacked_squares(board);
    for square in marked_unattacked {
        require!(
            !attacked[square.row * board.n() + square.column],
            "the square on {square} is marked as unattacked, but a queen attacks it"
        );
    }
    Ok(())
}
