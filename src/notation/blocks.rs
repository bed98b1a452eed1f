//! Gathers lines into boards. The first row fixes the widths, and so how many rows must follow.

use std::ops::Range;

use super::grid::no_square;
use super::line::{Line, Prose};
use super::neighbours::lines;
use super::page::Page;
use super::row::Row;
use super::symbols::{BLANK, is_queen, is_square};
use super::{Boards, Found, MAX_BOARDS, RECTANGLE_HINT, Shape, Source, TypedBoard};
use crate::error::{bail, ensure};
use crate::puzzle::{Board, MAX_SIDE};
use crate::{Error, Result};

pub fn read(page: &mut Page, boards: &mut Boards) -> Result<()> {
    let lines = lines(&page.rest, boards.shape);
    refuse_unknown_notation(&lines)?;
    let mut reader = Reader { page, lines: &lines, boards, last: None };
    let mut next = 0;
    while next < lines.len() {
        next = reader.read_from(next)?;
    }
    // Spaced dashes that passed for a rule may be a row of a board in unknown symbols.
    let read = (1..).zip(&lines).filter(|&(number, line)| match line {
        Line::Rule => !page.rest[page.span_of(number)].contains("- -"),
        // So may a title such as `2 1` be a square.
        Line::Blank => page.rest[page.span_of(number)].contains('#'),
        line => !matches!(line, Line::Prose(_)),
    });
    let spans: Vec<_> = read.map(|(number, _)| page.span_of(number)).collect();
    page.take(spans);
    Ok(())
}

/// Text in the shape of a square is a board in symbols unknown here, which must not pass as prose.
fn refuse_unknown_notation(lines: &[Line]) -> Result<()> {
    let length =
        |line: &Line| if let Line::Prose(prose) = line { Some(prose.length) } else { None };
    let mut number = 1;
    for run in lines.chunk_by(|one, other| length(one) == length(other)) {
        if let Line::Prose(Prose { length, foreign }) = run[0]
            && (3..=run.len()).contains(&length)
        {
            return Err(no_square(number, foreign));
        }
        number += run.len();
    }
    Ok(())
}

struct Reader<'a> {
    page: &'a Page,
    lines: &'a [Line],
    boards: &'a mut Boards,
    /// The lines of the last block, and its number of rows.
    last: Option<(Range<usize>, usize)>,
}

impl<'a> Reader<'a> {
    /// Reads what starts at a line, and returns the index after it.
    fn read_from(&mut self, index: usize) -> Result<usize> {
        let number = index + 1;
        match &self.lines[index] {
            Line::Row(first) if !self.is_heading(index, first) => {
                return self.read_block(index, first);
            }
            Line::Matrix(matrix) => {
                let rows = Vec::from_iter(matrix.pieces().map(|row| (number, row)));
                self.boards.add_grid(&rows, self.span(index..number), None)?;
            }
            Line::NarrowRule if self.is_empty_frame(index) => {
                let board = Board::from_fn(&self.boards.admit(number, 0, 0)?, |_| None);
                let (typed, span) = (TypedBoard::new(number, board), self.span(index..number));
                self.boards.found.push(Found { typed, span, source: Source::Symbols });
            }
            Line::Damaged(foreign) => return Err(no_square(number, *foreign)),
            _ => {}
        }
        Ok(index + 1)
    }

    fn span(&self, lines: Range<usize>) -> Range<usize> {
        self.page.span_of(lines.start + 1).start..self.page.span_of(lines.end).end
    }

