//! Fixed variables that spell out which optimisation problem a model is.
//!
//! A solution file does not say what it solves, and one problem's optimum is often a valid but poor
//! board for another. The tag tells them apart. A decision needs none, as any board with its armies
//! answers it.

use super::header::geometry_words;
use crate::model::{Meaning, Model};
use crate::puzzle::Problem;

/// Enough binary digits to number every problem on the square board.
const DIGITS: usize = 20;

pub fn tagged(mut model: Model) -> Model {
    let kind = match model.problem {
        Problem::Armies(_) => return model,
        Problem::Peaceable { .. } => 0,
        Problem::Aggressor { .. } => 1,
        Problem::Attacked { .. } => 2,
    };
    let geometry = model.geometry();
    // The square board has no words, whose checksum is 0.
    let shape = crc32fast::hash(geometry_words(geometry).concat().as_bytes()) as usize;
    let tag = ((model.white * 65 + geometry.rows()) * 3 + kind) ^ shape;
    for place in 0..DIGITS {
        let digit = model.add_variable(Meaning::Tag(place));
        model.require(1, [if tag >> place & 1 == 1 { digit } else { -digit }]);
    }
    model
}
