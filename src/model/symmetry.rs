//! Lex-leader symmetry breaking (Crawford, Ginsberg, Luks and Roy, 1996).
//!
//! The symmetries of the square map solutions to solutions, and so does the colour swap when the
//! armies are equal. Read some variables as a word: among the images of a solution, one has the
//! least word. So demanding that the word is at most its image under each symmetry loses no answer.

use super::{Literal, Meaning, Model, ModelKind};
use crate::board::lines::line_count;
use crate::board::symmetry::Symmetry;
use crate::board::{Colour, Square};
use crate::problem::Problem;

pub(super) fn keep_least_images(model: &mut Model) {
    let equal_armies = match model.problem {
        Problem::Peaceable { .. } => true,
        Problem::Armies(armies) => armies.white == armies.black,
        Problem::Aggressor { .. } | Problem::Attacked { .. } => false,
    };
    let words: Vec<_> = Symmetry::all(equal_armies).map(|image| word(model, image)).collect();
    let first_tie = model.variables.len();
    for image in &words[1..] {
        require_at_most(model, &words[0], image, first_tie);
    }
}

/// The labels in the line model, and the queens in the pairwise one, as a symmetry moves them.
fn word(model: &Model, symmetry: Symmetry) -> Vec<Literal> {
    let n = model.n();
    match model.options.model {
        ModelKind::Lines => (0..line_count(n))
            .map(|line| model.label(symmetry.colour(Colour::White), symmetry.line(n, line)))
            .collect(),
        ModelKind::Pairwise => Square::all(n)
            .flat_map(|square| Colour::BOTH.map(|colour| (colour, square)))
            .map(|(colour, square)| {
                model.queen(symmetry.colour(colour), symmetry.square(n, square))
            })
            .collect(),
    }
}

/// Each tie variable is forced to be true while the two words agree.
fn require_at_most(model: &mut Model, word: &[Literal], image: &[Literal], first_tie: usize) {
    let mut places = word.iter().zip(image).filter(|(own, other)| own != other).peekable();
    let mut untied = None;
    while let Some((&own, &other)) = places.next() {
        if own == -other {
            // The words cannot agree here, so nothing later matters.
            model.require(1, untied.into_iter().chain([-own]));
            return;
        }
        model.require(1, untied.into_iter().chain([-own, other]));
        if places.peek().is_some() {
            let tie = model.add_variable(Meaning::Tie(model.variables.len() - first_tie));
            model.require(1, untied.into_iter().chain([-own, tie]));
            model.require(1, untied.into_iter().chain([other, tie]));
            untied = Some(-tie);
        }
    }
}
