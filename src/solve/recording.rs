//! Runs an engine on one question, and keeps its refutation if there is an archive.

use std::io::Write;

use anyhow::{Context, Result};

use crate::model::Options;
use crate::puzzle::Armies;
use crate::search::{Decision, lines, sat};
use crate::stop::Stop;
use crate::verify::format::{Archive, LeafWriter, LratWriter, Method};
use crate::verify::proof::Leaf;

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

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::io::Cursor;

    use super::*;
    use crate::puzzle::Problem;
    use crate::search::lines::Outcome;
    use crate::verify::format::{FragmentWriter, Writer, unpack};
    use crate::verify::{Facts, certificate};

    const ARMIES: Armies = Armies { n: 6, white: 6, black: 6 };

    /// Checks a certificate that denies the armies, with the evidence that `refute` adds.
    fn verify(refute: impl FnOnce(&mut Writer) -> Result<()>) -> Result<()> {
        let path = tempfile::NamedTempFile::new()?.into_temp_path();
        let mut writer = Writer::create(&path)?;
        refute(&mut writer)?;
        let mut conclusion = Facts::default().conclude(Problem::Armies(ARMIES));
        conclusion.upper = 0;
        writer.add_claim(&conclusion)?;
        writer.commit()?;
        let verified = certificate::verify(unpack(File::open(&path)?)?, &Stop::default())?;
        assert!(verified.unwrap().conclusions().next().unwrap().proved.is_some());
        Ok(())
    }

    #[test]
    fn the_fragments_of_all_cubes_join_into_a_certificate() {
        let (stop, progress) = (Stop::default(), lines::Progress::default());
        let settings = lines::Settings::new(1, &stop, &progress);
        let Outcome::Done(pieces) = lines::split(ARMIES, 2, &settings).unwrap() else { panic!() };
        let fragment_of = |piece: &lines::Piece| {
            let writer = FragmentWriter::new(Vec::new()).unwrap();
            let record = |leaf: &Leaf| writer.record(leaf);
            let settings = lines::Settings { record: Some(&record), ..settings };
            lines::close_cube(ARMIES, &piece.cube, &settings).unwrap();
            writer.finish().unwrap()
        };
        let mut fragments: Vec<_> = pieces.iter().map(fragment_of).collect();
        let join = |fragments: &[Vec<u8>]| {
            let readers = fragments.iter().map(Cursor::new).map(Ok);
            verify(|writer| writer.add_fragments(ARMIES, readers))
        };
        join(&fragments).unwrap();
        assert!(join(&fragments[1..]).unwrap_err().to_string().contains("do not cover"));
        fragments[0].pop();
        assert!(join(&fragments).unwrap_err().to_string().contains("damaged"));
    }
}
