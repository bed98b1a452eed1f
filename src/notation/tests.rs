use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::puzzle::{Colour, Geometry};

/// The boards read, with `/` between rows and a space between boards.
fn read(text: &str) -> String {
    let boards = read_boards(text).unwrap_or_else(|error| panic!("{error:#} in\n{text}"));
    Vec::from_iter(boards.iter().map(|typed| typed.board.rows().join("/"))).join(" ")
}

#[test]
fn each_notation_gives_its_board() {
    for text in [
        "W..\n..B\n...",
        "Two boxes, 1/2, W/B\n2015/07/29\nA250000\n10 x 10\nw . .\n. . b\n. . .\nThat was all.",
        "1.\nW--\n--B\n---\n",
        "-----\nW--\n--B\n---\n-----",
        "---\nW..\n..B\n...\n---",
        "%e A250000 .\n%e A250000 W . .\n%e A250000 . . B - _A. Name_, 2020\n%e A250000 . . .",
        "> > W . .\n> > . . B # note\n> > . . .",
        "```\nW . .\n\n. . B\n\n. . .\n```",
        "W  . .\n. .  B\n. . .",
        "W\u{a0}.\u{a0}.\n\t. . B\u{200b}\n…",
        "┌───┐\n│♕··│\n│··♛\u{fe0f}│\n│···│\n└───┘",
        "  +-------+\n3 | Q . . | 3\n2 | . . q | 2\n1 | . . . | 1\n  +-------+\n    a b c",
        "+---+---+---+\n| W |   |   |\n+---+---+---+\n|   |   | B |\n+---+---+---+\n|   |   |   |",
        "| W | . | . |\n|---|---|---|\n| . | . | B |\n| . | . | . |",
        "W,,\n,,B\n,,\n",
        "W\t\t\n\t\tB\n\t\t\n",
        "1;0;0;\n0;0;2;\n0;0;0;",
        "[[1, 0, 0],\n [0, 0, 2],\n [0, 0, 0]]",
        "{{1,0,0},{0,0,2},{0,0,0}}",
        "[\"W..\",\"..B\",\"...\"]",
        "Q2/2q/3 w - - 0 1",
        "[FEN \"Q2/2q/3 w - - 0 1\"]",
    ] {
        assert_eq!(read(text), "W../..B/...", "{text}");
    }
}

#[test]
fn small_empty_and_unequal_boards_are_read() {
    assert_eq!(read("+-+\n+-+\n"), "");
    assert_eq!(read("+-+\n|W|\n+-+\n+-+\n|.|\n+-+"), "W .");
    assert_eq!(read("10\n00\n\n--\n--\n\n4/4/4/4"), "W./.. ../.. ..../..../..../....");
    assert_eq!(read("W.  ..B\n..  ...\n    W.."), "W./.. ..B/.../W..");
    assert_eq!(read("|W.| |..B|\n|..| |...|\n+--+ |W..|"), "W./.. ..B/.../W..");
}

#[test]
fn one_colour_is_white_and_keeps_its_marks() {
    for text in ["\nXOO\nOOA\nOAO", "\nq..\n..s\n.s."] {
        let [typed] = &read_boards(text).unwrap()[..] else { panic!("{text}") };
        assert_eq!((typed.line, typed.board.rows().join("/")), (2, "W../.../...".into()));
        let marked = [Square { row: 1, column: 2 }, Square { row: 2, column: 1 }];
        assert_eq!(typed.marked_unattacked, marked);
    }
}

#[test]
fn doubtful_text_is_refused_with_its_line() {
    for (text, cause) in [
        ("", "no board"),
        ("Only words here.", "no board"),
        ("W..\n..\n...", "line 2: the row has 2 squares"),
        ("W..\n...", "line 2: the board from line 1 is 3 squares wide"),
        ("W.\n..\n.B", "line 3: the board from line 1 has more rows"),
        ("W.\n..\n\n.B", "line 4: the board from line 4"),
        ("W..\n.Z.\n...", "line 2: 'Z' is no square"),
        ("103\n000\n000", "line 1: '3' is no square"),
        ("W..\n...\n...\n.Z.", "line 4: 'Z' is no square"),
        ("W.\n..\n\nR**\n**G\n***", "line 4: 'R' is no square"),
        ("|W  |\n|  B|\n|   |", "line 2"),
        ("X..\n..O\n...", "line 2: a board with both '.' and 'O' is ambiguous"),
        ("Q..\n..X\n...", "line 2: a board with both 'Q' and 'X'"),
        ("A..\n..B\n...", "line 2: a board with both 'A' and 'B'"),
        ("W.. ...\n.. ....\n... ...", "line 2: the row has 2 + 4 squares"),
        ("\nQ2/2k/3", "line 2: the FEN holds 'k'"),
        ("Q2/2q/2", "row 3 is shorter"),
        ("Q2/99999999999999999999999/3", "row 2 is longer"),
        (&".".repeat(1001), "above the limit of 1000"),
        (&"1/".repeat(1001), "above the limit of 1000"),
        (&(["1000"; 1000].join("/") + "\n").repeat(17), "squares in all"),
        (&"\n".repeat(MAX_LINES + 1), "lines"),
    ] {
        let error = format!("{:#}", read_boards(text).unwrap_err());
        assert!(error.contains(cause), "{error:?} for {text:?}");
    }
}

