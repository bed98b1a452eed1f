//! The b-file format: comments that start with `#`, and one `index term` on each other line.

use std::io::{self, Write};

use super::Sequence;

pub fn header(sequence: &Sequence) -> String {
    format!(
        "# {sequence}: {}.\n# Every term is proved. Computed by queenside {}.\n",
        sequence.title,
        env!("CARGO_PKG_VERSION")
    )
}

pub fn write_term(output: &mut impl Write, index: usize, term: u128) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    output.write_all(digits.format(index).as_bytes())?;
    output.write_all(b" ")?;
    output.write_all(digits.format(term).as_bytes())?;
    output.write_all(b"\n")
}
