//! Gathers lines into boards. The first row fixes the widths, and so how many rows must follow.

use std::ops::Range;

use super::line::Line;
use super::row::Row;
use super::symbols::interpret;
use super::{MAX_SQUARES, TypedBoard, fen};
use crate::error::{Context, bail, ensure};
use crate::puzzle::{Board, MAX_SIDE};
use crate::{Error, Result};

pub fn boards_in(lines: &mut [Line]) -> Result<Vec<TypedBoard>> {
    refuse_unknown_notation(lines)?;
    settle_doubtful_rows(lines);
    let mut boards = Vec::new();
    let mut squares = 0;
    let mut next = 0;
    while let Some(line) = lines.get(next) {
        let (index, known) = (next, boards.len());
        let number = index + 1;
        next += 1;
        match line {
            Line::Row(first) => next = read_block(lines, index, first, &mut boards)?,
            Line::Fen(placement) => {
                let board = fen::read(placement).with_context(|| format!("line {number}"))?;
                boards.push(TypedBoard::new(number, board));
            }
            Line::Matrix(matrix) => {
                check_width(number, matrix.groups.len())?;
                boards.push(interpret(&Vec::from_iter(matrix.pieces().map(|row| (number, row))))?);
            }
            Line::NarrowRule if is_empty_frame(lines, index) => {
                boards.push(TypedBoard::new(number, Board::from_rows(&[""; 0])?));
            }
            Line::Damaged(stranger) => return Err(no_square(number, *stranger)),
            _ => {}
        }
        squares +=
            boards[known..].iter().map(|typed| typed.board.geometry().cells()).sum::<usize>();
        ensure!(
            squares <= MAX_SQUARES,
            "its boards pass the limit of {MAX_SQUARES} squares in all"
        );
    }
    Ok(boards)
}

fn no_square(line: usize, stranger: char) -> Error {
    Error::Invalid(format!(
        "line {line}: {stranger:?} is no square (a line that is no row can start with #)"
    ))
}

fn check_width(line: usize, n: usize) -> Result<()> {
    ensure!(n <= MAX_SIDE, "line {line}: a row of {n} squares is above the limit of {MAX_SIDE}");
    ensure!(n > 0, "line {line}: the row has no squares; write . for an empty one");
    Ok(())
}

/// Tells `+-+` twice from the edges of two 1 x 1 boards that touch.
fn is_empty_frame(lines: &[Line], index: usize) -> bool {
    matches!(lines.get(index + 1), Some(Line::NarrowRule))
        && !matches!(lines[..index].last(), Some(Line::Row(_) | Line::NarrowRule))
}

/// Text in the shape of a square is a board in symbols unknown here, which must not pass as prose.
fn refuse_unknown_notation(lines: &[Line]) -> Result<()> {
    let length = |line: &Line| match line {
        Line::Text { length, .. } => Some(*length),
        _ => None,
    };
    let mut number = 1;
    for run in lines.chunk_by(|one, other| length(one) == length(other)) {
        if let Line::Text { length, stranger } = run[0]
            && (3..=run.len()).contains(&length)
        {
            return Err(no_square(number, stranger));
        }
        number += run.len();
    }
    Ok(())
}

/// Turns each faint line and each number into a row or a gap, by the rows that it touches.
fn settle_doubtful_rows(lines: &mut [Line]) {
    fn shape(line: &Line) -> Option<(usize, bool)> {
        let (Line::Row(row) | Line::Faint(row) | Line::Number(row)) = line else { return None };
        Some((row.symbols.len(), row.is_framed))
    }
    for run in lines.chunk_by_mut(|one, other| shape(one).is_some() && shape(one) == shape(other)) {
        let mut in_use: Vec<char> = Vec::new();
        for line in run.iter() {
            if let Line::Row(row) | Line::Number(row) = line {
                for symbol in &row.symbols {
                    in_use.extend((!in_use.contains(symbol)).then_some(symbol));
                }
            }
        }
        let height = run.len();
        for line in run {
            let is_row = match line {
                Line::Faint(row) => {
                    let is_empty_board = height > 1 && row.groups.contains(&height);
                    // Inside a frame only a table's rule, as in |---|---|, is no row.
                    let is_framed_row = row.is_framed && (height > 1 || row.groups.len() == 1);
                    is_empty_board || is_framed_row || in_use.contains(&row.symbols[0])
                }
                Line::Number(_) => height > 1,
                _ => continue,
            };
            *line = match std::mem::replace(line, Line::Gap) {
                Line::Faint(row) | Line::Number(row) if is_row => Line::Row(row),
                _ => Line::Gap,
            };
        }
    }
}

/// Reads the boards that start side by side at `start`, and returns the index after them.
fn read_block(
    lines: &[Line],
    start: usize,
    first: &Row,
    boards: &mut Vec<TypedBoard>,
) -> Result<usize> {
    let width = first.symbols.len();
    let unbroken = lines[start..].iter().take_while(|line| matches!(line, Line::Row(_))).count();
    // Uneven spacing does not split rows that make one square together.
    let widths =
        if first.groups.len() < 2 || unbroken == width { &[width][..] } else { &first.groups };
    let height = widths.iter().copied().max().unwrap_or(0);
    check_width(start + 1, height)?;

    let mut rows_of = vec![Vec::new(); widths.len()];
    let mut unfinished: Vec<_> = (0..widths.len()).collect();
    let mut next = start;
    for done in 0..height {
        let gaps = lines[next..].iter().take_while(|l| matches!(l, Line::Gap | Line::NarrowRule));
        let index = next + gaps.count();
        let Some(Line::Row(row)) = lines.get(index) else {
            return Err(cut_short(lines, start..next, done, height));
        };
        next = index + 1;
        unfinished.retain(|&board| widths[board] > done);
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
    if let Some(Line::Row(_)) = lines.get(next) {
        bail!(
            "line {}: the board from line {} has more rows than its {height} columns; \
             two boards need a blank line between them",
            next + 1,
            start + 1
        );
    }
    for (place, rows) in (1..).zip(rows_of) {
        boards.push(TypedBoard { place: (widths.len() > 1).then_some(place), ..interpret(&rows)? });
    }
    Ok(next)
}

/// The error for a board with too few rows. Text of a row's length beside it is the likely cause.
fn cut_short(lines: &[Line], read: Range<usize>, rows: usize, n: usize) -> Error {
    for index in [Some(read.end), read.start.checked_sub(1)].into_iter().flatten() {
        match lines.get(index) {
            Some(&Line::Damaged(stranger)) => return no_square(index + 1, stranger),
            Some(&Line::Text { length, stranger }) if length == n => {
                return no_square(index + 1, stranger);
            }
            _ => {}
        }
    }
    Error::Invalid(format!(
        "line {}: the board from line {} is {n} squares wide, but ends after row {rows}",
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
