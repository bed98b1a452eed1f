//! The live clauses, by id, and how often each literal occurs in them.
//!
//! A variable beyond the formula's gets the next free index, whatever its number, and gives it
//! back when its last clause goes.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::Result;
use crate::error::ensure;

/// The limit on what a proof may keep alive, by the estimates below. It keeps a hostile proof
/// within 1 GB.
pub(super) const MAX_BYTES: u64 = 512 << 20;
const BYTES_PER_CLAUSE: u64 = 64;
const BYTES_PER_VARIABLE: u64 = 64;

/// Twice a variable's index, plus one if negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Code(u32);

impl Code {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn negated(self) -> Self {
        Self(self.0 ^ 1)
    }
}

pub(super) struct Clauses {
    /// The formula's clause `id` ends at `original_ends[id]`, where the next one starts.
    original_literals: Vec<Code>,
    original_ends: Vec<u32>,
    original_live: Vec<bool>,
    original_variables: u64,
    derived: FxHashMap<u64, Box<[Code]>>,
    occurrences: Vec<u32>,
    extra_indices: FxHashMap<u64, u32>,
    extra_names: FxHashMap<u32, u64>,
    free_indices: Vec<u32>,
    bytes: u64,
}

impl Clauses {
    pub fn new(variables: usize) -> Self {
        Self {
            original_literals: Vec::new(),
            original_ends: vec![0],
            original_live: vec![false],
            original_variables: variables as u64,
            derived: FxHashMap::default(),
            occurrences: vec![0; 2 * (variables + 1)],
            extra_indices: FxHashMap::default(),
            extra_names: FxHashMap::default(),
            free_indices: Vec::new(),
            bytes: 0,
        }
    }

    /// Every code given out so far is below this.
    pub fn code_count(&self) -> usize {
        self.occurrences.len()
    }

    #[inline]
    pub fn code(&mut self, literal: i64) -> Result<Code> {
        let name = literal.unsigned_abs();
        let index = if name <= self.original_variables { name as u32 } else { self.extra(name)? };
        Ok(Code(2 * index + u32::from(literal < 0)))
    }

    fn extra(&mut self, name: u64) -> Result<u32> {
        if let Some(&index) = self.extra_indices.get(&name) {
            return Ok(index);
        }
        let index = match self.free_indices.pop() {
            Some(index) => index,
            None => {
                self.spend(BYTES_PER_VARIABLE)?;
                self.occurrences.extend([0, 0]);
                (self.occurrences.len() / 2 - 1) as u32
            }
        };
        self.extra_indices.insert(name, index);
        self.extra_names.insert(index, name);
        Ok(index)
    }

    pub fn add_original(&mut self, clause: &[i32]) -> Result<()> {
        for &literal in clause {
            let code = self.code(literal.into())?;
            self.occurrences[code.index()] += 1;
            self.original_literals.push(code);
        }
        self.original_ends.push(self.original_literals.len() as u32);
        self.original_live.push(true);
        Ok(())
    }

    /// The id must not be live, and no literal may repeat.
    pub fn add_derived(&mut self, id: u64, clause: &[Code]) -> Result<()> {
        self.spend(bytes_of(clause))?;
        for code in clause {
            self.occurrences[code.index()] += 1;
        }
        self.derived.insert(id, clause.into());
        Ok(())
    }

    /// Deleting can only make a formula easier to satisfy, so an unknown id does no harm.
    pub fn delete(&mut self, id: u64) {
        if let Some(span) = self.original_span(id) {
            for code in &self.original_literals[span] {
                self.occurrences[code.index()] -= 1;
            }
            self.original_live[id as usize] = false;
        } else if let Some(clause) = self.derived.remove(&id) {
            self.bytes -= bytes_of(&clause);
            for &code in &clause {
                self.occurrences[code.index()] -= 1;
                let unused = self.occurrences(code) == 0 && self.occurrences(code.negated()) == 0;
                if unused && let Some(name) = self.extra_names.remove(&(code.0 / 2)) {
                    self.extra_indices.remove(&name);
                    self.free_indices.push(code.0 / 2);
                }
            }
        }
    }

    #[inline]
    pub fn get(&self, id: u64) -> Option<&[Code]> {
        self.original(id).or_else(|| self.derived.get(&id).map(|clause| &**clause))
    }

    pub fn occurrences(&self, code: Code) -> usize {
        self.occurrences[code.index()] as usize
    }

    pub fn all(&self) -> impl Iterator<Item = (u64, &[Code])> {
        let ids = 1..self.original_live.len() as u64;
        let originals = ids.filter_map(|id| Some((id, self.original(id)?)));
        originals.chain(self.derived.iter().map(|(&id, clause)| (id, &**clause)))
    }

    #[inline]
    fn original(&self, id: u64) -> Option<&[Code]> {
        self.original_span(id).map(|span| &self.original_literals[span])
    }

    #[inline]
    fn original_span(&self, id: u64) -> Option<Range<usize>> {
        let id = usize::try_from(id).ok()?;
        let span = || self.original_ends[id - 1] as usize..self.original_ends[id] as usize;
        self.original_live.get(id)?.then(span)
    }

    /// The limit also keeps every index and count within 32 bits.
    fn spend(&mut self, bytes: u64) -> Result<()> {
        self.bytes += bytes;
        ensure!(
            self.bytes <= MAX_BYTES,
            TooLarge,
            "the proof's live clauses pass the limit of {} MiB",
            MAX_BYTES >> 20
        );
        Ok(())
    }
}

fn bytes_of(clause: &[Code]) -> u64 {
    BYTES_PER_CLAUSE + size_of_val(clause) as u64
}
