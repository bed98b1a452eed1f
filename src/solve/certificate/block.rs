//! Gathers leaves into the block that `verify::format::Block` reads.

use std::io::{self, Write};

use super::gzip;
use crate::puzzle::Colour;
use crate::puzzle::symmetry::Affine;
use crate::verify::proof::{Bound, Leaf, Reason};

#[derive(Debug, Default)]
pub struct BlockBuilder {
    text: Vec<u8>,
    low: Vec<u8>,
    high: Vec<u8>,
}

impl BlockBuilder {
    pub fn bytes(&self) -> usize {
        self.text.len() + self.low.len() + self.high.len()
    }

    pub fn push(&mut self, leaf: &Leaf) {
        for (index, &count) in leaf.cube.root.counts().iter().enumerate() {
            self.push_number(if index == 0 { "" } else { "," }, count as i64);
        }
        for step in &leaf.cube.steps {
            let colour = if step.colour == Colour::White { " w" } else { " b" };
            self.push_number(colour, step.line.into());
            self.text.extend(step.second.then_some(b'\''));
        }
        match &leaf.reason {
            Reason::NoRoom => self.text.extend(b" : cramped"),
            Reason::Mirror { symmetry, step } => {
                self.push_number(" : mirror ", symmetry.code.into());
                self.push_number(" ", (*step).into());
                if let Some(Affine { unit, down, right }) = symmetry.affine {
                    [unit, down, right].into_iter().for_each(|n| self.push_number(" ", n as i64));
                }
            }
            Reason::Bound(Bound { weight, lines, squares }) => {
                self.push_number(" : bound ", squares.len() as i64);
                self.push_number(" ", (*weight).into());
                for &line in lines {
                    self.push_number(" ", line.into());
                }
                let codes = squares.iter().map(|&number| (number << 1) ^ (number >> 15));
                self.low.extend(codes.clone().map(|code| code as u8));
                self.high.extend(codes.map(|code| (code >> 8) as u8));
            }
        }
        self.text.push(b'\n');
    }

    fn push_number(&mut self, prefix: &str, number: i64) {
        self.text.extend(prefix.as_bytes());
        self.text.extend(itoa::Buffer::new().format(number).as_bytes());
    }

    fn head(&self) -> Vec<u8> {
        [format!("leaves {} {}\n", self.text.len(), self.low.len()).as_bytes(), &self.text].concat()
    }

    /// Writes the block's record.
    pub fn write_to(&self, output: &mut impl Write) -> io::Result<()> {
        [&self.head(), &self.low, &self.high].into_iter().try_for_each(|it| output.write_all(it))
    }

    /// The same as gzip members.
    pub fn packed(&self) -> io::Result<Vec<u8>> {
        let mut packed = gzip::compressed(&self.head())?;
        if !self.low.is_empty() {
            packed.extend(gzip::stored(&self.low));
            packed.extend(gzip::compressed(&self.high)?);
        }
        Ok(packed)
    }
}
