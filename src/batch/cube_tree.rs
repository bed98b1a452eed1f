//! Arranges the journal's cubes as a tree, to tell what they cover and what is left.
//!
//! Runs with different seeds or processors may have branched differently at one node. The branch
//! with the least left to do is then the one that counts.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::verify::proof::{Cube, Root, Step};

#[derive(Default)]
pub struct CubeTree {
    roots: HashMap<Root, Node>,
}

#[derive(Default)]
struct Node {
    is_closed: bool,
    children: BTreeMap<Step, Node>,
}

/// Cubes that together make up a larger one.
#[derive(Default)]
pub struct Partition {
    pub closed: Vec<Cube>,
    pub open: Vec<Cube>,
    /// The share of the larger cube that is open, if every branch halves it.
    open_share: f64,
}

impl<'a> FromIterator<&'a Cube> for CubeTree {
    fn from_iter<I: IntoIterator<Item = &'a Cube>>(closed_cubes: I) -> Self {
        let mut tree = Self::default();
        for cube in closed_cubes {
            let root = tree.roots.entry(cube.root).or_default();
            let node = cube.steps.iter().fold(root, |node, &s| node.children.entry(s).or_default());
            node.is_closed = true;
        }
        tree
    }
}

impl CubeTree {
    /// The closed and open parts of a cube. If it lies within a closed one, it has neither.
    pub fn partition(&self, cube: &Cube) -> Partition {
        let mut node = self.roots.get(&cube.root);
        for step in &cube.steps {
            if node.is_some_and(|node| node.is_closed) {
                return Partition::default();
            }
            node = node.and_then(|node| node.children.get(step));
        }
        partition(node, cube.clone())
    }
}

fn partition(node: Option<&Node>, cube: Cube) -> Partition {
    let untouched = |cube| Partition { closed: Vec::new(), open: vec![cube], open_share: 1.0 };
    let Some(node) = node else { return untouched(cube) };
    if node.is_closed {
        return Partition { closed: vec![cube], ..Partition::default() };
    }
    let first_step = |&step: &Step| if step.second { step.sibling() } else { step };
    let branches: BTreeSet<_> = node.children.keys().map(first_step).collect();
    let branch = |step: Step| {
        let [mut first, second] = [step, step.sibling()]
            .map(|step| partition(node.children.get(&step), cube.child(step)));
        first.closed.extend(second.closed);
        first.open.extend(second.open);
        Partition { open_share: (first.open_share + second.open_share) / 2.0, ..first }
    };
    let least_open = |a: &Partition, b: &Partition| a.open_share.total_cmp(&b.open_share);
    let best = branches.into_iter().map(branch).min_by(least_open);
    best.unwrap_or_else(|| untouched(cube))
}
