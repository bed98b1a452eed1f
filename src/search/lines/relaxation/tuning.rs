//! The constants of the equations in `docs/relaxation.md`. `docs/engine.md` says how they were
//! chosen.
//!
//! Longer steps pay until the iteration starts to oscillate, first on large and lopsided
//! instances, and then the tree explodes. So time `benches/engine.rs` after any change.

use super::task::Task;

/// The constants that depend on the problem.
#[derive(Clone, Copy, Default)]
pub struct Tuning {
    /// The penalty on the gap between a square's moments and the vectors' products.
    pub penalty: f32,
    /// How far a square's higher moments move beyond their new values, as a share of the move.
    pub overshoot: f32,
    pub momentum: f32,
    /// The damping of every vector, however many squares it has.
    pub damping: f32,
    /// The length of the noise that a child adds to each vector.
    pub noise: f32,
    /// A node branches unless it is this far below the target.
    branch_margin: f32,
}

/// The ends of a scale for plane boards, and the constants for a torus or a tile.
const SMALL: Tuning = Tuning {
    penalty: 0.0924,
    overshoot: 0.969,
    momentum: 0.448,
    damping: 1.0,
    noise: 0.305,
    branch_margin: 0.113,
};
const LARGE: Tuning = Tuning {
    penalty: 0.117,
    overshoot: 0.402,
    momentum: 0.404,
    damping: 0.919,
    noise: 0.193,
    branch_margin: 0.16,
};
const OTHER: Tuning = Tuning {
    penalty: 0.18,
    overshoot: 0.7,
    momentum: 0.535,
    damping: 1.8,
    noise: 0.38,
    branch_margin: 0.13,
};

/// The penalty on a count of white lines.
pub const COUNT_PENALTY: f32 = 2.17;
/// Its multiplier follows these shares of the force that would stop its drift, and of its residual.
pub const FORCE_STEP: f32 = 1.1;
pub const RESIDUAL_STEP: f32 = 0.2;
/// The most of that residual, on each axis, that it follows in a step.
pub const RESIDUAL_LIMIT: f32 = 1.0;
/// How the weight of white follows the armies' imbalance, and how far the squares anticipate it.
pub const WEIGHT_STEP: f32 = 0.185;
pub const WEIGHT_LOOKAHEAD: f32 = 0.341;
/// A cold start gives the smaller army up to so much more than half of the weight.
pub const COLD_WEIGHT: f32 = 0.35;

/// The damping of a vector, for each of its squares and in units of the penalty: on any axis, and
/// for that axis's share of all vectors. The axis of the means has its own.
pub const AXIS_STIFFNESS: f32 = 0.0647;
pub const SHARE_STIFFNESS: f32 = 5.59;
pub const MEAN_STIFFNESS: f32 = 0.437;
pub const MEAN_SHARE_STIFFNESS: f32 = 2.52;
/// Many short lines in a count overreact to its multiplier without this much more damping.
const SHORT_LINE_DAMPING: f32 = 15.0;
/// What a vector's pull adds to its damping.
pub const PULL_DAMPING: f32 = 0.69;
/// So many of the first axes get less noise.
pub const QUIET_AXES: f32 = 3.3;

/// The share of a leaf's slack that goes to the lines' numbers.
pub const SLACK_SPENT: f32 = 0.88;

/// The running mean of the multipliers moves by this much over the step's number, within limits.
const MEAN_RATE: f32 = 1.94;
const SLOWEST_MEAN: f32 = 0.0347;
const FASTEST_MEAN: f32 = 0.189;

/// A factorisation is tried once the slack is this much, plus a share of what it may yet gain.
const LEAST_SLACK: f32 = 0.02;
const SLACK_SHARE: f32 = 0.997;

