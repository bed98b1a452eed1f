//! Batch folders: a verdict for each refutation, then one for each result.

use std::path::Path;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result};
use serde_json::json;
use serde_json::value::{RawValue, to_raw_value};

use super::verdict::{Finding, Kind, Verdict};
use crate::batch::audit::{self, CubeReport, Progress, Reprove, Standing};
use crate::batch::{self, Demand, Folder};
use crate::cli::progress;
use crate::numbers::parse_count;
use crate::stop::Stop;
use crate::verify::Rejection;

/// The text names so many runs of cubes; the JSON has them all.
const MOST_RUNS_SHOWN: usize = 24;

#[derive(clap::Args)]
#[command(next_help_heading = "Batch folders")]
#[group(id = "folders")]
pub struct Options {
    /// Accept the journal's word for cubes whose evidence was not kept
    #[arg(long)]
    trust_journal: bool,

    /// Prove such cubes again: a sample that --seed chooses, or all
    #[arg(long, value_name = "COUNT|all", allow_negative_numbers = true)]
    #[arg(value_parser = parse_reprove)]
    reprove: Option<Reprove>,

    /// Prove this cube again, as in 20-59-59/7; repeat it for more
    #[arg(long, value_name = "ID")]
    cube: Vec<String>,
}

impl Options {
    pub fn are_given(&self) -> bool {
        self.trust_journal || self.reprove.is_some() || !self.cube.is_empty()
    }
}

fn parse_reprove(text: &str) -> Result<Reprove> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(Reprove::All);
    }
    parse_count(text).map(Reprove::Sample).context("it takes a number of cubes, or all")
}

pub fn judge(
    path: &Path,
    options: &Options,
    seed: u64,
    stop: &Stop,
    mut report: impl FnMut(Result<Verdict>) -> Result<()>,
) -> Result<()> {
    let progress = Progress::default();
    let reprove = options.reprove.unwrap_or(Reprove::Sample(0));
    let settings =
        audit::Options { reprove, cubes: &options.cube, seed, stop, progress: &progress };
    let status = || {
        let [done, total] = [&progress.done, &progress.total].map(|n| n.load(Ordering::Relaxed));
        Some(format!("{done} of {total} cubes verified"))
    };
    let work = || {
        let mut store = crate::cli::batch::read(Folder::open(path)?, Demand::Record)?;
        let audit = progress::showing(status, || audit::audit(&mut store, &settings))?;
        let findings: Vec<_> = audit.results.iter().map(|(finding, _)| finding).collect();
        let tables = batch::unsupported_tables(&store.folder, &findings, stop)?;
        Ok((audit, tables))
    };
    let (audit, tables) = match work() {
        Ok(found) => found,
        Err(error) => return report(super::certificates::rejected(Kind::Result, error)),
    };
    if audit.results.is_empty() {
        let finding = Finding::Unverified("it holds no results".into());
        return report(Ok(Verdict::on_file(Kind::Result, finding)));
    }
    let trust = options.trust_journal;
    let refutations = audit.refutations.into_iter().map(|cubes| judge_refutation(cubes, trust));
    let results = audit.results.into_iter().map(|result| judge_result(result, trust));
    let tables = tables.iter().map(|name| {
        let words = format!("{name} holds results that the journal was not found to give");
        Ok(Verdict::on_file(Kind::Result, Finding::Unverified(words)))
    });
    refutations.chain(results).chain(tables).try_for_each(report)
}

fn judge_refutation(cubes: CubeReport, trust: bool) -> Result<Verdict> {
    let CubeReport { armies, rechecked, reproved, on_journal, not_reached, fault, .. } = cubes;
    let lists = [
        (&rechecked, "verified now from kept evidence"),
        (&reproved, "proved again now"),
        (&on_journal, "resting on the journal"),
        (&not_reached, "not reached before the interruption"),
    ];
    let total: usize = lists.iter().map(|(list, _)| list.len()).sum();
    let name = batch::name_of(armies);
    let mut words = format!("{armies}: the cubes {name}/* cover the tree");
    for (list, how) in lists.into_iter().filter(|(list, _)| !list.is_empty()) {
        words += &format!("; {} of {total} {how} ({})", list.len(), runs(list));
    }
    let finding = match fault {
        Some(Rejection(fault)) => Finding::Invalid(Rejection(format!("{armies}: {fault}"))),
        None if not_reached.is_empty() && (trust || on_journal.is_empty()) => Finding::Valid(words),
        None => Finding::PartlyValid(words),
    };
    let claim = json!({
        "n": armies.n, "white": armies.white, "black": armies.black,
        "rechecked": rechecked, "reproved": reproved, "journal": on_journal,
    });
    Ok(Verdict { claim: Some(to_raw_value(&claim)?), ..Verdict::on_file(Kind::Cubes, finding) })
}

/// Such as `0..11, 13`.
fn runs(numbers: &[usize]) -> String {
    let spell = |run: &[usize]| match run {
        [first, .., last] => format!("{first}..{last}"),
        _ => run[0].to_string(),
    };
    let mut runs: Vec<_> = numbers.chunk_by(|a, b| a + 1 == *b).map(spell).collect();
    if runs.len() > MOST_RUNS_SHOWN {
        runs.truncate(MOST_RUNS_SHOWN);
        runs.push("and more".into());
    }
    runs.join(", ")
}

fn judge_result((result, standing): (batch::Finding, Standing), trust: bool) -> Result<Verdict> {
    let (board, result) = match result {
        batch::Finding::Answer(mut answer) => {
            if matches!(standing, Standing::Verified) {
                answer.evidence = crate::solve::answer::Evidence::Checked;
            }
            (answer.board(), batch::Finding::Answer(answer))
        }
        walk => (None, walk),
    };
    let words = result.statement();
    let finding = match standing {
        Standing::Verified => Finding::Valid(words),
        Standing::OnJournal if trust => Finding::Valid(words + "; the journal is trusted for it"),
        Standing::OnJournal => Finding::PartlyValid(
            words + "; it rests on the journal (see --reprove and --trust-journal)",
        ),
        Standing::Reported => Finding::PartlyValid(words + "; its bound is only reported"),
        Standing::Open => Finding::Open(words),
        Standing::Interrupted => Finding::Unverified(words + "; the check was interrupted"),
        Standing::Rejected(fault) => Finding::Invalid(Rejection(format!("{words}; but {fault}"))),
    };
    let claim = Some(RawValue::from_string(result.to_json()?)?);
    Ok(Verdict { board, claim, ..Verdict::on_file(Kind::Result, finding) })
}
