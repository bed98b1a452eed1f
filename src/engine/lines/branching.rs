//! Chooses the line to branch on.

use super::relaxation::LineReport;
use super::relaxation::tuning::t;
use crate::board::Colour;
use crate::proof::Step;

/// The first child's step. That is the less likely colour, so that the larger subtree comes second
/// and can use the images of the smaller.
pub fn first_step(n: usize, lines: &[LineReport]) -> Option<Step> {
    // Every symmetry maps a ring of two rows and two columns to itself. Labelling the outer rings
    // first lets the mirror rule bite early.
    let ring = |report: &LineReport| (report.line % n).min(n - 1 - report.line % n);
    let straights = lines.iter().filter(|report| report.line < 2 * n);
    let in_ring = straights
        .filter(|report| ring(report) < t().rings as usize)
        .min_by_key(|report| ring(report));
    let score = |report: &LineReport| {
        (1.0 - report.mean * report.mean).max(0.0).powf(t().pw)
            * (report.tension + t().yb * report.squares as f32 / n as f32)
            * if report.line < 2 * n { 1.0 } else { t().dw }
    };
    let chosen = in_ring.or_else(|| lines.iter().max_by(|a, b| score(a).total_cmp(&score(b))))?;
    let colour = if chosen.mean * t().ord > 0.0 { Colour::Black } else { Colour::White };
    Some(Step { line: chosen.line as u16, colour, second: false })
}
