//! Finds grids in the text that no stage has read. They must not pass as prose.

use std::collections::HashMap;

use super::page::{Page, TAKEN, span_in};
use super::symbols::{PUNCTUATION, is_empty_square, is_queen, is_square, symbol_in};
use super::{COMMENT_HINT, Shape};
use crate::error::bail;
use crate::{Error, Result};

/// So many squares in a row are no accident of prose.
const SUSPICIOUS_SQUARES: usize = 6;

pub fn looks_like_board(line: usize, why_unread: &str) -> Error {
    Error::Invalid(format!(
        "line {line}: this looks like a board, but {why_unread} ({COMMENT_HINT})"
    ))
}

pub fn refuse_html(page: &Page) -> Result<()> {
    for (number, line) in (1..).zip(page.rest.lines()) {
        let is_table = |tag: &[u8]| {
            [b"<td>", b"<td ", b"<tr>", b"<tr "].iter().any(|t| tag.eq_ignore_ascii_case(*t))
        };
        if line.as_bytes().windows(4).any(is_table) {
            bail!("line {number}: an HTML table is not read; paste the text that a browser shows");
        }
    }
    Ok(())
}

pub fn refuse_grids(page: &Page, shape: Shape) -> Result<()> {
    let lines: Vec<_> =
        (1..).zip(page.rest.lines()).filter(|(_, line)| items(line).next().is_some()).collect();
    let stretches: Vec<_> = lines
        .iter()
        .map(|&(number, line)| (number, longest_stretch(line)))
        .filter(|(_, stretch)| stretch.squares > 2)
        .collect();
    let is_near = |one: usize, other: usize| other - one <= 2;
    for run in stretches.chunk_by(|one, other| is_near(one.0, other.0)) {
        let any = |test: fn(&Stretch) -> bool| run.iter().any(|(_, stretch)| test(stretch));
        let is_mixed = any(|stretch| stretch.has_queen) && any(|stretch| stretch.has_empty);
        // Digits are more common in prose than letters that stand alone.
        let fewest_rows = if any(|stretch| stretch.has_letter) { 2 } else { 3 };
        if is_mixed
            && (run.len() >= fewest_rows || any(|stretch| stretch.squares >= SUSPICIOUS_SQUARES))
        {
            return Err(looks_like_board(
                run[0].0,
                "its rows cannot be told from the words around them",
            ));
        }
    }

    let tables: Vec<_> =
        lines.iter().map(|&(number, line)| (number, line, items(line).count())).collect();
    for run in tables.chunk_by(|one, other| is_near(one.0, other.0) && one.2 == other.2) {
        let (number, _, width) = run[0];
        let is_high = match shape {
            Shape::Square => run.len() + 2 >= width,
            Shape::Columns(columns) => width.abs_diff(columns) <= 2,
            Shape::Given => true,
        };
        if width > 2 && run.len() > 2 && is_high && has_background(run.iter().map(|row| row.1)) {
            return Err(looks_like_board(number, "its symbols are unknown; write W, B and ."));
        }
    }
    Ok(())
}

/// Is one item at least half of the table, as the empty square is on most boards?
fn has_background<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    lines.flat_map(items).for_each(|item| *counts.entry(item).or_default() += 1);
    2 * counts.values().max().unwrap_or(&0) >= counts.values().sum()
}

/// Does the text hold so many squares together that it must not be dropped?
pub fn has_board(text: &str) -> bool {
    longest_stretch(text).is_board()
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| {
        c.is_whitespace() || c == TAKEN || PUNCTUATION.contains(c) || "|/:=<>`".contains(c)
    };
    text.split(is_separator).filter(|item| !item.is_empty())
}

/// Items in a row that are nearly all squares.
#[derive(Clone, Copy, Default)]
struct Stretch {
    squares: usize,
    /// Other numbers and single letters.
    others: usize,
    has_queen: bool,
    has_empty: bool,
    /// Is some queen no digit?
    has_letter: bool,
}

impl Stretch {
    fn is_board(self) -> bool {
        self.has_queen && self.has_empty && self.squares >= SUSPICIOUS_SQUARES
    }

    fn add(&mut self, symbol: char) {
        self.squares += 1;
        self.has_queen |= is_queen(symbol);
        self.has_letter |= is_queen(symbol) && symbol.is_alphabetic();
        self.has_empty |= is_empty_square(symbol);
    }
}

fn longest_stretch(text: &str) -> Stretch {
    let text = &with_blank_cells_filled(text);
    let (mut longest, mut stretch, mut last) = (Stretch::default(), Stretch::default(), "");
    let is_thousands = |item: &str| {
        let before = text[..span_in(text, item).start].strip_suffix(',');
        item == "000" && before.is_some_and(|number| number.ends_with(|c: char| c.is_ascii_digit()))
    };
    // The last item ends the last stretch.
    for item in items(text).filter(|item| !is_thousands(item)).chain(["end"]) {
        let symbol = symbol_in(item);
        if let Some(square) =
            symbol.filter(|&symbol| is_square(symbol) && !"aAsx*".contains(symbol))
        {
            stretch.add(square);
        } else if is_tight_row(item, last) {
            item.chars().for_each(|square| stretch.add(square));
        } else if symbol.is_some() || item.bytes().all(|byte| byte.is_ascii_digit()) {
            stretch.others += 1;
        } else {
            let ended = std::mem::take(&mut stretch);
            let rank = |stretch: Stretch| (stretch.is_board(), stretch.squares);
            if ended.squares >= 2 * ended.others && rank(ended) > rank(longest) {
                longest = ended;
            }
        }
        last = item;
    }
    longest
}

/// Puts a dot into each blank cell, and a word for `=`, as no row runs through an equation.
fn with_blank_cells_filled(text: &str) -> String {
    let mut filled = String::with_capacity(text.len());
    let mut last = ' ';
    for symbol in text.trim_start().chars() {
        match symbol {
            '=' => filled.push_str(" is "),
            ',' | ';' | '\t' | '&' | '|' | '"' | '\'' if symbol == last => filled.push_str(" . "),
            _ => filled.push(symbol),
        }
        if symbol != ' ' {
            last = symbol;
        }
    }
    filled
}

/// Such as `..W.`, and unlike a number, a date, a version, a range, an initial or a line of dots.
fn is_tight_row(item: &str, last: &str) -> bool {
    let is_like_last = item.len() > 2 && item.len() == last.len();
    let is_initial = item.len() == 2 && item.ends_with('.');
    if is_initial || !item.chars().all(|c| is_queen(c) || is_empty_square(c)) {
        false
    } else if item.bytes().all(|byte| byte.is_ascii_digit()) {
        item.len() >= 16
            || (item.len() > 2 && item.starts_with('0'))
            || (is_like_last && last.starts_with('0'))
    } else if item.contains(['0', '1', '2']) {
        let is_range = item
            .split_once("..")
            .is_some_and(|(a, b)| a.parse::<u32>().is_ok() && b.parse::<u32>().is_ok());
        !item.contains('0') && !is_range && !item.contains(char::is_alphabetic)
    } else {
        let is_word =
            item.trim_end_matches('.').chars().all(char::is_lowercase) && item.contains('o');
        !is_word && (item.contains(is_queen) || is_like_last)
    }
}
