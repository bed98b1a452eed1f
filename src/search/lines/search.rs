//! Exhausts a tree depth first, on all threads of the current pool, by work stealing.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::Progress;
use crate::Result;

/// A branch-and-bound tree that grows one node at a time, and keeps its own leaves.
pub trait Tree: Sync {
    /// What a subtree starts from.
    type Root: Send;
    /// A node that is solved and has to branch.
    type Node: Send;

    /// Solves a root from scratch. Returns it unless that settled it.
    fn start(&self, root: Self::Root) -> Result<Option<Self::Node>>;
    /// Solves both children, and returns those that stay open.
    fn branch(&self, node: &Self::Node) -> Result<[Option<Self::Node>; 2]>;
    /// A rough guess at the number of nodes below a node. It is positive.
    fn size(node: &Self::Node) -> f64;
    /// Is the stop due, or is there no need to search on?
    fn is_over(&self) -> bool;
}

/// Searches the roots until they are exhausted, the tree is over or a node fails.
pub fn exhaust<T: Tree>(tree: &T, roots: Vec<T::Root>, progress: &Progress) -> Result<()> {
    let search = Search { tree, progress, failed: false.into() };
    search.share_out(start_all(tree, roots)?, 1.0)
}

/// The roots that stay open, largest first.
pub fn start_all<T: Tree>(tree: &T, roots: Vec<T::Root>) -> Result<Vec<T::Node>> {
    let start = |root| if tree.is_over() { Ok(None) } else { tree.start(root) };
    let started: Vec<_> = roots.into_par_iter().map(start).collect::<Result<_>>()?;
    Ok(largest_first::<T>(started))
}

/// The larger subtree is the likelier to hold a board.
fn largest_first<T: Tree>(nodes: impl IntoIterator<Item = Option<T::Node>>) -> Vec<T::Node> {
    let mut nodes: Vec<_> = nodes.into_iter().flatten().collect();
    nodes.sort_by(|a, b| T::size(b).total_cmp(&T::size(a)));
    nodes
}

struct Search<'a, T> {
    tree: &'a T,
    progress: &'a Progress,
    failed: AtomicBool,
}

impl<T: Tree> Search<'_, T> {
    /// Searches nodes that together stand for `share` of the work, the first ones first.
    fn share_out(&self, mut nodes: Vec<T::Node>, share: f64) -> Result<()> {
        if nodes.len() > 1 {
            let size = |nodes: &[T::Node]| nodes.iter().map(T::size).sum::<f64>();
            let whole = size(&nodes);
            let later = nodes.split_off(nodes.len() / 2);
            let later_share = share * size(&later) / whole;
            let (first, second) = rayon::join(
                || self.share_out(nodes, share - later_share),
                || self.share_out(later, later_share),
            );
            return first.and(second);
        }
        if self.failed.load(Ordering::Relaxed) || self.tree.is_over() {
            return Ok(());
        }
        let Some(node) = nodes.pop() else {
            self.progress.close(share);
            return Ok(());
        };
        let children =
            self.tree.branch(&node).inspect_err(|_| self.failed.store(true, Ordering::Relaxed))?;
        drop(node);
        self.share_out(largest_first::<T>(children), share)
    }
}
