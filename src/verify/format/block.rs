//! A block of leaves: a line of text for each, then the numbers of their squares in binary.
//!
//! The numbers' low and high bytes lie apart, as only the high ones compress.

use super::record::number;
use crate::puzzle::Colour;
use crate::puzzle::symmetry::{Affine, Symmetry};
use crate::verify::proof::{Bound, Cube, Leaf, Reason, Step};
use crate::verify::{Rejection, require};

#[derive(Debug)]
pub struct Block {
    pub(super) text: Vec<u8>,
    pub(super) low: Vec<u8>,
    pub(super) high: Vec<u8>,
}

impl Block {
    /// Passes on the leaves one at a time.
    pub fn for_each_leaf(
        &self,
        mut take: impl FnMut(Leaf) -> Result<(), Rejection>,
    ) -> Result<(), Rejection> {
        let text = str::from_utf8(&self.text).ok().and_then(|text| text.strip_suffix('\n'));
        let text = text.ok_or_else(|| Rejection("a block is not whole lines of text".into()))?;
        let mut codes = self.low.iter().zip(&self.high);
        for line in text.split('\n') {
            let (cube, reason) = line.split_once(" : ").ok_or_else(malformed)?;
            take(Leaf { cube: read_cube(cube)?, reason: read_reason(reason, &mut codes)? })?;
        }
        require!(codes.len() == 0, "a block has numbers that belong to no leaf");
        Ok(())
    }
}

fn read_cube(text: &str) -> Result<Cube, Rejection> {
    let mut words = text.split(' ');
    let root = words.next().unwrap_or_default().parse()?;
    Ok(Cube { root, steps: words.map(read_step).collect::<Result<_, _>>()? })
}

fn read_step(word: &str) -> Result<Step, Rejection> {
    let (colour, rest) = match word.split_at_checked(1) {
        Some(("w", rest)) => (Colour::White, rest),
        Some(("b", rest)) => (Colour::Black, rest),
        _ => return Err(malformed()),
    };
    let line = rest.strip_suffix('\'');
    Ok(Step { line: number(line.unwrap_or(rest))?, colour, second: line.is_some() })
}

fn read_reason<'a>(
    text: &str,
    codes: &mut impl ExactSizeIterator<Item = (&'a u8, &'a u8)>,
) -> Result<Reason, Rejection> {
    Ok(match text.split(' ').collect::<Vec<_>>()[..] {
        ["cramped"] => Reason::NoRoom,
        ["mirror", code, step, ref affine @ ..] => {
            let affine = match *affine {
                [] => None,
                [unit, down, right] => {
                    Some(Affine { unit: number(unit)?, down: number(down)?, right: number(right)? })
                }
                _ => return Err(malformed()),
            };
            Reason::Mirror {
                symmetry: Symmetry { code: number(code)?, affine },
                step: number(step)?,
            }
        }
        ["bound", count, weight, ref lines @ ..] => {
            let count = number(count)?;
            require!(count <= codes.len(), "a block has too few numbers for its leaves");
            let decode = |(&low, &high)| {
                let code = u16::from_le_bytes([low, high]);
                (code >> 1) as i16 ^ -((code & 1) as i16)
            };
            Reason::Bound(Bound {
                weight: number(weight)?,
                lines: lines.iter().map(|word| number(word)).collect::<Result<_, _>>()?,
                squares: codes.take(count).map(decode).collect(),
            })
        }
        _ => return Err(malformed()),
    })
}

fn malformed() -> Rejection {
    Rejection("a leaf's line is malformed".into())
}
