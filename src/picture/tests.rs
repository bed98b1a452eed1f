use super::*;
use crate::puzzle::Colour;

/// The rows of pixels of a PNG whose longer side has 500.
fn pixels(picture: &Picture, style: Style) -> Vec<Vec<[u8; 3]>> {
    let bytes = std::io::Cursor::new(picture.render(Format::Png, style.size(500)).unwrap());
    let mut reader = ::png::Decoder::new(bytes).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!(frame.width.max(frame.height), 500);
    pixels.as_chunks().0.chunks(frame.width as usize).map(<[_]>::to_vec).collect()
}

/// What gives the colour at a place on the page.
fn drawn(picture: Picture) -> impl Fn(usize, usize) -> [u8; 3] {
    let rows = pixels(&picture, Style::new());
    move |x, y| rows[y / 2][x / 2]
}

fn text(picture: &Picture, format: Format, style: Style) -> String {
    String::from_utf8(picture.render(format, style).unwrap()).unwrap()
}

fn square(n: usize) -> Geometry {
    Geometry::square(n).unwrap()
}

fn is_shaded([red, _, blue]: [u8; 3]) -> bool {
    red > blue.saturating_add(80)
}

#[test]
fn queens_stand_on_their_squares_and_one_colour_shades_what_it_attacks() {
    let picture = |rows: &[&str]| drawn(Picture::board(&Board::from_rows(rows).unwrap()));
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
    let empty = drawn(Picture::board(&Board::from_fn(&square(0), |_| None)));
    assert_eq!(empty(500, 500), scene::WHITE);
    let top_half = Board::from_fn(&square(200), |at| (at.row < 100).then_some(Colour::Black));
    let huge = drawn(Picture::board(&top_half));
    assert_eq!(huge(500, 250), scene::BLACK);
    assert!(is_shaded(huge(500, 750)));
}

#[test]
fn a_staircase_has_a_gap_where_a_value_is_missing() {
    let stairs_at = |row: &'static [_], x| {
        let picture = drawn(Picture::staircase(&square(2), row));
        (70..620).find(|&y| matches!(picture(x, y), [red, _, blue] if blue / 2 > red))
    };
    let (whole, broken) = (&[(0, 0), (1, 4), (2, 4)], &[(0, 0), (2, 4)]);
    assert!(stairs_at(whole, 232).unwrap() > 560);
    assert!(stairs_at(whole, 527).unwrap() < 130);
    assert_eq!(stairs_at(broken, 527), None);
}

#[test]
fn a_bad_name_or_size_or_an_empty_staircase_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let error = |row, name, size: Option<u32>| {
        let picture = Picture::staircase(&square(3), row);
        picture.save(folder.path().join(name), Style::new().size(size)).unwrap_err().to_string()
    };
    assert!(error(&[(1, 7)], "a.jpg", None).contains(".png or .svg"));
    assert!(error(&[(1, 7)], "a.png", Some(0)).contains("from 64 to 8192"));
    assert!(error(&[(1, 7)], "missing/a.svg", None).contains("cannot write"));
    assert!(error(&[], "a.PNG", None).contains("no value"));
    assert!(error(&[(1, usize::MAX)], "a.tex", None).contains("only 9 squares"));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_rectangle_keeps_its_shape_and_shows_its_holes_and_given_queens() {
    let tall = Geometry::rectangle(4, 2).unwrap().with_given(&["W.", ".x", "..", ".."]).unwrap();
    let board = Board::from_rows_on(&tall, &["W.", ".x", "..", ".B"]).unwrap();
    let rows = pixels(&Picture::board(&board), Style::new());
    assert_eq!((rows.len(), rows[0].len()), (500, 254));
    let (hole, given, free) = (rows[135][135], rows[65][9], rows[434][132]);
    assert!(hole.iter().all(|&channel| channel < 100), "{hole:?}");
    assert!(given[2] > 2 * given[0] && free[2] < free[0], "{given:?} {free:?}");

    let thin = Board::from_fn(&Geometry::rectangle(1000, 1).unwrap(), |_| None);
    assert_eq!(pixels(&Picture::board(&thin), Style::new().labels(true)).len(), 500);
}

#[test]
fn greyscale_leaves_no_colour_and_keeps_attacked_squares_apart() {
    let board = Picture::board(&Board::from_rows(&["W...", "....", "....", "...."]).unwrap());
    let grey = Style::new().greyscale(true);
    for picture in [&board, &Picture::staircase(&square(2), &[(0, 0), (1, 4)])] {
        assert!(pixels(picture, grey).concat().iter().all(|&[r, g, b]| r == g && g == b));
    }
    let rows = pixels(&board, grey);
    assert!(rows[10][133][0] + 50 < rows[133][256][0]);
}

#[test]
fn labels_name_ranks_files_and_values() {
    let labels = |picture: &Picture, labels| {
        let svg = text(picture, Format::Svg, Style::new().labels(labels));
        let words = svg.split("aria-label=\"").skip(1).filter_map(|rest| rest.split('"').next());
        Vec::from_iter(words).join(" ")
    };
    let empty = |geometry: Geometry| Picture::board(&Board::from_fn(&geometry, |_| None));
    assert_eq!(labels(&empty(square(3)), false), "");
    assert_eq!(labels(&empty(Geometry::rectangle(2, 3).unwrap()), true), "1 2 a b c");
    assert!(labels(&empty(square(1000)), true).ends_with("900 1000"));
    let stairs = Picture::staircase(&square(8), &[(1, 22), (2, 33)]);
    assert!(labels(&stairs, true).contains("22 33") && !labels(&stairs, false).contains("22"));
}

#[test]
fn tikz_is_ascii_and_has_one_node_for_each_queen() {
    let board = Picture::board(&Board::from_rows(&["W..", "..B", ".B."]).unwrap());
    let tex = text(&board, Format::Tikz, Style::new());
    assert_eq!(tex.matches(r"\usebox").count(), 3);
    let stairs = text(&Picture::staircase(&square(2), &[(1, 4)]), Format::Tikz, Style::new());
    assert!(stairs.is_ascii() && stairs.contains(r"on the 2 $\times$ 2 board"));
}
