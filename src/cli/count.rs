//! `queenside count`: the optimal boards of a problem, up to symmetry.

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::options::{TimeLimit, Workers};
use super::output::warn;
use super::{Exit, progress, report};
use crate::numbers::parse_range;
use crate::puzzle::Problem;
use crate::solve::count::{Counter, Listing};
use crate::stop::Stop;

/// Count the optimal boards, up to symmetry
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queenside count peaceable 1..12
  queenside count attacked 8 8 --boards
  queenside count peaceable 5 --boards | queenside check -")]
pub struct Arguments {
    #[command(subcommand)]
    question: Question,

    /// Print one board of each class
    #[arg(long, global = true)]
    boards: bool,

    /// Print one JSON object for each count
    #[arg(long, global = true)]
    json: bool,

    #[command(flatten)]
    time_limit: TimeLimit,

    #[command(flatten)]
    workers: Workers,
}

#[derive(clap::Subcommand)]
enum Question {
    /// A260680: boards with A250000(N) queens a side, up to symmetry of board and colour
    #[command(after_help = "Examples:
  queenside count peaceable 12 --boards
  queenside count peaceable 1..10 --json")]
    Peaceable {
        /// The board's side, or a range such as 1..12
        #[arg(value_parser = parse_range, allow_hyphen_values = true)]
        n: RangeInclusive<usize>,
    },
    /// Placements of K queens that attack the fewest squares (A019317 when K = N)
    #[command(allow_negative_numbers = true)]
    #[command(after_help = "Examples:
  queenside count attacked 8 8 --boards
  queenside count attacked 6 1..12 --json")]
    Attacked {
        /// The board's side, or a range such as 4..8
        #[arg(value_parser = parse_range, allow_hyphen_values = true)]
        n: RangeInclusive<usize>,
        /// The number of queens, or a range
        #[arg(value_parser = parse_range)]
        k: RangeInclusive<usize>,
    },
}

impl Question {
    /// The problems of each board size. The corners of the ranges decide whether all are valid.
    fn rows(&self) -> Result<Vec<Vec<Problem>>> {
        let (n, k) = match self {
            Self::Peaceable { n } => (n.clone(), None),
            Self::Attacked { n, k } => (n.clone(), Some(k)),
        };
        for n in [*n.end(), *n.start()] {
            k.map_or(Problem::Peaceable { n }, |k| Problem::Attacked { n, k: *k.end() })
                .validated()?;
        }
        let row = |n| match k {
            None => vec![Problem::Peaceable { n }],
            Some(k) => k.clone().map(|k| Problem::Attacked { n, k }).collect(),
        };
        Ok(n.map(row).collect())
    }
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let rows = arguments.question.rows()?;
    let stop = arguments.time_limit.start()?;
    arguments.workers.install(|| {
        let mut exits = rows.iter().map(|row| count_row(row, &arguments, &stop));
        exits.try_fold(Exit::Answered, |worst, exit| Ok(worst.max(exit?)))
    })
}

/// Counts and prints the problems of one board size. A refusal does not end the row.
fn count_row(row: &[Problem], arguments: &Arguments, stop: &Stop) -> Result<Exit> {
    let mut counter = Counter::new(arguments.workers.seed, stop);
    let watch = Arc::clone(&counter.solver.watch);
    let mut exit = Exit::Answered;
    for &problem in row {
        let count = match progress::watching(&watch, || counter.count(problem, row.len() > 1)) {
            Ok(count) => count,
            Err(error) => {
                exit = exit.max(report(&error));
                continue;
            }
        };
        let listing = Listing::new(&count, arguments.boards, stop);
        stream(&listing, arguments.json).context("cannot write to standard output")?;
        if listing.was_cut_short() {
            warn(format_args!("stopped before all the boards of {problem} were printed"));
        }
        if count.value().is_none() || listing.was_cut_short() {
            exit = exit.max(Exit::Open);
        }
    }
    Ok(exit)
}

/// The boards can be too many to gather into one text.
fn stream(listing: &Listing, json: bool) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    if json {
        serde_json::to_writer(&mut output, listing)?;
        writeln!(output)?;
    } else {
        write!(output, "{listing}")?;
    }
    output.flush()
}
