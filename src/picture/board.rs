//! A board with its queens.

use tiny_skia::{PathBuilder, Transform};

use super::Style;
use super::axes::round_values;
use super::scene::{Anchor, Area, BLACK, Ink, SIDE, Scene, Shape, WHITE, add_polygon};
use super::text::size_to_fit;
use crate::puzzle::{Board, Colour, Geometry, Square};
use crate::verify::attacked_squares;

const MARGIN: f32 = 8.0;
/// The room for the arrows of a torus, and for ranks and files.
const ARROW_MARGIN: f32 = 14.0;
const LABEL_MARGIN: f32 = 56.0;
/// On larger boards a queen is too small for a crown, and fills its square.
const MAX_CROWNED: usize = 100;
/// Files have letters up to here. Beyond, only round numbers are labelled.
const MAX_LETTERED: usize = 26;

/// Light and dark squares.
const PLAIN: [Ink; 2] = [[238, 226, 202], [208, 184, 148]];
const SAFE: [Ink; 2] = [[252, 251, 248], [238, 235, 228]];
const ATTACKED: [Ink; 2] = [[229, 150, 132], [214, 126, 108]];
const HOLE: Ink = [84, 88, 96];
const GIVEN: Ink = [24, 72, 168];

/// Where the squares lie on the page.
struct Layout {
    area: Area,
    /// The side of one square.
    unit: f32,
}

impl Layout {
    fn cell(&self, Square { row, column }: Square) -> Area {
        let Self { area, unit } = *self;
        Area::square(area.left + column as f32 * unit, area.top + row as f32 * unit, unit)
    }
}

pub fn scene(board: &Board, style: Style) -> Scene {
    let geometry = board.geometry();
    let (rows, columns) = (geometry.rows(), geometry.columns());
    let margin = MARGIN + if geometry.is_torus() { ARROW_MARGIN } else { 0.0 };
    let label_margin = if style.labels { LABEL_MARGIN } else { 0.0 };
    let around = 2.0 * margin + label_margin;
    let unit = (SIDE - around) / rows.max(columns).max(1) as f32;
    let [width, height] = [columns, rows].map(|count| count.max(1) as f32 * unit);
    let area = Area { left: margin + label_margin, top: margin, width, height };
    let layout = Layout { area, unit };

    let [white, black] = Colour::BOTH.map(|colour| board.count(colour));
    let title = format!("{white} white and {black} black queens on the {geometry}");
    let mut scene = Scene::new(title.replace(" x ", " × "), width + around, height + around);
    let is_crowned = rows.max(columns) <= MAX_CROWNED;
    scene.mosaic(area, columns, square_inks(board, is_crowned));
    if is_crowned {
        mark_given(&mut scene, &layout, geometry);
    }
    scene.frame(area, BLACK, if is_crowned { 3.0 } else { 1.0 });
    if is_crowned {
        for colour in Colour::BOTH {
            let corners = board.queens(colour).map(|queen| layout.cell(queen).corners()[0]);
            scene.shapes.extend(queen(colour, unit).map(|it| Shape::Copies(it, corners.collect())));
        }
    }
    if geometry.is_torus() {
        draw_joins(&mut scene, area);
    }
    if style.labels {
        draw_labels(&mut scene, &layout, geometry, margin);
    }
    scene
}

/// The squares and the holes, row by row.
fn cells(geometry: &Geometry) -> impl Iterator<Item = Square> {
    let row = |row| (0..geometry.columns()).map(move |column| Square { row, column });
    (0..geometry.rows()).flat_map(row)
}

/// With queens of one colour alone, the squares that they attack or occupy are shaded.
fn square_inks(board: &Board, is_crowned: bool) -> Vec<Ink> {
    let geometry = board.geometry();
    let [white, black] = Colour::BOTH.map(|colour| board.count(colour));
    let attacked = ((white == 0) != (black == 0)).then(|| attacked_squares(board));
    let ink_of = |square: Square| {
        let inks = match &attacked {
            None => PLAIN,
            Some(attacked) if attacked[geometry.index(square)] => ATTACKED,
            Some(_) => SAFE,
        };
        match board.get(square) {
            _ if geometry.is_hole(square) => HOLE,
            // As in chess, the bottom left square is dark.
            _ if is_crowned => inks[(geometry.rows() - square.row + square.column) % 2],
            Some(colour) => body(colour),
            // A white queen must stand out from the squares that nothing attacks.
            None if inks == SAFE => PLAIN[0],
            None => inks[1],
        }
    };
    cells(geometry).map(ink_of).collect()
}

