//! Models as files for other solvers.
//!
//! A file's header names everything that its other lines depend on. So a file is read by writing
//! it again and comparing, and no parser of the five formats has to be trusted.

mod clauses;
mod header;
mod linear;
mod recognise;

use std::io::{self, Write};

use anyhow::{Result, ensure};
use clap::ValueEnum;
pub use header::Header;
pub use linear::{column_order, names};

use super::{Form, Model, ModelKind};
use crate::puzzle::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// CNF for SAT solvers; only for `armies`
    #[value(alias = "cnf")]
    Dimacs,
    /// MaxSAT, in the format used since 2022
    Wcnf,
    /// Pseudo-Boolean
    Opb,
    /// CPLEX LP
    Lp,
    /// MPS, valid as both fixed and free
    Mps,
}

impl Format {
    pub fn form(self) -> Form {
        match self {
            Self::Dimacs | Self::Wcnf => Form::Clauses,
            Self::Opb | Self::Lp | Self::Mps => Form::Linear,
        }
    }

    fn comment_mark(self) -> char {
        match self {
            Self::Dimacs | Self::Wcnf => 'c',
            Self::Opb | Self::Mps => '*',
            Self::Lp => '\\',
        }
    }
}

pub struct Export {
    pub header: Header,
    pub model: Model,
}

impl Export {
    pub fn new(header: Header) -> Result<Self> {
        let Header { problem, opponent, options, format } = header;
        ensure!(problem.n() > 0, "the board with n = 0 has no variables to export");
        let is_decision = matches!(problem, Problem::Armies(_));
        ensure!(
            is_decision || format != Format::Dimacs,
            "{}",
            advice_for_dimacs(problem, opponent)
        );
        Ok(Self { header, model: Model::new(problem, opponent, options, format.form())?.tagged() })
    }

    /// Makes many small writes, so give it a buffered writer.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let mark = self.header.format.comment_mark();
        let lines = self.header.lines().into_iter().chain(self.explanation());
        let comments: String = lines.map(|line| format!("{mark} {line}\n")).collect();
        match self.header.format {
            Format::Dimacs => clauses::write_dimacs(&self.model, &comments, out),
            Format::Wcnf => clauses::write_wcnf(&self.model, &comments, out),
            Format::Opb => linear::write_opb(&self.model, &comments, out),
            Format::Lp => linear::write_lp(&self.model, &comments, out),
            Format::Mps => linear::write_mps(&self.model, &comments, out),
        }
    }

    /// Free of hyphens, because CaDiCaL obeys options that it finds in comments.
    fn explanation(&self) -> Vec<String> {
        let Header { problem, options, format, .. } = self.header;
        let (n, white) = (problem.n(), self.model.white);
        let squares = n * n;
        let mut lines = vec![match problem {
            Problem::Armies(_) => "Place the armies with no attack across colours.".to_owned(),
            Problem::Peaceable { .. } => {
                "Maximise the black queens at peace with at least as many white ones.".to_owned()
            }
            _ => format!("Maximise the black queens at peace with {white} white ones."),
        }];
        if let Problem::Attacked { .. } = problem {
            lines.push(format!("The fewest attacked squares are {squares} minus that maximum."));
        }
        let labelled = options.model == ModelKind::Lines;
        if matches!(format, Format::Lp | Format::Mps) {
            lines.push("w_R_C, b_R_C: a white or black queen on row R, column C, from 1.".into());
            if labelled {
                lines.push("row_I, col_I, diag_I, anti_I: 1 if open to white, 0 to black.".into());
            }
        } else {
            lines.push(format!("Variable {n}R + C + 1: white queen on row R, column C, from 0."));
            lines.push(format!("Variable {n}R + C + {}: black queen there.", squares + 1));
            if labelled {
                let (first, last) = (2 * squares + 1, 2 * squares + 6 * n - 2);
                lines.push(format!("Variables {first} to {last}: a line is open to white only."));
            }
        }
        lines.push("Other variables count, break symmetry or identify the problem.".into());
        lines
    }
}

fn advice_for_dimacs(problem: Problem, opponent: Option<usize>) -> String {
    let n = problem.n();
    let questions = match problem {
        Problem::Aggressor { .. } => {
            let white = opponent.map_or("M".to_owned(), |white| white.to_string());
            format!(
                "{problem} is V when `export armies {n} {white} V` is satisfiable and \
                 `export armies {n} {white} V+1` is not, if A250000({n}) = {white}"
            )
        }
        Problem::Attacked { k, .. } => format!(
            "{problem} is {} - V when `export armies {n} {k} V` is satisfiable and \
             `export armies {n} {k} V+1` is not",
            n * n
        ),
        _ => format!(
            "{problem} is V when `export armies {n} V V` is satisfiable and \
             `export armies {n} V+1 V+1` is not"
        ),
    };
    format!("DIMACS has no objective: {questions}; or use --format wcnf")
}
