//! The semidefinite relaxation of one node, solved roughly in 16-bit fixed point.
//!
//! It is an augmented-Lagrangian method on low-rank vectors. Its numbers are only proposals, so
//! rounding, saturation or a stall can cost time but never soundness.

mod axes;
mod cholesky;
mod dual;
mod layout;
mod squares;
pub mod tuning;
mod vectors;
mod warm;

use fastrand::Rng;

use self::layout::Layout;
use self::squares::Squares;
use self::tuning::t;
use self::vectors::{Vectors, dot};
pub use self::warm::Warm;
use super::simd::{Portable, Simd};
use crate::check::tree::Labels;
use crate::problem::Armies;
use crate::proof::{Bound, UNIT};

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
pub fn solver(n: usize, portable: bool) -> Box<dyn Solver> {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = super::simd::Avx2::detect().filter(|_| !portable) {
        return solver_with(n, simd);
    }
    #[cfg(feature = "lab")]
    panic!();
    #[cfg(not(feature = "lab"))]
    solver_with(n, Portable)
}

fn solver_with<S: Simd>(_n: usize, simd: S) -> Box<dyn Solver> {
    if t().rank == 2.0 {
        Box::new(Relaxation::<S, 2>::new(simd))
    } else {
        Box::new(Relaxation::<S, 3>::new(simd))
    }
}

struct Relaxation<S, const K: usize> {
    simd: S,
    layout: Layout,
    squares: Squares,
    vectors: Vectors<K>,
    matrix: cholesky::Matrix,
    /// White's share of the objective.
    weight: f32,
    straight_sum: f32,
}

impl<S: Simd, const K: usize> Relaxation<S, K> {
    fn new(simd: S) -> Self {
        Self {
            simd,
            layout: Layout::default(),
            squares: Squares::new(),
            vectors: Vectors::new(),
            matrix: cholesky::Matrix::default(),
            weight: 0.5,
            straight_sum: 0.0,
        }
    }

    fn rounded_weight(&self) -> i32 {
        (self.weight * UNIT as f32) as i32
    }

    fn report(&mut self, n: usize, excess: f32) -> Relaxed {
        let lines = self.layout.lines().iter().enumerate().map(|(slot, free)| LineReport {
            line: free.line,
            mean: self.vectors.mean(slot),
            tension: self.vectors.tension[slot],
            squares: free.own_terms.len(),
        });
        let lines = lines.collect();
        Relaxed {
            lines,
            excess,
            warm: self.simd.run(
                #[inline(always)]
                || self.save(n),
            ),
        }
    }
}

impl<S: Simd, const K: usize> Solver for Relaxation<S, K> {
    fn solve(&mut self, task: &Task, accept: &mut dyn FnMut(Bound) -> bool) -> Option<Relaxed> {
        let (s, n, t) = (self.simd, task.armies.n, t());
        let wanted = [task.armies.white as f32, task.armies.black as f32];
        s.run(
            #[inline(always)]
            || self.load(task.labels, task.parent, &mut Rng::with_seed(task.seed)),
        );
        let warm_up = if task.parent.is_some() { 0 } else { t.cold as usize };
        let (mut excess, mut imbalance) = (0.0, 0.0);
        for step in 1..=t.maxs as usize + warm_up {
            tuning::STEPS.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
            let rate = (t.emc / step as f32).clamp(t.ema, 0.25);
            let weight = (self.weight - t.la * imbalance).clamp(0.0, 1.0);
            let armies = s.run(
                #[inline(always)]
                || self.squares.step::<S, K>(s, &self.layout, &self.vectors.current, weight, rate),
            );
            let spare = [armies[0] - wanted[0], armies[1] - wanted[1]];
            imbalance = (spare[0] - spare[1]) / (n * n) as f32;
            self.weight = (self.weight - t.ls * imbalance).clamp(0.01, 0.99);
            if step % t.tev as usize == 0 {
                let measures = s.run(
                    #[inline(always)]
                    || self.squares.measure(s, &self.layout, self.rounded_weight()),
                );
                let count_term = s.run(
                    #[inline(always)]
                    || dot(s, &self.vectors.residual, &self.vectors.multiplier),
                );
                excess = self.weight * spare[0]
                    + (1.0 - self.weight) * spare[1]
                    + t.corr * (measures.correction - count_term);
                let weight = self.rounded_weight() as f32 / UNIT as f32;
                let target = weight * wanted[0] + (1.0 - weight) * wanted[1];
                let slack = target - (measures.maxima + measures.quadratic - count_term);
                if t.trace > 0.0 && task.seed % t.trace as u64 == 0 {
                    println!(
                        "{} {step} ex {excess:.3} corr {:.3} {count_term:.3} dual {:.3} L {weight:.3} imb {:.2}",
                        task.seed % 1000,
                        measures.correction,
                        -slack,
                        spare[0] - spare[1]
                    );
                }
                if slack > t.msl + t.gp * (-slack - excess) {
                    tuning::CHOL.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
                    let bound = s.run(
                        #[inline(always)]
                        || self.propose(&measures, target, slack),
                    );
                    if bound.is_some_and(&mut *accept) {
                        return None;
                    }
                }
                if step >= warm_up
                    && (step >= t.mins as usize || excess > t.hi)
                    && excess > t.th - t.ts * (step - warm_up) as f32
                {
                    break;
                }
                if step < warm_up && step % 10 == 0 {
                    s.run(
                        #[inline(always)]
                        || {
                            axes::align(s, &self.layout, &mut self.vectors);
                            self.vectors.start(
                                s,
                                &self.layout,
                                self.vectors.straights,
                                self.straight_sum,
                            )
                        },
                    );
                    continue;
                }
            }
            s.run(
                #[inline(always)]
                || self.vectors.sweep(s, &self.layout, &self.squares.ahead, n),
            );
        }
        Some(self.report(n, excess))
    }
}
