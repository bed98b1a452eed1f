//! A board with its queens.

use anyhow::Result;
use tiny_skia::{PathBuilder, Transform};

use super::Target;
use super::scene::{Area, BLACK, Ink, Scene, Shape, WHITE, WIDTH, add_polygon};
use crate::puzzle::{Board, Colour, Square};
use crate::verify::attacked_squares;

const MARGIN: f32 = 8.0;
const AREA: Area = Area::square(MARGIN, MARGIN, WIDTH - 2.0 * MARGIN);
/// On larger boards a queen is too small for a crown, and fills its square.
const MAX_CROWNED: usize = 100;

/// Light and dark squares.
const PLAIN: [Ink; 2] = [[238, 226, 202], [208, 184, 148]];
const SAFE: [Ink; 2] = [[252, 251, 248], [238, 235, 228]];
const ATTACKED: [Ink; 2] = [[229, 150, 132], [214, 126, 108]];

/// With queens of one colour alone, the squares that they attack or occupy are shaded.
pub fn board(board: &Board, target: &Target) -> Result<()> {
    let n = board.n();
    let [white, black] = Colour::BOTH.map(|colour| board.count(colour));
    let attacked = ((white == 0) != (black == 0)).then(|| attacked_squares(board));
    let ink_of = |(index, square): (usize, Square)| {
        let inks = match &attacked {
            None => PLAIN,
            Some(attacked) if attacked[index] => ATTACKED,
            Some(_) => SAFE,
        };
        match board.get(square) {
            // As in chess, the bottom left square is dark.
            _ if n <= MAX_CROWNED => inks[(n - square.row + square.column) % 2],
            Some(colour) => body(colour),
            None => inks[1],
        }
    };

    let title = format!("{white} white and {black} black queens on the {n} × {n} board");
    let mut scene = Scene::new(title, WIDTH);
    scene.mosaic(AREA, n, Square::all(n).enumerate().map(ink_of).collect());
    scene.frame(AREA, BLACK, 3.0);
    if (1..=MAX_CROWNED).contains(&n) {
        let side = AREA.width / n as f32;
        let edge = |index: usize| MARGIN + index as f32 * side;
        for colour in Colour::BOTH {
            let corners = board.queens(colour).map(|queen| (edge(queen.column), edge(queen.row)));
            scene.shapes.extend(queen(colour, side).map(|it| Shape::Copies(it, corners.collect())));
        }
    }
    target.write(&scene)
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
