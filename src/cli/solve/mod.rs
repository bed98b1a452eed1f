//! The `solve` command.

mod certificates;
mod estimate;
mod pictures;
mod problems;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};

use self::certificates::Certificates;
use self::pictures::Pictures;
use self::problems::Question;
use super::options::{TimeLimit, Workers};
use super::output::{print, print_result};
use super::{Exit, progress};
use crate::answer::{Engine, Status};
use crate::driver::{self, Estimator, Solver};
use crate::problem::Problem;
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
    let mut certificates = Certificates::plan(name, picture, &rows)?;
    let stop = arguments.time_limit.start()?;
    arguments.workers.install(|| {
        if arguments.estimate {
            return estimate::run(Estimator::new(options.seed, &stop), &rows, arguments.json);
        }
        let mut exit = Exit::Answered;
        for row in &rows {
            let mut solver = Solver::new(options, &stop);
            solver.archive = certificates.archive(row[0])?;
            exit = exit.max(solve_row(solver, row, &arguments, &pictures, &mut certificates)?);
        }
        Ok(exit)
    })
}

/// Solves and prints the problems of one board size.
fn solve_row(
    mut solver: Solver,
    row: &[Problem],
    arguments: &Arguments,
    pictures: &Pictures,
    certificates: &mut Certificates,
) -> Result<Exit> {
    let watch = Arc::clone(&solver.watch);
    let mut exit = Exit::Answered;
    let mut values = Vec::new();
    for &problem in row {
        let answer = progress::watching(&watch, || solver.solve(problem, row.len() > 1))?;
        // Neither of the two is lost because the other fails.
        let certified = certificates.certify(problem, &mut solver);
        let printed = print_result(&answer, arguments.json);
        match printed {
            // A certificate is still wanted when nobody reads the results.
            Err(error)
                if arguments.certificate.is_some() && super::check::is_closed_pipe(&error) =>
            {
                certified?
            }
            printed => certified.and(printed)?,
        }
        pictures.draw_board(&answer)?;
        if answer.status() == Status::Open {
            exit = Exit::Open;
        }
        if let (Problem::Attacked { k, .. }, Some(value)) = (problem, answer.value()) {
            values.push((k, value));
        }
    }
    let n = row[0].n();
    if arguments.question.asks_whole_rows() && !arguments.json && exit == Exit::Answered {
        let terms: Vec<_> = values.iter().map(|(_, value)| value.to_string()).collect();
        print(format_args!("Row {n} of A274947: {}\n", terms.join(", ")))?;
    }
    pictures.draw_row(n, &values)?;
    Ok(exit)
}
