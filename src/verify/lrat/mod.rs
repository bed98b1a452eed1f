//! A streaming checker for LRAT proofs (Cruz-Filipe, Heule, Hunt, Kaufmann and Schneider-Kamp, 2017).
//!
//! The formula is rebuilt from the problem and never read from a file. Each step must keep it
//! satisfiable if it was, so reaching the empty clause shows that it was not. Memory follows the
//! live clauses: hints are used as they arrive, and no number in a proof sizes an allocation.

mod clauses;
mod reader;
mod steps;
#[cfg(test)]
mod tests;

use std::io::BufRead;

use self::reader::Reader;
use self::steps::Checker;
use super::{Refutation, Rejection};
use crate::Error;
use crate::Result;
use crate::model::{Form, Model, Options, cnf};
use crate::puzzle::{Armies, Problem};
use crate::stop::Stop;

/// Checks a text or binary proof that the armies do not fit.
///
/// A false or damaged proof is a [`Rejection`]. What follows the empty clause is not examined, but
/// some of it may be consumed.
pub fn refute(
    armies: &Armies,
    options: Options,
    proof: impl BufRead,
    stop: &Stop,
) -> Result<Refutation> {
    let model = Model::new(&Problem::Armies(armies.clone()), None, options, Form::Clauses)?;
    let size = cnf::size(&model);
    let mut checker = Checker::new(size.variables, stop);
    let checked = cnf::encode(&model, |clause| checker.add_original(clause))
        .and_then(|_| checker.check(&mut Reader::new(proof, stop)?.after(size.clauses)));
    match checked {
        Ok(()) => Ok(Refutation(armies.into())),
        Err(Error::Rejected(reason)) => {
            Err(Rejection(format!("not an LRAT refutation of {armies}: {reason}")).into())
        }
        Err(other) => Err(other),
    }
}
