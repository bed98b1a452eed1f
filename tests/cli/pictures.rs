use std::io::Cursor;

use crate::support::Scratch;

const GREEN: [u8; 3] = [0, 166, 60];
const RED: [u8; 3] = [224, 16, 24];
const BLUE: [u8; 3] = [24, 96, 232];

/// The rows of a walk's picture, 1000 pixels wide.
fn drawn(options: &str, exit: i32) -> Vec<Vec<[u8; 3]>> {
    let scratch = Scratch::new();
    scratch.run(&format!("knight {options} --picture walk.png --size 1000")).exits(exit);
    let mut reader = png::Decoder::new(Cursor::new(scratch.read("walk.png"))).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    assert_eq!(reader.next_frame(&mut bytes).unwrap().width, 1000);
    bytes.as_chunks().0.chunks(1000).map(<[_]>::to_vec).collect()
}

/// The first pixel of a colour in the plot, which the legend and the inset lie to the right of.
fn find(rows: &[Vec<[u8; 3]>], colour: [u8; 3]) -> Option<(usize, usize)> {
    let in_row = |row: &Vec<_>| row[..710].iter().position(|&pixel| pixel == colour);
    rows.iter().enumerate().find_map(|(y, row)| Some((in_row(row)?, y)))
}

#[test]
fn a_walk_shows_its_start_its_end_and_its_trap() {
    // One is drawn as a line and one as squares. Both end above and to the right of their start.
    for options in ["--numbering spiral", "--numbering taxicab"] {
        let rows = drawn(options, 0);
        let (start, end) = (find(&rows, GREEN).unwrap(), find(&rows, RED).unwrap());
        assert!(end.0 > start.0 + 50 && end.1 + 150 < start.1, "{start:?} {end:?}");
        // In the inset: the corners of the middle square and of one a knight's move away.
        assert_eq!((rows[176][868], rows[139][942]), (RED, BLUE));
        let painted = rows[300][70..690].iter().filter(|&&pixel| pixel != [255; 3]).count();
        assert!(painted > 200, "{painted}");
    }
}

#[test]
fn open_walks_of_any_scale_are_drawn_without_blockers() {
    for options in [
        "--max-moves 0",
        "--leaper 1000000,1 --max-moves 20000",
        "--start 900000000000000000,-5 --max-moves 40000",
    ] {
        let rows = drawn(options, 3);
        assert!(find(&rows, RED).is_some(), "{options}");
        assert!(!rows.as_slice().concat().contains(&BLUE), "{options}");
    }
}

#[test]
fn each_leaper_of_a_range_gets_an_svg_that_needs_no_font() {
    let scratch = Scratch::new();
    scratch.run("knight --numbering spiral --leaper 1,2..3 --picture {k}.svg --size 500").exits(0);
    for (name, moves) in [("2.svg", 2015), ("3.svg", 3722)] {
        let svg = String::from_utf8(scratch.read(name)).unwrap();
        assert!(svg.starts_with("<svg ") && svg.ends_with("</svg>\n"));
        assert!(svg.contains(r#"width="500" height="370""#) && !svg.contains("<text"));
        assert!(svg.contains(&format!("trapped after {moves} moves</title>")));
    }
}
