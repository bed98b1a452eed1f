//! The labels of a cube: the given queens' lines, its steps, and what they force.
//!
//! If the cube has a solution, it has one with all these labels.

use super::roots::Group;
use super::{Demand, groups};
use crate::puzzle::{Board, Colour, Geometry};
use crate::verify::proof::{Cube, Root};
use crate::verify::{Rejection, require};

#[derive(Clone, Debug)]
pub struct Labels {
    geometry: Geometry,
    labels: Vec<Option<Colour>>,
    root: Root,
    /// Can every group still get its count?
    in_reach: bool,
    /// The squares on which each colour can still stand.
    room: [usize; 2],
}

impl Labels {
    pub fn of(geometry: &Geometry, cube: &Cube) -> Result<Self, Rejection> {
        let mut labels = labels_of_steps(geometry, cube)?;
        let (groups, counts) = (groups(geometry), cube.root.counts());
        require!(counts.len() == groups.clone().count(), "a cube's root is not of the {geometry}");
        let mut in_reach = true;
        for (group, &count) in groups.zip(counts) {
            require!(count <= group.len(), "a cube has more white lines than exist");
            in_reach &= force_group(&mut labels, group, count);
        }
        let mut all =
            Self { geometry: geometry.clone(), labels, root: cube.root, in_reach, room: [0; 2] };
        all.force_diagonals();
        Ok(all)
    }

    /// The labels of the steps alone, in a tree whose root counts nothing and which has no armies.
    pub fn unforced(geometry: &Geometry, cube: &Cube) -> Result<Self, Rejection> {
        let (labels, room) = (labels_of_steps(geometry, cube)?, [geometry.area(); 2]);
        Ok(Self { geometry: geometry.clone(), labels, root: Root::new(&[]), in_reach: true, room })
    }

    /// A diagonal that at most one colour can use takes that colour. That costs neither army a
    /// square, so one pass finds them all and leaves the room as it was.
    fn force_diagonals(&mut self) {
        // These are sets of colours, with bit 0 for white and bit 1 for black.
        let admitted = |label: &Option<Colour>| label.map_or(3, |colour| 1 << colour as u8);
        let admitted: Vec<u8> = self.labels.iter().map(admitted).collect();
        let mut usable = vec![0; self.labels.len()];
        let (mut white, mut black) = (0, 0);
        for square in self.geometry.squares() {
            let [row, column, diagonal, antidiagonal] = self.geometry.lines_through(square);
            let open =
                admitted[row] & admitted[column] & admitted[diagonal] & admitted[antidiagonal];
            (white, black) = (white + usize::from(open & 1), black + usize::from(open >> 1));
            usable[diagonal] |= open;
            usable[antidiagonal] |= open;
        }
        self.room = [white, black];
        // A torus counts its diagonals, so changing one would leave the root.
        if self.geometry.is_torus() {
            return;
        }
        for (label, usable) in self.labels.iter_mut().zip(usable).skip(self.geometry.straights()) {
            *label = label.or(match usable {
                3 => None,
                2 => Some(Colour::Black),
                _ => Some(Colour::White),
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

    pub fn has_room(&self, demand: impl Into<Demand>) -> bool {
        self.in_reach && demand.into().is_met_by(self.room)
    }

    /// For each group with free lines, those lines and what they sum to, with white +1 and black -1.
    /// `None` if a count is out of reach.
    pub fn free_sums(&self) -> Option<Vec<(Vec<usize>, i64)>> {
        let sum = |(group, &count): (Group, &usize)| {
            let white = group.clone().filter(|&line| self.get(line) == Some(Colour::White)).count();
            let free: Vec<_> = group.filter(|&line| self.get(line).is_none()).collect();
            let sum = 2 * (count - white) as i64 - free.len() as i64;
            (!free.is_empty()).then_some((free, sum))
        };
        self.in_reach
            .then(|| groups(&self.geometry).zip(self.root.counts()).filter_map(sum).collect())
    }

    /// The fullest board with these labels, once no line is free.
    pub fn board(&self) -> Option<Board> {
        let colours: Vec<Colour> = self.labels.iter().copied().collect::<Option<_>>()?;
        Some(Board::of_labels(&self.geometry, |line| colours[line]))
    }
}

fn labels_of_steps(geometry: &Geometry, cube: &Cube) -> Result<Vec<Option<Colour>>, Rejection> {
    geometry.within_search_limit().map_err(|fault| Rejection(fault.to_string()))?;
    let mut labels = geometry.given_labels();
    for step in &cube.steps {
        let line = usize::from(step.line);
        require!(line < labels.len(), "a cube branches on line {line}, which does not exist");
        require!(
            labels[line].is_none(),
            "a cube branches twice on line {line}, or a given queen stands on it"
        );
        labels[line] = Some(step.colour);
    }
    Ok(labels)
}

/// Labels the group's free lines if its count leaves them no choice. Is the count in reach?
fn force_group(labels: &mut [Option<Colour>], group: Group, whites: usize) -> bool {
    let count = |wanted| group.clone().filter(|&line| labels[line] == wanted).count();
    let free = count(None);
    let forced = match whites.checked_sub(count(Some(Colour::White))) {
        Some(0) => Colour::Black,
        Some(more) if more == free => Colour::White,
        more => return more.is_some_and(|more| more < free),
    };
    for line in group {
        labels[line].get_or_insert(forced);
    }
    true
}
