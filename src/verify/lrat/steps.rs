//! The two rules by which a proof may add a clause C. Both start by making C false.
//!
//! RUP: the hinted clauses become unit one after another, until one is false. Then C is implied.
//!
//! RAT: with p the first literal of C, the same holds for each live clause with -p once its other
//! literals are made false too. Then flipping p mends any model of the formula that falsifies C.

use std::io::Read;

use rustc_hash::FxHashSet;

use super::clauses::{Clauses, Code};
use super::reader::{Reader, Step};
use crate::stop::Stop;
use crate::verify::{Rejection, require};
use crate::{Error, Result};

pub(super) struct Checker<'a> {
    clauses: Clauses,
    /// Empty between steps.
    assignment: Assignment,
    /// Armies larger than the board put the empty clause in the formula itself.
    refuted: bool,
    pace: Pace<'a>,
}

impl<'a> Checker<'a> {
    pub fn new(variables: usize, stop: &'a Stop) -> Self {
        let clauses = Clauses::new(variables);
        let assignment = Assignment { is_true: vec![false; clauses.code_count()], trail: vec![] };
        Self { clauses, assignment, refuted: false, pace: Pace { stop, work: 0 } }
    }

    pub fn add_original(&mut self, clause: &[i32]) -> Result<()> {
        self.pace.count(clause.len())?;
        self.refuted |= clause.is_empty();
        self.clauses.add_original(clause)
    }

    /// Succeeds only once the empty clause is derived.
    pub fn check(&mut self, proof: &mut Reader<impl Read>) -> Result<()> {
        let mut clause = Vec::new();
        let mut number = 0_u64;
        while !self.refuted {
            number += 1;
            let checked = match proof.step() {
                Ok(None) => return Err(Rejection("it ends without the empty clause".into()).into()),
                Ok(Some(Step::Add { id })) => self.add(id, &mut clause, proof),
                Ok(Some(Step::Delete)) => self.delete(proof),
                Err(error) => Err(error),
            };
            checked.map_err(|error| match error {
                Error::Rejected(reason) => Rejection(format!("step {number}: {reason}")).into(),
                other => other,
            })?;
        }
        Ok(())
    }

    fn delete(&mut self, proof: &mut Reader<impl Read>) -> Result<()> {
        while let Some(id) = proof.item()? {
            require!(id > 0, "it deletes {id}, which is no clause id");
            self.clauses.delete(id.unsigned_abs());
        }
        Ok(())
    }

    fn add(
        &mut self,
        id: u64,
        clause: &mut Vec<Code>,
        proof: &mut Reader<impl Read>,
    ) -> Result<()> {
        require!(self.clauses.get(id).is_none(), "the id {id} belongs to a live clause");
        clause.clear();
        let mut tautology = false;
        while let Some(literal) = proof.item()? {
            let code = self.clauses.code(literal)?;
            self.assignment.is_true.resize(self.clauses.code_count(), false);
            tautology |= self.assignment.holds(code);
            if self.assignment.set(code.negated()) {
                clause.push(code);
            }
        }
        let (conflict, candidate) = self.propagate(tautology, proof)?;
        if conflict {
            while candidate.is_some() && proof.item()?.is_some() {}
        } else {
            let Some(&pivot) = clause.first() else {
                return Err(Rejection("the hints do not derive the empty clause".into()).into());
            };
            self.check_resolvents(id, pivot.negated(), candidate, proof)?;
        }
        self.assignment.undo_to(0);
        self.refuted = clause.is_empty();
        self.clauses.add_derived(id, clause)
    }

    /// Follows hints up to the end of the step or a negative one, whose clause id it returns.
    /// Also returns whether there is a conflict, which there may be from the start.
    fn propagate(
        &mut self,
        mut conflict: bool,
        proof: &mut Reader<impl Read>,
    ) -> Result<(bool, Option<u64>)> {
        while let Some(hint) = proof.item()? {
            if hint < 0 {
                return Ok((conflict, Some(hint.unsigned_abs())));
            }
            if conflict {
                continue;
            }
            let clause = hinted(&self.clauses, hint.unsigned_abs())?;
            self.pace.count(clause.len())?;
            let mut open = clause.iter().filter(|code| !self.assignment.holds(code.negated()));
            match (open.next(), open.next()) {
                (None, _) => conflict = true,
                (Some(&unit), None) => _ = self.assignment.set(unit),
                _ => return Err(Rejection(format!("the hinted clause {hint} is not unit")).into()),
            }
        }
        Ok((conflict, None))
    }

    /// The RAT rule, where `opposite` is -p and `next` is the first clause named for it.
    fn check_resolvents(
        &mut self,
        id: u64,
        opposite: Code,
        mut next: Option<u64>,
        proof: &mut Reader<impl Read>,
    ) -> Result<()> {
        let shared = self.assignment.trail.len();
        let mut covered = FxHashSet::default();
        while let Some(candidate) = next {
            let clause = hinted(&self.clauses, candidate)?;
            self.pace.count(clause.len())?;
            require!(clause.contains(&opposite), "clause {candidate} lacks the negated pivot");
            let mut conflict = false;
            for &code in clause.iter().filter(|&&code| code != opposite) {
                conflict |= self.assignment.holds(code);
                self.assignment.set(code.negated());
            }
            (conflict, next) = self.propagate(conflict, proof)?;
            require!(conflict, "the resolvent of clauses {id} and {candidate} does not follow");
            self.assignment.undo_to(shared);
            covered.insert(candidate);
        }
        if covered.len() == self.clauses.occurrences(opposite) {
            return Ok(());
        }
        // A proof need not name a clause that another of its literals already satisfies.
        for (other, clause) in self.clauses.all() {
            self.pace.count(clause.len())?;
            if clause.contains(&opposite) && !covered.contains(&other) {
                let satisfied =
                    clause.iter().any(|&code| code != opposite && self.assignment.holds(code));
                require!(satisfied, "clause {id} does not follow from its hints");
            }
        }
        Ok(())
    }
}

#[inline]
fn hinted(clauses: &Clauses, id: u64) -> Result<&[Code], Rejection> {
    clauses.get(id).ok_or_else(|| Rejection(format!("the hinted clause {id} is not live")))
}

struct Assignment {
    is_true: Vec<bool>,
    trail: Vec<Code>,
}

impl Assignment {
    #[inline]
    fn holds(&self, code: Code) -> bool {
        self.is_true[code.index()]
    }

    /// Returns whether this is news.
    #[inline]
    fn set(&mut self, code: Code) -> bool {
        let is_new = !std::mem::replace(&mut self.is_true[code.index()], true);
        if is_new {
            self.trail.push(code);
        }
        is_new
    }

    fn undo_to(&mut self, length: usize) {
        for code in self.trail.drain(length..) {
            self.is_true[code.index()] = false;
        }
    }
}

/// Polls the stop condition by the literals visited, as a few bytes of proof can cost many.
struct Pace<'a> {
    stop: &'a Stop,
    work: usize,
}

impl Pace<'_> {
    #[inline]
    fn count(&mut self, literals: usize) -> Result<()> {
        self.work += literals;
        if self.work >= 1 << 16 {
            self.work = 0;
            self.stop.check()?;
        }
        Ok(())
    }
}