    fn row(&self, index: usize) -> Option<&'a Row> {
        if let Some(Line::Row(row)) = self.lines.get(index) { Some(row) } else { None }
    }

    /// The index of the first line from here on that is no gap.
    fn after_gaps(&self, index: usize) -> usize {
        index + self.lines[index..].iter().take_while(|line| line.is_gap()).count()
    }

    /// Tells `+-+` twice from the edges of two 1 x 1 boards that touch.
    fn is_empty_frame(&self, index: usize) -> bool {
        matches!(self.lines.get(index + 1), Some(Line::NarrowRule))
            && !matches!(self.lines[..index].last(), Some(Line::Row(_) | Line::NarrowRule))
    }

    /// Is this the blank heading of a table, `0 1 2` above three rows, or a name such as `b`?
    fn is_heading(&self, index: usize, row: &Row) -> bool {
        let is_square = self.boards.shape == Shape::Square;
        let below = || {
            let table = self.lines[index + 1..].iter().take(2 * row.width() + 2);
            let table = table.take_while(|line| matches!(line, Line::Row(_) | Line::TableRule));
            table.filter(|line| matches!(line, Line::Row(_))).count()
        };
        if row.is_all(BLANK) && matches!(self.lines.get(index + 1), Some(Line::TableRule)) {
            return !is_square || below() == row.width();
        }
        let is_name = matches!(row.symbols[..], [name] if name.is_alphabetic() && !row.is_framed);
        let next = self.lines.get(index + 1);
        let heads_grid = matches!(next, Some(Line::Heading | Line::Matrix(_)))
            || matches!(next, Some(Line::Prose(Prose { length: 0, .. })))
            || self.row(index + 1).is_some_and(|next| {
                next.width() > 1 && next.symbols.iter().all(char::is_ascii_digit)
            });
        (is_name && heads_grid) || (is_square && row.symbols == ['0', '1', '2'] && below() == 3)
    }

    /// Reads the boards that start side by side at `start`, and returns the index after them.
    fn read_block(&mut self, start: usize, first: &Row) -> Result<usize> {
        let width = first.width();
        let unbroken = (start..).map_while(|index| self.row(index)).count();
        let is_one_board = match self.boards.shape {
            // Uneven spacing does not split rows that make one square together.
            Shape::Square => first.groups.len() < 2 || unbroken == width,
            Shape::Columns(columns) => first.groups.iter().any(|&group| group != columns),
            Shape::Given => true,
        };
        let widths = if is_one_board { &[width][..] } else { &first.groups };
        let widest = widths.iter().copied().max().unwrap_or(0);
        check_width(start + 1, widest)?;
        ensure!(widths.len() <= MAX_BOARDS, TooLarge, "it has over {MAX_BOARDS} boards");
        let rectangle = (self.boards.shape != Shape::Square).then(|| self.rectangle_height(start));
        let height = rectangle.unwrap_or(widest);

        let mut rows_of = vec![Vec::new(); widths.len()];
        let mut unfinished: Vec<_> = (0..widths.len()).collect();
        let mut next = start;
        for done in 0..height {
            let index = self.after_gaps(next);
            let Some(row) = self.row(index) else {
                return Err(self
                    .damage_beside(start..next, height)
                    .unwrap_or_else(|| cut_short(start..next, done, height)));
            };
            next = index + 1;
            unfinished.retain(|&board| rectangle.unwrap_or(widths[board]) > done);
            let pieces: Vec<_> =
                if widths.len() == 1 { vec![&row.symbols[..]] } else { row.pieces().collect() };
            let found: Vec<_> = pieces.iter().map(|piece| piece.len()).collect();
            let expected: Vec<_> = unfinished.iter().map(|&board| widths[board]).collect();
            ensure!(
                found == expected,
                "line {next}: the row has {} squares, but from line {} on {} are expected",
                sum_of(&found),
                start + 1,
                sum_of(&expected)
            );
            for (&board, piece) in unfinished.iter().zip(pieces) {
                rows_of[board].push((next, piece));
            }
        }
        self.check_bounds(start..next, first, height)?;
        for (place, rows) in (1..).zip(rows_of) {
            self.boards.add_grid(
                &rows,
                self.span(start..next),
                (widths.len() > 1).then_some(place),
            )?;
        }
        self.last = Some((start..next, height));
        Ok(next)
    }

    /// A rectangle ends at a gap, unless the same gap stands between all its rows.
    fn rectangle_height(&self, start: usize) -> usize {
        let (mut last, mut height, mut spacing) = (start, 1, None);
        loop {
            let next = self.after_gaps(last + 1);
            let gap = &self.lines[last + 1..next];
            let rules = gap.iter().filter(|line| !matches!(line, Line::Blank)).count();
            let is_under_heading = height == 1 && matches!(gap, [Line::TableRule]);
            let goes_on = is_under_heading
                || (rules < 2 && *spacing.get_or_insert((gap.len(), rules)) == (gap.len(), rules))
                || gap.is_empty();
            if !goes_on || self.row(next).is_none() {
                return height;
            }
            (last, height) = (next, height + 1);
        }
    }

    /// Refuses a block that may be only a part of a board.
    fn check_bounds(&self, block: Range<usize>, first: &Row, height: usize) -> Result<()> {
        let (line, width) = (block.start + 1, first.width());
        if self.row(block.end).is_some() {
            bail!(
                "line {}: the board from line {line} has more rows than its {height} columns; \
                 two boards need a blank line between them, and {RECTANGLE_HINT}",
                block.end + 1,
            );
        }
        if self.boards.shape != Shape::Square
            && let Some(error) = self.damage_beside(block.clone(), width)
        {
            return Err(error);
        }
        let Some((last, last_height)) = &self.last else { return Ok(()) };
        let between = &self.lines[last.end..block.start];
        if between.iter().all(|line| matches!(line, Line::Blank)) {
            ensure!(
                self.boards.shape == Shape::Square || height == *last_height,
                "line {line}: these rows may belong to the board from line {}; \
                 remove the blank line, or put a title between two boards",
                last.start + 1
            );
            let is_lone =
                |row: &Row| !row.is_framed && matches!(row.symbols[..], [s] if is_queen(s));
            ensure!(
                !(is_lone(first) && self.row(last.start).is_some_and(is_lone)),
                "line {line}: spaces are no squares; write . for an empty one"
            );
        }
        Ok(())
    }

    /// Text of a row's length that touches a board is likely to be a damaged row.
    fn damage_beside(&self, block: Range<usize>, width: usize) -> Option<Error> {
        let has_squares = |index: usize| {
            let text = &self.page.rest[self.page.span_of(index + 1)];
            self.boards.shape == Shape::Square
                || Row::split(text).symbols.iter().any(|&s| !s.is_alphabetic() && is_square(s))
        };
        [Some(block.end), block.start.checked_sub(1)].into_iter().flatten().find_map(|index| {
            match *self.lines.get(index)? {
                Line::Damaged(foreign) => Some(no_square(index + 1, foreign)),
                Line::Prose(prose) if prose.length == width && has_squares(index) => {
                    Some(no_square(index + 1, prose.foreign))
                }
                _ => None,
            }
        })
    }
}

fn check_width(line: usize, n: usize) -> Result<()> {
    ensure!(
        n <= MAX_SIDE,
        TooLarge,
        "line {line}: a row of {n} squares is above the limit of {MAX_SIDE}"
    );
    ensure!(n > 0, "line {line}: the row has no squares; write . for an empty one");
    Ok(())
}

fn cut_short(read: Range<usize>, rows: usize, n: usize) -> Error {
    Error::Invalid(format!(
        "line {}: the board from line {} is {n} squares wide, but ends after row {rows}; \
         {RECTANGLE_HINT}",
        read.end,
        read.start + 1
    ))
}

/// The widths of boards side by side, such as `4 + 4`.
fn sum_of(widths: &[usize]) -> String {
    const SHOWN: usize = 12;
    let shown: Vec<_> = widths.iter().take(SHOWN).map(usize::to_string).collect();
    shown.join(" + ") + if widths.len() > SHOWN { " + ..." } else { "" }
}
