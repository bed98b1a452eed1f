//! What the relaxation is asked. It knows squares and lines, but no board.

use std::sync::atomic::{AtomicU64, Ordering};

use super::Relaxed;
use crate::Result;
use crate::puzzle::{Colour, Geometry};

pub const MOST_LINES: usize = 384;
pub const MOST_SQUARES: usize = 4096;

/// Which lines pass through which squares. Two lines may meet in several squares.
pub struct Incidence {
    /// Tells incidences apart, so that a workspace can keep its layout from node to node.
    pub(super) id: u64,
    /// The first line of each family, and the number of lines.
    pub(super) families: [usize; 5],
    pub(super) squares: Vec<[u16; 4]>,
    /// The number of squares on each line.
    pub(super) lengths: Vec<u16>,
}

impl Incidence {
    /// Takes the first line of each family with the number of lines, and for each square its line
    /// in each family. A leaf's numbers follow this order of the squares.
    pub fn new(families: [usize; 5], squares: impl IntoIterator<Item = [usize; 4]>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let squares: Vec<_> = squares.into_iter().map(|lines| lines.map(|l| l as u16)).collect();
        assert!(families[4] <= MOST_LINES && squares.len() <= MOST_SQUARES);
        let mut lengths = vec![0; families[4]];
        for &line in squares.as_flattened() {
            lengths[usize::from(line)] += 1;
        }
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), families, squares, lengths }
    }

    pub fn of(geometry: &Geometry) -> Result<Self> {
        geometry.within_search_limit()?;
        let squares = geometry.squares().map(|square| geometry.lines_through(square));
        Ok(Self::new(geometry.family_starts(), squares))
    }

    /// A rough guess at the number of nodes below one with this excess.
    pub fn subtree_size(&self, excess: f32) -> f64 {
        const GROWTH: f64 = 20.0;
        let side = (self.squares.len().max(1) as f64).sqrt();
        2.0 * (GROWTH / side * f64::from(excess.max(0.0))).min(200.0).exp()
    }
}

/// Exactly `whites` of these lines are white, the labelled ones included.
#[derive(Clone, Debug)]
pub struct Count {
    pub lines: Vec<usize>,
    pub whites: usize,
}

/// What a bound must show for every labelling of the node, in queens. L is white's weight.
#[derive(Clone, Copy)]
pub enum Objective<'a> {
    /// L W + (1 - L) B < L white + (1 - L) black, for an L that the relaxation chooses. The
    /// defectors come on top of both, and count towards the army with the smaller weight.
    Armies { white: usize, black: usize, defectors: usize },
    /// L W + (1 - L) B + quadratic < target, where L is `weight` in a proof's units.
    Weighted { weight: i32, quadratic: &'a Quadratic, target: f32 },
}

impl Objective<'_> {
    /// From -1 if only black queens are wanted, to 1 if only white ones are.
    pub(super) fn lopsidedness(&self) -> f32 {
        let &Self::Armies { white, black, .. } = self else { return 0.0 };
        (white as f32 - black as f32) / (white + black).max(1) as f32
    }
}

/// The sum of `linear[f]` s_f, and of c s_f s_g for each (f, g, c) in `products`.
pub struct Quadratic {
    pub statistics: Vec<Statistic>,
    pub linear: Vec<f32>,
    /// The two statistics of a product must lie in different families.
    pub products: Vec<(usize, usize, f32)>,
}

/// A weighted sum of labels, +1 for white and -1 for black, over lines of one family.
pub struct Statistic {
    /// Each line with its coefficient.
    pub terms: Vec<(usize, f32)>,
}

/// A node to solve.
pub struct Task<'a> {
    pub incidence: &'a Incidence,
    /// By line, the forced ones included.
    pub labels: &'a [Option<Colour>],
    /// They share no line, and the labels leave each within reach.
    pub counts: &'a [Count],
    pub objective: Objective<'a>,
    /// A node with the same incidence, counts and objective, and fewer labels.
    pub parent: Option<&'a Relaxed>,
    pub seed: u64,
}

/// A label as a number, with 0 for a free line.
pub(super) fn sign(label: Option<Colour>) -> i16 {
    match label {
        Some(Colour::White) => 1,
        Some(Colour::Black) => -1,
        None => 0,
    }
}
