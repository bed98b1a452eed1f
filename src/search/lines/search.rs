//! Exhausts cubes depth first, on all threads of the current pool, by work stealing.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::tree::{Open, Sink, Tree};
use super::{Settings, lock};
use crate::Result;
use crate::puzzle::Armies;
use crate::puzzle::Board;
use crate::verify::proof::{Cube, Leaf};
use crate::verify::tree::{Closed, Cover};

/// Searches the cubes until they are exhausted, the stop is due or `done` is set.
pub fn exhaust(tree: &Tree, cubes: Vec<Cube>, done: &AtomicBool) -> Result<()> {
    let search = Search { tree, done };
    let start = |cube| if search.is_over() { Ok(None) } else { tree.start(cube) };
    let started: Vec<_> = cubes.into_par_iter().map(start).collect::<Result<_>>()?;
    let mut nodes: Vec<Open> = started.into_iter().flatten().collect();
    nodes.sort_by(|a, b| b.size.total_cmp(&a.size));
    search.share_out(nodes, 1.0)
}

struct Search<'a> {
    tree: &'a Tree<'a>,
    done: &'a AtomicBool,
}

impl Search<'_> {
    fn is_over(&self) -> bool {
        self.done.load(Ordering::Relaxed) || self.tree.settings.stop.is_due()
    }

    /// Searches nodes that together stand for `share` of the work, the first ones first.
    fn share_out(&self, mut nodes: Vec<Open>, share: f64) -> Result<()> {
        if nodes.len() > 1 {
            let size = |nodes: &[Open]| nodes.iter().map(|node| node.size).sum::<f64>();
            let whole = size(&nodes);
            let later = nodes.split_off(nodes.len() / 2);
            let later_share = share * size(&later) / whole;
            let (first, second) = rayon::join(
                || self.share_out(nodes, share - later_share),
                || self.share_out(later, later_share),
            );
            return first.and(second);
        }
        if self.is_over() {
            return Ok(());
        }
        let Some(node) = nodes.pop() else {
            self.tree.settings.progress.close(share);
            return Ok(());
        };
        let children =
            self.tree.branch(&node).inspect_err(|_| self.done.store(true, Ordering::Relaxed))?;
        drop(node);
        nodes.extend(children.into_iter().flatten());
        // The larger subtree is the likelier to hold a board.
        nodes.sort_by(|a, b| b.size.total_cmp(&a.size));
        self.share_out(nodes, share)
    }
}

/// Gathers a refutation, and gives up at the first board.
pub struct Refuter<'a> {
    settings: &'a Settings<'a>,
    pub cover: Mutex<Cover>,
    pub board: Mutex<Option<Board>>,
    pub done: AtomicBool,
}

impl<'a> Refuter<'a> {
    pub fn new(armies: &Armies, settings: &'a Settings<'a>) -> Self {
        Self {
            settings,
            cover: Mutex::new(Cover::new(armies)),
            board: Mutex::default(),
            done: false.into(),
        }
    }
}

impl Sink for Refuter<'_> {
    fn leaf(&self, leaf: &Leaf, closed: Closed) -> Result<()> {
        self.settings.record.map_or(Ok(()), |record| record(leaf))?;
        Ok(lock(&self.cover).add(closed)?)
    }

    fn board(&self, board: Board, _: Option<&Cube>) -> Result<()> {
        lock(&self.board).get_or_insert(board);
        self.done.store(true, Ordering::Relaxed);
        Ok(())
    }
}
