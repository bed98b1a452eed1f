//! The top of the tree on an odd torus, which labels the rows and then the columns.
//!
//! Mirror leaves then leave one labelling of the straights for each orbit. The bound falls slowly
//! on the way, so most of these nodes branch without a relaxation.

use crate::puzzle::{Colour, Geometry};
use crate::verify::proof::{Cube, Step};
use crate::verify::tree::Labels;

/// The columns to label before the next relaxation, for each queen of the last one's excess.
const COLUMNS_PER_QUEEN: f32 = 2.0;

/// What the last relaxation on the way to a node said.
#[derive(Clone, Copy)]
pub struct Forecast {
    excess: f32,
    /// The next is due when only so many straights are free.
    due: usize,
}

impl Forecast {
    pub fn new(labels: &Labels, excess: f32) -> Self {
        let (free, excess) = (free_straights(labels), excess.max(0.0));
        let skipped = (excess * COLUMNS_PER_QUEEN) as usize;
        let columns = labels.geometry().columns();
        Self {
            excess,
            due: if free > columns { columns } else { free.saturating_sub(1 + skipped) },
        }
    }

    pub fn is_due(self, labels: &Labels) -> bool {
        free_straights(labels) <= self.due
    }

    /// A rough guess at the nodes below a cube: its labellings of the straights that are the
    /// first of their orbits, and more where the bound is far off.
    pub fn size(self, geometry: &Geometry, cube: &Cube) -> f64 {
        let n = geometry.rows();
        let (mut free, mut whites) = (2 * n, cube.root.straights());
        let mut size: f64 = (0..whites).map(|i| (free - i) as f64 / (i + 1) as f64).product();
        // The rows have images by shifts, units and the transpose. Then the columns can only shift and reflect.
        for (lines, images) in [(0..n, 2 * n * n), (n..2 * n, 2 * n)] {
            // The cube's share of all labellings, and the share that comes before it.
            let (mut share, mut earlier) = (1.0, 0.0);
            for step in cube.steps.iter().filter(|step| lines.contains(&step.line.into())) {
                let is_white = step.colour == Colour::White;
                let chance = if is_white { whites } else { free.saturating_sub(whites) } as f64
                    / free as f64;
                earlier += if step.second { share * (1.0 - chance) } else { 0.0 };
                share *= chance;
                (free, whites) = (free - 1, whites.saturating_sub(is_white.into()));
            }
            // The share of the orbits that have no member in the earliest `part` of the labellings.
            let later = |part: f64| (1.0 + part * images as f64 / 4.0).powi(-3);
            size *= (later(earlier) - later(earlier + share)) / images as f64;
        }
        2.0 + size * f64::from(1.0 + self.excess).powi(2)
    }
}

fn free_straights(labels: &Labels) -> usize {
    labels.free_lines().take_while(|&line| line < labels.geometry().straights()).count()
}

/// The next straight to label, if the board is an odd torus and one is free.
pub fn next_step(labels: &Labels) -> Option<Step> {
    let geometry = labels.geometry();
    if !geometry.is_torus() || geometry.rows().is_multiple_of(2) {
        return None;
    }
    // A stretch that grows at both ends meets its mirror images sooner than one that grows at one.
    let turn = |&line: &usize| {
        let (family, position) = geometry.family_of(line);
        (family, position.min(geometry.rows() - 1 - position))
    };
    let line =
        labels.free_lines().take_while(|&line| line < geometry.straights()).min_by_key(turn)?;
    Some(Step { line: line as u16, colour: Colour::Black, second: false })
}
