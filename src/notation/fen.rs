//! The piece placement of Forsyth-Edwards Notation, for queens on a board of any size.

use crate::Result;
use crate::error::{bail, ensure};
use crate::puzzle::{Board, Colour, Geometry, MAX_SIDE};

/// The word of a line that is meant as a placement, valid or not, unlike `W/B`, `2/2` or a date.
pub fn find(line: &str) -> Option<&str> {
    let mut words = line.split(|c: char| c.is_whitespace() || "\"'`:=,;()[]".contains(c));
    words.find_map(|word| {
        let word = word.strip_suffix('.').filter(|rest| !rest.contains('.')).unwrap_or(word);
        let ranks = word.split('/').count();
        let has_digit = word.contains(|c: char| c.is_ascii_digit());
        let has_queen = word.contains(['Q', 'q']);
        let only_pieces =
            word.chars().all(|c| c.is_ascii_digit() || "/.KQRBNPWkqrbnpw".contains(c));
        let is_meant = match ranks {
            1 => false,
            2 => only_pieces && has_queen && (has_digit || word.len() == "QQ/QQ".len()),
            3 => only_pieces && word.contains(char::is_alphabetic),
            _ => only_pieces || (has_queen && has_digit && !word.contains('.')),
        };
        is_meant.then_some(word)
    })
}

pub fn read(placement: &str) -> Result<Board> {
    let n = placement.split('/').count();
    ensure!(n <= MAX_SIDE, "the FEN has {n} ranks, above the limit of {MAX_SIDE}");
    let mut squares = Vec::new();
    for (number, rank) in (1..).zip(placement.split('/')) {
        let mut row = Vec::new();
        let mut gap = 0;
        for symbol in rank.chars() {
            if let Some(digit) = symbol.to_digit(10) {
                gap = 10 * gap + digit as usize;
            } else {
                row.resize(row.len() + std::mem::take(&mut gap), None);
                row.push(Some(match symbol {
                    'Q' => Colour::White,
                    'q' => Colour::Black,
                    _ => bail!("the FEN holds {symbol:?}, but the only pieces here are Q and q"),
                }));
            }
            ensure!(row.len() + gap <= n, "the FEN has {n} rows, but its row {number} is longer");
        }
        ensure!(row.len() + gap == n, "the FEN has {n} rows, but its row {number} is shorter");
        row.resize(n, None);
        squares.push(row);
    }
    Ok(Board::from_fn(&Geometry::square(n)?, |square| squares[square.row][square.column]))
}
