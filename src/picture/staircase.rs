//! A row of A274947 as a staircase.

use anyhow::{Result, ensure};

use super::Target;
use super::axes::Axes;
use super::scene::{Anchor, Area, BLACK, Ink, Scene};

const PLOT: Area = Area { left: 85.0, top: 60.0, width: 885.0, height: 570.0 };
const STAIRS: Ink = [31, 95, 170];

/// Draws the pairs (k, T(n, k)). Where a k is missing the staircase has a gap.
pub fn staircase(n: usize, row: &[(usize, usize)], target: &Target) -> Result<()> {
    ensure!(!row.is_empty(), "there is no value to draw in {}", target.path.display());
    let mut row: Vec<_> = row.iter().map(|&(k, attacked)| (k as i64, attacked as i64)).collect();
    row.sort();
    let squares = (n * n) as i64;
    let axes = Axes { area: PLOT, x: row[0].0..=row[row.len() - 1].0, y: 0..=squares * 26 / 25 };

    let title = format!("The fewest squares that k queens attack on the {n} × {n} board (A274947)");
    let mut scene = Scene::new(title, 700.0);
    scene.heading();
    axes.draw_grid(&mut scene);
    let half_step = axes.unit() / 2.0;
    for flight in row.chunk_by(|before, after| before.0 + 1 == after.0) {
        let points = flight.iter().map(|&(k, attacked)| axes.point(k, attacked));
        let treads = points.flat_map(|(x, y)| [(x - half_step, y), (x + half_step, y)]);
        scene.line(treads, STAIRS, 1.8);
    }
    for &(k, attacked) in &row {
        scene.dot(axes.point(k, attacked), (0.7 * half_step).min(4.5), STAIRS);
    }
    axes.draw(&mut scene, 50.0);
    let (x, y) = PLOT.middle();
    scene.text("queens, k", (x, PLOT.bottom() + 47.0), Anchor::Middle, 17.0, BLACK);
    let name = format!("squares attacked or occupied, T({n}, k)");
    scene.text(&name, (22.0, y), Anchor::Upright, 17.0, BLACK);
    target.write(&scene)
}
