//! What the choice of a branch knows about a free line. Swapping the colours changes none of it.

use crate::puzzle::Colour;
use crate::puzzle::symmetry::Symmetry;
use crate::search::lines::relaxation::{LineReport, Relaxed};
use crate::verify::proof::{Cube, Step};
use crate::verify::tree::Labels;

/// The names of a line's numbers, in order.
pub const FEATURES: [&str; 24] = [
    "constant",
    "size",
    "torus",
    "gaps",
    "excess",
    "imbalance",
    "labelled straights",
    "straight",
    "off centre",
    "length",
    "moved",
    "missing",
    "variance",
    "mean times imbalance",
    "pull",
    "root of pull",
    "gain",
    "top gain",
    "cubic gain",
    "others' variance",
    "own multiplier",
    "multipliers",
    "covariances",
    "coupling",
];

/// They are scaled to be about 1 on boards of any size.
pub type Features = [f32; FEATURES.len()];

/// A line's promise is its variance times its pull, with a bonus for its length. The network sees only
/// lines with a share of the most. That limits its mistakes, which are likelier on boards with gaps.
const PROMISE_SHARES: [f32; 2] = [0.4, 0.7];
const LENGTH_BONUS: f32 = 0.3;

/// A solved node that has to branch.
pub struct Node<'a> {
    pub cube: &'a Cube,
    pub labels: &'a Labels,
    pub relaxed: &'a Relaxed,
    /// Those that a mirror leaf may use.
    pub symmetries: &'a [Symmetry],
}

/// What a line may do for mirror leaves.
#[derive(Clone, Copy, Default)]
struct Mirroring {
    /// The symmetries that keep the cube, and move the line.
    moved: f32,
    /// Those that need its label to keep the cube, each divided among the labels that it needs.
    missing: f32,
}

impl Node<'_> {
    /// The first child's step for each promising line. There is one, unless no line is free.
    pub fn candidates(&self) -> impl Iterator<Item = (Step, Features)> {
        let (geometry, relaxed) = (self.labels.geometry(), self.relaxed);
        let (side, starts) = ((geometry.area().max(1) as f32).sqrt(), geometry.family_starts());
        // The fit knows nothing of boards beyond these sizes, or of nodes so far from closing.
        let size = (side.clamp(8.0, 48.0) / 22.0).ln();
        let excess = (relaxed.excess * 20.0 / side).min(8.0) / 4.0;
        let longest = geometry.rows().max(geometry.columns()) as f32;
        // The share of the enclosing square that a rectangle or a board with holes lacks.
        let gaps = 1.0 - (side / longest).powi(2);
        let imbalance = 2.0 * relaxed.weight - 1.0;
        // The pulls fade as either army loses its weight.
        let per_pull = 20.0 / side / (1.0 - imbalance * imbalance).max(0.1);
        let labelled = self.labels.as_slice()[..geometry.straights()].iter().flatten().count();
        let mirroring = self.mirroring();
        let promise = move |report: &LineReport| {
            let length = report.squares as f32 / longest;
            (1.0 - report.mean * report.mean).max(0.0)
                * (report.pull.max(0.0) + LENGTH_BONUS * length)
        };
        let share = (PROMISE_SHARES[0] + gaps).min(PROMISE_SHARES[1]);
        let least = share * relaxed.lines.iter().map(promise).fold(0.0, f32::max);
        relaxed.lines.iter().filter(move |report| promise(report) >= least).map(move |report| {
            let (family, position) = geometry.family_of(report.line);
            let place = (2 * position + 1) as f32 / (starts[family + 1] - starts[family]) as f32;
            let has_centre = family < 2 && !geometry.is_torus();
            let Mirroring { moved, missing } = mirroring[report.line];
            let (length, survey) = (report.squares as f32 / side, report.survey);
            let pull = report.pull.max(0.0) * per_pull;
            let features = [
                1.0,
                size,
                f32::from(geometry.is_torus()),
                gaps,
                excess,
                imbalance.abs(),
                labelled as f32 / side,
                f32::from(family < 2),
                f32::from(has_centre) * (place - 1.0).powi(2),
                length,
                moved.sqrt() / 2.0,
                missing.sqrt() / 2.0,
                1.0 - report.mean * report.mean,
                report.mean * imbalance,
                pull,
                pull.sqrt(),
                survey.gain * 8.0 / side,
                survey.top_gain * 16.0 / side,
                survey.cubic_gain * 16.0 / side,
                survey.variance / 3.0 / side,
                survey.own_multiplier * 20.0 / side,
                survey.squared_multipliers * 150.0 / side,
                survey.squared_covariances / side,
                survey.coupling * 20.0 / side,
            ];
            // The less likely colour comes first, so that the larger subtree can use its images.
            let colour = if report.mean > 0.0 { Colour::Black } else { Colour::White };
            (Step { line: report.line as u16, colour, second: false }, features)
        })
    }

    /// By line.
    fn mirroring(&self) -> Vec<Mirroring> {
        let geometry = self.labels.geometry();
        let mut lines = vec![Mirroring::default(); geometry.line_count()];
        for &symmetry in self.symmetries {
            let Some(missing) = self.missing_lines(symmetry) else { continue };
            for &line in &missing {
                lines[line].missing += 1.0 / missing.len() as f32;
            }
            for line in self.labels.free_lines().filter(|_| missing.is_empty()) {
                lines[line].moved += f32::from(symmetry.line(geometry, line) != line);
            }
        }
        lines
    }

    /// The free lines of the cube's image, unless the labels contradict it.
    fn missing_lines(&self, symmetry: Symmetry) -> Option<Vec<usize>> {
        let mut missing = Vec::new();
        for step in &self.cube.steps {
            let line = symmetry.line(self.labels.geometry(), usize::from(step.line));
            match self.labels.get(line) {
                None => missing.push(line),
                Some(colour) if colour == symmetry.colour(step.colour) => {}
                Some(_) => return None,
            }
        }
        Some(missing)
    }
}
