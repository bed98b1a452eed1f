//! DIMACS and WCNF, streamed: the clauses are never held in memory.

use std::io::{self, Write};

use crate::model::{Model, cnf};

pub fn write_dimacs(model: &Model, comments: &str, out: &mut impl Write) -> io::Result<()> {
    let cnf::Size { variables, clauses } = cnf::size(model);
    writeln!(out, "{comments}p cnf {variables} {clauses}")?;
    write_clauses(model, b"", out)
}

/// Each square without a black queen costs 1.
pub fn write_wcnf(model: &Model, comments: &str, out: &mut impl Write) -> io::Result<()> {
    out.write_all(comments.as_bytes())?;
    write_clauses(model, b"h ", out)?;
    model.objective().iter().try_for_each(|variable| writeln!(out, "1 {variable} 0"))
}

fn write_clauses(model: &Model, prefix: &[u8], out: &mut impl Write) -> io::Result<()> {
    let (mut line, mut digits) = (Vec::new(), itoa::Buffer::new());
    cnf::encode(model, |clause| {
        line.clear();
        line.extend_from_slice(prefix);
        for &literal in clause {
            line.extend_from_slice(digits.format(literal).as_bytes());
            line.push(b' ');
        }
        line.extend_from_slice(b"0\n");
        out.write_all(&line)
    })?;
    Ok(())
}
