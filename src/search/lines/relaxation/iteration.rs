//! Alternates the squares' and the lines' steps until a node is closed or had better branch.

use bytemuck::zeroed_box;

use super::cholesky::Matrix;
use super::layout::Layout;
use super::squares::Squares;
use super::sums::Sums;
use super::survey::Surveyor;
use super::task::{Objective, Task};
use super::tuning::{self, COLD_STEPS, MOST_STEPS, Tuning, WEIGHT_LOOKAHEAD, WEIGHT_STEP};
use super::vectors::Vectors;
use super::warm::Noise;
use super::{LineReport, Relaxed, Solver, axes};
use crate::search::lines::simd::{Simd, vectorised};
use crate::verify::proof::{Bound, UNIT};

pub struct Relaxation<S: Simd> {
    pub simd: S,
    pub tuning: Tuning,
    pub layout: Layout,
    pub squares: Box<Squares<S>>,
    pub vectors: Box<Vectors>,
    pub sums: Sums,
    pub matrix: Matrix<S>,
    pub noise: Noise,
    surveyor: Box<Surveyor>,
    /// White's share of the objective.
    pub weight: f32,
    /// Its running mean, which goes with that of the multipliers.
    mean_weight: f32,
    /// Counted along the path from the root.
    pub steps_since_alignment: usize,
    /// What each army should reach, and the further queens that may stand in either.
    least: [f32; 2],
    defectors: f32,
    /// By how much each army exceeds what is wanted of it.
    spare: [f32; 2],
    /// How strongly the weight follows the difference between the two. It is 0 for a fixed weight.
    response: f32,
}

/// How a node stands, in queens.
struct Outlook {
    /// By how much the Lagrangian exceeds the target.
    excess: f32,
    /// By how much the mean multipliers' bound would miss the target if the vectors were optimal.
    slack: f32,
    /// What the target leaves to the quadratics, after the squares' maxima.
    allowance: f32,
}

impl<S: Simd> Relaxation<S> {
    pub fn new(simd: S) -> Self {
        Self {
            simd,
            tuning: Tuning::default(),
            layout: Layout::default(),
            squares: zeroed_box(),
            vectors: zeroed_box(),
            sums: Sums::default(),
            matrix: Matrix::new(),
            noise: Noise::new(),
            surveyor: zeroed_box(),
            weight: 0.5,
            mean_weight: 0.5,
            steps_since_alignment: 0,
            least: [0.0; 2],
            defectors: 0.0,
            spare: [0.0; 2],
            response: 0.0,
        }
    }

    pub fn rounded_weight(&self) -> i32 {
        (self.mean_weight * UNIT as f32) as i32
    }

    /// The armies that are hardest to exclude with this weight.
    fn wanted(&self, weight: f32) -> [f32; 2] {
        let [white, black] = self.least;
        if weight < 0.5 { [white + self.defectors, black] } else { [white, black + self.defectors] }
    }

    fn start(&mut self, task: &Task) {
        self.tuning = Tuning::of(task);
        let penalty = self.tuning.penalty;
        (self.squares.penalty, self.vectors.penalty, self.sums.penalty) =
            (penalty, penalty, penalty);
        vectorised!(self.simd, self.load(task));
        self.restart();
        self.spare = [0.0; 2];
        match task.objective {
            Objective::Armies { white, black, defectors } => {
                (self.least, self.defectors) = ([white as f32, black as f32], defectors as f32);
                self.response = 1.0 / task.incidence.squares.len().max(1) as f32;
            }
            Objective::Weighted { weight, target, .. } => {
                (self.least, self.defectors, self.response) = ([target; 2], 0.0, 0.0);
                self.weight = weight as f32 / UNIT as f32;
            }
        }
        self.mean_weight = self.weight;
    }

    fn restart(&mut self) {
        let s = self.simd;
        self.vectors.restart(self.layout.lines.len());
        vectorised!(s, {
            for family in 0..4 {
                self.sums.add_up(s, family, &self.vectors.current);
            }
        });
    }

    /// Moves the squares, and the weight towards the army that falls shorter.
    fn step_squares(&mut self, step: usize) {
        let s = self.simd;
        // Between lopsided armies, a small change of the weight moves the larger one a long way.
        let response = self.response * 2.0 * (self.weight * (1.0 - self.weight)).sqrt();
        let imbalance = |spare: [f32; 2]| (spare[0] - spare[1]) * response;
        let weight = (self.weight - WEIGHT_LOOKAHEAD * imbalance(self.spare)).clamp(0.0, 1.0);
        let (layout, vectors, rate) =
            (&self.layout, &self.vectors.current, tuning::mean_rate(step));
        let sizes = vectorised!(
            s,
            self.squares.step(s, layout, vectors, weight, rate, self.tuning.overshoot)
        );
        self.sums.move_means(rate);
        self.mean_weight += rate * (weight - self.mean_weight);
        let wanted = self.wanted(weight);
        self.spare = [sizes[0] - wanted[0], sizes[1] - wanted[1]];
        if self.response > 0.0 {
            self.weight = (self.weight - WEIGHT_STEP * imbalance(self.spare)).clamp(0.01, 0.99);
        }
    }

