//! Joins closed cubes, in any order, until the roots are closed.

use std::collections::HashSet;

use super::{Closed, Demand, Labels, roots};
use crate::puzzle::Armies;
use crate::verify::proof::Cube;
use crate::verify::{PeacefulBoard, Refutation, Rejection, require};

/// Bounds the memory that a hostile proof can claim. A search leaves few cubes waiting.
const MAX_WAITING_STEPS: usize = 1 << 24;
/// What a waiting cube costs besides its steps, in steps.
const CUBE_OVERHEAD: usize = 16;

/// Cubes in which any two siblings are replaced by their parent. It checks nothing about them.
#[derive(Clone, Debug, Default)]
pub struct CubeSet {
    /// The cubes whose siblings have not come yet.
    waiting: HashSet<Cube>,
    waiting_steps: usize,
}

impl CubeSet {
    pub fn insert(&mut self, mut cube: Cube) -> Result<(), Rejection> {
        while let Some(step) = cube.steps.pop() {
            if !self.waiting.remove(&cube.child(step.sibling())) {
                cube.steps.push(step);
                break;
            }
            self.waiting_steps -= cube.steps.len() + 1 + CUBE_OVERHEAD;
        }
        cube.steps.shrink_to_fit();
        let cost = cube.steps.len() + CUBE_OVERHEAD;
        if self.waiting.insert(cube) {
            self.waiting_steps += cost;
        }
        require!(
            self.waiting_steps <= MAX_WAITING_STEPS,
            "too many leaves wait for their siblings"
        );
        Ok(())
    }

    /// Is the cube here, without its sibling?
    pub fn contains(&self, cube: &Cube) -> bool {
        self.waiting.contains(cube)
    }

    /// Passes if the cubes join into every root of the demand.
    pub fn covers(&self, demand: impl Into<Demand>) -> Result<(), Rejection> {
        let demand = demand.into();
        let armies = demand.armies();
        for root in roots(demand.least()) {
            require!(
                self.contains(&root),
                "the leaves for {armies} do not cover the case of {} white {}",
                root.root,
                if armies.geometry.is_torus() { "lines" } else { "rows and columns" }
            );
        }
        Ok(())
    }
}

/// The cubes that checked leaves close for one demand.
#[derive(Clone, Debug)]
pub struct Cover {
    demand: Demand,
    cubes: CubeSet,
}

impl Cover {
    pub fn new(demand: impl Into<Demand>) -> Self {
        Self { demand: demand.into(), cubes: CubeSet::default() }
    }

    pub fn add(&mut self, closed: Closed) -> Result<(), Rejection> {
        require!(
            closed.demand == self.demand,
            "a leaf is about {} instead",
            closed.demand.armies()
        );
        self.cubes.insert(closed.cube)
    }

    /// The cube as closed, if it is and its sibling is not.
    pub fn closed(&self, cube: &Cube) -> Option<Closed> {
        let closed = || Closed { demand: self.demand.clone(), cube: cube.clone() };
        self.cubes.contains(cube).then(closed)
    }

    pub fn refutation(&self) -> Result<Refutation, Rejection> {
        self.cubes.covers(&self.demand)?;
        Ok(Refutation(self.demand.clone()))
    }
}

/// A cover that also takes fully labelled cubes, and keeps their boards. It never refutes.
#[derive(Debug)]
pub struct Enumeration {
    cover: Cover,
    boards: Vec<PeacefulBoard>,
}

impl Enumeration {
    pub fn new(armies: &Armies) -> Self {
        Self { cover: Cover::new(armies), boards: Vec::new() }
    }

    pub fn add(&mut self, closed: Closed) -> Result<(), Rejection> {
        self.cover.add(closed)
    }

    /// Returns how many boards there are now.
    pub fn add_solution(&mut self, cube: Cube) -> Result<usize, Rejection> {
        let labels = Labels::of(&self.cover.demand.least().geometry, &cube)?;
        let Some(board) = labels.board() else {
            return Err(Rejection("a solution leaf has a free line".into()));
        };
        require!(labels.has_room(&self.cover.demand), "a solution leaf lacks the armies");
        self.boards.push(PeacefulBoard::check(board)?);
        self.cover.cubes.insert(cube)?;
        Ok(self.boards.len())
    }

    /// Every board with exactly the armies has an image that is one of these less some queens.
    /// The images are those that mirror leaves and [`roots`] use.
    pub fn boards(self) -> Result<Vec<PeacefulBoard>, Rejection> {
        self.cover.refutation()?;
        Ok(self.boards)
    }
}
