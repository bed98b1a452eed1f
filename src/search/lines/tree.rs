//! Grows the tree one node at a time. Every leaf passes the exact checker before it counts.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::Settings;
use super::branching::{self, Features, Node};
use super::mirror::{self, Mirror};
use super::orbits::{self, Forecast};
use super::relaxation::{Count, Incidence, LineReport, Objective, Relaxed, Solvers, Task};
use super::search::Tree;
use super::shifts::Shifts;
use crate::Result;
use crate::error::Context;
use crate::puzzle::symmetry::Symmetry;
use crate::puzzle::{Armies, Board, Colour};
use crate::search::local;
use crate::verify::proof::{Cube, Leaf, Reason, Root, Step};
use crate::verify::tree::{Closed, Demand, Labels, check_leaf, groups, keeps_root};

const NODES_PER_ROUNDING: u64 = 16;

/// Takes what the tree finds.
pub trait Sink: Sync {
    fn leaf(&self, leaf: &Leaf, closed: Closed) -> Result<()>;
    /// A board with at least the armies, and its cube if that has no free line.
    fn board(&self, board: Board, cube: Option<&Cube>) -> Result<()>;
    /// Has it all that it wants?
    fn is_done(&self) -> bool {
        false
    }
}

/// A node that has to branch.
#[derive(Clone)]
pub struct Open {
    pub cube: Cube,
    first: Step,
    /// The last relaxation on the way here.
    relaxed: Option<Arc<Relaxed>>,
    /// On an odd torus, until the straights are labelled.
    forecast: Option<Forecast>,
    /// A rough guess at the number of nodes below it.
    pub size: f64,
}

pub struct ArmiesTree<'a> {
    demand: Demand,
    settings: &'a Settings<'a>,
    sink: &'a dyn Sink,
    incidence: Incidence,
    solvers: Solvers,
    symmetries: Symmetries,
}

enum Symmetries {
    Listed(Vec<Symmetry>),
    Torus(Shifts),
}

impl Tree for ArmiesTree<'_> {
    type Root = Cube;
    type Node = Open;

    fn start(&self, cube: Cube) -> Result<Option<Open>> {
        self.visit(cube, None)
    }

    fn branch(&self, node: &Open) -> Result<[Option<Open>; 2]> {
        let [first, second] = node.children().map(|cube| self.visit(cube, Some(node)));
        Ok([first?, second?])
    }

    fn size(node: &Open) -> f64 {
        node.size
    }

    fn is_over(&self) -> bool {
        self.sink.is_done() || self.settings.stop.is_due()
    }
}

impl<'a> ArmiesTree<'a> {
    pub fn new(
        demand: impl Into<Demand>,
        settings: &'a Settings<'a>,
        sink: &'a dyn Sink,
    ) -> Result<Self> {
        let demand = demand.into();
        let armies = demand.least();
        let geometry = &armies.geometry;
        let incidence = Incidence::of(geometry)?;
        let symmetries = if geometry.is_torus() && geometry.is_bare() {
            Symmetries::Torus(Shifts::new(geometry))
        } else {
            Symmetries::Listed(geometry.symmetries(armies.white == armies.black).skip(1).collect())
        };
        Ok(Self { demand, settings, sink, incidence, solvers: settings.solvers()?, symmetries })
    }

    fn visit(&self, mut cube: Cube, parent: Option<&Open>) -> Result<Option<Open>> {
        let symmetries = self.listed_symmetries(&cube.root);
        let Some(labels) = self.narrow(&mut cube, &symmetries)? else { return Ok(None) };
        if let Some(board) = labels.board() {
            return self.sink.board(board, Some(&cube)).map(|()| None);
        }
        let Armies { ref geometry, white, black } = *self.demand.least();
        let straight = orbits::next_step(&labels);
        if let (Some(first), Some(Open { relaxed, forecast: Some(forecast), .. })) =
            (straight, parent)
            && !forecast.is_due(&labels)
        {
            let (relaxed, size) = (relaxed.clone(), forecast.size(geometry, &cube));
            return Ok(Some(Open { cube, first, relaxed, forecast: Some(*forecast), size }));
        }
        self.settings.progress.count_node();
        // Seeding by the cube makes the tree the same on any number of threads.
        let seed = FxBuildHasher.hash_one((self.settings.seed, &cube));
        let counts = groups(geometry).zip(cube.root.counts());
        let counts = counts.map(|(group, &whites)| Count { lines: group.collect(), whites });
        let task = Task {
            incidence: &self.incidence,
            labels: labels.as_slice(),
            counts: &counts.collect::<Vec<_>>(),
            objective: Objective::Armies { white, black, defectors: self.demand.defectors() },
            parent: parent.and_then(|parent| parent.relaxed.as_deref()),
            seed,
        };
        let mut accepted = None;
        let relaxed = self.solvers.solve(&task, &mut |bound| {
            let leaf = Leaf { cube: cube.clone(), reason: Reason::Bound(bound) };
            accepted = check_leaf(&self.demand, &leaf).ok().map(|closed| (leaf, closed));
            accepted.is_some()
        });
        if let Some((leaf, closed)) = accepted {
            self.sink.leaf(&leaf, closed)?;
        }
        let Some(relaxed) = relaxed else { return Ok(None) };
        if seed.is_multiple_of(NODES_PER_ROUNDING)
            && let Some(board) = self.round(&labels, &relaxed.lines, seed)
        {
            self.sink.board(board, None)?;
        }
        let node =
            Node { cube: &cube, labels: &labels, relaxed: &relaxed, symmetries: &symmetries };
        let first = straight.or_else(|| branching::first_step(&node)).context("no line is free")?;
        let forecast = straight.map(|_| Forecast::new(&labels, relaxed.excess));
        let size = match forecast {
            Some(forecast) => forecast.size(geometry, &cube),
            None => self.incidence.subtree_size(relaxed.excess),
        };
        Ok(Some(Open { cube, first, relaxed: Some(Arc::new(relaxed)), forecast, size }))
    }

