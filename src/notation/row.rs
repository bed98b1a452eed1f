//! The squares on one line of text, without its frame and separators.

use super::symbols::{BLANK, is_empty_square, is_square};

/// What matrices and lists put around their entries.
const PUNCTUATION: &str = ",;&[]{}()\"'";

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub symbols: Vec<char>,
    /// The lengths of the groups that bars or wider spaces set apart. They add up to all symbols.
    pub groups: Vec<usize>,
    pub is_framed: bool,
}

impl Row {
    /// Splits any text; [`Row::stranger`] tells whether it was made of squares.
    pub fn split(text: &str) -> Self {
        if text.contains('|') {
            return Self::between_bars(text);
        }
        ['\t', ',', ';']
            .into_iter()
            .find_map(|delimiter| Self::of_cells(text.split(delimiter)))
            .unwrap_or_else(|| Self::bare(text))
    }

    /// The first symbol that is no square.
    pub fn stranger(&self) -> Option<char> {
        self.symbols.iter().copied().find(|&symbol| !is_square(symbol))
    }

    pub fn pieces(&self) -> impl Iterator<Item = &[char]> {
        let mut rest = &self.symbols[..];
        self.groups.iter().filter_map(move |&length| rest.split_off(..length))
    }

    fn whole(symbols: Vec<char>) -> Self {
        Self { groups: vec![symbols.len()], symbols, is_framed: false }
    }

    fn between_bars(text: &str) -> Self {
        let mut parts: Vec<_> = text.split('|').collect();
        // Outside the frame there may be a rank number on the left, and anything on the right.
        let left = parts[0].trim();
        let is_open =
            |outside: &str| !outside.trim().is_empty() && Self::bare(outside).stranger().is_none();
        let is_number = |outside: &str| outside.trim().chars().all(|c| c.is_ascii_digit());
        let is_framed = left.is_empty() || (is_number(left) && parts.len() > 2);
        if is_framed {
            parts.remove(0);
            parts.pop_if(|right| !is_open(right) || (is_number(right) && right.trim() == left));
        }
        parts.retain(|part| !part.is_empty());
        let row = Self::of_cells(parts.iter().copied()).unwrap_or_else(|| {
            let mut row = Self::default();
            for part in parts.iter().map(|part| Self::bare(part).symbols) {
                row.groups.extend((!part.is_empty()).then_some(part.len()));
                row.symbols.extend(part);
            }
            row
        });
        Self { is_framed, ..row }
    }

    /// Two or more cells of a table, each with one symbol or none.
    fn of_cells<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        let symbol_in = |cell: &str| {
            let mut symbols = cell.trim().trim_matches('"').chars();
            let symbol = symbols.next().unwrap_or(BLANK);
            (symbols.next().is_none() && !PUNCTUATION.contains(symbol)).then_some(symbol)
        };
        let mut symbols = cells.map(symbol_in).collect::<Option<Vec<_>>>()?;
        if symbols.len() < 2 {
            return None;
        }
        // Where empty squares have a symbol, a blank cell at either end is only a margin.
        if symbols.iter().any(|&symbol| symbol != BLANK && is_empty_square(symbol)) {
            symbols = String::from_iter(symbols).trim_matches(BLANK).chars().collect();
        }
        Some(Self::whole(symbols))
    }

    /// A new group starts wherever the space is wider than the narrowest on the line.
    fn bare(text: &str) -> Self {
        let mut symbols = Vec::new();
        let mut spaces = Vec::new();
        let mut space = 0_u16;
        for symbol in text.chars() {
            if symbol.is_whitespace() || PUNCTUATION.contains(symbol) {
                space = space.saturating_add(if symbol == '\t' { 8 } else { 1 });
            } else {
                symbols.push(symbol);
                spaces.push(std::mem::take(&mut space));
            }
        }
        let Some(&narrowest) = spaces.iter().skip(1).min() else { return Self::whole(symbols) };
        let groups = spaces.chunk_by(|_, &next| next == narrowest).map(<[_]>::len).collect();
        Self { symbols, groups, is_framed: false }
    }
}
