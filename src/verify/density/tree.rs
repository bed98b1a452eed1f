//! Checks the tree of one inequality. A *solution* is here a labelling that breaks it.
//!
//! Every label moves a statistic, so no label is forced and no leaf is closed for lack of room.

use std::sync::{Mutex, PoisonError};

use super::{Inequality, Tile, TileProof};
use crate::Rejection;
use crate::error::require;
use crate::puzzle::Colour;
use crate::verify::proof::{Cube, Leaf, Reason};
use crate::verify::tree::factor::Matrix;
use crate::verify::tree::{CubeSet, Labels, check_bound, check_mirror};

/// Takes leaves from any thread, and adds the inequality to its proof once they close the root.
pub struct TreeCheck<'a> {
    proof: &'a mut TileProof,
    inequality: Inequality,
    closed: Mutex<CubeSet>,
}

impl<'a> TreeCheck<'a> {
    pub(super) fn new(proof: &'a mut TileProof, inequality: Inequality) -> Result<Self, Rejection> {
        inequality.validate(&proof.tile)?;
        Ok(Self { proof, inequality, closed: Mutex::default() })
    }

    /// The only root. It holds all labellings, and its count means nothing.
    pub fn root() -> Cube {
        Cube::root(0)
    }

    pub fn tile(&self) -> &Tile {
        &self.proof.tile
    }

    pub fn inequality(&self) -> &Inequality {
        &self.inequality
    }

    pub fn add(&self, leaf: &Leaf) -> Result<(), Rejection> {
        require!(leaf.cube.root == Self::root().root, "a tile's leaf must start with 0");
        let labels = Labels::unforced(self.tile().geometry(), &leaf.cube)?;
        match &leaf.reason {
            Reason::NoRoom => return Err(Rejection("a tile's tree has no cramped leaves".into())),
            &Reason::Mirror { symmetry, step } => {
                require!(
                    self.inequality.symmetries().any(|allowed| allowed == symmetry),
                    "a mirror leaf's symmetry does not keep the inequality"
                );
                check_mirror(&leaf.cube, &labels, symmetry, usize::from(step))?;
            }
            Reason::Bound(bound) => {
                require!(bound.weight == self.inequality.weight, "a leaf has another weight");
                check_bound(&labels, bound, 0, |matrix| self.add_polynomial(&labels, matrix))?;
            }
        }
        self.closed.lock().unwrap_or_else(PoisonError::into_inner).insert(leaf.cube.clone())
    }

    pub fn finish(self) -> Result<(), Rejection> {
        let closed = self.closed.into_inner().unwrap_or_else(PoisonError::into_inner);
        require!(closed.contains(&Self::root()), "an inequality's leaves do not cover its tree");
        self.proof.proved.push(self.inequality);
        Ok(())
    }

    /// Adds twice the polynomial to the quadratic form, exactly. No entry grows by as much as 2^57.
    fn add_polynomial(&self, labels: &Labels, matrix: &mut Matrix) {
        // Each statistic is a constant plus a weighted sum over some slots.
        let (mut fixed, mut free, mut slots) = ([0; 4], [const { Vec::new() }; 4], 0);
        for family in 0..4 {
            for (line, weight) in self.tile().family(family) {
                match labels.get(line) {
                    Some(Colour::White) => fixed[family] += weight,
                    Some(Colour::Black) => fixed[family] -= weight,
                    None => {
                        free[family].push((slots, weight));
                        slots += 1;
                    }
                }
            }
        }
        let mut slopes = self.inequality.linear();
        let linear: i64 = slopes.iter().zip(fixed).map(|(slope, fixed)| slope * fixed).sum();
        let mut constant = self.inequality.coefficients[0] + linear;
        for (low, high, coefficient) in self.inequality.products() {
            constant += coefficient * fixed[low] * fixed[high];
            slopes[low] += coefficient * fixed[high];
            slopes[high] += coefficient * fixed[low];
            for &(column, weight) in &free[low] {
                for &(row, other) in &free[high] {
                    *matrix.at(row, column) += coefficient * weight * other;
                }
            }
        }
        for (lines, slope) in free.iter().zip(slopes) {
            lines.iter().for_each(|&(slot, weight)| *matrix.at(slots, slot) += slope * weight);
        }
        *matrix.at(slots, slots) += 2 * constant;
    }
}