    /// The node with each branch that it might take instead, unless its order of lines is fixed.
    pub fn alternatives(&self, open: &Open) -> Result<Vec<(Open, Features)>> {
        let (Some(relaxed), None) = (&open.relaxed, open.forecast) else { return Ok(Vec::new()) };
        let labels = Labels::of(&self.demand.least().geometry, &open.cube)?;
        let symmetries = self.listed_symmetries(&open.cube.root);
        let node = Node { cube: &open.cube, labels: &labels, relaxed, symmetries: &symmetries };
        Ok(node
            .candidates()
            .map(|(first, features)| (Open { first, ..open.clone() }, features))
            .collect())
    }

    /// Gives each free line its likelier colour, and looks for the armies nearby.
    fn round(&self, labels: &Labels, free: &[LineReport], seed: u64) -> Option<Board> {
        let Armies { ref geometry, white, black } = self.demand.armies();
        let mut colours: Vec<_> = (0..geometry.line_count())
            .map(|line| labels.get(line).unwrap_or(Colour::White))
            .collect();
        for report in free.iter().filter(|report| report.mean < 0.0) {
            colours[report.line] = Colour::Black;
        }
        local::polish(geometry, &colours, white, black, seed)
    }

    /// Cuts off what has no room or is a mirror image. Returns the labels of the rest, if any.
    fn narrow(&self, cube: &mut Cube, symmetries: &[Symmetry]) -> Result<Option<Labels>> {
        loop {
            let labels = Labels::of(&self.demand.least().geometry, cube)?;
            if !labels.has_room(&self.demand) {
                return self.close(cube.clone(), Reason::NoRoom).map(|()| None);
            }
            let Some(mirror) = self.find_mirror(cube, &labels, symmetries) else {
                return Ok(Some(labels));
            };
            let Some(step) = mirror.missing else {
                return self.close(cube.clone(), mirror.reason).map(|()| None);
            };
            let image = cube.child(step);
            // The new label may force a diagonal the other way, and so spoil the image.
            let leaf = Leaf { cube: image, reason: mirror.reason };
            let Ok(closed) = check_leaf(&self.demand, &leaf) else { return Ok(Some(labels)) };
            self.sink.leaf(&leaf, closed)?;
            cube.steps.push(step.sibling());
        }
    }

    /// Those that keep a root. A torus has too many to list.
    fn listed_symmetries(&self, root: &Root) -> Vec<Symmetry> {
        let Symmetries::Listed(all) = &self.symmetries else { return Vec::new() };
        all.iter().copied().filter(|&each| keeps_root(self.demand.least(), root, each)).collect()
    }

    fn find_mirror(&self, cube: &Cube, labels: &Labels, listed: &[Symmetry]) -> Option<Mirror> {
        match &self.symmetries {
            Symmetries::Listed(_) => mirror::find(listed, cube, labels),
            Symmetries::Torus(shifts) => shifts
                .find(self.demand.least(), cube, labels)
                .map(|reason| Mirror { reason, missing: None }),
        }
    }

    fn close(&self, cube: Cube, reason: Reason) -> Result<()> {
        let leaf = Leaf { cube, reason };
        self.sink.leaf(&leaf, check_leaf(&self.demand, &leaf)?)
    }
}

impl Open {
    /// Forgets the solved state, so that the children start from scratch.
    pub fn cold(self) -> Self {
        Self { relaxed: None, ..self }
    }

    fn children(&self) -> [Cube; 2] {
        [self.first, self.first.sibling()].map(|step| self.cube.child(step))
    }
}
