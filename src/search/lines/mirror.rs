//! Finds the parts of a cube that are images of subtrees which come before it.

use crate::puzzle::symmetry::Symmetry;
use crate::verify::proof::{Cube, Reason, Step};
use crate::verify::tree::Labels;

pub struct Mirror {
    pub reason: Reason,
    /// The one label that the cube lacks to be an image. Its first child with it is a leaf.
    pub missing: Option<Step>,
}

/// The whole cube as an image if it is one, or else a child that is.
pub fn find(symmetries: &[Symmetry], cube: &Cube, labels: &Labels) -> Option<Mirror> {
    let mut child = None;
    for &symmetry in symmetries {
        // The image of the first steps so far: at most one of its labels is missing.
        let mut missing = None;
        for (index, &step) in cube.steps.iter().enumerate() {
            let first = if step.second { step.sibling() } else { step };
            let line = symmetry.line(labels.geometry(), usize::from(step.line));
            let image =
                Step { line: line as u16, colour: symmetry.colour(first.colour), second: false };
            let missing_with_this = match labels.get(line) {
                Some(colour) if colour == image.colour => missing,
                None if missing.is_none() => Some(image),
                _ if step.second => continue,
                _ => break,
            };
            if !step.second {
                missing = missing_with_this;
                continue;
            }
            let reason = Reason::Mirror { symmetry, step: index as u16 };
            let mirror = Mirror { reason, missing: missing_with_this };
            if mirror.missing.is_none() {
                return Some(mirror);
            }
            child.get_or_insert(mirror);
        }
    }
    child
}
