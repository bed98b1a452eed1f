//! Proves one inequality by branch and bound, on the relaxation and the search of `lines`.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use rustc_hash::FxBuildHasher;

use crate::puzzle::Colour;
use crate::puzzle::symmetry::Symmetry;
use crate::search::lines::relaxation::{
    Incidence, Objective, Quadratic, Relaxed, Solvers, Statistic, Task,
};
use crate::search::lines::search::{Tree, exhaust};
use crate::search::lines::{Settings, branching, mirror};
use crate::verify::density::TreeCheck;
use crate::verify::proof::{Bound, Cube, Leaf, Reason, Step, UNIT};
use crate::verify::tree::{Labels, SCALE};
use crate::{Error, Result};

pub enum Validity {
    Proved,
    /// A labelling of the lines that breaks the inequality.
    Broken(Vec<Colour>),
}

/// Searches in the current pool. Every leaf passes the exact check before it is recorded.
///
/// It also stops once the settings' progress counts more than `max_nodes`.
pub fn prove(check: TreeCheck, settings: &Settings, max_nodes: u64) -> Result<Validity> {
    let (quadratic, target) = objective(&check);
    let tree = InequalityTree {
        check: &check,
        settings,
        incidence: Incidence::of(check.tile().geometry())?,
        solvers: settings.solvers()?,
        symmetries: check.inequality().symmetries().skip(1).collect(),
        quadratic,
        target,
        max_nodes,
        counterexample: OnceLock::new(),
    };
    exhaust(&tree, vec![TreeCheck::root()], settings.progress)?;
    if let Some(labels) = tree.counterexample.into_inner() {
        return Ok(Validity::Broken(labels));
    }
    if settings.progress.nodes() > max_nodes {
        return Err(Error::Stopped);
    }
    check.finish().map(|()| Validity::Proved).map_err(|gap| settings.explain_gap(gap))
}

/// The polynomial's terms, negated, and its constant, all in queens.
fn objective(check: &TreeCheck) -> (Quadratic, f32) {
    let (tile, inequality) = (check.tile(), check.inequality());
    let totals = tile.totals();
    let queens = |number: i64| (number as f64 / (SCALE * i64::from(UNIT)) as f64) as f32;
    let statistic = |family: usize| {
        let share = |(line, weight)| (line, weight as f32 / totals[family] as f32);
        Statistic { terms: tile.family(family).map(share).collect() }
    };
    let linear = inequality.linear().into_iter().zip(totals);
    let product =
        |(f, g, number): (usize, usize, i64)| (f, g, -queens(number * totals[f] * totals[g]));
    let quadratic = Quadratic {
        statistics: (0..4).map(statistic).collect(),
        linear: linear.map(|(number, total)| -queens(number * total)).collect(),
        products: inequality.products().map(product).to_vec(),
    };
    (quadratic, queens(inequality.coefficients[0]))
}

struct InequalityTree<'a> {
    check: &'a TreeCheck<'a>,
    settings: &'a Settings<'a>,
    incidence: Incidence,
    solvers: Solvers,
    symmetries: Vec<Symmetry>,
    quadratic: Quadratic,
    target: f32,
    max_nodes: u64,
    counterexample: OnceLock<Vec<Colour>>,
}

struct Node {
    cube: Cube,
    first: Step,
    relaxed: Relaxed,
    size: f64,
}

impl Tree for InequalityTree<'_> {
    type Root = Cube;
    type Node = Node;

    fn start(&self, cube: Cube) -> Result<Option<Node>> {
        self.visit(cube, None)
    }

    fn branch(&self, node: &Node) -> Result<[Option<Node>; 2]> {
        let visit = |step| self.visit(node.cube.child(step), Some(&node.relaxed));
        Ok([visit(node.first)?, visit(node.first.sibling())?])
    }

    fn size(node: &Node) -> f64 {
        node.size
    }

    fn is_over(&self) -> bool {
        self.counterexample.get().is_some()
            || self.settings.progress.nodes() > self.max_nodes
            || self.settings.stop.is_due()
    }
}

impl InequalityTree<'_> {
    fn visit(&self, mut cube: Cube, parent: Option<&Relaxed>) -> Result<Option<Node>> {
        let Some(labels) = self.without_images(&mut cube)? else { return Ok(None) };
        let weight = self.check.inequality().weight;
        let mut accepted = None;
        let mut offer = |bound| {
            let leaf = Leaf { cube: cube.clone(), reason: Reason::Bound(bound) };
            accepted = self.check.add(&leaf).is_ok().then_some(leaf);
            accepted.is_some()
        };
        let mut relaxed = None;
        if let Some(colours) = labels.as_slice().iter().copied().collect() {
            if !offer(Bound { weight, lines: Vec::new(), squares: Vec::new() }) {
                self.counterexample.get_or_init(|| colours);
            }
        } else {
            self.settings.progress.count_node();
            let (quadratic, target) = (&self.quadratic, self.target);
            let task = Task {
                incidence: &self.incidence,
                labels: labels.as_slice(),
                counts: &[],
                objective: Objective::Weighted { weight, quadratic, target },
                parent,
                seed: FxBuildHasher.hash_one((self.settings.seed, &cube)),
            };
            relaxed = self.solvers.solve(&task, &mut offer);
        }
        accepted.map_or(Ok(()), |leaf| self.record(&leaf))?;
        Ok(relaxed.and_then(|relaxed| {
            let node = branching::Node {
                cube: &cube,
                labels: &labels,
                relaxed: &relaxed,
                symmetries: &self.symmetries,
            };
            let first = branching::first_step(&node)?;
            let size = self.incidence.subtree_size(relaxed.excess);
            Some(Node { cube, first, relaxed, size })
        }))
    }

    /// Cuts off the mirror images of earlier cubes. Returns the labels of the rest, if any.
    fn without_images(&self, cube: &mut Cube) -> Result<Option<Labels>> {
        loop {
            let labels = Labels::unforced(self.check.tile().geometry(), cube)?;
            let Some(mirror) = mirror::find(&self.symmetries, cube, &labels) else {
                return Ok(Some(labels));
            };
            let image = mirror.missing.map_or_else(|| cube.clone(), |step| cube.child(step));
            let leaf = Leaf { cube: image, reason: mirror.reason };
            self.check.add(&leaf)?;
            self.record(&leaf)?;
            let Some(step) = mirror.missing else { return Ok(None) };
            cube.steps.push(step.sibling());
        }
    }

    fn record(&self, leaf: &Leaf) -> Result<()> {
        self.settings.record.map_or(Ok(()), |record| record(leaf))
    }
}
