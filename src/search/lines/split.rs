//! Cuts a tree into cubes of similar cost, by always branching the one that looks largest.

use std::sync::Mutex;

use rayon::prelude::*;

use super::tree::{Open, Sink, Tree};
use super::{Outcome, Settings, lock};
use crate::Result;
use crate::puzzle::Armies;
use crate::puzzle::Board;
use crate::verify::proof::{Cube, Leaf};
use crate::verify::tree::{Closed, roots};

/// Beyond so many open nodes, new ones forget their state, which bounds the memory.
const MOST_WARM: usize = 1024;

/// A cube, and a rough guess at its cost that only compares with those of the same split.
#[derive(Clone, Debug)]
pub struct Piece {
    pub cube: Cube,
    pub size: f64,
}

#[derive(Default)]
struct Leaves {
    cubes: Mutex<Vec<Cube>>,
    board: Mutex<Option<Board>>,
}

impl Sink for Leaves {
    fn leaf(&self, leaf: &Leaf, _: Closed) -> Result<()> {
        lock(&self.cubes).push(leaf.cube.clone());
        Ok(())
    }

    fn board(&self, board: Board, _: Option<&Cube>) -> Result<()> {
        lock(&self.board).get_or_insert(board);
        Ok(())
    }
}

/// Cubes that cover the tree, largest first: `count` open ones if the tree has as many, and the
/// leaves met on the way, which are quick to close again. Nothing is recorded.
pub fn split(armies: &Armies, count: usize, settings: &Settings) -> Result<Outcome<Vec<Piece>>> {
    let leaves = Leaves::default();
    let tree = Tree::new(armies, settings, &leaves);
    let is_over = || settings.stop.is_due() || lock(&leaves.board).is_some();
    let roots: Vec<_> = roots(armies).collect();
    let start = |cube| if is_over() { Ok(None) } else { tree.start(cube) };
    let started: Vec<_> = roots.into_par_iter().map(start).collect::<Result<_>>()?;
    let mut open: Vec<Open> = started.into_iter().flatten().collect();
    while (1..count).contains(&open.len()) && !is_over() {
        open.sort_by(|a, b| a.size.total_cmp(&b.size));
        let round = open.len().div_ceil(16).min(count - open.len());
        let keep_warm = open.len() < MOST_WARM;
        let branch = |node: Open| {
            let children = if is_over() { [None, None] } else { tree.branch(&node)? };
            Ok(children
                .map(|child| child.map(|child| if keep_warm { child } else { child.cold() })))
        };
        let largest = open.split_off(open.len() - round);
        let children: Vec<_> = largest.into_par_iter().map(branch).collect::<Result<_>>()?;
        open.extend(children.into_iter().flatten().flatten());
    }
    if let Some(board) = lock(&leaves.board).take() {
        return Ok(Outcome::Fits(board));
    }
    settings.stop.check()?;
    open.sort_by(|a, b| b.size.total_cmp(&a.size));
    let mut pieces: Vec<_> =
        open.into_iter().map(|node| Piece { size: node.size, cube: node.cube }).collect();
    let mut closed = std::mem::take(&mut *lock(&leaves.cubes));
    closed.sort();
    pieces.extend(closed.into_iter().map(|cube| Piece { cube, size: 1.0 }));
    Ok(Outcome::Done(pieces))
}
