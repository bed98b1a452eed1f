//! Chooses the line to branch on: the one whose subtree a small neural network expects to cost least.
//!
//! `docs/engine.md` says how its weights are fitted.

mod features;
pub mod trials;
mod weights;

pub use self::features::{FEATURES, Features, Node};
use self::weights::{HIDDEN, OUTPUT};
use crate::verify::proof::Step;

/// The width of the network's one hidden layer.
pub const UNITS: usize = 16;
/// What its weights are multiplied by to be stored as whole numbers.
pub const WEIGHT_SCALE: f32 = 500.0;

/// The first child's step.
pub fn first_step(node: &Node) -> Option<Step> {
    let scored = node.candidates().map(|(step, features)| (step, score(&features)));
    scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(step, _)| step)
}

/// Minus the natural logarithm of the subtree's cost, up to a term that a node's lines share.
fn score(features: &Features) -> f32 {
    let mut units = [0.0; UNITS];
    for (feature, weights) in features.iter().zip(&HIDDEN) {
        for (unit, &weight) in units.iter_mut().zip(weights) {
            *unit += feature * f32::from(weight);
        }
    }
    let outputs = units.iter().zip(OUTPUT).map(|(unit, weight)| unit.max(0.0) * f32::from(weight));
    outputs.sum::<f32>() / (WEIGHT_SCALE * WEIGHT_SCALE)
}