    fn step_vectors(&mut self) {
        let s = self.simd;
        let (ahead, momentum) = (&self.squares.ahead, self.tuning.momentum);
        vectorised!(s, self.vectors.sweep(s, &self.layout, ahead, &mut self.sums, momentum));
    }

    fn choose_reach(&mut self, caution: [f32; 2]) {
        let s = self.simd;
        vectorised!(s, {
            self.vectors.choose_reach(s, &self.layout, self.tuning.damping, caution);
            self.sums.follow_reach(s, &self.vectors.reach);
        });
    }

    fn align(&mut self) {
        self.steps_since_alignment = 0;
        let s = self.simd;
        vectorised!(s, axes::align(s, &self.layout, &mut self.vectors.current, &mut self.sums));
    }

    fn look(&mut self) -> Outlook {
        let (s, rounded) = (self.simd, self.rounded_weight());
        let (measures, sums) =
            vectorised!(s, (self.squares.measure(s, &self.layout, rounded), self.sums.value(s)));
        let weighed = |w: f32, [white, black]: [f32; 2]| w * white + (1.0 - w) * black;
        let leaf_weight = rounded as f32 / UNIT as f32;
        let allowance = weighed(leaf_weight, self.wanted(leaf_weight)) - measures.maxima;
        Outlook {
            // The Lagrangian settles much sooner than the armies' sizes do.
            excess: weighed(self.weight, self.spare) + measures.correction + sums[0],
            slack: allowance - measures.quadratic - sums[1],
            allowance,
        }
    }

    fn report(&mut self, excess: f32) -> Relaxed {
        if self.steps_since_alignment >= tuning::STALE_AXES {
            self.align();
        }
        let (s, weight) = (self.simd, self.weight);
        let mut lines = Vec::with_capacity(self.layout.lines.len());
        vectorised!(s, {
            self.surveyor.visit(s, &self.layout, &self.squares, weight);
            for (slot, free) in self.layout.lines.iter().enumerate() {
                lines.push(LineReport {
                    line: free.line,
                    mean: self.vectors.mean(slot),
                    pull: self.vectors.pulls[slot],
                    squares: free.squares,
                    survey: self.surveyor.of(&self.layout, free),
                });
            }
        });
        Relaxed { lines, excess, weight, warm: self.save() }
    }

    fn iterate(&mut self, task: &Task, accept: &mut dyn FnMut(Bound) -> bool) -> Option<Relaxed> {
        self.start(task);
        let cold_steps = if task.parent.is_some() { 0 } else { COLD_STEPS };
        let mut next_try = 0;
        let mut step: usize = 0;
        loop {
            step += 1;
            self.steps_since_alignment += 1;
            self.step_squares(step);
            if tuning::looks(step) {
                let Outlook { excess, slack, allowance } = self.look();
                if step >= next_try && tuning::promises_leaf(slack, excess) {
                    let bound = vectorised!(self.simd, self.propose(allowance, slack));
                    if bound.is_some_and(&mut *accept) {
                        return None;
                    }
                    next_try = step + tuning::STEPS_BETWEEN_TRIES;
                }
                let warm = step >= cold_steps;
                if warm && self.tuning.should_branch(slack, excess)
                    || step >= cold_steps + MOST_STEPS
                {
                    return Some(self.report(excess));
                }
            }
            let realigns = tuning::realigns(step, cold_steps);
            if realigns {
                self.align();
                self.restart();
            }
            if realigns || tuning::chooses_reach(step, cold_steps) {
                self.choose_reach(tuning::caution(step, cold_steps));
            }
            self.step_vectors();
        }
    }
}

impl<S: Simd> Solver for Relaxation<S> {
    fn solve(&mut self, task: &Task, accept: &mut dyn FnMut(Bound) -> bool) -> Option<Relaxed> {
        let relaxed = self.iterate(task, accept)?;
        // A label cannot raise the optimum. A state that has run away would spoil its whole subtree.
        if task.parent.is_some_and(|parent| relaxed.excess > parent.excess + tuning::RUNAWAY) {
            return self.iterate(&Task { parent: None, ..*task }, accept);
        }
        Some(relaxed)
    }
}