#[derive(Clone, Debug)]
struct Style {
    /// White, black and empty.
    symbols: [char; 3],
    space: &'static str,
    is_framed: bool,
    prefix: &'static str,
}

impl Style {
    /// The rows of boards of one size, side by side.
    fn rows(&self, boards: &[Board]) -> Vec<String> {
        let n = boards[0].geometry().rows();
        let part = |board: &Board, row| {
            let place = |column| board.get(Square { row, column }).map_or(2, |c| c as usize);
            let symbols = (0..n).map(|column| self.symbols[place(column)].to_string());
            let bar = if self.is_framed { "|" } else { "" };
            format!("{bar}{}{bar}", Vec::from_iter(symbols).join(self.space))
        };
        let line = |row| Vec::from_iter(boards.iter().map(|board| part(board, row))).join("     ");
        (0..n).map(line).collect()
    }

    fn text(&self, rows: &[String]) -> String {
        let edge = if self.is_framed { "+-----+" } else { "" };
        let lines = ["A title", edge].into_iter().chain(rows.iter().map(String::as_str));
        lines.chain([edge]).map(|line| format!("{}{line}\n", self.prefix)).collect()
    }
}

fn styles() -> impl Strategy<Value = Style> {
    let symbols = select(vec![
        ['W', 'B', '.'],
        ['w', 'b', '-'],
        ['W', 'B', 'O'],
        ['1', '2', '0'],
        ['1', '2', '.'],
        ['♕', '♛', '·'],
    ]);
    let prefixes = select(vec!["", "    ", "%e A250000 ", "> "]);
    (symbols, select(vec!["", " ", "   "]), any::<bool>(), prefixes)
        .prop_map(|(symbols, space, is_framed, prefix)| Style { symbols, space, is_framed, prefix })
}

/// One to three boards of one size, often with empty rows.
fn boards() -> impl Strategy<Value = Vec<Board>> {
    (3..13_usize, 1..4, 2..30_usize, any::<u64>()).prop_map(|(n, count, sparseness, seed)| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut queen = |_| Colour::BOTH.get(random.usize(..sparseness)).copied();
        (0..count).map(|_| Board::from_fn(&Geometry::square(n).unwrap(), &mut queen)).collect()
    })
}

fn fen_of(board: &Board) -> String {
    let mut fen = board.rows().join("/").replace('W', "Q").replace('B', "q");
    for gap in (1..=board.geometry().rows()).rev() {
        fen = fen.replace(&".".repeat(gap), &gap.to_string());
    }
    fen
}

fn boards_in(text: &str) -> Result<Vec<Board>, String> {
    let boards = read_boards(text).map_err(|error| format!("{error:#} in\n{text}"))?;
    Ok(boards.into_iter().map(|typed| typed.board).collect())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn drawn_boards_read_back(boards in boards(), style in styles()) {
        let stacked = boards.chunks(1).map(|board| style.text(&style.rows(board)));
        prop_assert_eq!(boards_in(&String::from_iter(stacked)), Ok(boards.clone()));
        prop_assert_eq!(boards_in(&style.text(&style.rows(&boards))), Ok(boards));
    }

    #[test]
    fn fens_read_back(boards in boards()) {
        prop_assume!(boards.iter().all(|board| fen_of(board) != "3/3/3"));
        let text = String::from_iter(boards.iter().map(|board| fen_of(board) + " w - - 0 1\n"));
        prop_assert_eq!(boards_in(&text), Ok(boards));
    }

    #[test]
    fn a_damaged_board_is_never_read_or_skipped(
        boards in boards(),
        style in styles(),
        place: usize,
        damage in 0..5,
    ) {
        let mut board = boards[0].clone();
        let row = place % board.geometry().rows();
        // Dashes alone, with one too few or too many, are as good a rule as a row.
        for row in [row, (row + 1) % board.geometry().rows()] {
            board.set(Square { row, column: 2 }, Some(Colour::White));
        }
        let mut rows = style.rows(&[board]);
        match damage {
            0 => drop(rows.remove(row)),
            1 => rows.insert(row, rows[row].clone()),
            2 => rows[row] = rows[row].replacen(style.symbols, "", 1),
            3 => rows[row] = rows[row].replacen(style.symbols, "Z", 1),
            _ => rows[row] = rows[row].replacen(style.symbols, "..", 1),
        }
        let text = format!("W.\n..\n\n{}", style.text(&rows));
        prop_assert!(boards_in(&text).is_err(), "{}", text);
    }

    #[test]
    fn no_text_causes_a_panic(
        pieces in prop::collection::vec(select(vec![
            "W", "b", "Q", "q", ".", "..", "-", "- ", "0", "1", "2", "9", "x", "A", "O", "♛", "é",
            " ", "  ", "\t", "\n", "\n", "\n", "|", "||", "+", "+-+", "/", ",", "[", "]", "\"", "#",
            "%e ", "A250000", ">", "_Name_", "…", "\u{a0}",
        ]), 0..24),
    ) {
        let text = pieces.concat();
        for typed in read_boards(&text).unwrap_or_default() {
            prop_assert!((1..=text.lines().count()).contains(&typed.line));
        }
    }
}
