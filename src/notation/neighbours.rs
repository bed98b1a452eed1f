//! Settles what each line is, where that takes a look at the lines around it.

use std::ops::Range;

use super::line::{Doubt, Line, classify, without_signature};
use super::page::TAKEN;
use super::row::{Row, words};
use super::symbols::{BLANK, is_queen, is_shading};
use super::{Shape, labels};

pub fn lines(text: &str, shape: Shape) -> Vec<Line> {
    let mut texts: Vec<_> = text.lines().map(without_signature).collect();
    let is_labelled = labels::strip(&mut texts, shape);
    // The OEIS writes a lone dot for a blank line, so it is a row only on a board of one column.
    let is_one_column = shape == Shape::Columns(1)
        || shape == Shape::Given && texts.iter().all(|text| text.trim().chars().count() <= 1);
    let classified =
        texts.iter().zip(&is_labelled).map(|(text, &is_labelled)| match classify(text, shape) {
            Line::Doubtful(_, row) if is_labelled => Line::Row(row),
            Line::Blank if is_one_column && text.trim() == "." => Line::Row(Row::split(text)),
            line => line,
        });
    let mut lines: Vec<_> = classified.collect();
    find_headings(&mut lines, &texts, &is_labelled);
    settle_doubts(&mut lines, shape);
    lines
}

/// Marks the labels of columns, the rule under them, and a size such as `10 2` above a board.
fn find_headings(lines: &mut [Line], texts: &[&str], is_labelled: &[bool]) {
    let is_dashes =
        |line: &Line| matches!(line, Line::Doubtful(Doubt::Faint, row) if row.is_all('-'));
    for index in 0..lines.len() {
        let text = texts[index];
        if lines[index].is_gap() || is_labelled[index] || text.contains(TAKEN) {
            continue;
        }
        let mut following = (index + 1..lines.len()).take(3);
        let below = following.find(|&next| !lines[next].is_gap() && !is_dashes(&lines[next]));
        let is_beside_labels = below.is_some_and(|below| is_labelled[below])
            || is_labelled[index.saturating_sub(2)..index].contains(&true);
        let may_be_row =
            lines[index].cells().is_some_and(|row| row.symbols.iter().all(char::is_ascii_digit));
        let names_columns =
            labels::heading_width(text).is_some() && (is_beside_labels || !may_be_row);

        let width = below.and_then(|below| Some(lines[below].cells()?.width())).filter(|&w| w > 2);
        let is_integer =
            |word: &str| !word.starts_with('0') && word.bytes().all(|b| b.is_ascii_digit());
        let ends_board = index > 0
            && lines[index].shape().is_some()
            && lines[index].shape() == lines[index - 1].shape();
        let is_size = words(text).nth(4).is_none()
            && words(text).all(|word| word == "0" || is_integer(word))
            && words(text).take(2).any(|word| width.is_some() && word.parse().ok() == width)
            && !ends_board
            && !text.starts_with('0');
        if names_columns || is_size {
            lines[index] = Line::Heading;
            if text.trim_start().starts_with('|') && lines.get(index + 1).is_some_and(is_dashes) {
                lines[index + 1] = Line::TableRule;
            }
        }
    }
}

/// Turns each doubtful line into a row, a gap or prose, by the lines of its width that it touches.
fn settle_doubts(lines: &mut [Line], shape: Shape) {
    // A matrix with spaced rows may have its name beside the middle one.
    for index in 2..lines.len().saturating_sub(2) {
        if let [
            Line::Row(above),
            Line::Blank,
            Line::Doubtful(Doubt::Annotated(_), row),
            Line::Blank,
            Line::Row(_),
        ] = &lines[index - 2..=index + 2]
            && above.width() == row.width()
            && row.is_spaced
        {
            lines[index] = Line::Row(row.clone());
        }
    }
    let is_alike = |one: &Line, other: &Line| one.shape().is_some() && one.shape() == other.shape();
    for lines in lines.chunk_by_mut(is_alike) {
        let run = Run::of(lines, shape);
        for (index, line) in lines.iter_mut().enumerate() {
            let Line::Doubtful(doubt, row) = line else { continue };
            *line = match *doubt {
                doubt if run.has_row(index, doubt, row) => Line::Row(std::mem::take(row)),
                Doubt::Faint if row.is_all(BLANK) => Line::Blank,
                Doubt::Faint if row.is_framed => Line::TableRule,
                Doubt::Faint => Line::Rule,
                Doubt::Comment | Doubt::Number => Line::Blank,
                Doubt::Wordy(prose) | Doubt::Annotated(prose) => Line::Prose(prose),
            };
        }
    }
}

