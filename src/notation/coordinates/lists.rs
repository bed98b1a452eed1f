//! Gives each square the colour that heads its list.

use std::ops::Range;

use super::sizes::sizes;
use super::tokens::{Item, Piece, Place, Style, Token, is_marked};
use crate::Result;
use crate::error::bail;
use crate::puzzle::Colour;

/// The squares under one heading. A record such as `white(1, 2)` is a list of one.
#[derive(Clone)]
pub struct List {
    /// None for queens of no stated colour.
    pub colour: Option<Colour>,
    pub entries: Vec<Entry>,
    pub span: Range<usize>,
    pub line: usize,
    /// Does prose stand before it on its line?
    pub follows_prose: bool,
    /// Is its colour a letter or a field, and no heading?
    pub is_record: bool,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub place: Place,
    pub line: usize,
    /// What a solver says of the square, as in `w[1,2] = 0`.
    pub value: Option<bool>,
}

#[derive(Default)]
pub struct Lists {
    pub lists: Vec<List>,
    pub incomplete: Vec<Incomplete>,
    /// The lines where a list ends at something that may be a mistyped square or value.
    pub mistyped: Vec<usize>,
}

/// A colour with numbers or a bracket after it, but no square.
pub struct Incomplete {
    pub line: usize,
    pub has_bracket: bool,
    pub is_record: bool,
}

/// A list that may go on.
struct OpenList {
    list: List,
    depth: usize,
    has_numbers: bool,
}

impl OpenList {
    /// As in `a1, b2 (2 queens)`.
    fn ends_at_bracket(&self) -> bool {
        self.depth == 0
            && self.list.entries.last().is_some_and(|last| last.place.style != Style::Bracketed)
    }

    /// May the word that starts these items be a part of the list, as in `c5, d4e5` or `c5, e 5`?
    fn may_go_on(&self, text: &str, items: &[Item]) -> bool {
        let (first, line) = (items[0], items[0].line());
        let is_remark = |item: &&Item| {
            item.line() == line
                && matches!(
                    item.token,
                    Token::Word | Token::Number { .. } | Token::Numbers | Token::Square(_)
                )
        };
        let last = items.iter().take_while(is_remark).last().unwrap_or(&first);
        let remark = &text[first.span().start..last.span().end];
        let may_belong = if self.list.entries.last().is_none_or(|entry| entry.line < line) {
            remark.len() <= "Qd4e5".len() && !remark.contains(' ')
        } else {
            // A record is whole, but a zero after it may say that there is no queen.
            !self.list.is_record || matches!(last.token, Token::Number { value: 0, .. })
        };
        may_belong && remark.contains(char::is_numeric) && sizes(remark).is_empty()
    }
}

struct Reader {
    read: Lists,
    open: Option<OpenList>,
    /// Only beside a `Q` does `q` mean black.
    is_case_a_colour: bool,
    /// The last line with a word that is no part of a list.
    prose_line: usize,
}

pub fn read(text: &str, items: &[Item]) -> Result<Lists> {
    let has = |piece| {
        items.iter().any(|item| matches!(item.token, Token::Square(place) if place.style == Style::Algebraic(Some(piece))))
    };
    let is_case_a_colour = has(Piece::Capital) && has(Piece::Small);
    let mut reader = Reader { read: Lists::default(), open: None, is_case_a_colour, prose_line: 0 };
    for (index, item) in items.iter().enumerate() {
        let before =
            index.checked_sub(1).map(|last| items[last]).filter(|last| last.line() == item.line());
        if item.token == Token::Word
            && reader.open.as_ref().is_some_and(|open| open.may_go_on(text, &items[index..]))
        {
            reader.read.mistyped.push(item.line());
        }
        reader.step(item, before.map(|last| last.token), &text[item.span().end..])?;
    }
    reader.end()?;
    Ok(reader.read)
}

impl Reader {
    fn step(&mut self, item: &Item, before: Option<Token>, after: &str) -> Result<()> {
        let line = item.line();
        // A `W` at the end of a line heads the next one only with a `:` or `=`.
        if self
            .open
            .as_ref()
            .is_some_and(|open| open.list.is_record && open.depth == 0 && open.list.line < line)
        {
            self.end()?;
        }
        match item.token {
            Token::Colour { colour, is_letter } => {
                self.end()?;
                // In `white and black`, neither is a heading.
                if !matches!(before, Some(Token::Colour { .. })) {
                    if is_marked(after) {
                        self.prose_line = 0;
                    }
                    let is_record = (is_letter && !is_marked(after)) || after.starts_with('(');
                    self.begin(item, Some(colour), !is_record);
                }
            }
            Token::Queens if self.open.as_ref().is_some_and(|open| open.list.colour.is_some()) => {}
            Token::Queens => {
                self.end()?;
                // `red queens` are one army of several.
                if before != Some(Token::Word) {
                    self.begin(item, None, is_marked(after));
                }
            }
            Token::Queen(colour, place) => {
                self.end_before_records()?;
                self.begin(item, Some(colour), false);
                self.add(item, place)?;
                self.end()?;
            }
            Token::Square(_) if before == Some(Token::Size) => {}
            Token::Square(place) => self.square(item, place)?,
            Token::Open if self.open.as_ref().is_some_and(OpenList::ends_at_bracket) => {
                self.end()?
            }
            Token::Open => self.open.iter_mut().for_each(|open| open.depth += 1),
            Token::Close => {
                let Some(open) = &mut self.open else { return Ok(()) };
                let is_last = open.depth == 0 || (open.depth == 1 && !open.list.entries.is_empty());
                open.depth = open.depth.saturating_sub(1);
                if is_last {
                    self.end()?;
                }
            }
            Token::Number { .. } | Token::Numbers | Token::Triple | Token::Flaw => {
                self.number(item, before)?
            }
            Token::Word | Token::Size | Token::Nothing | Token::Semicolon => {
                self.prose_line = line;
                self.end()?;
            }
        }
        Ok(())
    }

