//! Where the evidence of `solve` goes. Problems whose names come out alike share one certificate.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::cli::names::name_for;
use crate::files::WholeFile;
use crate::puzzle::Problem;
use crate::solve::Solver;
use crate::verify::format::{Archive, Writer};

#[derive(Default)]
pub struct Certificates {
    name: Option<PathBuf>,
    /// For each file, the claim that completes it.
    last_claims: HashMap<PathBuf, Problem>,
    unfinished: HashMap<PathBuf, Writer>,
}

impl Certificates {
    /// Tries every name now, so that a bad one fails before any work.
    pub fn plan(
        name: Option<&Path>,
        picture: Option<&Path>,
        rows: &[Vec<Problem>],
    ) -> Result<Self> {
        let Some(name) = name else { return Ok(Self::default()) };
        ensure!(
            name != Path::new("-"),
            "a certificate needs a file; results go to standard output"
        );
        ensure!(Some(name) != picture, "the certificate and the picture need different names");
        let claims = rows.iter().flatten().map(|&problem| (name_for(name, problem), problem));
        let last_claims: HashMap<_, _> = claims.collect();
        let first = name_for(name, rows[0][0]);
        ensure!(
            !first.to_string_lossy().contains("{k}"),
            "only `attacked` has a k to put in the certificate's name"
        );
        // The first stays open: the reader of a named pipe would take a trial for the whole file.
        let writer = Writer::create(&first)?;
        for path in last_claims.keys().filter(|&path| *path != first) {
            WholeFile::create(path)?;
        }
        Ok(Self { name: Some(name.to_owned()), last_claims, unfinished: [(first, writer)].into() })
    }

    /// The place for the refutations of one row, if they are wanted.
    pub fn archive(&self, first: Problem) -> Result<Option<Archive>> {
        self.name.as_ref().map(|name| Archive::beside(&name_for(name, first))).transpose()
    }

    /// Writes what the solver knows about the problem.
    pub fn certify(&mut self, problem: Problem, solver: &mut Solver) -> Result<()> {
        let (Some(name), Some(archive)) = (&self.name, &mut solver.archive) else { return Ok(()) };
        let path = name_for(name, problem);
        let mut writer = self.unfinished.remove(&path).map_or_else(|| Writer::create(&path), Ok)?;
        archive.certify(problem, &solver.facts, &mut writer)?;
        if self.last_claims[&path] == problem {
            return writer.commit();
        }
        self.unfinished.insert(path, writer);
        Ok(())
    }

    /// Completes the files whose last claims will not come.
    pub fn finish(self) -> Result<()> {
        self.unfinished.into_values().try_for_each(Writer::commit)
    }
}
