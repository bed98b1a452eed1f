//! What one line of text is, as far as that shows without its neighbours.

use super::fen;
use super::row::Row;
use super::symbols::{BLANK, is_dot};

#[derive(Clone, Debug)]
pub enum Line {
    /// A blank line, a comment or a rule.
    Gap,
    /// `+-+`: a rule, and twice over the drawing of the 0 x 0 board.
    NarrowRule,
    Row(Row),
    /// Dashes or empty cells alone: an empty row among rows of that kind, and otherwise a gap.
    Faint(Row),
    /// Such as `1.` or `10 x 10`: a row above or below one of its width, and otherwise a title.
    Number(Row),
    Fen(String),
    /// A whole matrix or list of rows, with one group for each row.
    Matrix(Row),
    /// Prose, with its number of symbols and the first that is no square.
    Text {
        length: usize,
        stranger: char,
    },
    /// A row but for this symbol.
    Damaged(char),
}

pub fn classify(line: &str) -> Line {
    let line = normalised(line);
    let text = without_prefix(&line);
    if text.trim_start().starts_with('#') || text.trim() == "." {
        return Line::Gap;
    }
    if let Some(placement) = fen::find(text) {
        return Line::Fen(placement.to_owned());
    }
    if text.trim() == "+-+" {
        return Line::NarrowRule;
    }
    let text = without_note(text);
    if is_rule(text) {
        return Line::Gap;
    }
    let text = without_frame_edges(text);
    let row = Row::split(&text);
    let length = row.symbols.len();
    if let Some(stranger) = row.stranger() {
        let dots = row.symbols.iter().filter(|&&symbol| is_dot(symbol)).count();
        let looks_like_row = row.is_framed || (length > 2 && 2 * dots > length);
        return if looks_like_row {
            Line::Damaged(stranger)
        } else {
            Line::Text { length, stranger }
        };
    }
    let is_all = |symbol| row.symbols.iter().all(|&other| other == symbol);
    let is_nested = text.trim_start().starts_with(['[', '{']) && row.groups.len() > 1;
    if length == 0 && !row.is_framed {
        Line::Gap
    } else if length > 0 && (is_all('-') || is_all('_') || is_all(BLANK)) {
        Line::Faint(row)
    } else if row.is_framed {
        Line::Row(row)
    } else if is_number(&row.symbols) {
        Line::Number(row)
    } else if is_nested && row.groups.iter().all(|&group| group == row.groups.len()) {
        Line::Matrix(row)
    } else {
        Line::Row(row)
    }
}

/// Undoes what editors and web pages do to text, and turns box drawing into ASCII.
fn normalised(line: &str) -> String {
    let mut plain = String::new();
    for symbol in line.chars() {
        match symbol {
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' => {}
            // The end-of-file mark of DOS.
            '\u{1a}' => {}
            '…' => plain.push_str("..."),
            '│' | '┃' | '║' => plain.push('|'),
            '─' | '━' | '═' => plain.push('='),
            '\u{2500}'..='\u{257f}' => plain.push('+'),
            _ => plain.push(symbol),
        }
    }
    plain
}

/// Drops the quote marks of an email, and the `%e A250000` of the OEIS's internal format.
fn without_prefix(line: &str) -> &str {
    let is_quoted = line.trim_start().starts_with('>');
    let line = if is_quoted { line.trim_start_matches(['>', ' ']) } else { line };
    let after_code = || {
        let rest = line.trim_start().strip_prefix('%')?.strip_prefix(char::is_alphabetic)?;
        let rest = rest.strip_prefix(char::is_whitespace).or(rest.is_empty().then_some(rest))?;
        let number = rest.trim_start().strip_prefix(['A', 'a']).unwrap_or_default();
        let after_number = number.trim_start_matches(|c: char| c.is_ascii_digit());
        Some(if number.len() - after_number.len() >= 6 { after_number } else { rest })
    };
    after_code().unwrap_or(line)
}

/// Drops a trailing comment, or a signature such as `- _Name_, date`.
fn without_note(text: &str) -> &str {
    let text = text.split_once(" # ").map_or(text, |(before, _)| before);
    let starts_with_name = |rest: &str| {
        let word = rest.split_whitespace().next().unwrap_or_default();
        let is_word = word.chars().count() > 1 && word.contains(char::is_alphabetic);
        is_word && (word.starts_with('_') || Row::split(word).stranger().is_some())
    };
    let frame_end = text.rfind('|').unwrap_or(0);
    let signature = text.match_indices("- ").map(|(start, _)| start).find(|&start| {
        let is_outside = start >= frame_end && text[..start].ends_with(char::is_whitespace);
        is_outside && starts_with_name(&text[start + 2..])
    });
    &text[..signature.unwrap_or(text.len())]
}

/// Dashes alone are not enough, as they may be empty squares.
fn is_rule(text: &str) -> bool {
    text.contains(['+', '=']) && text.chars().all(|c| c.is_whitespace() || "+-=|".contains(c))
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
