//! `queenside export`: a problem as a file for another solver.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand, ValueEnum};

use super::Exit;
use super::options::stop_on_signals;
use crate::files::WholeFile;
use crate::model::OptionArguments;
use crate::model::export::{Export, Format, Header};
use crate::numbers::parse_count;
use crate::puzzle::{Armies, Problem};
use crate::solve;
use crate::stop::Stop;

/// The largest n for which A250000(n) is quick to prove.
pub(super) const QUICK_N: usize = 14;

const EXAMPLES: &str = "\
Examples:
  queenside export armies 8 10 10 --format dimacs -o armies.cnf
  queenside export peaceable 7 --format lp -o peaceable.lp
  queenside export attacked 6 4 --format wcnf --model pairwise --no-symmetry
  queenside export aggressor 15 --white 32 -o aggressor.mps";

/// Write a problem for a SAT, MaxSAT, pseudo-Boolean or integer programming solver
#[derive(Args)]
#[command(after_help = EXAMPLES, subcommand_value_name = "PROBLEM")]
#[command(subcommand_help_heading = "Problems", disable_help_subcommand = true)]
pub struct Arguments {
    #[command(subcommand)]
    question: Question,

    /// The file format [default: by the ending of the output file]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    format: Option<Format>,

    /// Write to this file instead of standard output
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    model: OptionArguments,
}

#[derive(Args, Clone, Copy)]
struct Side {
    /// The side of the board
    #[arg(value_parser = parse_count)]
    n: usize,
}

#[derive(Subcommand, Clone, Copy)]
enum Question {
    /// A250000: the largest equal armies
    #[command(allow_negative_numbers = true, after_help = EXAMPLES)]
    Peaceable(Side),
    /// A308632: the largest army facing A250000(N) queens
    #[command(allow_negative_numbers = true, after_help = EXAMPLES)]
    Aggressor {
        #[command(flatten)]
        side: Side,
        /// The opponent's size, A250000(N) [default: proved first, for N up to 14]
        #[arg(long, value_name = "M", value_parser = parse_count)]
        white: Option<usize>,
    },
    /// A274947: the fewest squares that K queens attack
    #[command(allow_negative_numbers = true, after_help = EXAMPLES)]
    Attacked {
        #[command(flatten)]
        side: Side,
        /// The number of queens
        #[arg(value_parser = parse_count)]
        k: usize,
    },
    /// Do these two armies fit?
    #[command(allow_negative_numbers = true, after_help = EXAMPLES)]
    Armies {
        #[command(flatten)]
        side: Side,
        /// The number of white queens
        #[arg(value_parser = parse_count)]
        white: usize,
        /// The number of black queens
        #[arg(value_parser = parse_count)]
        black: usize,
    },
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let path = arguments.output.as_deref().filter(|&path| path != Path::new("-"));
    let format = arguments.format.or_else(|| format_of(path?));
    let format = format.context("choose a format with --format dimacs, wcnf, opb, lp or mps")?;
    let (problem, mut opponent) = match arguments.question {
        Question::Peaceable(Side { n }) => (Problem::Peaceable { n }, None),
        Question::Aggressor { side: Side { n }, white } => (Problem::Aggressor { n }, white),
        Question::Attacked { side: Side { n }, k } => (Problem::Attacked { n, k }, None),
        Question::Armies { side: Side { n }, white, black } => {
            (Problem::Armies(Armies { n, white, black }), None)
        }
    };
    let problem = problem.validated()?;
    // Signals are caught only so that no draft of the file is left behind.
    let stop = if path.is_some() { stop_on_signals()? } else { Stop::default() };
    let file = path.map(WholeFile::create).transpose()?;

    if let (Problem::Aggressor { n }, None, false) = (problem, opponent, format == Format::Dimacs) {
        ensure!(n <= QUICK_N, "A250000({n}) is not quick to prove: give it with --white M");
        let Some(size) = driver::opponent_size(n, &stop)? else { return Ok(Exit::Open) };
        opponent = Some(size);
    }
    let export =
        Export::new(Header { problem, opponent, options: arguments.model.options(), format })?;
    match file {
        None => write(&export, io::stdout().lock(), &stop).context("cannot write the model")?,
        Some(mut file) => match write(&export, &mut file, &stop) {
            Err(_) if stop.is_due() => return Ok(Exit::Open),
            written => written.map_err(Into::into).and_then(|()| file.commit())?,
        },
    }
    Ok(Exit::Answered)
}

fn format_of(path: &Path) -> Option<Format> {
    Format::from_str(path.extension()?.to_str()?, true).ok()
}

fn write(export: &Export, out: impl Write, stop: &Stop) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, UntilStopped { out, stop });
    export.write(&mut out)?;
    out.flush()
}

struct UntilStopped<'a, W> {
    out: W,
    stop: &'a Stop,
}

impl<W: Write> Write for UntilStopped<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.stop.is_due() { Err(io::Error::other("stopped")) } else { self.out.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
