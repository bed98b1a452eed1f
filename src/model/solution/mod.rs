//! What another solver wrote about an exported model.
//!
//! The status is read first, because failed runs list values too. Values count only once they
//! satisfy the model, which also refuses the output of other instances.

mod competition;
mod mip;
mod values;

use std::path::Path;

use anyhow::{Result, bail, ensure};

use self::values::Values;
use super::export::Export;
use super::lines_of_text::{TextLines, quoted};
use crate::puzzle::Problem;
use crate::puzzle::{Board, Colour};
use crate::verify::require;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// The values are a solution, and none is better.
    Optimal,
    /// The values are a solution. A time-out may have one.
    Feasible,
    Infeasible,
    /// The solver gave up without a solution.
    Unknown,
}

#[derive(Debug)]
pub struct Solution {
    pub claim: Claim,
    /// Present with `Optimal` and `Feasible`. It has not passed the attack test.
    pub board: Option<Board>,
}

/// Recognises the solver by the file's content.
pub fn read(path: &Path, export: &Export) -> Result<Solution> {
    let mut file = TextLines::open(path)?;
    ensure!(file.advance()?, "it is empty");
    let mut values = Values::new(export);
    let Some(reader) = mip::reader_for(file.current()).or(competition::reader_for(file.current()))
    else {
        bail!(
            "line {} is {}, which starts neither the `s` and `v` lines of a SAT, MaxSAT or \
             pseudo-Boolean solver nor a solution file of MiniSat, CBC, GLPK (-w), HiGHS, SCIP \
             or Gurobi",
            file.number(),
            quoted(file.current())
        );
    };
    let claim = reader(&mut file, &mut values).map_err(|error| match file.current() {
        "" => error,
        _ => error.context(format!("line {}", file.number())),
    })?;
    let problem = export.header.problem;
    let board = match claim {
        Claim::Optimal | Claim::Feasible => Some(values.board()?),
        Claim::Infeasible => {
            require!(
                matches!(problem, Problem::Armies(_)),
                "it says that there is no solution, but {problem} always has one"
            );
            None
        }
        Claim::Unknown => None,
    };
    if let (Claim::Optimal, Some(board)) = (claim, &board) {
        values.check_objective(board.count(Colour::Black))?;
    }
    Ok(Solution { claim, board })
}

/// Reads on from the current line, which is the first.
type Reader = fn(&mut TextLines, &mut Values) -> Result<Claim>;
