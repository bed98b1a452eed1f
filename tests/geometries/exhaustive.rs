//! An exhaustive search on sets of squares. It knows nothing of lines, and nothing of the library.

use std::collections::{BTreeSet, HashSet};

/// A bit for each cell, row by row.
pub type Set = u64;

pub struct Puzzle {
    pub rows: Vec<String>,
    pub torus: bool,
    pub squares: Set,
    pub given: [Set; 2],
    /// The squares that a queen on each cell attacks or occupies.
    reach: Vec<Set>,
    /// The pairs of armies to which no queen can be added.
    full_boards: Vec<[Set; 2]>,
}

pub fn size(set: Set) -> usize {
    set.count_ones() as usize
}

pub fn cells_with(rows: &[String], letters: &str) -> Set {
    rows.concat().chars().enumerate().map(|(cell, c)| Set::from(letters.contains(c)) << cell).sum()
}

fn members(set: Set) -> impl Iterator<Item = usize> {
    (0..64).filter(move |cell| set >> cell & 1 != 0)
}

/// Every way to add queens from `pool` to `army` until it has `wanted`, while it stays `viable`.
fn grow(army: Set, pool: Set, wanted: usize, viable: &impl Fn(Set) -> bool, found: &mut Vec<Set>) {
    if size(army) > wanted || size(army | pool) < wanted || !viable(army) {
        return;
    }
    if size(army) == wanted {
        return found.push(army);
    }
    let next = 1 << pool.trailing_zeros();
    grow(army | next, pool - next, wanted, viable, found);
    grow(army, pool - next, wanted, viable, found);
}

impl Puzzle {
    pub fn new(rows: Vec<String>, torus: bool) -> Self {
        let (height, width) = (rows.len() as i32, rows[0].len() as i32);
        let squares = cells_with(&rows, ".WB");
        let attacks = |from: i32, to: i32| {
            let (down, right) = (to / width - from / width, to % width - from % width);
            let is_zero = |offset: i32| if torus { offset % width == 0 } else { offset == 0 };
            [down, right, down - right, down + right].into_iter().any(is_zero)
        };
        let cells = 0..height * width;
        let reach = |from| cells.clone().map(|to| Set::from(attacks(from, to)) << to).sum::<Set>();
        let reach = cells.clone().map(|from| reach(from) & squares).collect();
        let given = ["W", "B"].map(|letter| cells_with(&rows, letter));
        let mut puzzle = Self { rows, torus, squares, given, reach, full_boards: Vec::new() };
        let mut safe_sets = HashSet::from([puzzle.safe_from(given[0])]);
        for queen in members(puzzle.safe_from(given[1])) {
            let fewer: Vec<_> = safe_sets.iter().map(|safe| safe & !puzzle.reach[queen]).collect();
            safe_sets.extend(fewer);
        }
        puzzle.full_boards =
            safe_sets.iter().map(|&black| [puzzle.safe_from(black), black]).collect();
        puzzle
    }

    pub fn safe_from(&self, army: Set) -> Set {
        members(army).fold(self.squares, |safe, queen| safe & !self.reach[queen])
    }

    /// Are these armies at peace, on squares, and with the given queens among them?
    pub fn allows(&self, [white, black]: [Set; 2]) -> bool {
        let missing = self.given[0] & !white | self.given[1] & !black;
        missing == 0 && white & !self.squares == 0 && black & !self.safe_from(white) == 0
    }

    pub fn most_black(&self, white: usize) -> Option<usize> {
        self.full_boards.iter().filter(|board| size(board[0]) >= white).map(|b| size(b[1])).max()
    }

    pub fn most_equal(&self) -> usize {
        self.full_boards.iter().map(|&[white, black]| size(white).min(size(black))).max().unwrap()
    }

    /// Every board with exactly these armies.
    pub fn boards(&self, white: usize, black: usize) -> Vec<[Set; 2]> {
        let [given_white, given_black] = self.given;
        let (mut whites, mut boards) = (Vec::new(), Vec::new());
        let pool = self.safe_from(given_black) & !given_white;
        grow(given_white, pool, white, &|army| size(self.safe_from(army)) >= black, &mut whites);
        for white in whites {
            let mut blacks = Vec::new();
            grow(given_black, self.safe_from(white) & !given_black, black, &|_| true, &mut blacks);
            boards.extend(blacks.into_iter().map(|black| [white, black]));
        }
        boards
    }

    /// The number of classes under the reflections, turns and shifts that keep the given board.
    pub fn classes(&self, boards: &[[Set; 2]], with_colour_swap: bool) -> usize {
        let moved = |map: &[usize], set| members(set).map(|cell| 1 << map[cell]).sum::<Set>();
        let image = |(map, swap): &(Vec<usize>, bool), [white, black]: [Set; 2]| {
            (if *swap { [black, white] } else { [white, black] }).map(|army| moved(map, army))
        };
        let mut group: Vec<_> = self
            .motions()
            .into_iter()
            .flat_map(|m| [(m.clone(), false), (m, with_colour_swap)])
            .collect();
        group.retain(|g| {
            moved(&g.0, self.squares) == self.squares && image(g, self.given) == self.given
        });
        let mut left = BTreeSet::from_iter(boards.iter().copied());
        let mut classes = 0;
        while let Some(board) = left.pop_first() {
            classes += 1;
            for symmetry in &group {
                left.remove(&image(symmetry, board));
            }
        }
        classes
    }

    fn motions(&self) -> Vec<Vec<usize>> {
        let (height, width) = (self.rows.len(), self.rows[0].len());
        let mut motions = Vec::new();
        for flips in 0..if height == width { 8 } else { 4 } {
            for shift in 0..if self.torus { height * width } else { 1 } {
                let image = |cell: usize| {
                    let (row, column) =
                        ((cell / width + shift / width) % height, (cell + shift) % width);
                    let row = if flips & 1 == 0 { row } else { height - 1 - row };
                    let column = if flips & 2 == 0 { column } else { width - 1 - column };
                    if flips & 4 == 0 { row * width + column } else { column * width + row }
                };
                motions.push((0..height * width).map(image).collect());
            }
        }
        motions
    }
}
