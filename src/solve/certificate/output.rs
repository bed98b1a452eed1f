//! Runs an engine on one question, and sends its refutation to the certificate if there is one.

use std::io::{self, Read, Write};

use super::pieces::{LeafWriter, LratWriter};
use super::stream::Stream;
use super::{Files, Saved};
use crate::error::Context;
use crate::puzzle::{Armies, Problem};
use crate::search::{Decision, lines, sat};
use crate::verify::Staircase;
use crate::verify::format::{Method, VERSION_2};
use crate::verify::proof::Leaf;
use crate::verify::tree::Demand;
use crate::{Result, Stop, model};

pub(super) const FAILURE: &str = "cannot write the certificate";

/// Where refutations and claims go.
pub enum Output {
    Nowhere,
    Files(Files),
    /// Only for the lines engine.
    Stream(Stream),
}

impl Output {
    pub fn stream<'a>(
        output: Box<dyn Write + Send>,
        problems: impl IntoIterator<Item = &'a Problem>,
    ) -> Result<Self> {
        Ok(Self::Stream(Stream::new(output, problems).context(FAILURE)?))
    }

    /// The problems from now on are about another board.
    pub fn begin_board(&mut self, problem: &Problem) -> Result<()> {
        if let Self::Files(files) = self { files.begin_board(problem) } else { Ok(()) }
    }

    pub fn decide_by_lines(
        &mut self,
        demand: &Demand,
        settings: &lines::Settings,
    ) -> Result<Decision> {
        let armies = &demand.armies();
        let method = match demand.defectors() {
            0 => Method::Leaves,
            count => Method::Defectors(count),
        };
        match self {
            Self::Nowhere => lines::decide(demand, settings),
            Self::Files(Files { archive, .. }) => {
                let decision = decide_into(archive.begin().context(FAILURE)?, demand, settings)?;
                if let Decision::Refuted(_) = decision {
                    archive.keep(armies, method)?;
                }
                Ok(decision)
            }
            Self::Stream(stream) => {
                let mut refutation = stream.begin(armies, method);
                let decision = decide_into(&mut refutation, demand, settings);
                let is_refuted = matches!(decision, Ok(Decision::Refuted(_)));
                if is_refuted { refutation.end() } else { refutation.abandon() }
                    .context(FAILURE)?;
                decision
            }
        }
    }

    pub fn decide_by_sat(
        &mut self,
        armies: &Armies,
        options: model::Options,
        stop: &Stop,
    ) -> Result<Decision> {
        let Self::Files(Files { archive, .. }) = self else {
            return sat::decide(armies, options, stop, None);
        };
        let mut proof = LratWriter::new(archive.begin().context(FAILURE)?);
        let decision = sat::decide(armies, options, stop, Some(&mut proof))?;
        if let Decision::Refuted(_) = decision {
            proof.flush().context(FAILURE)?;
            archive.keep(armies, Method::Lrat(options))?;
        }
        Ok(decision)
    }

    /// A stream names its version before it knows its refutations.
    pub fn takes_version_2(&self) -> bool {
        !matches!(self, Self::Stream(stream) if stream.version != VERSION_2)
    }

    /// Files do without, so that those of the plain board stay in format 1, which more checkers read.
    pub fn takes_defectors(&self) -> bool {
        self.takes_version_2() && !matches!(self, Self::Files(_))
    }

    /// Keeps a refutation whose compressed records were written elsewhere.
    pub fn add_refutation(
        &mut self,
        armies: &Armies,
        method: Method,
        mut records: impl Read,
    ) -> Result<()> {
        match self {
            Self::Nowhere => Ok(()),
            Self::Files(Files { archive, .. }) => {
                io::copy(&mut records, archive.begin()?).context(FAILURE)?;
                archive.keep(armies, method)
            }
            Self::Stream(stream) => {
                stream.writer.add_blocks(armies, method, [Ok(records)]).context(FAILURE)
            }
        }
    }

    /// Claims the bounds that are known for the problem.
    pub fn claim(&mut self, problem: &Problem, known: &Staircase) -> Result<()> {
        match self {
            Self::Nowhere => Ok(()),
            Self::Files(files) => files.claim(problem, known),
            Self::Stream(stream) => stream.claims.add(problem, known),
        }
    }

    pub fn finish(self) -> Result<Vec<Saved>> {
        match self {
            Self::Nowhere => Ok(Vec::new()),
            Self::Files(files) => files.finish(),
            Self::Stream(stream) => stream.finish().context(FAILURE).map(|()| Vec::new()),
        }
    }
}

fn decide_into(
    blocks: impl Write + Send,
    demand: &Demand,
    settings: &lines::Settings,
) -> Result<Decision> {
    let leaves = LeafWriter::new(blocks);
    let record = |leaf: &Leaf| leaves.record(leaf).context(FAILURE);
    let decision = lines::decide(demand, &lines::Settings { record: Some(&record), ..*settings })?;
    if let Decision::Refuted(_) = decision {
        leaves.finish().context(FAILURE)?;
    }
    Ok(decision)
}
