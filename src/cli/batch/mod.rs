//! The `batch` commands.

mod run;
mod slurm;
mod status;

use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;

use super::Exit;
use super::options::stop_on_signals;
use super::output::{print, warn};
use crate::batch::{Demand, Finding, Folder, Interrupted, Store, write_certificates, write_tables};
use crate::solve::answer::Status;

/// Run job files that can be killed, resumed and shared between machines
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queenside batch run jobs.toml --out results
  queenside batch status results
  queenside batch slurm jobs.toml --out results --tasks 100 --submit")]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Arguments),
    /// Show what is done and left, and estimate the CPU time remaining
    #[command(after_help = "Examples:
  queenside batch status results
  queenside batch status results --json")]
    Status(Report),
    /// Write the tables, boards and b-files from what is done
    #[command(after_help = "Examples:\n  queenside batch finish results")]
    Finish(Report),
    /// Join the kept cubes into ordinary certificates, in the folder's certificates/
    #[command(after_help = "Examples:
  queenside batch run jobs.toml --out results --keep-certificates
  queenside batch certificate results")]
    Certificate {
        /// The output folder of `batch run --keep-certificates`
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    Slurm(slurm::Arguments),
}

#[derive(clap::Args)]
struct Report {
    /// The output folder of `batch run`
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Print one JSON object for each instance
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let open = |folder: PathBuf| read(Folder::open(&folder)?, Demand::Record);
    match arguments.command {
        Command::Run(arguments) => run::run(&arguments),
        Command::Status(Report { folder, json }) => status::run(open(folder)?, json),
        Command::Finish(Report { folder, json }) => finish(open(folder)?, json),
        Command::Certificate { folder } => certificate(open(folder)?),
        Command::Slurm(arguments) => slurm::run(arguments),
    }
}

/// Reads a folder, and mentions any damage and any work of another version.
pub fn read(folder: Folder, demand: Demand) -> Result<Store> {
    let store = Store::read(folder, demand)?;
    if store.ledger.damaged > 0 {
        warn(format_args!(
            "passed over damaged records in {} ({}); `batch run` redoes any work that is missing",
            store.folder.path().display(),
            store.ledger.damaged
        ));
    }
    for version in store.ledger.versions.iter().filter(|&used| used != env!("CARGO_PKG_VERSION")) {
        warn(format_args!(
            "the journal holds work that queenside {version:?} checked; `check --reprove` proves it again"
        ));
    }
    Ok(store)
}

fn finish(mut store: Store, json: bool) -> Result<Exit> {
    let findings = store.ledger.all_findings()?;
    write_tables(&store.folder, &findings, &stop_on_signals()?)?;
    let findings: Vec<_> = findings.into_iter().map(|(_, finding)| finding).collect();
    if json {
        print_findings(&findings, true)?;
    } else {
        let place = store.folder.path().display();
        print(format_args!("{}; the tables are in {place}\n", tally(&findings)))?;
    }
    Ok(exit_for(&findings))
}

fn certificate(mut store: Store) -> Result<Exit> {
    let joined = match write_certificates(&mut store, &stop_on_signals()?) {
        Err(error) if error.is::<Interrupted>() => {
            warn(error);
            return Ok(Exit::Open);
        }
        joined => joined?,
    };
    for file in &joined.files {
        print(format_args!("{}\n", file.display()))?;
    }
    let lacking = [(&joined.open, "open"), (&joined.without_evidence, "without kept evidence")];
    let mut exit = if joined.files.is_empty() { Exit::Open } else { Exit::Answered };
    for (tasks, why) in lacking {
        if let Some(first) = tasks.first() {
            let others = tasks.len() - 1;
            let more = if others == 0 { String::new() } else { format!(" and {others} more") };
            warn(format_args!(
                "left out as {why}: {first}{more}; see `batch run --keep-certificates`"
            ));
            exit = Exit::Open;
        }
    }
    Ok(exit)
}

/// One line for each, as the boards would swamp a long run's output.
fn print_findings(findings: &[Finding], json: bool) -> Result<()> {
    let line = |finding: &Finding| {
        let status = match finding {
            _ if json => return Ok(finding.to_json()? + "\n"),
            _ if finding.is_open() => "open",
            Finding::Answer(answer) if answer.status() == Status::Reported => "reported",
            Finding::Answer(_) => "proved",
            Finding::Walk(_) => "trapped",
        };
        Ok(format!("{status:<8} {}\n", finding.statement()))
    };
    print(findings.iter().map(line).collect::<Result<String>>()?)
}

fn tally(findings: &[Finding]) -> String {
    let open = findings.iter().filter(|finding| finding.is_open()).count();
    format!("{} of {} instances done, {open} open", findings.len() - open, findings.len())
}

/// A folder without instances has not got as far as reading its job file.
fn exit_for(findings: &[Finding]) -> Exit {
    let is_open = findings.is_empty() || findings.iter().any(Finding::is_open);
    if is_open { Exit::Open } else { Exit::Answered }
}
