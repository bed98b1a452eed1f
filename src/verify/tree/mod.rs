//! Checks line-bound proofs, by the rules that `docs/method.md` proves sound.
//!
//! A *solution* is a labelling of the lines that meets a [`Demand`]. A cube is *closed* when it has
//! no solution, provided that the first sibling of each of its second steps has none. Two closed
//! siblings close their parent, and a closed root has no proviso left.

mod bound;
mod cover;
mod demand;
pub mod factor;
#[cfg(test)]
mod geometry_tests;
mod labels;
mod roots;
#[cfg(test)]
mod tests;

pub use bound::{SCALE, check_bound};
pub use cover::{Cover, CubeSet, Enumeration};
pub use demand::Demand;
pub use labels::Labels;
pub use roots::{groups, keeps_root, roots};

use super::{Rejection, require};
use crate::puzzle::symmetry::Symmetry;
use crate::verify::proof::{Cube, Leaf, Reason};

/// A cube that was shown to be closed for this demand.
#[derive(Clone, Debug)]
pub struct Closed {
    demand: Demand,
    cube: Cube,
}

pub fn check_leaf(demand: impl Into<Demand>, leaf: &Leaf) -> Result<Closed, Rejection> {
    let demand = demand.into();
    let armies = demand.least();
    let labels = Labels::of(&armies.geometry, &leaf.cube)?;
    match &leaf.reason {
        Reason::NoRoom => require!(!labels.has_room(&demand), "a leaf has room for both armies"),
        Reason::Mirror { symmetry, step } => {
            require!(
                armies.geometry.has_symmetry(*symmetry),
                "there is no symmetry {} of the {}",
                symmetry.code,
                armies.geometry
            );
            require!(
                keeps_root(armies, &leaf.cube.root, *symmetry),
                "a leaf swaps the colours or moves the counts, which is no symmetry of its root"
            );
            check_mirror(&leaf.cube, &labels, *symmetry, usize::from(*step))?;
        }
        Reason::Bound(bound) => {
            check_bound(&labels, bound, demand.weighted(bound.weight), |_| ())?;
        }
    }
    Ok(Closed { demand, cube: leaf.cube.clone() })
}

/// No solution follows both the first steps before `index` and the first sibling at `index`: it
/// would lie in the first sibling of some second step. So none follows their image either.
pub fn check_mirror(
    cube: &Cube,
    labels: &Labels,
    symmetry: Symmetry,
    index: usize,
) -> Result<(), Rejection> {
    require!(
        cube.steps.get(index).is_some_and(|step| step.second),
        "a mirror leaf must name a second step of its own path"
    );
    let firsts = cube.steps[..index].iter().copied().filter(|step| !step.second);
    for step in firsts.chain([cube.steps[index].sibling()]) {
        let image = symmetry.line(labels.geometry(), usize::from(step.line));
        require!(
            labels.get(image) == Some(symmetry.colour(step.colour)),
            "a mirror leaf is not the image that it claims to be"
        );
    }
    Ok(())
}
