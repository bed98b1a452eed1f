//! Finds the tables of a folder that say more than its journal does, so that a check of the
//! journal speaks for them too. A table that merely lags behind the journal is no fault.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use serde_json::{Map, Value};

use super::results::{Finding, Results};
use super::store::Folder;
use crate::files;
use crate::oeis::{self, bfile};
use crate::stop::Stop;

/// The fields of a result that may differ between runs that agree.
const INCIDENTAL: [&str; 6] = ["board", "evidence", "nodes", "seconds", "cpu_seconds", "version"];

/// The names of the b-files, and of `results.jsonl`, that hold a result which the findings lack.
pub fn unsupported_tables(
    folder: &Folder,
    findings: &[&Finding],
    stop: &Stop,
) -> Result<Vec<String>> {
    let results: Results = findings.iter().copied().collect();
    let derived: HashMap<_, _> =
        oeis::b_files(&results.answers, &results.walks, stop)?.into_iter().collect();
    let mut names = Vec::new();
    for name in oeis::CATALOGUE.iter().map(oeis::Sequence::file_name) {
        let path = folder.path().join(&name);
        if path.exists() {
            let stored = files::read_text(&path).ok();
            if !stored.zip(derived.get(&name)).is_some_and(|(stored, all)| begins(all, &stored)) {
                names.push(name);
            }
        }
    }
    let lines: Vec<_> = findings.iter().map(|finding| finding.to_json()).collect::<Result<_>>()?;
    let known: HashSet<_> = lines.iter().filter_map(|line| essence(line)).collect();
    let is_supported = |line: &str| {
        essence(line).is_some_and(|result| {
            result.get("status").is_some_and(|status| status == "open") || known.contains(&result)
        })
    };
    let path = folder.path().join("results.jsonl");
    if path.exists()
        && !std::fs::read_to_string(path).is_ok_and(|text| text.lines().all(is_supported))
    {
        names.push("results.jsonl".to_owned());
    }
    Ok(names)
}

/// Do the terms of the b-file `all` begin with those of `stored`?
fn begins(all: &str, stored: &str) -> bool {
    let terms = |text| {
        bfile::parse(text).map(|entries| {
            entries.iter().map(|entry| (entry.index, entry.term)).collect::<Vec<_>>()
        })
    };
    matches!((terms(all), terms(stored)), (Ok(all), Ok(stored)) if all.starts_with(&stored))
}

fn essence(line: &str) -> Option<Map<String, Value>> {
    let mut fields: Map<_, _> = serde_json::from_str(line).ok()?;
    fields.retain(|name, _| !INCIDENTAL.contains(&name.as_str()));
    Some(fields)
}
