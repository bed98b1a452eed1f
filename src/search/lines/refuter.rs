//! Gathers a refutation, and gives up at the first board.

use std::sync::{Mutex, OnceLock};

use super::tree::Sink;
use super::{Settings, lock};
use crate::Result;
use crate::puzzle::Board;
use crate::verify::proof::{Cube, Leaf};
use crate::verify::tree::{Closed, Cover, Demand};

pub struct Refuter<'a> {
    settings: &'a Settings<'a>,
    pub cover: Mutex<Cover>,
    pub board: OnceLock<Board>,
}

impl<'a> Refuter<'a> {
    pub fn new(demand: &Demand, settings: &'a Settings<'a>) -> Self {
        Self { settings, cover: Mutex::new(Cover::new(demand)), board: OnceLock::new() }
    }
}

impl Sink for Refuter<'_> {
    fn leaf(&self, leaf: &Leaf, closed: Closed) -> Result<()> {
        self.settings.record.map_or(Ok(()), |record| record(leaf))?;
        Ok(lock(&self.cover).add(closed)?)
    }

    fn board(&self, board: Board, _: Option<&Cube>) -> Result<()> {
        self.board.get_or_init(|| board);
        Ok(())
    }

    fn is_done(&self) -> bool {
        self.board.get().is_some()
    }
}
