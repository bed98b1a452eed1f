//! `queenside terms`: writes an OEIS b-file, or checks one.

mod computed;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use self::computed::Computed;
use super::Exit;
use super::options::{TimeLimit, Workers};
use super::output::{print, warn};
use crate::numbers::parse_count;
use crate::oeis::{self, CATALOGUE, Ending, Finished, Sequence, Source, bfile};
use crate::stop::Stop;
use crate::{batch, files};

const EXAMPLES: &str = "\
Examples:
  queenside terms --list
  queenside terms A308632 --to 12
  queenside terms A274947 --rows 8 > b274947.txt
  queenside terms A274947 --compare b274947.txt
  queenside terms A250000 --time-limit 5

Without --to or --rows, a finite sequence is written whole, and any other until it is stopped.";

const CANNOT_WRITE: &str = "cannot write to standard output";

/// Write the proved terms of an OEIS sequence as a b-file, or check a b-file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The A-number, as A308632 or 308632
    #[arg(required_unless_present = "list")]
    sequence: Option<String>,

    /// Name the sequences
    #[arg(long, conflicts_with_all = ["sequence", "to", "rows", "compare", "from_batch"])]
    list: bool,

    /// The last index
    #[arg(long, value_name = "INDEX", value_parser = parse_count, allow_negative_numbers = true)]
    to: Option<usize>,

    /// The last row of a triangle
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    #[arg(conflicts_with = "to")]
    rows: Option<usize>,

    /// Take the finished results in this folder of `batch run`, and search for nothing
    #[arg(long, value_name = "DIR")]
    from_batch: Option<PathBuf>,

    /// Check this b-file and name its first difference; - is standard input
    #[arg(long, value_name = "FILE")]
    compare: Option<PathBuf>,

    #[command(flatten)]
    time_limit: TimeLimit,

    #[command(flatten)]
    workers: Workers,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let Some(name) = &arguments.sequence else { return list() };
    let sequence = oeis::find(name)?;
    let last = arguments.rows.map(|row| sequence.end_of_row(row)).transpose()?.or(arguments.to);
    last.map_or(Ok(()), |last| sequence.validate_last(last))?;
    // Read before the signals are caught, so that they still end a long wait for input.
    let path = arguments.compare.as_deref();
    let theirs = path.map(files::read_text).transpose()?;
    let results = arguments.from_batch.as_deref().map(batch::read_results).transpose()?;
    let stop = arguments.time_limit.start()?;
    let takes_what_is_there = results.is_some() && last.is_none() && !sequence.is_finite();
    let request = Request { sequence, last, takes_what_is_there, stop: &stop };
    let serve = |source: &mut dyn Source| match path.zip(theirs.as_deref()) {
        Some((path, text)) => request.compare(path, text, source),
        None => request.write(source),
    };
    arguments.workers.install(|| match &results {
        Some(results) => serve(&mut Finished::new(&results.answers, &results.walks)),
        None => serve(&mut Computed::new(arguments.workers.seed, &stop)),
    })
}

fn list() -> Result<Exit> {
    let line = |sequence: &Sequence| {
        let extent = if sequence.is_finite() { "finite" } else { "infinite" };
        format!("{sequence}  offset {}  {extent:<8}  {}\n", sequence.offset, sequence.title)
    };
    print(String::from_iter(CATALOGUE.iter().map(line)))?;
    Ok(Exit::Answered)
}

struct Request<'a> {
    sequence: &'a Sequence,
    last: Option<usize>,
    /// A batch folder holds only a part of an infinite sequence, so its end is no failure.
    takes_what_is_there: bool,
    stop: &'a Stop,
}

impl Request<'_> {
    fn write(&self, source: &mut dyn Source) -> Result<Exit> {
        let Self { sequence, last, stop, .. } = *self;
        print(bfile::header(sequence))?;
        let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let ending = sequence.produce(last, source, stop, |index, term| {
            bfile::write_term(&mut output, index, term).context(CANNOT_WRITE)?;
            // A walk's next term is only nanoseconds away.
            if sequence.is_walk() { Ok(()) } else { output.flush().context(CANNOT_WRITE) }
        })?;
        output.flush().context(CANNOT_WRITE)?;
        match ending {
            Ending::Open { index } => {
                warn(format_args!("the terms end before {sequence}({index}), which is not proved"));
                if !self.takes_what_is_there || index == sequence.offset {
                    return Ok(Exit::Open);
                }
            }
            Ending::Finite { last: end } if last.is_some() => {
                warn(format_args!("{sequence} ends at index {end}"));
            }
            Ending::Finite { .. } | Ending::Reached => {}
        }
        Ok(Exit::Answered)
    }

    fn compare(&self, path: &Path, text: &str, source: &mut dyn Source) -> Result<Exit> {
        let Self { sequence, last, stop, .. } = *self;
        let file = path.display();
        let entries = bfile::parse(text).with_context(|| format!("cannot read {file}"))?;
        let verified = oeis::compare(sequence, &entries, last, source, stop)
            .with_context(|| file.to_string())?;
        let agree = format!("{file}: {verified} of {} terms agree with {sequence}", entries.len());
        let Some(next) = entries.get(verified) else {
            print(format_args!("{agree}\n"))?;
            return Ok(Exit::Answered);
        };
        // A reader that has gone must not turn this into a success.
        let _ = print(format_args!("{agree}; from index {} on, none was verified\n", next.index));
        Ok(Exit::Open)
    }
}
