//! What each line is: a row, a gap or prose, as far as its own text tells.

use super::page::TAKEN;
use super::row::{Row, words};
use super::symbols::{BLANK, PUNCTUATION, is_dot, is_shading, is_square, symbol_in};
use super::{Shape, unread};

#[derive(Clone, Debug)]
pub enum Line {
    Blank,
    Rule,
    /// `|---|---|`, which has a table's heading above it.
    TableRule,
    /// `+-+`: a rule, and twice over the drawing of the 0 x 0 board.
    NarrowRule,
    /// The labels of the columns, or the size of the board.
    Heading,
    Row(Row),
    /// A row only among other rows. None is left once the neighbours have been asked.
    Doubtful(Doubt, Row),
    /// A whole board, with one group for each row.
    Matrix(Row),
    Prose(Prose),
    /// A row but for this symbol.
    Damaged(char),
}

/// Its number of symbols, and the first that is no square.
#[derive(Clone, Copy, Debug)]
pub struct Prose {
    pub length: usize,
    pub foreign: char,
}

#[derive(Clone, Copy, Debug)]
pub enum Doubt {
    /// Dashes or empty cells alone may be a rule.
    Faint,
    /// A `#` at the start may begin a comment.
    Comment,
    /// `1.` or `10 x 10` may be a title.
    Number,
    /// Words or shading may be prose.
    Wordy(Prose),
    /// So may squares with a name before them or a note after them.
    Annotated(Prose),
}

impl Line {
    pub fn is_gap(&self) -> bool {
        matches!(self, Self::Blank | Self::Rule | Self::TableRule | Self::NarrowRule)
    }

    pub fn cells(&self) -> Option<&Row> {
        if let Self::Row(row) | Self::Doubtful(_, row) = self { Some(row) } else { None }
    }

    pub fn shape(&self) -> Option<(usize, bool)> {
        self.cells().map(|row| (row.width(), row.is_framed))
    }
}

pub fn classify(text: &str, shape: Shape) -> Line {
    if text.contains(TAKEN) {
        return Line::Prose(Prose { length: 0, foreign: TAKEN });
    }
    match text.trim() {
        "." => return Line::Blank,
        "+-+" => return Line::NarrowRule,
        rule if is_rule(rule) && rule.contains(':') => return Line::TableRule,
        rule if is_rule(rule) => return Line::Rule,
        _ => {}
    }
    let text = &without_frame_edges(text);
    if let Some(matrix) = matrix_in(text, shape) {
        return Line::Matrix(matrix);
    }
    let row = Row::split(text);
    let length = row.width();
    if let Some(foreign) = row.foreign_symbol() {
        let prose = Prose { length, foreign };
        let dots = row.symbols.iter().filter(|&&symbol| is_dot(symbol)).count();
        return match annotated(text).map(|cells| (matrix_in(cells, shape), Row::split(cells))) {
            Some((Some(matrix), _)) => Line::Matrix(matrix),
            Some((None, row))
                if row.width() > 1
                    && row.foreign_symbol().is_none()
                    && !row.symbols.contains(&'#')
                    && !row.is_all(BLANK) =>
            {
                Line::Doubtful(Doubt::Annotated(prose), row)
            }
            _ if row.is_framed && !names_columns(text) => Line::Damaged(foreign),
            _ if length > 2 && 2 * dots > length => Line::Damaged(foreign),
            _ => Line::Prose(prose),
        };
    }
    let shading = row.symbols.iter().copied().find(|&symbol| is_shading(symbol));
    let is_nested = text.trim_start().starts_with(['[', '{']) && row.groups.len() > 1;
    if length == 0 && !row.is_framed {
        Line::Blank
    } else if length > 0 && ['-', '_', BLANK].into_iter().any(|symbol| row.is_all(symbol)) {
        Line::Doubtful(Doubt::Faint, row)
    } else if text.trim_start().starts_with('#') {
        Line::Doubtful(Doubt::Comment, row)
    } else if row.has_words && length > 2 && row.symbols.contains(&'.') {
        Line::Row(row)
    } else if row.has_words || (shading.is_some() && !row.is_framed) {
        let foreign = shading.or(text.chars().find(|&c| c.is_alphabetic() && !is_square(c)));
        Line::Doubtful(Doubt::Wordy(Prose { length, foreign: foreign.unwrap_or('?') }), row)
    } else if row.is_framed {
        Line::Row(row)
    } else if is_number(&row.symbols) {
        Line::Doubtful(Doubt::Number, row)
    } else if is_nested && row.groups.iter().all(|&group| group == row.groups.len()) {
        Line::Matrix(row)
    } else {
        Line::Row(row)
    }
}

