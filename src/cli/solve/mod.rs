//! The `solve` command.

mod certificates;
mod estimate;
mod pictures;
mod problems;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use self::certificates::Certificates;
use self::pictures::Pictures;
use self::problems::Question;
use super::options::{TimeLimit, Workers};
use super::output::{is_closed_pipe, print, print_result, warn};
use super::{Exit, progress};
use crate::puzzle::Problem;
use crate::solve::answer::{Answer, Engine};
use crate::solve::{self, Estimator, Solver};
use crate::stop::Stop;
use crate::{model, picture};

/// Solve a queen problem and prove the answer
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queenside solve aggressor 12
  queenside solve aggressor 12 --certificate proof.gz
  queenside solve peaceable 1..14 --json
  queenside solve attacked 8 5 --picture board.png
  queenside solve armies 8 10 10 --engine sat
  queenside solve peaceable 30 --time-limit 10")]
pub struct Arguments {
    #[command(subcommand)]
    question: Question,

    /// Print one JSON object for each result
    #[arg(long, global = true)]
    json: bool,

    /// What searches and bounds
    #[arg(long, global = true, value_enum, default_value_t)]
    engine: Engine,

    /// Predict the lines engine's cost from a sample of its tree, and stop
    #[arg(long, global = true, conflicts_with_all = ["picture", "certificate"])]
    estimate: bool,

    /// Write the evidence for `check`; n or k in braces in the name gives each result its own file
    #[arg(long, global = true, value_name = "FILE")]
    certificate: Option<PathBuf>,

    #[command(flatten)]
    time_limit: TimeLimit,

    #[command(flatten)]
    workers: Workers,

    #[command(flatten)]
    picture: picture::Options,

    #[command(flatten)]
    model: model::OptionArguments,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let rows = arguments.question.problems()?;
    let options = driver::Options {
        engine: arguments.engine,
        model: arguments.model.options(),
        seed: arguments.workers.seed,
    };
    let on_lines = options.engine == Engine::Lines;
    ensure!(on_lines || !arguments.estimate, "--estimate works only with the lines engine");
    ensure!(
        !on_lines || options.model == model::Options::default(),
        "--model, --cardinality and --no-symmetry need --engine sat or --engine ilp"
    );
    ensure!(
        options.engine != Engine::Ilp || arguments.certificate.is_none(),
        "the ilp engine proves no bound, so --certificate needs --engine lines or --engine sat"
    );
    let pictures = Pictures::plan(&arguments.picture, &rows)?;
    let (name, picture) = (arguments.certificate.as_deref(), arguments.picture.picture.as_deref());
    let certificates = Certificates::plan(name, picture, &rows)?;
    let stop = arguments.time_limit.start()?;
    arguments.workers.install(|| {
        if arguments.estimate {
            return estimate::run(Estimator::new(options.seed, &stop), &rows, arguments.json);
        }
        let mut run = Run { arguments: &arguments, pictures, certificates, stop, stopped: None };
        let mut exit = Exit::Answered;
        for row in &rows {
            let Some(row_exit) = run.solve_row(options, row)? else {
                run.certificates.finish()?;
                return Ok(Exit::Open);
            };
            exit = exit.max(row_exit);
        }
        Ok(exit)
    })
}

/// How long the open results of a range are still printed after a stop.
const OVERTIME: Duration = Duration::from_millis(500);

struct Run<'a> {
    arguments: &'a Arguments,
    pictures: Pictures,
    certificates: Certificates,
    stop: Stop,
    /// When the stop was first seen.
    stopped: Option<Instant>,
}

impl Run<'_> {
    /// Solves and prints the problems of one board size. Returns `None` once the overtime is up.
    fn solve_row(&mut self, options: driver::Options, row: &[Problem]) -> Result<Option<Exit>> {
        let mut solver = Solver::new(options, &self.stop);
        solver.archive = self.certificates.archive(row[0])?;
        let watch = Arc::clone(&solver.watch);
        let mut exit = Some(Exit::Answered);
        let mut values = Vec::new();
        for &problem in row {
            if self.stop.is_due()
                && self.stopped.get_or_insert_with(Instant::now).elapsed() > OVERTIME
            {
                warn(format_args!("stopped before {problem}; it and all after it are open"));
                exit = None;
                break;
            }
            let answer = progress::watching(&watch, || solver.solve(problem, row.len() > 1))?;
            self.deliver(&answer, &mut solver)?;
            match (problem, answer.value()) {
                (_, None) => exit = Some(Exit::Open),
                (Problem::Attacked { k, .. }, Some(value)) => values.push((k, value)),
                _ => {}
            }
        }
        let (n, Arguments { question, json, .. }) = (row[0].n(), self.arguments);
        if question.asks_whole_rows() && !json && exit == Some(Exit::Answered) {
            let terms: Vec<_> = values.iter().map(|(_, value)| value.to_string()).collect();
            self.despite_closed_pipe(print(format_args!(
                "Row {n} of A274947: {}\n",
                terms.join(", ")
            )))?;
        }
        self.pictures.draw_row(n, &values)?;
        Ok(exit)
    }

    fn deliver(&mut self, answer: &Answer, solver: &mut Solver) -> Result<()> {
        // Neither of the two is lost because the other fails.
        let certified = self.certificates.certify(answer.conclusion.problem, solver);
        certified.and(self.despite_closed_pipe(print_result(answer, self.arguments.json)))?;
        self.pictures.draw_board(answer)
    }

    /// A certificate is still wanted when nobody reads the results.
    fn despite_closed_pipe(&self, printed: Result<()>) -> Result<()> {
        match printed {
            Err(error) if self.arguments.certificate.is_some() && is_closed_pipe(&error) => Ok(()),
            printed => printed,
        }
    }
}
