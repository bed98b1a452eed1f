//! `queenside family`: benchmarks on both sides of each optimum, with their answers.

use std::path::PathBuf;

use anyhow::Result;

use super::Exit;
use super::choices::value_enum;
use super::export::ModelArguments;
use super::options::{BoardOptions, TimeLimit, Workers};
use super::output::{print_result, warn};
use super::problems::{Question, with_examples};
use crate::error::unless_stopped;
use crate::external::{Compression, Format, Instance};

value_enum!(Compression);

const EXAMPLES: &str = "\
Examples:
  queenside family peaceable 6..12 --format dimacs --out benchmarks
  queenside family aggressor 7 --columns 9 --format lp --out benchmarks
  queenside family attacked 8 3..9 --format opb --compress xz --out benchmarks";

/// Write the armies on each side of every optimum, and a manifest of their proved answers
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, subcommand_value_name = "PROBLEM")]
#[command(subcommand_help_heading = "Problems", disable_help_subcommand = true)]
#[command(mut_subcommands = with_examples(EXAMPLES))]
// Given armies have no optimum, so they are refused.
#[command(mut_subcommand("armies", |problem| problem.hide(true)))]
pub struct Arguments {
    #[command(subcommand)]
    question: Question,

    /// The folder for the files and manifest.csv
    #[arg(short, long, global = true, value_name = "DIR")]
    out: Option<PathBuf>,

    /// The file format
    #[arg(long, global = true, value_enum, ignore_case = true, default_value_t = Format::Dimacs)]
    format: Format,

    /// Compress each file
    #[arg(long, global = true, value_enum, ignore_case = true, value_name = "ENDING")]
    compress: Option<Compression>,

    /// Print one JSON object for each file
    #[arg(long, global = true)]
    json: bool,

    #[command(flatten)]
    board: BoardOptions,

    #[command(flatten)]
    model: ModelArguments,

    #[command(flatten)]
    time_limit: TimeLimit,

    #[command(flatten)]
    workers: Workers,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let Some(folder) = &arguments.out else { anyhow::bail!("choose a folder with --out DIR") };
    let problems = arguments.question.rows(&arguments.board)?.concat();
    let solver = arguments.workers.solver(&arguments.time_limit.start()?);
    let exporter = arguments.model.exporter(arguments.format).solver(solver);
    // The files are the result, so they are finished even if nobody reads the list.
    let list = |instance: &Instance| drop(print_result(instance, arguments.json));
    if unless_stopped(exporter.family(&problems, folder, arguments.compress, list))?.is_some() {
        return Ok(Exit::Answered);
    }
    warn("stopped before the end; the manifest lists the finished files, if there are any");
    Ok(Exit::Open)
}