/// A whole board with `;` or `/` between its rows.
fn matrix_in(text: &str, shape: Shape) -> Option<Row> {
    let separator = [';', '/'].into_iter().find(|&separator| text.contains(separator))?;
    if text.split(separator).all(|cell| symbol_in(cell).is_some()) {
        return None;
    }
    let mut matrix = Row::default();
    for row in text.split(separator).map(Row::split).filter(|row| row.width() > 0) {
        if row.width() < 2 || row.foreign_symbol().is_some() {
            return None;
        }
        matrix.groups.push(row.width());
        matrix.symbols.extend(row.symbols);
    }
    let rows = matrix.groups.len();
    // `10/12` is a fraction, and `1,0;0,0` has decimal commas.
    let is_number = (rows < 3 || text.contains(','))
        && matrix.groups.first() == Some(&2)
        && !text.contains(is_dot);
    let fits = matrix.groups.iter().all(|&width| shape.admits(rows, width));
    (rows > 1 && fits && !is_number).then_some(matrix)
}

/// The part of a line that may be a row: after a name such as `Row:`, or before a note.
fn annotated(text: &str) -> Option<&str> {
    let is_separator = |c: char| c.is_whitespace() || PUNCTUATION.contains(c);
    let is_foreign = |c: char| !is_separator(c) && !is_square(c) && !"|/".contains(c);
    let has_word = |part: &str, letters| {
        let mut words = part.split(|c: char| !c.is_alphabetic());
        words.any(|word| word.len() >= letters && word.contains(is_foreign))
    };

    let may_drop = |name: &str| {
        let is_queen = |word| symbol_in(word).is_some_and(|s| "WBQq♕♛".contains(s));
        let is_variable = name.trim_matches([' ', ':', '=']).chars().count() == 1;
        (is_variable || !words(name).any(is_queen)) && !unread::has_board(name)
    };

    if let Some((name, cells)) = text.rsplit_once([':', '='])
        && let row = Row::split(cells)
        && row.has_words
        && row.foreign_symbol().is_none()
    {
        return may_drop(name).then_some(cells);
    }
    let first = text.find(is_foreign).into_iter().chain(text.find("//")).min()?;
    let start = if text[first..].starts_with('<') {
        first
    } else {
        text[..first].trim_end_matches(|c| !is_separator(c)).len()
    };
    let (cells, note) = text.split_at(start);
    let is_formula = cells.ends_with("  ") && note.contains('=');
    let is_note = has_word(note, 3) || note.starts_with(['<', '%', '/']) || is_formula;
    if is_note && Row::split(cells).width() > 1 && !unread::has_board(note) {
        return Some(cells);
    }

    let last = text.rfind(is_foreign).max(text.rfind("//"))?;
    let marks = text[last..].starts_with([':', '=', '>']).then_some(1);
    let (name, cells) = text.split_at(last + marks.or_else(|| text[last..].find(is_separator))?);
    let is_name =
        marks.is_some() || has_word(name, 2) || matches!(name.trim(), "%" | "//" | "!" | "c");
    (is_name && may_drop(name)).then_some(cells)
}

/// Is every cell of a framed line a word, as in the heading of a table?
fn names_columns(text: &str) -> bool {
    let cells = text.trim().trim_matches('|').split('|');
    let is_word =
        |cell: &str| cell.trim().len() > 1 && cell.trim().starts_with(char::is_alphabetic);
    text.matches('|').count() > 2
        && cells.skip(1).all(|cell| is_word(cell) && !cell.contains(is_dot))
}

/// Drops a signature such as `- _Name_, date`.
pub fn without_signature(text: &str) -> &str {
    let starts_with_name = |rest: &str| {
        let word = rest.split_whitespace().next().unwrap_or_default();
        let is_word = word.chars().count() > 1 && word.contains(char::is_alphabetic);
        is_word && (word.starts_with('_') || Row::split(word).foreign_symbol().is_some())
    };
    let frame_end = text.rfind('|').unwrap_or(0);
    let signature = text.match_indices("- ").map(|(start, _)| start).find(|&start| {
        let is_outside = start >= frame_end && text[..start].ends_with(char::is_whitespace);
        is_outside && starts_with_name(&text[start + 2..])
    });
    let signature = signature.filter(|&start| !unread::has_board(&text[start..]));
    &text[..signature.unwrap_or(text.len())]
}

/// Dashes alone are not enough, as they may be empty squares.
fn is_rule(text: &str) -> bool {
    (text.contains(['+', '=']) || text.contains(":-") || text.contains("-:"))
        && text.chars().all(|c| c.is_whitespace() || "+-=|:".contains(c))
}

/// Drops the lower edge of a small board that stands beside a larger one.
fn without_frame_edges(text: &str) -> String {
    let is_edge = |word: &str| word.starts_with('+') && is_rule(word);
    text.split(' ').filter(|word| !is_edge(word)).collect::<Vec<_>>().join(" ")
}

fn is_number(symbols: &[char]) -> bool {
    let is_short = |digits: &[char]| matches!(digits, ['1' | '2'] | ['1' | '2', '0'..='2']);
    let symbols = symbols.strip_suffix(&['.']).unwrap_or(symbols);
    symbols.splitn(2, |&symbol| matches!(symbol, 'x' | 'X')).all(is_short)
}
