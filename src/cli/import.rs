//! `queenside import`: another solver's answer to an exported model, checked.

use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;

use super::Exit;
use super::export::QUICK_N;
use super::options::stop_on_signals;
use super::output::print_result;
use crate::model::export::{Export, Format, Header};
use crate::model::solution::{self, Claim};
use crate::puzzle::Colour;
use crate::puzzle::Problem;
use crate::solve::answer::{Answer, Effort, Engine, Evidence, Status};
use crate::stop::Stop;
use crate::verify::{Facts, PeacefulBoard, lrat, require};
use crate::{files, solve as driver};

const EXAMPLES: &str = "\
Examples:
  queenside export armies 8 10 10 -o armies.cnf
  cadical --lrat armies.cnf armies.lrat > armies.out
  queenside import armies.cnf armies.out --proof armies.lrat

  queenside export peaceable 5 -o peaceable.lp
  cbc peaceable.lp solve solu peaceable.sol
  queenside import peaceable.lp peaceable.sol --json";

/// Check another solver's answer to an exported model, and print the result
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The file that `export` wrote
    model: PathBuf,

    /// What a SAT, MaxSAT or pseudo-Boolean solver printed, or the solution file of MiniSat, CBC,
    /// GLPK (-w), HiGHS, SCIP or Gurobi; `-` is standard input
    solver_output: PathBuf,

    /// A text or binary LRAT proof, which turns an UNSAT into `proved`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,

    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let (start, cpu_start) = (Instant::now(), ProcessTime::try_now()?);
    let Arguments { model, solver_output, proof, json } = &arguments;
    let paths = [model, solver_output].into_iter().chain(proof);
    ensure!(paths.filter(|&path| path == "-").count() <= 1, "only one file can be `-`");

    let export = Export::read(model).map_err(naming(model))?;
    let Header { problem, options, format, .. } = export.header;
    ensure!(proof.is_none() || format == Format::Dimacs, "--proof needs a DIMACS model");
    let solution = solution::read(solver_output, &export).map_err(naming(solver_output))?;
    let stop = stop_on_signals()?;

    let mut facts = Facts::default();
    let black = solution.board.as_ref().map(|board| board.count(Colour::Black));
    if let Some(board) = solution.board {
        facts.add_board(PeacefulBoard::check(board).with_context(|| name(solver_output))?);
    }
    let reported = match (problem, solution.claim, proof) {
        (Problem::Armies(armies), Claim::Infeasible, Some(path)) => {
            let proof = BufReader::new(files::open(path)?);
            let refutation = lrat::refute(armies, options, proof, &stop).map_err(naming(path))?;
            refutation.into_iter().for_each(|refutation| facts.add_refutation(refutation));
            false
        }
        (Problem::Armies(armies), claim, _) => {
            let (output, fits) = (name(solver_output), facts.fits(armies));
            require!(
                !fits || claim != Claim::Infeasible,
                "{output}: it denies {armies}, which fit"
            );
            require!(fits || black.is_none(), "{output}: its board is too small for {armies}");
            if proof.is_some() {
                note("the proof was not read, as the solver does not claim UNSAT");
            }
            claim == Claim::Infeasible
        }
        (_, claim, _) => {
            let optimum = black.filter(|_| claim == Claim::Optimal);
            is_optimum_of_the_problem(export.header, optimum, &mut facts, &stop)
                .with_context(|| name(solver_output))?
        }
    };

    let (seconds, cpu) = (start.elapsed().as_secs_f64(), cpu_start.try_elapsed()?);
    let answer = Answer {
        conclusion: facts.conclude(problem),
        reported,
        engine: Engine::External,
        evidence: Evidence::Checked,
        effort: Effort { nodes: 0, seconds, cpu_seconds: cpu.as_secs_f64() },
    };
    print_result(&answer, *json)?;
    Ok(if answer.status() == Status::Open { Exit::Open } else { Exit::Answered })
}

/// Does the solver's `optimum`, if it claims one, answer the problem that the model names?
///
/// The aggressor's opponent is the user's word, so it is proved again here.
fn is_optimum_of_the_problem(
    header: Header,
    optimum: Option<usize>,
    facts: &mut Facts,
    stop: &Stop,
) -> Result<bool> {
    let n = header.problem.n();
    if let Some(white) = header.opponent {
        if n <= QUICK_N {
            driver::settle_quickly(Problem::Peaceable { n }, facts, stop)?;
        }
        let known = facts.most_equal(n);
        if known != (white..=white) {
            let doubt = if known.contains(&white) { "is not proved here to be" } else { "is not" };
            let claim = optimum.map(|black| format!("; the solver reports {black} against it"));
            let claim = claim.unwrap_or_default();
            note(&format!("the model's opponent of {white} {doubt} A250000({n}){claim}"));
            return Ok(false);
        }
    }
    let Some(optimum) = optimum else { return Ok(false) };
    let conclusion = facts.conclude(header.problem);
    let reached = match header.problem {
        Problem::Attacked { .. } => n * n - conclusion.upper,
        _ => conclusion.lower,
    };
    require!(reached <= optimum, "it calls {optimum} black queens optimal, but {reached} fit");
    Ok(true)
}

fn name(path: &Path) -> String {
    path.display().to_string()
}

/// Names the file in an error, unless opening it failed, which names it already.
fn naming(path: &Path) -> impl FnOnce(anyhow::Error) -> anyhow::Error {
    move |error| match error.to_string() == format!("cannot read {}", name(path)) {
        true => error,
        false => error.context(name(path)),
    }
}

fn note(text: &str) {
    let _ = writeln!(io::stderr(), "note: {text}");
}