/// Crosses each hole, and frames the square of each given queen.
fn mark_given(scene: &mut Scene, layout: &Layout, geometry: &Geometry) {
    let unit = layout.unit;
    for square in cells(geometry) {
        let middle = layout.cell(square).middle();
        if geometry.is_hole(square) {
            let [a, b, c, d] = Area::around(middle, 0.4 * unit).corners();
            scene.line([a, c, middle, b, d], WHITE, 0.04 * unit);
        } else if geometry.given_queen(square).is_some() {
            scene.frame(Area::around(middle, 0.92 * unit), GIVEN, 0.05 * unit);
        }
    }
}

/// As in topology, the edges that are joined carry the same arrows.
fn draw_joins(scene: &mut Scene, area: Area) {
    const ARM: f32 = 14.0;
    let (x, y) = area.middle();
    for y in [area.top, area.bottom()] {
        scene.line([(x - ARM, y - ARM), (x + ARM, y), (x - ARM, y + ARM)], BLACK, 4.0);
    }
    for x in [area.left, area.right()] {
        for y in [y - ARM, y + ARM] {
            scene.line([(x - ARM, y + ARM), (x, y - ARM), (x + ARM, y + ARM)], BLACK, 4.0);
        }
    }
}

/// As in chess, ranks count from the bottom and files from the left.
fn draw_labels(scene: &mut Scene, layout: &Layout, geometry: &Geometry, margin: f32) {
    let Layout { area, unit } = *layout;
    let (rows, columns) = (geometry.rows(), geometry.columns());
    let longest = rows.max(columns);
    let is_lettered = longest <= MAX_LETTERED;
    let numbers: Vec<usize> = if is_lettered {
        (1..=longest).collect()
    } else {
        let round = round_values(&(2..=longest as i64), 12);
        [1].into_iter().chain(round.into_iter().map(|number| number as usize)).collect()
    };
    let size = if is_lettered { (0.6 * unit).min(36.0) } else { 22.0 };
    let size = size_to_fit(&rows.to_string(), size, LABEL_MARGIN - 6.0);
    for &rank in numbers.iter().filter(|&&rank| rank <= rows) {
        let y = (area.bottom() - (rank as f32 - 0.5) * unit).max(size / 2.0);
        scene.text(&rank.to_string(), (area.left - margin - 2.0, y), Anchor::End, size, BLACK);
    }
    for &file in numbers.iter().filter(|&&file| file <= columns) {
        let name = if is_lettered {
            char::from(b'a' + file as u8 - 1).to_string()
        } else {
            file.to_string()
        };
        let last_middle = scene.width - 0.33 * size * name.len() as f32;
        let x = (area.left + (file as f32 - 0.5) * unit).min(last_middle);
        scene.text(&name, (x, area.bottom() + margin + 0.5 * size), Anchor::Middle, size, BLACK);
    }
}

fn body(colour: Colour) -> Ink {
    match colour {
        Colour::White => WHITE,
        Colour::Black => BLACK,
    }
}

/// A queen for the square from the origin to (side, side), designed on one of side 100.
fn queen(colour: Colour, side: f32) -> Option<Vec<Shape>> {
    let tips = [(16.0, 31.0), (32.0, 22.0), (50.0, 18.0), (68.0, 22.0), (84.0, 31.0)];
    let notches = [(33.5, 55.0), (44.0, 52.0), (56.0, 52.0), (66.5, 55.0), (73.0, 68.0)];
    let foot = [(71.0, 76.0), (76.0, 85.0), (24.0, 85.0), (29.0, 76.0), (27.0, 68.0)];
    let mut figure = PathBuilder::new();
    add_polygon(&mut figure, tips.into_iter().zip(notches).flat_map(<[_; 2]>::from).chain(foot));
    for (x, y) in tips {
        figure.push_circle(x, y, 4.0);
    }
    let mut bands = PathBuilder::new();
    for (left, y) in [(28.0, 68.0), (30.0, 76.0)] {
        bands.move_to(left, y);
        bands.quad_to(50.0, y - 5.0, 100.0 - left, y);
    }
    let scale = side / 100.0;
    let [figure, bands] =
        [figure, bands].map(|path| path.finish()?.transform(Transform::from_scale(scale, scale)));
    Some(vec![
        Shape::Stroke(figure.clone()?, BLACK, 5.0 * scale),
        Shape::Fill(figure?, body(colour)),
        Shape::Stroke(bands?, body(colour.other()), 2.2 * scale),
    ])
}
