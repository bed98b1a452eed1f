//! `batch run`.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use super::{exit_for, print_findings, read, tally};
use crate::batch::{Demand, Event, Folder, Settings, Shard, Worker, parse_jobs, write_tables};
use crate::cli::options::{TimeLimit, Workers};
use crate::cli::output::print;
use crate::cli::{Exit, progress, report};
use crate::files;

/// Run a job file, or resume it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queenside batch run jobs.toml --out results
  queenside batch run jobs.toml --out results --shard 0/4 --threads 1")]
pub struct Arguments {
    /// The job file
    #[arg(value_name = "JOBS.toml")]
    jobs: PathBuf,

    /// The output folder: a new or empty one, or that of an earlier run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Do only share I of N, counting from 0, and leave the tables to `batch finish`
    #[arg(long, value_name = "I/N", allow_hyphen_values = true)]
    shard: Option<Shard>,

    /// Keep each cube's evidence, and redo the cubes that have none
    #[arg(long)]
    keep_certificates: bool,

    /// Print one JSON object for each instance
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    time_limit: TimeLimit,

    #[command(flatten)]
    workers: Workers,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let instances = parse_jobs(&files::read_text(&arguments.jobs)?, &arguments.jobs)?;
    let stop = arguments.time_limit.start()?;
    let settings = Settings {
        shard: arguments.shard.unwrap_or(Shard::ALL),
        seed: arguments.workers.seed,
        stop: stop.clone(),
        keep_certificates: arguments.keep_certificates,
    };
    let demand = match arguments.shard {
        _ if !arguments.keep_certificates => Demand::Record,
        // Many shards would each read all the evidence.
        Some(_) => Demand::PresentEvidence,
        None => Demand::IntactEvidence,
    };
    let store = read(Folder::create(&arguments.out)?, demand)?;
    let worst = Mutex::new(Exit::Answered);
    let on_event = |event| {
        let mut worst = worst.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = match event {
            Event::Failure(error) => Err(error),
            Event::Findings(_) if arguments.shard.is_some() && !arguments.json => Ok(()),
            // The folder is the real output, so the work goes on if nobody reads this one.
            Event::Findings(found) => {
                let findings: Vec<_> = found.into_iter().map(|(_, finding)| finding).collect();
                print_findings(&findings, arguments.json)
            }
        };
        if let Err(error) = outcome {
            *worst = report(&error).max(*worst);
        }
    };
    let worker = Worker::new(store, &instances, settings, &on_event)?;
    let work = || arguments.workers.install(|| worker.run());
    let share_is_done = progress::showing(|| worker.activity(), work)?;
    let (exit, summary) = match arguments.shard {
        Some(shard) if share_is_done => (Exit::Answered, format!("shard {shard} is done")),
        Some(shard) => (Exit::Open, format!("shard {shard} stopped early; run it again to resume")),
        None => {
            let mut store = worker.store();
            store.drop_demand();
            store.refresh()?;
            let findings = store.ledger.all_findings()?;
            write_tables(&store.folder, &findings, &stop)?;
            let findings: Vec<_> = findings.into_iter().map(|(_, finding)| finding).collect();
            let place = arguments.out.display();
            let exit = if share_is_done { exit_for(&findings) } else { Exit::Open };
            (exit, format!("{}; the tables are in {place}", tally(&findings)))
        }
    };
    let printed = if arguments.json { Ok(()) } else { print(summary + "\n") };
    let exit = exit.max(printed.map_or_else(|error| report(&error), |()| exit));
    Ok(exit.max(*worst.lock().unwrap_or_else(PoisonError::into_inner)))
}
