//! The semidefinite relaxation of one node, solved roughly in 16-bit fixed point by an
//! augmented-Lagrangian method on low-rank vectors (Burer and Monteiro, Math. Program. 95, 2003).
//! Each step projects the squares' distributions, updates the multipliers, and moves the lines'
//! vectors along their gradients. Its numbers are only proposals, so rounding, saturation or a
//! stall can cost time but never soundness.
//!
//! `docs/relaxation.md` has the equations, and the usual word for each name here.

mod axes;
mod cholesky;
mod dual;
mod iteration;
mod layout;
mod squares;
mod storage;
mod sums;
mod survey;
mod task;
#[cfg(test)]
mod tests;
mod tuning;
mod vectors;
mod warm;

use std::sync::Mutex;

use self::iteration::Relaxation;
pub use self::survey::Survey;
pub use self::task::{Count, Incidence, Objective, Quadratic, Statistic, Task};
use self::warm::Warm;
use super::lock;
use super::simd::{Kernel, Simd, WithSimd};
use crate::verify::proof::Bound;

/// A node that the relaxation could not close.
pub struct Relaxed {
    warm: Warm,
    /// By about how many queens the relaxation exceeds the target.
    pub excess: f32,
    /// White's share of the objective.
    pub weight: f32,
    /// The free lines, in order.
    pub lines: Vec<LineReport>,
}

/// What the relaxation makes of a free line.
pub struct LineReport {
    pub line: usize,
    /// From -1 for black to 1 for white.
    pub mean: f32,
    /// The multiplier that keeps its vector at unit length: how much the bound depends on the line.
    pub pull: f32,
    pub squares: usize,
    pub survey: Survey,
}

/// Workspaces for the threads that solve the nodes of a tree.
pub struct Solvers {
    kernel: Kernel,
    idle: Mutex<Vec<Box<dyn Solver>>>,
}

impl Solvers {
    pub fn new(kernel: Kernel) -> Self {
        Self { kernel, idle: Mutex::default() }
    }

    /// Offers bounds to `accept` until it takes one, and then returns `None`.
    pub fn solve(&self, task: &Task, accept: &mut dyn FnMut(Bound) -> bool) -> Option<Relaxed> {
        let idle = lock(&self.idle).pop();
        let mut solver = idle.unwrap_or_else(|| self.kernel.dispatch(NewSolver));
        let relaxed = solver.solve(task, accept);
        lock(&self.idle).push(solver);
        relaxed
    }
}

/// A [`Relaxation`] on any instruction set.
trait Solver: Send {
    fn solve(&mut self, task: &Task, accept: &mut dyn FnMut(Bound) -> bool) -> Option<Relaxed>;
}

struct NewSolver;

impl WithSimd for NewSolver {
    type Output = Box<dyn Solver>;

    fn with<S: Simd>(self, simd: S) -> Box<dyn Solver> {
        Box::new(Relaxation::new(simd))
    }
}
