//! The labels of a cube: its steps, and what they force.
//!
//! If the cube has a solution, it has one with all these labels.

use crate::puzzle::Armies;
use crate::puzzle::{Board, Colour, Geometry};
use crate::verify::proof::Cube;
use crate::verify::{Rejection, require};

#[derive(Clone, Debug)]
pub struct Labels {
    geometry: Geometry,
    labels: Vec<Option<Colour>>,
    /// How many of the free rows and columns must be white, unless the cube's count is out of reach.
    whites_to_come: Option<usize>,
    /// The squares on which each colour can still stand.
    room: [usize; 2],
}

impl Labels {
    pub fn of(geometry: &Geometry, cube: &Cube) -> Result<Self, Rejection> {
        geometry.within_search_limit().map_err(|fault| Rejection(fault.to_string()))?;
        require!(
            cube.straights <= geometry.straights(),
            "a cube has more white rows and columns than exist"
        );
        let mut labels = vec![None; geometry.line_count()];
        for step in &cube.steps {
            let line = usize::from(step.line);
            require!(line < labels.len(), "a cube branches on line {line}, which does not exist");
            require!(labels[line].is_none(), "a cube branches twice on line {line}");
            labels[line] = Some(step.colour);
        }
        let mut all =
            Self { geometry: geometry.clone(), labels, whites_to_come: None, room: [0; 2] };
        all.force_straights(cube.straights);
        all.force_diagonals();
        Ok(all)
    }

    fn force_straights(&mut self, white_straights: usize) {
        let straights = &mut self.labels[..self.geometry.straights()];
        let count = |wanted| straights.iter().filter(|&&label| label == wanted).count();
        let (white, free) = (count(Some(Colour::White)), count(None));
        self.whites_to_come = white_straights.checked_sub(white).filter(|&more| more <= free);
        let forced = match self.whites_to_come {
            Some(0) => Colour::Black,
            Some(more) if more == free => Colour::White,
            _ => return,
        };
        for label in straights {
            label.get_or_insert(forced);
        }
        self.whites_to_come = Some(0);
    }

    /// A diagonal that at most one colour can use takes that colour. That costs neither army a
    /// square, so one pass finds them all and leaves the room as it was.
    fn force_diagonals(&mut self) {
        let mut usable = vec![[false; 2]; self.labels.len()];
        for square in self.geometry.squares() {
            let lines = self.geometry.lines_through(square);
            for colour in Colour::BOTH {
                let open = self.admits(lines, colour);
                self.room[colour as usize] += usize::from(open);
                usable[lines[2]][colour as usize] |= open;
                usable[lines[3]][colour as usize] |= open;
            }
        }
        for (label, usable) in self.labels.iter_mut().zip(usable).skip(self.geometry.straights()) {
            *label = label.or(match usable {
                [true, true] => None,
                [false, true] => Some(Colour::Black),
                [_, false] => Some(Colour::White),
            });
        }
    }

    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    #[inline]
    pub fn get(&self, line: usize) -> Option<Colour> {
        self.labels[line]
    }

    pub fn as_slice(&self) -> &[Option<Colour>] {
        &self.labels
    }

    pub fn free_lines(&self) -> impl Iterator<Item = usize> {
        (0..self.labels.len()).filter(|&line| self.labels[line].is_none())
    }

    /// Can a queen of this colour stand where these lines cross?
    #[inline]
    pub fn admits(&self, lines: [usize; 4], colour: Colour) -> bool {
        lines.iter().fold(true, |open, &line| open & (self.labels[line] != Some(colour.other())))
    }

    pub fn has_room(&self, armies: &Armies) -> bool {
        self.whites_to_come.is_some()
            && self.room[0] >= armies.white
            && self.room[1] >= armies.black
    }

    /// How many rows and columns are free, and what they sum to, with white +1 and black -1.
    pub fn free_straights(&self) -> Option<(usize, i64)> {
        let free =
            self.labels[..self.geometry.straights()].iter().filter(|label| label.is_none()).count();
        Some((free, 2 * self.whites_to_come? as i64 - free as i64))
    }

    /// The fullest board with these labels, once no line is free.
    pub fn board(&self) -> Option<Board> {
        let colours: Vec<Colour> = self.labels.iter().copied().collect::<Option<_>>()?;
        Some(Board::of_labels(&self.geometry, |line| colours[line]))
    }
}
