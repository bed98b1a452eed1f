//! `solve --estimate`.

use std::fmt;
use std::time::Duration;

use anyhow::Result;
use indicatif::{HumanCount, HumanDuration};
use serde::Serialize;

use crate::cli::Exit;
use crate::cli::output::{print, print_result};
use crate::puzzle::Problem;
use crate::search::lines::Cost;
use crate::solve::Estimator;

/// The figures are null when the sampling was stopped.
#[derive(Serialize)]
struct Estimate {
    #[serde(flatten)]
    problem: Problem,
    estimated_nodes: Option<f64>,
    estimated_cpu_seconds: Option<f64>,
    estimated_seconds: Option<f64>,
    threads: usize,
    version: &'static str,
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.estimated_nodes.zip(self.estimated_cpu_seconds) {
            Some((nodes, cpu_seconds)) => {
                writeln!(f, "{}: {}", self.problem, in_words(Cost { nodes, cpu_seconds }))
            }
            None => writeln!(f, "{}: stopped before there was an estimate", self.problem),
        }
    }
}

pub fn run(mut estimator: Estimator, rows: &[Vec<Problem>], json: bool) -> Result<Exit> {
    let threads = rayon::current_num_threads();
    let (mut total, mut exit) = (Cost::default(), Exit::Answered);
    for row in rows {
        for &problem in row {
            let cost = estimator.estimate(problem, row.len() > 1)?;
            match cost {
                Some(cost) => total += cost,
                None => exit = Exit::Open,
            }
            let estimate = Estimate {
                problem,
                estimated_nodes: cost.map(|cost| cost.nodes.round()),
                estimated_cpu_seconds: cost.map(|cost| cost.cpu_seconds),
                estimated_seconds: cost.map(|cost| cost.cpu_seconds / threads as f64),
                threads,
                version: env!("CARGO_PKG_VERSION"),
            };
            // Most of a row follows from its corners, at no cost.
            if json || row.len() == 1 || estimate.estimated_nodes != Some(0.0) {
                print_result(&estimate, json)?;
            }
        }
    }
    if !json && exit == Exit::Answered && rows.iter().flatten().count() > 1 {
        print(format_args!("in all: {}\n", in_words(total)))?;
    }
    Ok(exit)
}

fn in_words(Cost { nodes, cpu_seconds }: Cost) -> String {
    let time = |seconds: f64| match Duration::try_from_secs_f64(seconds) {
        Ok(_) if seconds < 100.0 => format!("{seconds:.2} s"),
        Ok(duration) if seconds < 1e12 => HumanDuration(duration).to_string(),
        _ => format!("{seconds:.1e} s"),
    };
    let threads = rayon::current_num_threads();
    format!(
        "about {} nodes and {} of CPU time, so {} on {threads} {}",
        if nodes < 1e15 { HumanCount(nodes as u64).to_string() } else { format!("{nodes:.1e}") },
        time(cpu_seconds),
        time(cpu_seconds / threads as f64),
        if threads == 1 { "thread" } else { "threads" }
    )
}
