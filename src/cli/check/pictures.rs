//! One picture for each board that is checked, valid or not.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::cli::names::fill_in;
use crate::picture::{self, Target};
use crate::puzzle::{Board, Colour};

pub struct Pictures {
    name: PathBuf,
    size: Option<u32>,
    drawn: HashSet<PathBuf>,
}

impl Pictures {
    pub fn asked_for(options: &picture::Options) -> Option<Self> {
        Some(Self { name: options.picture.clone()?, size: options.size, drawn: HashSet::new() })
    }

    pub fn draw(&mut self, board: &Board) -> Result<()> {
        let (white, number) = (board.count(Colour::White), self.drawn.len() + 1);
        let path = fill_in(&self.name, &[("{n}", board.n()), ("{k}", white), ("{i}", number)]);
        ensure!(
            self.drawn.insert(path.clone()),
            "board {number} would overwrite {}, so no more are drawn; \
             put {{n}}, {{k}} or {{i}} in the picture's name",
            path.display()
        );
        picture::board(board, &Target::new(&path, self.size)?)
    }

    pub fn finish(self) -> Result<()> {
        ensure!(!self.drawn.is_empty(), "there is no board to draw in {}", self.name.display());
        Ok(())
    }
}
