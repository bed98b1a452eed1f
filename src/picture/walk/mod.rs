//! A knight's path, coloured by time, with its last square magnified beside it.

mod inset;
mod trace;

use anyhow::Result;

use self::trace::Grid;
pub use self::trace::Trace;
use super::Target;
use super::axes::Axes;
use super::scene::{Anchor, Area, BLACK, FAINT, GREY, Ink, Point, Scene, WHITE};
use super::text::{signed, size_to_fit};
use crate::knight::{Extent, Knight, Outcome, Square, Status};

const PLOT: Area = Area::square(62.0, 60.0, 640.0);
const INSET: Area = Area::square(724.0, 60.0, 260.0);
/// More line than this, in units of the page, would be one blot; the squares are coloured instead.
const MAX_LINE_LENGTH: f32 = 500_000.0;
/// So few single pixels would hardly show, and become dots.
const MAX_DOTS: usize = 4000;
const DOT_RADIUS: f32 = 2.0;

const START: Ink = [0, 166, 60];
const END: Ink = [224, 16, 24];
const BLOCKER: Ink = [24, 96, 232];
/// From early to late. It grows lighter all the way, so it survives printing in grey.
const RAMP: [Ink; 5] =
    [[44, 22, 92], [122, 40, 140], [196, 78, 130], [244, 142, 84], [250, 208, 70]];
const SHADES: usize = 128;

pub fn walk(trace: Trace, knight: &mut Knight, target: &Target) -> Result<()> {
    let outcome = knight.outcome.clone();
    let Outcome { leaper, numbering, moves, .. } = outcome;
    let ending = if outcome.status == Status::Trapped { "trapped" } else { "still free" };
    let title = format!("The {leaper} leaper, {numbering} numbering: {ending} after {moves} moves");
    let mut scene = Scene::new(title, 740.0);
    scene.heading();

    let axes = axes_around(&outcome);
    let line_length = moves as f32 * leaper.reach() as f32 * axes.unit();
    match &trace.grid {
        Some(grid) => draw_cells(&mut scene, &axes, grid, moves, target),
        None if line_length > MAX_LINE_LENGTH => {
            draw_cells(&mut scene, &axes, &Grid::of(&trace.squares), moves, target);
        }
        None => draw_line(&mut scene, &axes, &trace.squares),
    }
    axes.draw(&mut scene, PLOT.left - 4.0);
    inset::draw(&mut scene, &axes, &trace, knight);

    let point = |Square { x, y }| axes.point(x, y);
    let radius = (0.4 * axes.unit()).clamp(4.0, 9.0);
    for &blocker in &outcome.blockers {
        marker(&mut scene, point(blocker), (0.4 * axes.unit()).clamp(1.5, radius), BLOCKER);
    }
    marker(&mut scene, point(outcome.start), radius, START);
    marker(&mut scene, point(outcome.last_square()), radius, END);
    draw_legend(&mut scene, &outcome);
    target.write(&scene)
}

/// A square window on the walk, with some room around it.
fn axes_around(outcome: &Outcome) -> Axes {
    let Extent { min_x, max_x, min_y, max_y } = outcome.extent;
    let half = outcome.extent.side() / 2 + outcome.extent.side() / 50 + 1;
    let range = |middle: i64| middle - half..=middle + half;
    Axes { area: PLOT, x: range(min_x.midpoint(max_x)), y: range(min_y.midpoint(max_y)) }
}

/// The colour of a moment, from 0 at the start to 1 at the end.
fn shade(time: f32) -> Ink {
    let along = time.clamp(0.0, 1.0) * (RAMP.len() - 1) as f32;
    let stop = (along as usize).min(RAMP.len() - 2);
    std::array::from_fn(|channel| {
        let (from, to) = (f32::from(RAMP[stop][channel]), f32::from(RAMP[stop + 1][channel]));
        (from + (to - from) * (along - stop as f32)) as u8
    })
}

fn shades() -> Vec<Ink> {
    (0..SHADES).map(|index| shade(index as f32 / (SHADES - 1) as f32)).collect()
}

