//! The output of SAT, MaxSAT and pseudo-Boolean competitions, and MiniSat's result file.

use super::values::Values;
use super::{Claim, Reader, parse_number};
use crate::Result;
use crate::error::{Context, bail, ensure, require};
use crate::model::cnf;
use crate::model::export::Format;
use crate::model::lines_of_text::{TextLines, quoted};

pub fn reader_for(line: &str) -> Option<Reader> {
    let is_literal = |word: &str| word.parse::<i64>().is_ok();
    match split_mark(line) {
        ("UNSAT" | "INDET", "") => Some(read_minisat),
        ("SAT", rest) if rest.split_whitespace().all(is_literal) => Some(read_minisat),
        ("c" | "s" | "o" | "v", _) => Some(read_competition),
        _ => None,
    }
}

fn split_mark(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(mark, rest)| (mark, rest.trim()))
}

fn read_minisat(file: &mut TextLines, values: &mut Values) -> Result<Claim> {
    let mut list = ValueList::new(values)?;
    match split_mark(file.current()) {
        ("UNSAT", _) => return Ok(Claim::Infeasible),
        ("INDET", _) => return Ok(Claim::Unknown),
        (_, literals) => list.read(literals, values)?,
    }
    while file.advance()? {
        list.read(file.current(), values)?;
    }
    list.finish(values)?;
    Ok(Claim::Feasible)
}

fn read_competition(file: &mut TextLines, values: &mut Values) -> Result<Claim> {
    let mut list = ValueList::new(values)?;
    let (mut claim, mut gave_up, mut superseded) = (None, false, false);
    loop {
        match split_mark(file.current()) {
            ("s", status) => {
                let stated = parse_status(status)?;
                require!(
                    claim.is_none_or(|first| first == stated),
                    "it has two different statuses"
                );
                claim = Some(stated);
            }
            ("v", words) => {
                // An optimiser may print every solution that it finds.
                if std::mem::take(&mut superseded) {
                    values.clear();
                    list = ValueList::new(values)?;
                }
                list.read(words, values)?;
            }
            ("o", cost) => {
                values.objective = Some(parse_number(cost)?);
                superseded = true;
            }
            ("c", "UNKNOWN") => gave_up = true,
            ("c", comment) => check_echoed_size(comment, values)?,
            // Solvers and the scripts around them print other things too.
            _ => {}
        }
        if !file.advance()? {
            break;
        }
    }
    let Some(claim) = claim.or(gave_up.then_some(Claim::Unknown)) else {
        // An optimiser that is killed has often printed a whole solution already.
        require!(
            list.finish(values).is_ok(),
            "it has no `s` line: it is cut off, or the solver was killed"
        );
        return Ok(Claim::Feasible);
    };
    if matches!(claim, Claim::Optimal | Claim::Feasible) {
        list.finish(values)?;
    }
    Ok(claim)
}

fn parse_status(status: &str) -> Result<Claim> {
    Ok(match status.split_whitespace().collect::<Vec<_>>().join(" ").as_str() {
        "OPTIMUM FOUND" => Claim::Optimal,
        "SATISFIABLE" => Claim::Feasible,
        "UNSATISFIABLE" => Claim::Infeasible,
        "UNKNOWN" | "INDETERMINATE" | "TIMEOUT" | "MEMOUT" => Claim::Unknown,
        _ => bail!("{} is not a known status", quoted(status)),
    })
}

/// CaDiCaL and Kissat echo the `p` line, which is all that ties a bare UNSAT to its formula.
fn check_echoed_size(comment: &str, values: &Values) -> Result<()> {
    let echo = comment.split_once("'p cnf ").and_then(|(_, rest)| rest.split_once("' header"));
    if let (Some((size, _)), Format::Dimacs) = (echo, values.export.header.format) {
        let cnf::Size { variables, clauses } = cnf::size(&values.export.model);
        if size != format!("{variables} {clauses}") {
            let sign = format!("the solver read {}, not \"{variables} {clauses}\"", quoted(size));
            return Err(values.foreign(sign));
        }
    }
    Ok(())
}

/// Literals such as `1 -2` or `x1 -x2`, or a MaxSAT solver's string of 0 and 1.
#[derive(Default)]
struct ValueList {
    started: bool,
    /// How many digits a string of 0 and 1 has had.
    bits: u64,
    /// Whether the final 0 has come.
    closed: bool,
}

impl ValueList {
    fn new(values: &Values) -> Result<Self> {
        ensure!(
            !matches!(values.export.header.format, Format::Lp | Format::Mps),
            "it is the output of a solver that does not read LP or MPS"
        );
        Ok(Self::default())
    }

    fn read(&mut self, words: &str, values: &mut Values) -> Result<()> {
        let binary = words.bytes().all(|byte| matches!(byte, b'0' | b'1'));
        // No variable's number has ten digits.
        let too_long_for_a_literal = words.len() >= values.count().min(10);
        if binary && (self.bits > 0 || !self.started && too_long_for_a_literal) {
            for digit in words.bytes() {
                self.bits += 1;
                values.set(self.bits, digit == b'1')?;
            }
            return Ok(());
        }
        for word in words.split_whitespace() {
            self.started = true;
            let name = word.strip_prefix(['-', '~']).unwrap_or(word);
            let number = name.strip_prefix('x').unwrap_or(name).parse().ok();
            require!(word != "-" && name != "x", "the values are cut off");
            match number.with_context(|| format!("{} is not a literal", quoted(word)))? {
                0 => self.closed = true,
                variable => values.set(variable, name == word)?,
            }
        }
        Ok(())
    }

    fn finish(self, values: &Values) -> Result<()> {
        let (given, count) = (values.given(), values.count());
        require!(
            given > 0 || self.closed,
            "it claims a solution but has no values: it is cut off, or the solver hid them"
        );
        if self.closed || given == count {
            return Ok(());
        }
        Err(values.foreign(format!("its values are cut off after {given} of {count} variables")))
    }
}
