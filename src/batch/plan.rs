//! A plan lists the cubes of one refutation. It only schedules: coverage is checked afresh.

use serde::{Deserialize, Serialize};

use super::store::record::CubeText;
use crate::puzzle::{Armies, MAX_N};
use crate::search::lines::Piece;
use crate::verify::proof::Cube;
use crate::verify::tree::{Cover, Labels, roots};

/// Is a cube that is closed for `proved` also closed for `wanted`, by the very same leaves?
///
/// A leaf that finds too little room, or a bound below the armies, holds for larger armies too. A
/// mirror leaf does not look at their sizes, except that swapping the colours needs them equal.
/// Under the same condition every root of `wanted` is a root of `proved`.
pub fn carries_over(proved: Armies, wanted: Armies) -> bool {
    proved.n == wanted.n
        && proved.white <= wanted.white
        && proved.black <= wanted.black
        && (proved.white != proved.black || wanted.white == wanted.black)
}

/// Colours are interchangeable, so the journal always gives White the smaller army.
pub fn smaller_first(Armies { n, white, black }: Armies) -> Armies {
    Armies { n, white: white.min(black), black: white.max(black) }
}

pub fn name_of(Armies { n, white, black }: Armies) -> String {
    format!("{n}-{white}-{black}")
}

/// Roughly the nodes of a refutation just beyond the best armies.
pub fn typical_nodes(n: usize) -> f64 {
    20_000.0 * 1.6_f64.powi(n as i32 - 20)
}

/// A cube starts cold, so it should be worth many nodes; and a kill loses a split, so it is capped.
pub fn default_cubes(n: usize) -> usize {
    const NODES_PER_CUBE: f64 = 200.0;
    const WORTH_SPLITTING: usize = 4;
    const MOST: usize = 8192;
    let cubes = (typical_nodes(n) / NODES_PER_CUBE) as usize;
    if cubes < WORTH_SPLITTING { 1 } else { cubes.min(MOST) }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Plan {
    pub armies: Armies,
    /// Each with a rough guess at its relative cost, largest first.
    cubes: Vec<(CubeText, f32)>,
}

/// A cube of a plan.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub index: usize,
    pub cube: &'a Cube,
    pub size: f64,
}

impl Plan {
    pub fn new(armies: Armies, pieces: Vec<Piece>) -> Self {
        let entry = |piece: Piece| (CubeText(piece.cube), (piece.size as f32).clamp(1.0, f32::MAX));
        Self { armies, cubes: pieces.into_iter().map(entry).collect() }
    }

    /// The plan of a small refutation. Every machine finds the same one, so it needs no file.
    pub fn of_roots(armies: Armies) -> Self {
        Self { armies, cubes: roots(armies).map(|root| (CubeText(root), 1.0)).collect() }
    }

    pub fn name(&self) -> String {
        name_of(self.armies)
    }

    /// The cubes that a refutation of `target` needs, if the plan's armies carry over to it.
    pub fn parts(&self, target: Armies) -> impl Iterator<Item = Part<'_>> {
        let needed: Vec<_> = roots(target).map(|root| root.straights).collect();
        let parts = self.cubes.iter().enumerate();
        parts
            .map(|(index, (CubeText(cube), size))| Part { index, cube, size: f64::from(*size) })
            .filter(move |part| needed.contains(&part.cube.straights))
    }

    pub fn covers_its_tree(&self) -> bool {
        let mut cover = Cover::new(self.armies);
        let mut add = |cube: &Cube| {
            Labels::of(self.armies.n, cube).is_ok() && cover.add_from_journal(cube.clone()).is_ok()
        };
        self.armies.n <= MAX_N
            && self.cubes.iter().all(|(CubeText(cube), _)| add(cube))
            && cover.refutation().is_ok()
    }
}
