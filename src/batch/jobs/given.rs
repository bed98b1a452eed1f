//! Given boards that a job file names by their files.

use std::path::Path;

use toml::de::{DeTable, DeValue};

use super::table::line_at;
use crate::error::Context;
use crate::{Result, files, notation};

/// Replaces each such name by the board's rows, so that a copy of the text stands alone.
///
/// Any other fault is left for the reader of the result, whose lines keep their numbers.
pub fn inlined(text: &str, folder: &Path) -> Result<String> {
    let Ok(document) = DeTable::parse(text) else { return Ok(text.to_owned()) };
    let jobs = document.get_ref().get("job").and_then(|jobs| jobs.get_ref().as_array());
    let (mut inlined, mut copied) = (String::new(), 0);
    for given in jobs.into_iter().flatten().filter_map(|job| job.get_ref().get("given")) {
        let (DeValue::String(name), span) = (given.get_ref(), given.span()) else { continue };
        let rows = files::read_text(&folder.join(&**name))
            .and_then(|typed| notation::read_given(&typed).context(name))
            .with_context(|| format!("line {}: key \"given\"", line_at(text, span.start)))?;
        inlined += &format!("{}{rows:?}", &text[copied..span.start]);
        copied = span.end;
    }
    Ok(inlined + &text[copied..])
}