/// Lines of one width that touch.
struct Run {
    shape: Shape,
    height: usize,
    /// The symbols of the lines that are no rules or comments.
    in_use: Vec<char>,
    /// From the first to the last line that is a row beyond doubt.
    sure_rows: Range<usize>,
    has_queen: bool,
    /// Lines such as `nodes: 120` and `time: 200` hold numbers, and no rows.
    is_all_numbers: bool,
}

impl Run {
    fn of(lines: &[Line], shape: Shape) -> Self {
        let mut in_use = Vec::new();
        let is_band = |row: &Row| row.symbols.iter().all(|&symbol| is_shading(symbol));
        let is_faint =
            |line: &&Line| matches!(line, Line::Doubtful(Doubt::Faint | Doubt::Comment, _));
        let rows = lines.iter().filter(|line| !is_faint(line)).filter_map(Line::cells);
        for symbol in rows.filter(|row| !is_band(row)).flat_map(|row| &row.symbols) {
            in_use.extend((!in_use.contains(symbol)).then_some(symbol));
        }
        let is_sure = |line: &Line| matches!(line, Line::Row(_));
        let first = lines.iter().position(is_sure).unwrap_or(0);
        let is_number = |row: &Row| {
            !row.is_spaced
                && row.symbols.iter().all(char::is_ascii_digit)
                && !row.symbols.starts_with(&['0'])
        };
        Self {
            shape,
            height: lines.len(),
            sure_rows: first..lines.iter().rposition(is_sure).map_or(0, |last| last + 1),
            has_queen: in_use.iter().any(|&symbol| is_queen(symbol)),
            is_all_numbers: lines.iter().filter_map(Line::cells).all(is_number),
            in_use,
        }
    }

    /// Is the doubtful line at this place a row?
    fn has_row(&self, index: usize, doubt: Doubt, row: &Row) -> bool {
        let Self { shape, height, has_queen, .. } = *self;
        let is_in_use = row.symbols.iter().all(|symbol| self.in_use.contains(symbol));
        let has_sure_row = !self.sure_rows.is_empty();
        let is_board =
            has_sure_row || (has_queen && row.width().min(height) > 2 && !self.is_all_numbers);
        let is_too_high = shape == Shape::Square && height > row.width();
        let has_letter =
            row.symbols.iter().any(|&symbol| is_queen(symbol) && symbol.is_alphabetic());
        let may_be_title =
            is_too_high && has_sure_row && !self.sure_rows.contains(&index) && !has_letter;
        match doubt {
            // Inside a frame only a table's rule is no row.
            Doubt::Faint if row.is_framed => {
                let may_be_rule = index == 1 && row.is_all('-') && row.is_spaced && !is_in_use;
                let is_surplus =
                    is_too_high || shape != Shape::Square || self.in_use.contains(&BLANK);
                !(may_be_rule && has_queen && is_surplus) && (height > 1 || row.groups.len() == 1)
            }
            Doubt::Faint => is_in_use || (height > 1 && row.groups.contains(&height)),
            Doubt::Comment => self.in_use.contains(&'#'),
            Doubt::Number => height > 1,
            Doubt::Wordy(_) => {
                let is_table = row.is_framed && row.symbols.contains(&BLANK);
                is_in_use && !may_be_title && (is_board || is_table)
            }
            Doubt::Annotated(_) => is_board && (row.is_spaced || !may_be_title),
        }
    }
}
