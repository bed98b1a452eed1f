//! `check`: one verdict for each item of each file. A bad item or file never stops the others.

mod boards;
mod certificates;
mod folders;
mod pictures;
mod results;
mod verdict;

use std::cell::OnceCell;
use std::io::{BufRead, Cursor};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::options::{Workers, stop_on_signals};
use super::{Exit, output, report};
use crate::stop::Stop;
use crate::verify::format::{self, Unpacked};
use crate::verify::{Rejection, walk};
use crate::{files, notation, picture};
use pictures::Pictures;
use verdict::{Kind, Verdict};

// In help texts clap turns "{n}" into a line break.
const EXAMPLES: &str = "\
Examples:
  queenside check proof.gz walk.gz
  queenside check results --reprove 20 --trust-journal
  queenside check board.txt
  echo '1Q1Q/4/q1q1/2q1' | queenside check -
  queenside solve armies 8 9 10 --json | queenside check - --json
  queenside check boards.txt --picture 'board-{i}.svg'

In a picture's name, n, k and i in braces stand for the board's size, its white queens
and its number from 1.

Exit codes: 0 all is verified, 1 something is false, 2 something is unreadable,
3 no fault was found, but something is open or could not be verified.";

/// Verify certificates, typed boards, JSON results and batch folders
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The files or batch folders to check; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Print one JSON object per item
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    picture: picture::Options,

    #[command(flatten)]
    workers: Workers,

    #[command(flatten)]
    folders: folders::Options,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    ensure!(
        !arguments.folders.are_given()
            || arguments.files.iter().any(|path| !path.is_file() && path != "-"),
        "--trust-journal, --reprove and --cube need a batch folder"
    );
    arguments.workers.install(|| {
        let pictures = Pictures::asked_for(&arguments.picture);
        let mut reporter = Reporter { json: arguments.json, pictures, exit: Exit::Answered };
        let signals = Signals::default();
        for path in &arguments.files {
            if signals.have_come() {
                output::warn(format_args!("{} was not checked", path.display()));
                reporter.exit = reporter.exit.max(Exit::Open);
                continue;
            }
            if path.is_dir() {
                let (seed, report) = (arguments.workers.seed, |item| reporter.report(path, item));
                folders::judge(path, &arguments.folders, seed, signals.stop()?, report)?;
                continue;
            }
            match open(path) {
                Ok(input) => judge(input, &signals, |item| reporter.report(path, item))?,
                Err(error) if error.is::<Rejection>() => {
                    reporter.report(path, certificates::rejected(Kind::Certificate, error))?;
                }
                Err(error) => reporter.fail(&error),
            }
        }
        reporter.pictures.map_or(Ok(()), Pictures::finish)?;
        Ok(reporter.exit)
    })
}

/// Caught only once long work starts, so that until then a signal ends a wait for typed input.
#[derive(Default)]
struct Signals(OnceCell<Stop>);

impl Signals {
    fn stop(&self) -> Result<&Stop> {
        if let Some(stop) = self.0.get() {
            return Ok(stop);
        }
        let stop = stop_on_signals()?;
        Ok(self.0.get_or_init(|| stop))
    }

    fn have_come(&self) -> bool {
        self.0.get().is_some_and(Stop::is_due)
    }
}

/// A file, told apart by what it holds and never by its name.
enum Input {
    Boards(String),
    Results(String),
    Certificate(Unpacked<'static>),
    Walks(Box<dyn BufRead>),
}

fn open(path: &Path) -> Result<Input> {
    let file = files::open(path)?;
    let read = || {
        let file = certificate::unpack(file)?;
        let starts_with = |signature: &str| file.start.starts_with(signature.as_bytes());
        if starts_with(certificate::SIGNATURE) {
            return Ok(Input::Certificate(file));
        } else if starts_with(walk::SIGNATURE) {
            return Ok(Input::Walks(file.contents));
        }
        ensure!(
            !starts_with(certificate::FRAGMENT_SIGNATURE),
            "it is one cube's part of a proof; check its batch folder instead"
        );
        ensure!(!file.was_compressed, "it is compressed, and no certificate; unpack it first");
        let text = files::read_text_from(file.contents)?;
        if text.starts_with(walk::SIGNATURE) {
            return Ok(Input::Walks(Box::new(Cursor::new(text))));
        }
        Ok(if results::is_json(&text) { Input::Results(text) } else { Input::Boards(text) })
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Hands each item's verdict or error to `report`, and fails only when `report` does.
fn judge(
    input: Input,
    signals: &Signals,
    mut report: impl FnMut(Result<Verdict>) -> Result<()>,
) -> Result<()> {
    match input {
        Input::Certificate(file) => certificates::judge(file, signals.stop()?, report),
        Input::Walks(contents) => certificates::judge_walks(contents, signals.stop()?, report),
        Input::Results(text) => results::judge_all(&text, report),
        Input::Boards(text) => match notation::read_boards(&text) {
            Ok(found) => found.into_iter().map(boards::judge).map(Ok).try_for_each(report),
            Err(error) => report(Err(error)),
        },
    }
}

/// Prints the verdicts and keeps the exit that they add up to.
struct Reporter {
    json: bool,
    pictures: Option<Pictures>,
    exit: Exit,
}

impl Reporter {
    /// Fails only when standard output does.
    fn report(&mut self, path: &Path, item: Result<Verdict>) -> Result<()> {
        let file = path.to_string_lossy();
        let verdict = match item {
            Ok(verdict) => verdict,
            Err(error) => {
                self.fail(&error.context(file.into_owned()));
                return Ok(());
            }
        };
        self.exit = self.exit.max(verdict.exit());
        if let (Some(pictures), Some(board)) = (&mut self.pictures, &verdict.board)
            && let Err(error) = pictures.draw(board)
        {
            // The same error would follow for every other board.
            self.pictures = None;
            self.fail(&error);
        }
        match output::print_result(&verdict.entry(&file), self.json) {
            // The reader has gone, but the exit code must still speak for every item.
            Err(error) if output::is_closed_pipe(&error) => Ok(()),
            printed => printed,
        }
    }

    fn fail(&mut self, error: &anyhow::Error) {
        self.exit = self.exit.max(report(error));
    }
}
