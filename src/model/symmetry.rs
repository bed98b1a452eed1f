//! Lex-leader symmetry breaking (Crawford, Ginsberg, Luks and Roy, 1996).
//!
//! The symmetries of the board map solutions to solutions, and so do those that swap the colours when the
//! armies are equal. Read some variables as a word: among the images of a solution, one has the
//! least word. So demanding that the word is at most its image under each symmetry loses no answer.

use std::collections::BTreeMap;

use super::{Form, Literal, Meaning, Model, ModelKind};
use crate::puzzle::Colour;
use crate::puzzle::Problem;
use crate::puzzle::symmetry::Symmetry;

/// Keeps the coefficients of a linear row far from the tolerances of floating-point solvers.
const LINEAR_PREFIX: usize = 10;

pub(super) fn keep_least_images(model: &mut Model, form: Form) {
    let equal_armies = match &model.problem {
        Problem::Peaceable { .. } => true,
        Problem::Armies(armies) => armies.white == armies.black,
        Problem::Aggressor { .. } | Problem::Attacked { .. } => false,
    };
    let used = model.geometry().symmetries(equal_armies).take_while(|image| image.is_rigid());
    let words: Vec<_> = used.filter(is_simple).map(|image| word(model, image)).collect();
    for image in words.iter().skip(1) {
        match form {
            Form::Clauses => compare_by_clauses(model, &words[0], image),
            Form::Linear => compare_as_numbers(model, &words[0], image),
        }
    }
}

/// A torus has too many symmetries to compare with all. These turn it, or shift it along one axis.
fn is_simple(symmetry: &Symmetry) -> bool {
    let (down, right) = symmetry.affine.map_or((0, 0), |affine| (affine.down, affine.right));
    [usize::from(symmetry.code), down, right].iter().filter(|&&part| part != 0).count() <= 1
}

/// The labels in the line model, and the queens in the pairwise one, as a symmetry moves them.
fn word(model: &Model, symmetry: Symmetry) -> Vec<Literal> {
    let geometry = model.geometry();
    match model.options.model {
        ModelKind::Lines => (0..geometry.line_count())
            .map(|line| model.label(symmetry.colour(Colour::White), symmetry.line(geometry, line)))
            .collect(),
        ModelKind::Pairwise => geometry
            .squares()
            .flat_map(|square| Colour::BOTH.map(|colour| (colour, square)))
            .map(|(colour, square)| {
                model.queen(symmetry.colour(colour), symmetry.square(geometry, square))
            })
            .collect(),
    }
}

/// Each tie variable is forced to be true while the two words agree.
fn compare_by_clauses(model: &mut Model, word: &[Literal], image: &[Literal]) {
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
            let tie = model.add_variable(Meaning::Tie);
            model.require(1, untied.into_iter().chain([-own, tie]));
            model.require(1, untied.into_iter().chain([other, tie]));
            untied = Some(-tie);
        }
    }
}

/// Compares the starts of the words as binary numbers, which the order of the whole words implies.
///
/// Tie variables would cost an integer programming solver more than the symmetry does.
fn compare_as_numbers(model: &mut Model, word: &[Literal], image: &[Literal]) {
    // image - word, as a constant plus a multiple of each variable.
    let (mut constant, mut coefficients) = (0, BTreeMap::new());
    for (place, (&own, &other)) in word.iter().zip(image).take(LINEAR_PREFIX).rev().enumerate() {
        for (weight, literal) in [(1 << place, other), (-(1 << place), own)] {
            *coefficients.entry(literal.abs()).or_insert(0) += weight * literal.signum();
            constant += if literal < 0 { weight } else { 0 };
        }
    }
    coefficients.retain(|_, coefficient| *coefficient != 0);
    let least: i32 = constant + coefficients.values().map(|&c| c.min(0)).sum::<i32>();
    let terms = coefficients.into_iter().map(|(variable, c)| (c.abs(), variable * c.signum()));
    model.require_weighted(least.min(0).unsigned_abs() as usize, terms);
}
