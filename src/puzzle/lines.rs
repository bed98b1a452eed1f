//! The 6n - 2 lines of a board, numbered: rows, columns, diagonals, antidiagonals.
//!
//! Certificates and exported models depend on this numbering.

use super::{Board, Colour, Square};

pub fn line_count(n: usize) -> usize {
    (6 * n).saturating_sub(2)
}

/// Rows and columns are the straight lines.
pub fn is_straight(n: usize, line: usize) -> bool {
    line < 2 * n
}

/// The row, column, diagonal and antidiagonal through a square, in increasing order.
#[inline]
pub fn lines_through(n: usize, Square { row, column }: Square) -> [usize; 4] {
    [row, n + column, 3 * n - 1 + column - row, 4 * n - 1 + row + column]
}

/// The squares of a line, from the top (a row from the left).
pub fn squares_on(n: usize, line: usize) -> impl Iterator<Item = Square> + Clone {
    (0..n).filter_map(move |i| {
        let (row, column) = if line < n {
            (line, i)
        } else if line < 2 * n {
            (i, line - n)
        } else if line < 4 * n - 1 {
            (i, (line + i).checked_sub(3 * n - 1)?)
        } else {
            (i, line.checked_sub(4 * n - 1 + i)?)
        };
        (column < n).then_some(Square { row, column })
    })
}

/// The board with a queen on every square whose four lines have one colour.
pub fn board_of_labels(n: usize, label: impl Fn(usize) -> Colour) -> Board {
    Board::from_fn(n, |square| {
        let [first, others @ ..] = lines_through(n, square).map(&label);
        (others == [first; 3]).then_some(first)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_and_squares_agree() {
        for n in 0..7 {
            for line in 0..line_count(n) {
                let through = Square::all(n).filter(|&s| lines_through(n, s).contains(&line));
                let expected: Vec<_> = through.collect();
                assert!(!expected.is_empty());
                assert_eq!(squares_on(n, line).collect::<Vec<_>>(), expected);
            }
        }
    }
}
