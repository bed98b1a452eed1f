//! Where the pictures of `solve` go: a board for each result, or a staircase for each row.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, ensure};

use crate::cli::names::name_for;
use crate::cli::output::warn;
use crate::picture::{self, Target};
use crate::puzzle::Problem;
use crate::solve::answer::Answer;

#[derive(Default)]
pub struct Pictures {
    boards: HashMap<Problem, Target>,
    staircases: HashMap<usize, Target>,
}

impl Pictures {
    /// Tries every name now, so that a bad one fails before any work.
    pub fn plan(options: &picture::Options, rows: &[Vec<Problem>]) -> Result<Self> {
        let mut pictures = Self::default();
        let Some(name) = &options.picture else { return Ok(pictures) };
        let mut taken = HashSet::new();
        let mut target = |problem: Problem| {
            let path = name_for(name, problem);
            ensure!(
                taken.insert(path.clone()),
                "several pictures would be named {}; put {{n}} or {{k}} in the name",
                path.display()
            );
            Target::new(&path, options.size)
        };
        for row in rows {
            if row.len() > 1 && !names_each_k(name) {
                pictures.staircases.insert(row[0].n(), target(row[0])?);
            } else {
                for &problem in row {
                    pictures.boards.insert(problem, target(problem)?);
                }
            }
        }
        Ok(pictures)
    }

    pub fn draw_board(&self, answer: &Answer) -> Result<()> {
        let problem = answer.conclusion.problem;
        match (self.boards.get(&problem), answer.board()) {
            (Some(target), Some(board)) => picture::board(&board, target)?,
            (Some(_), None) => warn(format_args!("{problem} has no board, so there is no picture")),
            (None, _) => {}
        }
        Ok(())
    }

    /// Draws the settled values of a row, as pairs of k and T(n, k).
    pub fn draw_row(&self, n: usize, values: &[(usize, usize)]) -> Result<()> {
        match self.staircases.get(&n) {
            Some(_) if values.is_empty() => {
                warn(format_args!("row {n} is open, so there is no picture"))
            }
            Some(target) => picture::staircase(n, values, target)?,
            None => {}
        }
        Ok(())
    }
}

fn names_each_k(name: &Path) -> bool {
    name.to_string_lossy().contains("{k}")
}
