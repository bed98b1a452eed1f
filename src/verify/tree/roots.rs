//! The groups of lines whose white count a root fixes, and the roots that a refutation needs.

use std::iter::StepBy;
use std::ops::Range;

use crate::puzzle::symmetry::Symmetry;
use crate::puzzle::{Armies, Geometry};
use crate::verify::proof::{Cube, Root};
use crate::verify::staircase::straights_suffice;

/// Some lines, in increasing order.
pub type Group = StepBy<Range<usize>>;

/// The rows and columns, and on a torus also the diagonal lines.
///
/// On an even torus, two diagonal lines meet only if both are even or both odd, so those are
/// two groups.
pub fn groups(geometry: &Geometry) -> impl Iterator<Item = Group> + Clone + use<> {
    let (straights, lines) = (geometry.straights(), geometry.line_count());
    let classes = if geometry.is_torus() { 2 - geometry.rows() % 2 } else { 0 };
    let diagonals = (0..classes).map(move |class| (straights + class..lines).step_by(classes));
    std::iter::once((0..straights).step_by(1)).chain(diagonals)
}

/// The roots that a refutation must close. Each of the others has no room, or is the image of one.
pub fn roots(armies: &Armies) -> impl Iterator<Item = Cube> {
    let geometry = &armies.geometry;
    let (n, all) = (geometry.rows(), geometry.straights());
    let swaps_colours = armies.white == armies.black && geometry.swaps_colours();
    let least = if swaps_colours { all.div_ceil(2) } else { 0 };
    let with_straights = move |straights: usize| -> Vec<Root> {
        if !geometry.is_torus() {
            vec![straights.into()]
        } else if n % 2 == 1 {
            // The map (r, c) -> (r + c, c - r) exchanges the straight and the diagonal lines.
            let needed = |&t: &usize| !geometry.is_bare() || t.abs_diff(n) <= straights.abs_diff(n);
            (0..=2 * n).filter(needed).map(|t| Root::new(&[straights, t])).collect()
        } else {
            // A shift by one column exchanges the even and the odd diagonal lines.
            let odds = |even| 0..=if geometry.is_bare() { even } else { n };
            let with_even = |even| odds(even).map(move |odd| Root::new(&[straights, even, odd]));
            (0..=n).flat_map(with_even).collect()
        }
    };
    (least..=all).filter(|&s| straights_suffice(armies, s)).flat_map(with_straights).map(Cube::root)
}

/// Does a symmetry of the board map the solutions of this root to themselves?
pub fn keeps_root(armies: &Armies, root: &Root, symmetry: Symmetry) -> bool {
    let geometry = &armies.geometry;
    let counted = groups(geometry).zip(root.counts());
    // A symmetry maps each group onto a whole group, so one line shows which.
    let keeps = |(mut group, &count): (Group, &usize)| {
        let whites = if symmetry.swaps_colours() { group.len() - count } else { count };
        let Some(line) = group.next() else { return true };
        let image = symmetry.line(geometry, line);
        counted.clone().any(|(mut other, &count)| count == whites && other.any(|l| l == image))
    };
    (armies.white == armies.black || !symmetry.swaps_colours()) && counted.clone().all(keeps)
}
