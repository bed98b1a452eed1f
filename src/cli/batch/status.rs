//! `batch status`.

use std::fmt::Write;
use std::time::Duration;

use anyhow::Result;
use indicatif::HumanDuration;

use super::{exit_for, print_findings, tally};
use crate::batch::{Status, Store};
use crate::cli::Exit;
use crate::cli::output::print;

pub fn run(mut store: Store, json: bool) -> Result<Exit> {
    let status = Status::of(&mut store.ledger)?;
    let findings: Vec<_> = status.findings.iter().map(|(_, finding)| finding.clone()).collect();
    if json {
        print_findings(&findings, true)?;
    } else {
        print(format_args!("{}\n{}", tally(&findings), work_left(&status)?))?;
    }
    Ok(exit_for(&findings))
}

fn work_left(status: &Status) -> Result<String> {
    let mut text = String::new();
    for left in &status.left {
        let state = match (left.armies, left.cubes) {
            (None, _) => format!("n = {}: not started", left.by.n()),
            (Some(armies), None) => format!("{}: {armies} is to be refuted", left.by),
            (Some(armies), Some((done, all))) => {
                format!("{}: {done} of {all} cubes of {armies} are done", left.by)
            }
        };
        writeln!(text, "  {state}, about {} left", in_words(left.cpu_seconds))?;
    }
    let mut unpredictable = 0;
    for (task, finding) in &status.findings {
        if finding.is_open() && task.on_lines().is_none() {
            unpredictable += 1;
            writeln!(text, "  {task} is open")?;
        }
    }
    write!(text, "CPU time: {} spent", in_words(status.cpu_seconds_spent))?;
    if !status.left.is_empty() {
        let seconds = status.left.iter().map(|left| left.cpu_seconds).sum();
        write!(text, ", about {} left", in_words(seconds))?;
    }
    if unpredictable > 0 {
        text += "; sat, ilp and knight jobs have no estimate";
    }
    Ok(text + "\n")
}

fn in_words(seconds: f64) -> String {
    match Duration::try_from_secs_f64(seconds) {
        Ok(_) if seconds < 100.0 => format!("{seconds:.1} s"),
        Ok(duration) if seconds < 1e12 => HumanDuration(duration).to_string(),
        _ => format!("{seconds:.1e} s"),
    }
}
