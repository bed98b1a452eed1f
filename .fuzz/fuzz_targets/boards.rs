//! Any text gives boards or an error, and each board reads back from its own rows.
#![no_main]

use queenside::Board;
use queenside::notation::{ReadOptions, read_boards, read_boards_with, read_given};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = read_given(text);
    let rectangles = read_boards_with(text, &ReadOptions::new().columns(3));
    for typed in [read_boards(text), rectangles].into_iter().flatten().flatten() {
        let board = typed.board();
        assert_eq!(&Board::from_rows_on(board.geometry(), &board.rows()).unwrap(), board);
    }
});