    fn begin(&mut self, item: &Item, colour: Option<Colour>, is_heading: bool) {
        let (line, span) = (item.line(), item.span());
        let list = List {
            colour,
            entries: Vec::new(),
            span,
            line,
            follows_prose: self.prose_line == line,
            is_record: !is_heading,
        };
        self.open = Some(OpenList { list, depth: 0, has_numbers: false });
    }

    fn square(&mut self, item: &Item, place: Place) -> Result<()> {
        let kind = |place: Place| std::mem::discriminant(&place.style);
        let first = self.open.as_ref().and_then(|open| open.list.entries.first());
        let follows_count = self.open.as_ref().is_some_and(|open| open.has_numbers);
        if first.map_or(follows_count && place.style == Style::Bare, |first| {
            kind(first.place) != kind(place)
        }) {
            self.end()?;
        }
        if self.open.is_some() {
            return self.add(item, place);
        }
        if let Style::Algebraic(Some(piece)) = place.style
            && let colour = self.colour_of(piece)
            && (colour.is_some() || self.prose_line != item.line())
        {
            self.begin(item, colour, false);
            self.add(item, place)?;
            self.end()?;
        }
        Ok(())
    }

    fn colour_of(&self, piece: Piece) -> Option<Colour> {
        match piece {
            Piece::Coloured(colour) => Some(colour),
            Piece::Capital => self.is_case_a_colour.then_some(Colour::White),
            Piece::Small => self.is_case_a_colour.then_some(Colour::Black),
        }
    }

    fn add(&mut self, item: &Item, place: Place) -> Result<()> {
        let own = if let Style::Algebraic(Some(piece)) = place.style {
            self.colour_of(piece)
        } else {
            None
        };
        let Some(OpenList { list, .. }) = &mut self.open else { return Ok(()) };
        let line = item.line();
        if own.is_some() && list.colour.is_none() {
            // Under `queens:`, each piece has its own colour.
            self.end_before_records()?;
            return self.square(item, place);
        } else if own.is_some() && own != list.colour {
            bail!("line {line}: a piece's letter disagrees with the colour of its list");
        }
        list.entries.push(Entry { place, line, value: None });
        list.span.end = item.span().end;
        Ok(())
    }

    /// A number may count the queens before a list, or be the value of the square before it.
    fn number(&mut self, item: &Item, before: Option<Token>) -> Result<()> {
        let Some(open) = &mut self.open else { return Ok(()) };
        let is_alone = open.list.entries.len() == 1;
        match (open.list.entries.last_mut(), item.token) {
            (None, Token::Number { .. }) if !open.has_numbers && item.line() == open.list.line => {
                open.has_numbers = true;
                return Ok(());
            }
            // A matrix for this colour is for another stage.
            (None, Token::Numbers | Token::Triple) => open.depth = 0,
            (None, _) => open.has_numbers |= item.line() == open.list.line,
            (Some(last), Token::Number { value: value @ (0 | 1), .. })
                if is_alone && matches!(before, Some(Token::Square(_))) && open.depth == 0 =>
            {
                last.value = Some(value == 1);
                open.list.span.end = item.span().end;
            }
            // A grid's row such as `W 0 0 ...` is no list, and prose may have any number in it.
            (Some(last), _)
                if is_alone
                    && (last.place.style == Style::Bare || open.list.follows_prose)
                    && last.line == item.line() =>
            {
                open.has_numbers = true;
                open.list.entries.clear();
            }
            // As in `(1, 2), (3, 4) (2 queens)`.
            (Some(_), Token::Number { .. }) if open.depth == 1 && before == Some(Token::Open) => {
                open.depth = 0
            }
            (Some(last), _) if open.depth > 0 || last.line == item.line() => {
                bail!("line {}: the list of queens holds something that is no square", item.line())
            }
            _ => {}
        }
        self.end()
    }

    /// Ends a heading such as `queens = [`, whose squares turn out to have colours of their own.
    fn end_before_records(&mut self) -> Result<()> {
        self.open.take_if(|open| open.list.entries.is_empty());
        self.end()
    }

    fn end(&mut self) -> Result<()> {
        let Some(OpenList { list, depth, has_numbers, .. }) = self.open.take() else {
            return Ok(());
        };
        match list.entries.last() {
            None if list.colour.is_some() && (has_numbers || depth > 1 || list.is_record) => {
                let (line, is_record) = (list.line, list.is_record);
                self.read.incomplete.push(Incomplete { line, has_bracket: depth > 1, is_record });
            }
            None => {}
            Some(last) if depth > 0 && !list.follows_prose && last.place.style != Style::Bare => {
                bail!(
                    "line {}: the list of queens breaks off before its closing bracket",
                    last.line
                )
            }
            Some(_) => self.read.lists.push(list),
        }
        Ok(())
    }
}
