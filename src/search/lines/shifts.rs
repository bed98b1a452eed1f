//! Finds mirror leaves on a torus with no given board, whose group is too large to list.
//!
//! Each symmetry is a linear map and then a shift. For one linear map, the shifts that take a step
//! to a line of its colour are a rotation of that family's labels, so one word tries them all.

use crate::puzzle::symmetry::{Affine, Symmetry};
use crate::puzzle::{Armies, Geometry};
use crate::verify::proof::{Cube, Reason};
use crate::verify::tree::{Labels, keeps_root};

const EVEN_BITS: u64 = 0x5555_5555_5555_5555;

pub struct Shifts {
    n: usize,
    maps: Vec<LinearMap>,
}

struct LinearMap {
    code: u8,
    unit: usize,
    /// The family and the position of each line's image.
    images: Vec<(u8, u8)>,
}

/// For each family, a bit for each number of positions that its lines may still move by.
type Moves = [u64; 4];

impl Shifts {
    pub fn new(torus: &Geometry) -> Self {
        let linear = |symmetry: Symmetry| {
            let Affine { unit, down: 0, right: 0 } = symmetry.affine? else { return None };
            let image = |line| torus.family_of(symmetry.line(torus, line));
            let images = (0..torus.line_count()).map(image).map(|(f, p)| (f as u8, p as u8));
            Some(LinearMap { code: symmetry.code, unit, images: images.collect() })
        };
        Self { n: torus.rows(), maps: torus.symmetries(true).filter_map(linear).collect() }
    }

    /// A reason to close the cube, if it is an image of an earlier one.
    pub fn find(&self, armies: &Armies, cube: &Cube, labels: &Labels) -> Option<Reason> {
        let n = self.n;
        let mut coloured = [[0; 4]; 2];
        for (family, labels) in labels.as_slice().chunks(n).enumerate() {
            for (position, label) in labels.iter().enumerate() {
                let Some(colour) = *label else { continue };
                coloured[colour as usize][family] |= self.doubled(1 << position);
            }
        }
        // Whether a symmetry keeps the counts depends only on its swap, and on a parity.
        let keeps = [0, 8].map(|code| {
            let shift = |right| Symmetry { code, affine: Some(Affine { unit: 1, down: 0, right }) };
            [0, 1].map(|right| keeps_root(armies, &cube.root, shift(right)))
        });
        let last_second = cube.steps.iter().rposition(|step| step.second)?;
        for &LinearMap { code, unit, ref images } in &self.maps {
            let swap = usize::from(code >> 3);
            let mut parities = keeps[swap];
            if parities == [false; 2] {
                continue;
            }
            parities.rotate_left((code & 3).count_ones() as usize % 2);
            let mut moves: Moves = [u64::MAX >> (64 - n); 4];
            for (index, step) in cube.steps[..=last_second].iter().enumerate() {
                let (family, position) = images[usize::from(step.line)];
                let family = usize::from(family) % 4;
                let colour = (step.colour as usize ^ usize::from(step.second) ^ swap) % 2;
                let left = moves[family] & (coloured[colour][family] >> position) as u64;
                if !step.second {
                    moves[family] = left;
                    if left == 0 {
                        break;
                    }
                } else if left != 0 {
                    let mut moves = moves;
                    moves[family] = left;
                    let Some((down, right)) = self.shift(moves, parities) else { continue };
                    let symmetry = Symmetry { code, affine: Some(Affine { unit, down, right }) };
                    return Some(Reason::Mirror { symmetry, step: index as u16 });
                }
            }
        }
        None
    }

    /// Two copies of n bits, so that a shift to the right rotates them.
    fn doubled(&self, bits: u64) -> u128 {
        u128::from(bits) | u128::from(bits) << self.n
    }

    /// A shift that makes one of the moves in each family, and whose sum has an allowed parity.
    fn shift(&self, moves: Moves, parities: [bool; 2]) -> Option<(usize, usize)> {
        let [rows, columns, diagonals, antidiagonals] = moves;
        let [even, odd] = parities.map(|allowed| if allowed { EVEN_BITS } else { 0 });
        (0..self.n).filter(|down| rows >> down & 1 != 0).find_map(|down| {
            let rights = columns
                & (self.doubled(diagonals) >> (self.n - down)) as u64
                & (self.doubled(antidiagonals) >> down) as u64
                & (even | odd << 1).rotate_left(down as u32);
            (rights != 0).then(|| (down, rights.trailing_zeros() as usize))
        })
    }
}
