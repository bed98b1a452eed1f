//! Chooses the line to branch on: the one whose subtree a small neural network expects to cost least.
//!
//! `docs/engine.md` says how its weights are fitted.

mod features;
pub mod trials;
mod weights;

use std::array::from_fn;

use multiversion::multiversion;

pub use self::features::{FEATURES, Features, Node};
use self::weights::{HIDDEN, OUTPUT};
use crate::verify::proof::Step;

/// The width of the network's one hidden layer.
pub const UNITS: usize = 16;

/// The first child's step.
#[multiversion(targets("x86_64+avx2"))]
pub fn first_step(node: &Node) -> Option<Step> {
    let mut best = None;
    for (step, features) in node.candidates() {
        let score = score(&features);
        if best.is_none_or(|(_, most)| score > most) {
            best = Some((step, score));
        }
    }
    best.map(|(step, _)| step)
}

/// Minus the natural logarithm of the subtree's cost, up to a term that a node's lines share.
#[inline(always)]
fn score(features: &Features) -> f32 {
    let mut units = [0.0; UNITS];
    for (&feature, weights) in features.iter().zip(&HIDDEN) {
        units = from_fn(|unit| units[unit] + feature * weights[unit]);
    }
    units.iter().zip(OUTPUT).map(|(unit, weight)| unit.max(0.0) * weight).sum()
}
