//! Chooses the line to branch on.

use super::relaxation::LineReport;
use crate::puzzle::{Colour, Geometry};
use crate::verify::proof::Step;

/// Every symmetry maps a ring, two rows and two columns equally far from the edge, to itself.
/// Labelling so many outer rings first lets the mirror rule bite early.
const RINGS_FIRST: usize = 2;
const LENGTH_BONUS: f32 = 0.3;
const DIAGONAL_BONUS: f32 = 1.15;

/// The first child's step. That is the less likely colour, so that the larger subtree comes second
/// and can use the images of the smaller.
pub fn first_step(geometry: &Geometry, lines: &[LineReport]) -> Option<Step> {
    let ring = |report: &&LineReport| {
        let (family, position) = geometry.family_of(report.line);
        position.min([geometry.rows(), geometry.columns()][family] - 1 - position)
    };
    let has_rings = geometry.is_bare() && !geometry.is_torus();
    let straights = lines.iter().filter(|report| has_rings && report.line < geometry.straights());
    let outermost = straights.min_by_key(ring).filter(|report| ring(report) < RINGS_FIRST);
    let best = || lines.iter().max_by(|a, b| promise(geometry, a).total_cmp(&promise(geometry, b)));
    let chosen = outermost.or_else(best)?;
    let colour = if chosen.mean > 0.0 { Colour::Black } else { Colour::White };
    Some(Step { line: chosen.line as u16, colour, second: false })
}

/// An undecided line that the bound leans on hard lowers it most in both children.
fn promise(geometry: &Geometry, report: &LineReport) -> f32 {
    let variance = 1.0 - report.mean * report.mean;
    let weight = report.pull
        + LENGTH_BONUS * report.squares as f32 / geometry.rows().max(geometry.columns()) as f32;
    variance * weight * if report.line < geometry.straights() { 1.0 } else { DIAGONAL_BONUS }
}
