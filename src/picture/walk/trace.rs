//! What a picture needs to remember of a walk, in bounded memory and in one pass.

use crate::knight::{Extent, Square, Step};

/// Up to here every square is kept, and the walk can be drawn as a line.
const MAX_KEPT: usize = 1 << 15;
const GRID_SIDE: i64 = 2048;
pub const TAIL: usize = 8;

#[derive(Default)]
pub struct Trace {
    /// The first squares.
    pub(super) squares: Vec<Square>,
    /// All squares, once there are too many to keep.
    pub(super) grid: Option<Grid>,
    /// The square after m moves is at m modulo the length.
    tail: [Option<Square>; TAIL],
    /// The squares after 1, 10, 100, ... moves.
    pub(super) milestones: Vec<(u64, Square)>,
}

impl Trace {
    #[inline]
    pub fn record(&mut self, Step { moves, square, .. }: Step) {
        self.tail[moves as usize % TAIL] = Some(square);
        if moves == self.milestones.last().map_or(1, |&(last, _)| 10 * last) {
            self.milestones.push((moves, square));
        }
        if self.squares.len() < MAX_KEPT {
            self.squares.push(square);
        } else {
            self.grid.get_or_insert_with(|| Grid::of(&self.squares)).mark(square, moves as f32);
        }
    }

    /// The last squares of a walk of so many moves, the last one first.
    pub(super) fn backwards(&self, moves: u64) -> impl Iterator<Item = Square> {
        (0..=moves).rev().take(TAIL).filter_map(|moves| self.tail[moves as usize % TAIL])
    }
}

/// The latest move into each cell of a window that follows the walk. A cell is 2^shift squares wide.
pub struct Grid {
    shift: u32,
    /// The bottom left cell, in cells from the origin.
    corner: Square,
    /// Negative where the knight has not been.
    times: Vec<f32>,
}

impl Grid {
    /// The first square must be there.
    pub fn of(squares: &[Square]) -> Self {
        let mut extent = Extent::of(squares[0]);
        squares.iter().for_each(|&square| extent.include(square));
        let mut grid = Self::covering(extent, 0);
        for (moves, &square) in squares.iter().enumerate() {
            grid.mark(square, moves as f32);
        }
        grid
    }

    /// Leaves room on all sides, so that the window seldom has to move.
    fn covering(extent: Extent, mut shift: u32) -> Self {
        while extent.side() >> shift > GRID_SIDE * 3 / 4 {
            shift += 1;
        }
        let first = |low: i64, high: i64| (low.midpoint(high) >> shift) - GRID_SIDE / 2;
        let (x, y) = (first(extent.min_x, extent.max_x), first(extent.min_y, extent.max_y));
        Self { shift, corner: Square { x, y }, times: vec![-1.0; GRID_SIDE.pow(2) as usize] }
    }

    #[inline]
    fn mark(&mut self, square: Square, time: f32) {
        let column = (square.x >> self.shift) - self.corner.x;
        let row = (square.y >> self.shift) - self.corner.y;
        if (0..GRID_SIDE).contains(&column) && (0..GRID_SIDE).contains(&row) {
            let cell = &mut self.times[(row * GRID_SIDE + column) as usize];
            *cell = cell.max(time);
        } else {
            self.move_to_hold(square, time);
        }
    }

    #[cold]
    fn move_to_hold(&mut self, square: Square, time: f32) {
        let mut extent = Extent::of(square);
        self.cells().for_each(|(square, _)| extent.include(square));
        let mut moved = Self::covering(extent, self.shift);
        self.cells().chain([(square, time)]).for_each(|(square, time)| moved.mark(square, time));
        *self = moved;
    }

    pub fn cell_side(&self) -> i64 {
        1 << self.shift
    }

    /// The bottom left square and the time of each visited cell.
    pub fn cells(&self) -> impl Iterator<Item = (Square, f32)> {
        (0..).zip(&self.times).filter(|&(_, &time)| time >= 0.0).map(|(index, &time)| {
            let Square { x, y } = self.corner.plus((index % GRID_SIDE, index / GRID_SIDE));
            (Square { x: x << self.shift, y: y << self.shift }, time)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grid_keeps_every_square_when_it_moves_and_coarsens() {
        let squares = [(5, -7), (1400, 0), (-90_000, 30_000)].map(|(x, y)| Square { x, y });
        let mut grid = Grid::of(&squares[..1]);
        grid.mark(squares[1], 1.0);
        assert_eq!(grid.cells().collect::<Vec<_>>(), [(squares[0], 0.0), (squares[1], 1.0)]);
        grid.mark(squares[2], 2.0);
        assert_eq!((grid.cell_side(), grid.cells().count()), (64, 3));
        for (cell, time) in grid.cells() {
            let Square { x, y } = squares[time as usize];
            assert_eq!(cell, Square { x: x & !63, y: y & !63 });
        }
    }
}
