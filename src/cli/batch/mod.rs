//! The `batch` commands.

mod run;
mod status;

use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;

use super::Exit;
use super::options::stop_on_signals;
use super::output::{print, warn};
use crate::answer::Status;
use crate::batch::{Finding, Folder, Store, write_tables};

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
    match arguments.command {
        Command::Run(arguments) => run::run(&arguments),
        Command::Status(Report { folder, json }) => {
            status::run(read(Folder::open(&folder)?)?, json)
        }
        Command::Finish(Report { folder, json }) => finish(read(Folder::open(&folder)?)?, json),
    }
}

fn read(folder: Folder) -> Result<Store> {
    let store = Store::read(folder)?;
    if store.ledger.damaged > 0 {
        warn(format_args!(
            "{} damaged records in {} do not count; `batch run` redoes their work",
            store.ledger.damaged,
            store.folder.path().display()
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

/// One line for each, as the boards would swamp a long run's output.
fn print_findings(findings: &[Finding], json: bool) -> Result<()> {
    let line = |finding: &Finding| match finding {
        _ if json => Ok(finding.to_json()? + "\n"),
        Finding::Answer(answer) => {
            let status = match answer.status() {
                Status::Proved => "proved",
                Status::Reported => "reported",
                Status::Open => "open",
            };
            Ok(format!("{status:<8} {}\n", answer.statement()))
        }
        Finding::Walk(end) => Ok(format!(
            "{:<8} the {} leaper from {}, {} numbering, after {} moves\n",
            end.status, end.leaper, end.start, end.numbering, end.moves
        )),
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
