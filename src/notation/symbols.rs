//! What the symbols of one board mean. A board keeps to one notation for its queens.

use super::TypedBoard;
use crate::Result;
use crate::error::bail;
use crate::puzzle::{Board, Colour, Geometry, Square};

/// Stands for an empty cell between two bars, commas or tabs.
pub const BLANK: char = ' ';

#[derive(Clone, Copy, PartialEq, Eq)]
enum Notation {
    Initials,
    Digits,
    Glyphs,
    Queens,
    Crosses,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Queen(Notation, Colour),
    Empty,
    /// The letter O: empty, unless something else is.
    Ring,
    Unattacked,
}

fn meaning(symbol: char) -> Option<Meaning> {
    use Colour::{Black, White};
    Some(match symbol {
        'W' | 'w' => Meaning::Queen(Notation::Initials, White),
        'B' | 'b' => Meaning::Queen(Notation::Initials, Black),
        '1' => Meaning::Queen(Notation::Digits, White),
        '2' => Meaning::Queen(Notation::Digits, Black),
        '♕' => Meaning::Queen(Notation::Glyphs, White),
        '♛' => Meaning::Queen(Notation::Glyphs, Black),
        'Q' => Meaning::Queen(Notation::Queens, White),
        'q' => Meaning::Queen(Notation::Queens, Black),
        'X' | 'x' => Meaning::Queen(Notation::Crosses, White),
        'O' | 'o' => Meaning::Ring,
        'A' | 'a' | 'S' | 's' => Meaning::Unattacked,
        '0' | '-' | '–' | '−' | '_' | BLANK => Meaning::Empty,
        _ if is_dot(symbol) => Meaning::Empty,
        _ => return None,
    })
}

/// The marks of an empty square that are rare in prose and in rules.
pub fn is_dot(symbol: char) -> bool {
    matches!(symbol, '.' | '·' | '⋅' | '•' | '◦' | '□')
}

pub fn is_square(symbol: char) -> bool {
    meaning(symbol).is_some()
}

pub fn is_empty_square(symbol: char) -> bool {
    matches!(meaning(symbol), Some(Meaning::Empty | Meaning::Ring))
}

/// Would a board with both leave a doubt about which squares hold queens, or of which colour?
fn clash(one: Meaning, other: Meaning) -> bool {
    match (one, other) {
        (Meaning::Queen(one, _), Meaning::Queen(other, _)) => one != other,
        // As in X against O, or A against B.
        (Meaning::Ring, Meaning::Empty) => true,
        (Meaning::Unattacked, Meaning::Queen(Notation::Initials, _)) => true,
        _ => false,
    }
}

/// The board of n rows of n symbols, each row with the number of its line.
pub fn interpret(rows: &[(usize, &[char])]) -> Result<TypedBoard> {
    let mut seen: Vec<(char, Meaning)> = Vec::new();
    for &(line, symbols) in rows {
        for &symbol in symbols {
            let Some(new) = meaning(symbol) else { bail!("line {line}: {symbol:?} is no square") };
            if seen.iter().any(|&(_, old)| old == new) {
                continue;
            }
            if let Some((other, _)) =
                seen.iter().find(|(_, old)| clash(*old, new) || clash(new, *old))
            {
                bail!(
                    "line {line}: a board with both {other:?} and {symbol:?} is ambiguous; \
                     write W and B for the queens and . for the rest"
                );
            }
            seen.push((symbol, new));
        }
    }
    // Without a Q to set it apart, q is only lower case.
    let has_capital = seen.iter().any(|&(symbol, _)| symbol == 'Q');
    let meaning_on = |Square { row, column }| meaning(rows[row].1[column]);
    let geometry = Geometry::square(rows.len())?;
    let board = Board::from_fn(&geometry, |square| match meaning_on(square)? {
        Meaning::Queen(Notation::Queens, _) if !has_capital => Some(Colour::White),
        Meaning::Queen(_, colour) => Some(colour),
        _ => None,
    });
    let marked = geometry.squares().filter(|&s| meaning_on(s) == Some(Meaning::Unattacked));
    Ok(TypedBoard { marked_unattacked: marked.collect(), ..TypedBoard::new(rows[0].0, board) })
}
