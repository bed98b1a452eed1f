//! The step sizes of the relaxation. `docs/engine.md` says how they were chosen.
//!
//! Longer steps pay until the iteration starts to oscillate, first on large and lopsided
//! instances, and then the tree explodes. So time `benches/engine.rs` after any change.

/// The penalty on the gap between a square's moments and the vectors' products.
pub const PENALTY: f32 = 0.19;
/// The penalty on the count of white rows and columns, and the step of its multiplier.
pub const COUNT_PENALTY: f32 = 1.2;
pub const COUNT_STEP: f32 = 0.6;
/// How the weight of white follows the armies' imbalance, and how far the squares anticipate it.
pub const WEIGHT_STEP: f32 = 0.24;
pub const WEIGHT_LOOKAHEAD: f32 = 0.6;

pub const MOMENTUM: f32 = 0.55;
/// The damping of a vector, for each of its squares and in units of [`PENALTY`]: on the axis of the
/// means, on any other axis, and for that axis's share of all vectors.
pub const MEAN_STIFFNESS: f32 = 0.9;
pub const AXIS_STIFFNESS: f32 = 0.07;
pub const SHARE_STIFFNESS: f32 = 5.4;
/// The damping of every vector, and what its tension adds.
pub const DAMPING: f32 = 0.4;
pub const TENSION_DAMPING: f32 = 0.5;

/// The length of the noise that a child adds to each vector. The first few axes get less.
pub const NOISE: f32 = 0.7;
pub const QUIET_AXES: f32 = 4.0;

/// The share of a leaf's slack that goes to the lines' numbers.
pub const SLACK_SPENT: f32 = 0.9;

pub const STEPS_PER_LOOK: usize = 5;
/// The extra steps of a node that has no parent to start from.
pub const COLD_STEPS: usize = 100;
pub const MOST_STEPS: usize = 200;

/// How far the running mean of the multipliers moves in a step.
pub fn mean_rate(step: usize) -> f32 {
    (1.9 / step as f32).clamp(0.06, 0.25)
}

/// A slow node may be oscillating, so its steps get shorter.
pub fn caution(warm_steps: usize) -> f32 {
    1.0 + 0.01 * (warm_steps.clamp(30, 70) - 30) as f32
}

/// A cold start finds its axes early on, and a slow node drifts from them.
pub fn realigns(step: usize, cold_steps: usize) -> bool {
    step.is_multiple_of(if step < cold_steps { 10 } else { 30 })
}

/// Is a factorisation worth trying? It needs more slack the further the bound is from converging.
pub fn promises_leaf(slack: f32, excess: f32) -> bool {
    slack > 0.02 + 0.6 * (-slack - excess)
}

/// Closing a node that is only just below the target costs more than closing its children.
pub fn should_branch(excess: f32, warm_steps: usize) -> bool {
    excess > -0.15 - 0.0016 * warm_steps as f32
}
