//! The semidefinite relaxation of one node, solved roughly in 16-bit fixed point.
//!
//! It is an augmented-Lagrangian method on low-rank vectors. Its numbers are only proposals, so
//! rounding, saturation or a stall can cost time but never soundness.

mod axes;
mod cholesky;
mod dual;
mod layout;
mod squares;
mod tuning;
mod vectors;
mod warm;

use self::layout::Layout;
use self::squares::Squares;
use self::tuning::{COLD_STEPS, MOST_STEPS, STEPS_PER_LOOK, WEIGHT_LOOKAHEAD, WEIGHT_STEP};
use self::vectors::{Vectors, dot};
pub use self::warm::Warm;
use super::simd::{Portable, Simd, vectorised};
use crate::puzzle::Armies;
use crate::verify::proof::{Bound, UNIT};
use crate::verify::tree::Labels;

/// A node to solve.
pub struct Task<'a> {
    pub armies: Armies,
    pub labels: &'a Labels,
    pub parent: Option<&'a Warm>,
    pub seed: u64,
}

/// A node that the relaxation could not close.
pub struct Relaxed {
    pub warm: Warm,
    /// By about how many queens the relaxation exceeds the armies.
    pub excess: f32,
    pub lines: Vec<LineReport>,
}

/// What the relaxation makes of a free line.
pub struct LineReport {
    pub line: usize,
    /// From -1 for black to 1 for white.
    pub mean: f32,
    pub tension: f32,
    pub squares: usize,
}

pub trait Solver: Send {
    /// Offers bounds to `accept` until it takes one, and then returns `None`.
    fn solve(&mut self, task: &Task, accept: &mut dyn FnMut(Bound) -> bool) -> Option<Relaxed>;
}

/// The fastest solver that this processor runs, or the portable one.
pub fn solver(portable: bool) -> Box<dyn Solver> {
    let accelerated = if portable { None } else { accelerated_solver() };
    accelerated.unwrap_or_else(|| Box::new(Relaxation::new(Portable)))
}

#[cfg(target_arch = "x86_64")]
fn accelerated_solver() -> Option<Box<dyn Solver>> {
    Some(Box::new(Relaxation::new(super::simd::Avx2::detect()?)))
}

#[cfg(not(target_arch = "x86_64"))]
fn accelerated_solver() -> Option<Box<dyn Solver>> {
    None
}

struct Relaxation<S> {
    simd: S,
    layout: Layout,
    squares: Squares,
    vectors: Vectors,
    matrix: cholesky::Matrix,
    /// White's share of the objective.
    weight: f32,
    /// By how much each army exceeds what is wanted.
    spare: [f32; 2],
}

impl<S: Simd> Relaxation<S> {
    fn new(simd: S) -> Self {
        Self {
            simd,
            layout: Layout::default(),
            squares: Squares::new(),
            vectors: Vectors::new(),
            matrix: cholesky::Matrix::default(),
            weight: 0.5,
            spare: [0.0; 2],
        }
    }

    fn rounded_weight(&self) -> i32 {
        (self.weight * UNIT as f32) as i32
    }

    fn start(&mut self, task: &Task) {
        vectorised!(self.simd, self.load(task));
        self.spare = [0.0; 2];
    }

    /// Moves the squares, and the weight towards the army that falls shorter.
    fn step_squares(&mut self, armies: Armies, step: usize) {
        let s = self.simd;
        let imbalance = |spare: [f32; 2]| (spare[0] - spare[1]) / armies.n.pow(2) as f32;
        let weight = (self.weight - WEIGHT_LOOKAHEAD * imbalance(self.spare)).clamp(0.0, 1.0);
        let (layout, vectors, rate) =
            (&self.layout, &self.vectors.current, tuning::mean_rate(step));
        let sizes = vectorised!(s, self.squares.step(s, layout, vectors, weight, rate));
        self.spare = [sizes[0] - armies.white as f32, sizes[1] - armies.black as f32];
        self.weight = (self.weight - WEIGHT_STEP * imbalance(self.spare)).clamp(0.01, 0.99);
    }

    fn step_vectors(&mut self, n: usize, caution: f32) {
        let s = self.simd;
        vectorised!(s, self.vectors.sweep(s, &self.layout, &self.squares.ahead, n, caution));
    }

    fn realign(&mut self) {
        vectorised!(self.simd, axes::align(self.simd, &self.layout, &mut self.vectors));
        vectorised!(self.simd, self.vectors.restart(self.simd, &self.layout));
    }

    /// Estimates the excess, and proposes a bound if one seems to close the node.
    #[inline(always)]
    fn look(&mut self, armies: Armies) -> (f32, Option<Bound>) {
        let s = self.simd;
        let measures = self.squares.measure(s, &self.layout, self.rounded_weight());
        let count_term = dot(s, &self.vectors.residual, &self.vectors.multiplier);
        let weight = self.rounded_weight() as f32 / UNIT as f32;
        let weighed = |[white, black]: [f32; 2]| weight * white + (1.0 - weight) * black;
        // The Lagrangian settles much sooner than the armies' sizes do.
        let excess = weighed(self.spare) + measures.correction - count_term;
        let target = weighed([armies.white as f32, armies.black as f32]);
        let slack = target - (measures.maxima + measures.quadratic - count_term);
        if !tuning::promises_leaf(slack, excess) {
            return (excess, None);
        }
        (excess, self.propose(target - measures.maxima, slack))
    }

    fn report(&mut self, n: usize, excess: f32) -> Relaxed {
        self.realign();
        let lines = self.layout.lines().iter().enumerate().map(|(slot, free)| LineReport {
            line: free.line,
            mean: self.vectors.mean(slot),
            tension: self.vectors.tension[slot],
            squares: free.own_terms.len(),
        });
        Relaxed { lines: lines.collect(), excess, warm: self.save(n) }
    }
}

impl<S: Simd> Solver for Relaxation<S> {
    fn solve(&mut self, task: &Task, accept: &mut dyn FnMut(Bound) -> bool) -> Option<Relaxed> {
        let Task { armies, parent, .. } = *task;
        self.start(task);
        let cold_steps = if parent.is_some() { 0 } else { COLD_STEPS };
        let mut step: usize = 0;
        loop {
            step += 1;
            let warm_steps = step.saturating_sub(cold_steps);
            self.step_squares(armies, step);
            if step.is_multiple_of(STEPS_PER_LOOK) {
                let (excess, bound) = vectorised!(self.simd, self.look(armies));
                if bound.is_some_and(&mut *accept) {
                    return None;
                }
                let warm = step >= cold_steps;
                if warm && tuning::should_branch(excess, warm_steps) || warm_steps >= MOST_STEPS {
                    return Some(self.report(armies.n, excess));
                }
            }
            if tuning::realigns(step, cold_steps) {
                self.realign();
            } else {
                self.step_vectors(armies.n, tuning::caution(warm_steps));
            }
        }
    }
}
