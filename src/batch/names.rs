//! How boards, problems and refutations are spelt in file names and cube ids.

use crate::external::board_name;
use crate::puzzle::{Armies, Problem};

/// Such as `20-59-59`.
pub(super) fn refutation_name(Armies { geometry, white, black }: &Armies) -> String {
    format!("{}-{white}-{black}", board_name(geometry))
}

/// Such as `attacked-8`: one file in `boards/` or `certificates/` serves all such problems.
pub(crate) fn file_stem(problem: &Problem) -> String {
    format!("{}-{}", problem.name(), board_name(problem.geometry()))
}

/// Where the SAT engine's certificate for a problem is kept, within the folder.
pub(super) fn sat_certificate_name(problem: &Problem) -> String {
    let numbers = match problem {
        Problem::Attacked { k, .. } => format!("-{k}"),
        Problem::Armies(Armies { white, black, .. }) => format!("-{white}-{black}"),
        _ => String::new(),
    };
    format!("certificates/{}{numbers}-sat.gz", file_stem(problem))
}