fn draw_line(scene: &mut Scene, axes: &Axes, squares: &[Square]) {
    let moves = squares.len() - 1;
    let width = (26.0 / (moves as f32).powf(0.35)).clamp(0.5, 3.0);
    let stride = moves.div_ceil(SHADES).max(1);
    for first in (0..moves).step_by(stride) {
        let stretch = &squares[first..=moves.min(first + stride)];
        let points = stretch.iter().map(|square| axes.point(square.x, square.y));
        scene.line(points, shade(first as f32 / moves as f32), width);
    }
}

/// Where several cells fall on one pixel the latest shows, so that no thin trail gets lost.
fn draw_cells(scene: &mut Scene, axes: &Axes, grid: &Grid, moves: u64, target: &Target) {
    let squares = axes.x.end() - axes.x.start() + 1;
    let side = ((squares / grid.cell_side()) as usize).min(target.pixels_along(PLOT.width));
    let scale = side as f64 / squares as f64;
    let index = |offset: i64| {
        let middle = offset as f64 + grid.cell_side() as f64 / 2.0;
        ((middle * scale) as usize).min(side - 1)
    };
    let mut latest = vec![None; side * side];
    for (square, time) in grid.cells() {
        let (column, up) = (index(square.x - axes.x.start()), index(square.y - axes.y.start()));
        let pixel = &mut latest[(side - 1 - up) * side + column];
        *pixel = Some((time / moves as f32 * (SHADES - 1) as f32) as u8).max(*pixel);
    }
    let shades = shades();
    let pixel = PLOT.width / side as f32;
    if pixel < DOT_RADIUS && latest.iter().flatten().count() <= MAX_DOTS {
        for (index, time) in latest.iter().enumerate() {
            let Some(time) = *time else { continue };
            let [x, y] = [index % side, index / side].map(|at| (at as f32 + 0.5) * pixel);
            scene.dot((PLOT.left + x, PLOT.top + y), DOT_RADIUS, shades[usize::from(time)]);
        }
        return;
    }
    let inks = latest.iter().map(|time| time.map_or(WHITE, |time| shades[usize::from(time)]));
    scene.mosaic(PLOT, side, inks.collect());
}

fn marker(scene: &mut Scene, at: Point, radius: f32, ink: Ink) {
    scene.dot(at, 1.3 * radius, WHITE);
    scene.dot(at, radius, ink);
}

fn draw_legend(scene: &mut Scene, outcome: &Outcome) {
    let named = |name, Square { x, y }| format!("{name} ({}, {})", signed(x), signed(y));
    let mut lines = vec![
        (Some(START), named("start", outcome.start)),
        (Some(END), named("end", outcome.last_square())),
        (None, format!("label {}", outcome.label)),
        (None, format!("spiral number {}", outcome.spiral)),
    ];
    if outcome.status == Status::Trapped {
        lines.push((Some(BLOCKER), "blocking squares".to_owned()));
    }
    if outcome.leaper.reach().cast_signed() <= inset::MAX_REACH_WITH_SQUARES {
        lines.push((Some(FAINT), "other visited squares".to_owned()));
    }
    lines.push((Some(inset::LAST_MOVES), "last moves".to_owned()));
    for (index, (ink, words)) in lines.into_iter().enumerate() {
        let y = INSET.bottom() + 36.0 + 28.0 * index as f32;
        if let Some(ink) = ink {
            scene.dot((INSET.left + 8.0, y), 7.0, ink);
        }
        let size = size_to_fit(&words, 16.0, INSET.width - 26.0);
        scene.text(
            &words,
            (INSET.left + 26.0, y),
            Anchor::Start,
            size,
            ink.map_or(GREY, |_| BLACK),
        );
    }

    let bar = Area { top: PLOT.bottom() - 18.0, height: 18.0, ..INSET };
    scene.mosaic(bar, SHADES, shades());
    scene.text("move", (bar.middle().0, bar.top - 16.0), Anchor::Middle, 16.0, BLACK);
    let y = bar.bottom() + 18.0;
    scene.text("0", (bar.left, y), Anchor::Start, 14.0, BLACK);
    scene.text(&outcome.moves.to_string(), (bar.right(), y), Anchor::End, 14.0, BLACK);
}
