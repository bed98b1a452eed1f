//! A board in one word, with `/` between its rows: Forsyth-Edwards Notation of any size.

use super::grid::GridRow;
use super::page::{Page, span_in};
use super::symbols::is_square;
use super::{Boards, Shape, Source};
use crate::Result;
use crate::error::{Context, bail, ensure};
use crate::puzzle::MAX_SIDE;

pub fn read(page: &mut Page, boards: &mut Boards) -> Result<()> {
    let mut taken = Vec::new();
    for word in page.rest.split(is_separator).filter(|word| word.contains('/')) {
        let word = word.strip_suffix('.').filter(|rest| !rest.contains('.')).unwrap_or(word);
        let mut span = span_in(&page.rest, word);
        let line = page.line_of(span.start);
        let rows = if is_plain_rows(word, boards.shape) {
            word.split('/').map(|row| row.chars().collect()).collect()
        } else if is_placement(word) {
            span.end += other_fields(&page.rest[span.end..]);
            expand(word, boards.shape).with_context(|| format!("line {line}"))?
        } else if let Some((placement, rows)) = placement_within(word, boards.shape) {
            span = span_in(&page.rest, placement);
            rows
        } else {
            continue;
        };
        let rows: Vec<GridRow> = rows.iter().map(|row: &Vec<char>| (line, &row[..])).collect();
        boards.add_grid(&rows, span.clone(), None)?;
        boards.found.last_mut().into_iter().for_each(|found| found.source = Source::Fen);
        taken.push(span);
    }
    page.take(taken);
    Ok(())
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || "\"'`:=,;()[]{}".contains(symbol)
}

/// Is each square written out, as in `W../..B/...` or `100/002/000`?
fn is_plain_rows(word: &str, shape: Shape) -> bool {
    let count = word.split('/').count();
    let has_dots = word.contains('.') && word.contains(['W', 'B', 'w', 'b', 'Q', 'q']);
    let is_row = |row: &str| {
        let width = row.chars().count();
        (width == count || has_dots) && shape.admits(count, width) && row.chars().all(is_square)
    };
    (has_dots || (count > 2 && word.contains("/0"))) && word.split('/').all(is_row)
}

/// Is it meant as a placement, valid or not, unlike `W/B`, `2/2` or a date?
fn is_placement(word: &str) -> bool {
    let has_digit = word.contains(|c: char| c.is_ascii_digit());
    let has_queen = word.contains(['Q', 'q']);
    let only_pieces = word.chars().all(|c| c.is_ascii_digit() || "/.KQRBNPWkqrbnpw".contains(c));
    match word.split('/').count() {
        2 => only_pieces && has_queen && (has_digit || word.len() == "QQ/QQ".len()),
        3 => only_pieces && word.contains(char::is_alphabetic),
        _ => only_pieces || (has_queen && has_digit && !word.contains('.')),
    }
}

/// A valid placement inside a longer word, such as a link, and its rows.
fn placement_within(word: &str, shape: Shape) -> Option<(&str, Vec<Vec<char>>)> {
    word.split(|c: char| !c.is_ascii_digit() && !"Qq/".contains(c))
        .map(|part| part.trim_matches('/'))
        .filter(|part| part.matches('/').count() > 1 && part.contains(['Q', 'q']))
        .find_map(|part| Some((part, expand(part, shape).ok()?)))
}

/// The length of the fields after a placement, as in ` w - - 0 1`.
fn other_fields(after: &str) -> usize {
    if !after.starts_with(" w ") && !after.starts_with(" b ") {
        return 0;
    }
    let is_field = |byte: &u8| byte.is_ascii_digit() || b" -KQkq".contains(byte);
    let fields = &after[3..][..after[3..].bytes().take(16).take_while(is_field).count()];
    let is_whole = after[3 + fields.len()..].starts_with(is_separator);
    3 + if is_whole { fields.len() } else { fields.rfind(' ').unwrap_or(0) }
}

fn expand(placement: &str, shape: Shape) -> Result<Vec<Vec<char>>> {
    let n = placement.split('/').count();
    ensure!(n <= MAX_SIDE, TooLarge, "the FEN has {n} ranks, above the limit of {MAX_SIDE}");
    let mut width = match shape {
        Shape::Square => Some(n),
        Shape::Columns(columns) => Some(columns),
        Shape::Given => None,
    };
    let mut rows = Vec::new();
    for (number, rank) in (1..).zip(placement.split('/')) {
        let most = width.unwrap_or(MAX_SIDE).min(MAX_SIDE);
        let size = format!("the FEN has {n} rows of {most} squares");
        let mut row = Vec::new();
        let mut gap = 0;
        for symbol in rank.chars() {
            if let Some(digit) = symbol.to_digit(10) {
                gap = 10 * gap + digit as usize;
            } else {
                row.resize(row.len() + std::mem::take(&mut gap), '.');
                row.push(match symbol {
                    'Q' => 'W',
                    'q' => 'B',
                    _ => bail!("the FEN holds {symbol:?}, but the only pieces here are Q and q"),
                });
            }
            ensure!(row.len() + gap <= most, "{size}, but its row {number} is longer");
        }
        row.resize(row.len() + gap, '.');
        ensure!(
            row.len() == *width.get_or_insert(row.len()),
            "{size}, but its row {number} is shorter"
        );
        rows.push(row);
    }
    Ok(rows)
}
