//! Keeps refutations in a nameless file while a search runs, and until certificates take them.
//!
//! A search that finds a board, or is stopped, leaves useless blocks. They never reach a certificate.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use crate::Result;
use crate::error::{Context};
use super::Writer;
use crate::verify::format::Method;
use crate::puzzle::{Armies, Problem};
use crate::verify::Facts;

pub struct Archive {
    file: File,
    kept: Vec<(Armies, Method, Range<u64>)>,
}

impl Archive {
    /// Uses the certificate's own disk, which must have room for the evidence anyway.
    pub fn beside(certificate: &Path) -> Result<Self> {
        let place = fs::canonicalize(certificate).or_else(|_| std::path::absolute(certificate))?;
        let is_device = fs::metadata(certificate).is_ok_and(|found| !found.is_file());
        let folder = place.parent().filter(|_| !is_device);
        let file = folder.map_or_else(tempfile::tempfile, tempfile::tempfile_in);
        let file = file.with_context(|| format!("cannot write {}", certificate.display()))?;
        Ok(Self { file, kept: Vec::new() })
    }

    /// Drops what was not kept, and returns the place for the next refutation's blocks.
    pub fn begin(&mut self) -> Result<&mut File> {
        self.file.set_len(self.end())?;
        self.file.seek(SeekFrom::End(0))?;
        Ok(&mut self.file)
    }

    /// Keeps what was written since [`Archive::begin`].
    pub fn keep(&mut self, armies: &Armies, method: Method) -> Result<()> {
        let bytes = self.end()..self.file.stream_position()?;
        self.kept.push((armies.clone(), method, bytes));
        Ok(())
    }

    fn end(&self) -> u64 {
        self.kept.last().map_or(0, |(.., bytes)| bytes.end)
    }

    /// Writes what the facts say about the problem, with the evidence that it rests on.
    pub fn certify(&mut self, problem: &Problem, facts: &Facts, writer: &mut Writer) -> Result<()> {
        for needed in &least_refuted(problem, facts) {
            let found = self.kept.iter().find(|(armies, ..)| armies.within(needed));
            if let Some((armies, method, bytes)) = found.filter(|_| !writer.refutes(needed)) {
                self.file.seek(SeekFrom::Start(bytes.start))?;
                let blocks = (&self.file).take(bytes.end - bytes.start);
                writer.add_blocks(armies, *method, [Ok(blocks)])?;
            }
        }
        let proof = facts.conclude(problem);
writer.add_claim(proof.bounds(), proof.board())
    }
}

/// The armies just beyond the known bounds on the problem.
fn least_refuted(problem: &Problem, facts: &Facts) -> Vec<Armies> {
    let geometry = problem.geometry();
    let too_many_black = |white| Armies::new(geometry, white, facts.most_black(geometry, white).end() + 1);
    let (equal, most_equal) = facts.most_equal(geometry).into_inner();
    let too_many = Armies::new(geometry, most_equal + 1, most_equal + 1);
    match *problem {
        Problem::Armies(ref armies) => vec![armies.clone()],
        Problem::Peaceable { .. } => vec![too_many],
        Problem::Aggressor { .. } => vec![too_many_black(equal), too_many],
        Problem::Attacked { k, .. } => vec![too_many_black(k)],
    }
}
