//! Checks a certificate, as `docs/certificates.md` specifies it.
//!
//! Every board and refutation in the file is checked, needed or not. The bounds on each problem
//! are then derived from them alone, and must be at least as tight as the claim.

mod refutation;
#[cfg(test)]
mod tests;

use anyhow::{Result, bail, ensure};

pub use self::refutation::check_fragment;
use super::{Conclusion, Facts, PeacefulBoard, Rejection, require};
use crate::puzzle::{MAX_N, Problem};
use crate::stop::Stop;
use crate::verify::format::{Claim, Reader, Record, SIGNATURE, Unpacked};

/// Enough for every row of `attacked`.
const MAX_CLAIMS: usize = 100_000;

/// A certificate whose claims all hold.
pub struct Verified {
    /// One for each board size.
    facts: Vec<Facts>,
    claims: Vec<Claim>,
}

impl Verified {
    /// The claims in order. One is `proved` when its bounds meet.
    pub fn conclusions(&self) -> impl Iterator<Item = Conclusion> {
        self.claims.iter().map(|&Claim { problem, lower, upper }| {
            let derived = self.derive(problem);
            Conclusion {
                lower,
                upper,
                proved: derived.proved.filter(|_| lower == upper),
                ..derived
            }
        })
    }

    fn derive(&self, problem: Problem) -> Conclusion {
        let facts = &self.facts[problem.n()];
        let mut derived = facts.conclude(problem);
        if let Problem::Attacked { n, k } = problem {
            // Only the stored armies count, so no verdict depends on which queens are left out.
            derived.upper = derived.upper.max(n * n - facts.most_black(n, k).start());
        }
        derived
    }
}

/// Checks the whole file on the current rayon pool. Returns `None` when stopped.
///
/// A false or damaged certificate is a [`Rejection`]. Any other error means that nothing is known:
/// the file cannot be read, is of another version, or is beyond the checker's limits.
pub fn verify(file: Unpacked, stop: &Stop) -> Result<Option<Verified>> {
    let mut reader = Reader::new(file, SIGNATURE)?;
    let (mut facts, mut claims) = (vec![Facts::default(); MAX_N + 1], Vec::new());
    while !stop.is_due() {
        match reader.record()? {
            Record::Board(board) => {
                facts[board.n()].add_board(PeacefulBoard::check(board)?);
            }
            Record::Claim(claim) => {
                ensure!(claims.len() < MAX_CLAIMS, "it holds more than {MAX_CLAIMS} claims");
                claims.push(claim);
            }
            Record::Refute(armies, method) => {
                let facts = &mut facts[armies.n];
                require!(!facts.refutes(armies), "the refutation of {armies} adds nothing");
                match refutation::check(armies, method, &mut reader, stop)? {
                    Some(refutation) => facts.add_refutation(refutation),
                    None => break,
                }
            }
            Record::End => return Ok(Some(confirm(Verified { facts, claims })?)),
            _ => bail!(Rejection("a part of a refutation stands outside of one".into())),
        }
    }
    Ok(None)
}

fn confirm(certificate: Verified) -> Result<Verified, Rejection> {
    require!(!certificate.claims.is_empty(), "it claims nothing");
    for claim in &certificate.claims {
        let Conclusion { lower, upper, .. } = certificate.derive(claim.problem);
        require!(
            claim.lower <= lower && upper <= claim.upper,
            "it claims {claim}, but its evidence gives from {lower} to {upper}"
        );
    }
    Ok(certificate)
}
