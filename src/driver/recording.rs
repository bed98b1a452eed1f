//! Runs an engine on one question, and keeps its refutation if there is an archive.

use std::io::Write;

use anyhow::{Context, Result};

use crate::certificate::{Archive, LeafWriter, LratWriter, Method};
use crate::engine::{Decision, lines, sat};
use crate::model::Options;
use crate::problem::Armies;
use crate::proof::Leaf;
use crate::stop::Stop;

const FAILURE: &str = "cannot write the certificate";

pub fn by_lines(
    armies: Armies,
    settings: &lines::Settings,
    archive: Option<&mut Archive>,
) -> Result<Decision> {
    let Some(archive) = archive else { return lines::decide(armies, settings) };
    let leaves = LeafWriter::new(archive.begin().context(FAILURE)?);
    let record = |leaf: &Leaf| leaves.record(leaf).context(FAILURE);
    let decision = lines::decide(armies, &lines::Settings { record: Some(&record), ..*settings })?;
    if let Decision::Refuted(_) = decision {
        leaves.finish().context(FAILURE)?;
        archive.keep(armies, Method::Leaves)?;
    }
    Ok(decision)
}

pub fn by_sat(
    armies: Armies,
    options: Options,
    stop: &Stop,
    archive: Option<&mut Archive>,
) -> Result<Decision> {
    let Some(archive) = archive else { return sat::decide(armies, options, stop, None) };
    let mut proof = LratWriter::new(archive.begin().context(FAILURE)?);
    let decision = sat::decide(armies, options, stop, Some(&mut proof))?;
    if let Decision::Refuted(_) = decision {
        proof.flush().context(FAILURE)?;
        archive.keep(armies, Method::Lrat(options))?;
    }
    Ok(decision)
}
