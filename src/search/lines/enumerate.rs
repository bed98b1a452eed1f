//! Searches the whole tree for every labelling that holds the armies.

use std::sync::Mutex;

use super::search::exhaust;
use super::tree::{ArmiesTree, Sink};
use super::{Settings, lock};
use crate::Result;
use crate::error::ensure;
use crate::puzzle::Armies;
use crate::puzzle::Board;
use crate::verify::PeacefulBoard;
use crate::verify::proof::{Cube, Leaf};
use crate::verify::tree::{Closed, Enumeration, roots};

struct Collector {
    enumeration: Mutex<Enumeration>,
    limit: usize,
}

impl Sink for Collector {
    fn leaf(&self, _: &Leaf, closed: Closed) -> Result<()> {
        Ok(lock(&self.enumeration).add(closed)?)
    }

    fn board(&self, _: Board, cube: Option<&Cube>) -> Result<()> {
        // A rounded board will come again as a leaf.
        let Some(cube) = cube else { return Ok(()) };
        let found = lock(&self.enumeration).add_solution(cube.clone())?;
        ensure!(
            found <= self.limit,
            TooLarge,
            "there are too many boards to enumerate: over {}",
            self.limit
        );
        Ok(())
    }
}

/// The boards of [`Enumeration::boards`], in no fixed order.
/// More than `limit` of them are an error.
pub fn enumerate(armies: &Armies, limit: usize, settings: &Settings) -> Result<Vec<PeacefulBoard>> {
    let collector = Collector { enumeration: Mutex::new(Enumeration::new(armies)), limit };
    let tree = ArmiesTree::new(armies, settings, &collector)?;
    exhaust(&tree, roots(armies).collect(), settings.progress)?;
    let enumeration =
        std::mem::replace(&mut *lock(&collector.enumeration), Enumeration::new(armies));
    enumeration.boards().map_err(|gap| settings.explain_gap(gap))
}