/// A node whose excess is so far above its parent's starts again from nothing.
pub const RUNAWAY: f32 = 1.0;
/// The Lagrangian has yet to rise by about this share of its distance from the bound.
const RISE_SHARE: f32 = 0.057;
/// A new label shakes the minor axes, so their first steps are shorter by this much.
const EARLY_CAUTION: f32 = 0.399;
/// A slow node may be oscillating, so from some step on its steps get shorter.
const BOLD_STEPS: f32 = 30.0;
const CAUTION_PER_STEP: f32 = 0.0132;

const FIRST_LOOK: usize = 6;
const STEPS_PER_LOOK: usize = 2;
const STEPS_PER_REACH: usize = 6;
const STEPS_PER_ALIGNMENT: usize = 30;
/// A node aligns the axes for its children if they are so many steps old.
pub const STALE_AXES: usize = 8;
pub const STEPS_BETWEEN_TRIES: usize = 4;
/// The extra steps of a node that has no parent to start from.
pub const COLD_STEPS: usize = 100;
pub const MOST_STEPS: usize = 200;

impl Tuning {
    pub fn of(task: &Task) -> Self {
        // A torus has more counts than a plane board, and a tile has none.
        let [straights] = task.counts else { return OTHER };
        let area = task.incidence.squares.len() as f32;
        // This is 0 on a square board, and grows on a narrow one or one with holes.
        let shortness = (1.0 - 2.0 * area.sqrt() / straights.lines.len().max(1) as f32).max(0.0);
        // Lopsided armies behave as equal ones do on a larger board.
        let stretch = 1.0 + 0.6 * task.objective.lopsidedness().abs();
        let side = stretch * area.sqrt();
        let share = ((side - 18.0) / 40.0).clamp(0.0, 1.0);
        let blend = |field: fn(Self) -> f32| field(SMALL) + share * (field(LARGE) - field(SMALL));
        Self {
            penalty: blend(|end| end.penalty),
            overshoot: blend(|end| end.overshoot),
            momentum: blend(|end| end.momentum),
            damping: blend(|end| end.damping) + SHORT_LINE_DAMPING * shortness,
            noise: blend(|end| end.noise),
            branch_margin: blend(|end| end.branch_margin),
        }
    }

    /// Closing a node that is only just below the target costs more than closing its children.
    pub fn should_branch(&self, slack: f32, excess: f32) -> bool {
        excess + RISE_SHARE * (-slack - excess).max(0.0) > -self.branch_margin
    }
}

pub fn mean_rate(step: usize) -> f32 {
    (MEAN_RATE / step as f32).clamp(SLOWEST_MEAN, FASTEST_MEAN)
}

/// What shortens the steps on the axis of the means, and on the others.
pub fn caution(step: usize, cold_steps: usize) -> [f32; 2] {
    let warm_steps = step.saturating_sub(cold_steps) as f32;
    let late = 1.0 + CAUTION_PER_STEP * (warm_steps - BOLD_STEPS).clamp(0.0, 40.0);
    [late, late * (1.0 + EARLY_CAUTION * (12.0 - warm_steps) / (12.0 + warm_steps))]
}

pub fn looks(step: usize) -> bool {
    step >= FIRST_LOOK && (step - FIRST_LOOK).is_multiple_of(STEPS_PER_LOOK)
}

/// The axes' shares change fast after a cold start, and the step lengths must follow.
pub fn chooses_reach(step: usize, cold_steps: usize) -> bool {
    step < cold_steps || (step - 1).is_multiple_of(STEPS_PER_REACH)
}

/// A cold start finds its axes early on, and a slow node drifts from them.
pub fn realigns(step: usize, cold_steps: usize) -> bool {
    step.is_multiple_of(if step < cold_steps { 10 } else { STEPS_PER_ALIGNMENT })
}

/// Is a factorisation worth trying? It needs more slack the further the bound is from converging.
pub fn promises_leaf(slack: f32, excess: f32) -> bool {
    slack > LEAST_SLACK + SLACK_SHARE * (-slack - excess).max(0.0)
}
