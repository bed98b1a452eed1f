//! Random boards, drawn as people draw them.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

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
