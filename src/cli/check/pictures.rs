//! One picture for each board that is checked, valid or not.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::cli::names::fill_in;
use crate::cli::picture;
use crate::picture::Picture;
use crate::puzzle::{Board, Colour};

pub struct Pictures<'a> {
    name: PathBuf,
    options: &'a picture::Options,
    drawn: HashSet<PathBuf>,
}

impl<'a> Pictures<'a> {
    pub fn asked_for(options: &'a picture::Options) -> Option<Self> {
        Some(Self { name: options.picture.clone()?, options, drawn: HashSet::new() })
    }

    pub fn draw(&mut self, board: &Board) -> Result<()> {
        let (white, number) = (board.count(Colour::White), self.drawn.len() + 1);
        let path = fill_in(
            &self.name,
            &[("{n}", board.geometry().rows()), ("{k}", white), ("{i}", number)],
        );
        ensure!(
            self.drawn.insert(path.clone()),
            "board {number} would overwrite {}, so no more are drawn; \
             put {{n}}, {{k}} or {{i}} in the picture's name",
            path.display()
        );
        self.options.target(&path)?.draw(&Picture::board(board))
    }

    pub fn finish(self) -> Result<()> {
        ensure!(!self.drawn.is_empty(), "there is no board to draw in {}", self.name.display());
        Ok(())
    }
}
