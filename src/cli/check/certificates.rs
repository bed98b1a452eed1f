//! Certificates: a verdict for each claim or walk, or a single one for a file that fails.

use std::io::BufRead;

use anyhow::Result;
use serde::Deserialize;
use serde_json::value::{RawValue, to_raw_value};

use super::verdict::{Finding, Kind, Verdict};
use crate::puzzle::Problem;
use crate::solve::answer::{Answer, Effort, Engine, Evidence};
use crate::stop::Stop;
use crate::verify::format::Unpacked;
use crate::verify::{Conclusion, Rejection, certificate, walk};

pub fn judge(
    file: Unpacked,
    stop: &Stop,
    mut report: impl FnMut(Result<Verdict>) -> Result<()>,
) -> Result<()> {
    match certificate::verify(file, stop) {
        Ok(Some(verified)) => verified.conclusions().map(judge_claim).try_for_each(report),
        Ok(None) => report(Ok(interrupted(Kind::Certificate))),
        Err(error) => report(rejected(Kind::Certificate, error)),
    }
}

fn judge_claim(conclusion: Conclusion) -> Result<Verdict> {
    let problem = conclusion.problem;
    let (engine, effort) = (Engine::External, Effort::default());
    let answer =
        Answer { conclusion, reported: false, engine, evidence: Evidence::Checked, effort };
    let result = serde_json::to_value(&answer)?;
    let mut claim = serde_json::to_value(problem)?;
    let outcome: &[_] = match problem {
        Problem::Armies(_) => &["status", "feasible"],
        _ => &["status", "value", "lower", "upper"],
    };
    for &field in outcome {
        claim[field] = result[field].clone();
    }
    let finding = if answer.value().is_some() { Finding::Valid } else { Finding::Open };
    let verdict = Verdict::on_file(Kind::Certificate, finding(answer.statement()));
    Ok(Verdict { board: answer.board(), claim: Some(to_raw_value(&claim)?), ..verdict })
}

pub fn judge_walks(
    contents: impl BufRead,
    stop: &Stop,
    mut report: impl FnMut(Result<Verdict>) -> Result<()>,
) -> Result<()> {
    let verdict = match walk::verify(contents, stop) {
        Ok(Some(verdict)) => verdict,
        Ok(None) => return report(Ok(interrupted(Kind::Walk))),
        Err(error) => return report(Err(error)),
    };
    if let Some(reason) = verdict.reason {
        return report(Ok(Verdict::on_file(Kind::Walk, Finding::Invalid(Rejection(reason)))));
    }
    let Walks { walks } = serde_json::from_str(&serde_json::to_string(&verdict)?)?;
    verdict.to_string().lines().zip(walks).try_for_each(|(line, walk)| {
        let Ending { status } = serde_json::from_str(walk.get())?;
        let finding = if status == "trapped" { Finding::Valid } else { Finding::Open };
        let words = line.trim_start_matches("valid: ").to_owned();
        report(Ok(Verdict { claim: Some(walk), ..Verdict::on_file(Kind::Walk, finding(words)) }))
    })
}

/// Raw, because a label may pass the 64 bits of a parsed JSON number.
#[derive(Deserialize)]
struct Walks {
    walks: Vec<Box<RawValue>>,
}

#[derive(Deserialize)]
struct Ending {
    status: String,
}

/// The verdict on rejected evidence. Any other error stays one.
pub fn rejected(kind: Kind, error: anyhow::Error) -> Result<Verdict> {
    Ok(Verdict::on_file(kind, Finding::Invalid(error.downcast()?)))
}

pub fn interrupted(kind: Kind) -> Verdict {
    Verdict::on_file(kind, Finding::Unverified("the check was interrupted".to_owned()))
}
