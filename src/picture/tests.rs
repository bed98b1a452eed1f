use std::fs;

use super::*;
use crate::puzzle::Board;

/// Draws a PNG, and returns what gives the colour at a place on the page.
fn drawn(draw: impl Fn(&Target) -> Result<()>) -> impl Fn(usize, usize) -> [u8; 3] {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.png");
    draw(&Target::new(&path, Some(500)).unwrap()).unwrap();
    let bytes = std::io::Cursor::new(fs::read(path).unwrap());
    let mut reader = ::png::Decoder::new(bytes).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    assert_eq!(reader.next_frame(&mut pixels).unwrap().width, 500);
    move |x, y| pixels.as_chunks().0[y / 2 * 500 + x / 2]
}

fn is_shaded([red, _, blue]: [u8; 3]) -> bool {
    red > blue.saturating_add(80)
}

#[test]
fn queens_stand_on_their_squares_and_one_colour_shades_what_it_attacks() {
    let picture = |rows: &[&str]| {
        let rows = Board::from_rows(rows).unwrap();
        drawn(move |target| board(&rows, target))
    };
    let both = picture(&["W...", "...B", "....", "...."]);
    assert_eq!((both(131, 155), both(869, 401)), (scene::WHITE, scene::BLACK));
    let one = picture(&["W...", "....", "....", "...."]);
    for (row, column) in (0..4).flat_map(|row| (0..4).map(move |column| (row, column))) {
        let (x, y) = (20 + 246 * column, 20 + 246 * row);
        assert_eq!(is_shaded(one(x, y)), row == 0 || column == 0 || row == column);
        assert!(!is_shaded(both(x, y)));
    }
}

#[test]
fn empty_and_huge_boards_are_drawn() {
    let empty = drawn(|target| board(&Board::from_fn(0, |_| None), target));
    assert_eq!(empty(500, 500), scene::WHITE);
    let top_half = Board::from_fn(200, |at| (at.row < 100).then_some(crate::puzzle::Colour::Black));
    let huge = drawn(|target| board(&top_half, target));
    assert_eq!(huge(500, 250), scene::BLACK);
    assert!(is_shaded(huge(500, 750)));
}

#[test]
fn a_staircase_has_a_gap_where_a_value_is_missing() {
    let stairs_at = |row: &'static [_], x| {
        let picture = drawn(|target| staircase(2, row, target));
        (70..620).find(|&y| matches!(picture(x, y), [red, _, blue] if blue / 2 > red))
    };
    let (whole, broken) = (&[(0, 0), (1, 4), (2, 4)], &[(0, 0), (2, 4)]);
    assert!(stairs_at(whole, 232).unwrap() > 560);
    assert!(stairs_at(whole, 527).unwrap() < 130);
    assert_eq!(stairs_at(broken, 527), None);
}

#[test]
fn a_target_is_checked_at_once_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let target = |name, size| Target::new(&folder.path().join(name), size);
    let error = |name, size| target(name, size).unwrap_err().to_string();
    assert!(error("a.jpg", None).contains(".png or .svg"));
    assert!(error("a.png", Some(0)).contains("from 64 to 8192"));
    assert!(error("missing/a.svg", None).contains("cannot write"));
    assert!(staircase(3, &[], &target("a.PNG", None).unwrap()).is_err());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
