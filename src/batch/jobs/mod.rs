//! Reads job files. Every error names its line and key, and comes before any work.

mod table;

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use toml::de::{DeTable, DeValue};

use self::table::{Table, choice, line_at, numbers, pairs, word};
use super::task::{Instance, Task, Whole};
use crate::knight::{DEFAULT_MAX_MOVES, Leaper, Square, Walk, parse_leapers};
use crate::model;
use crate::numbers::{parse_count, parse_seconds};
use crate::puzzle::{Armies, MAX_N, Problem};
use crate::solve::answer::Engine;

const VERSION: usize = 1;
const MAX_INSTANCES: usize = 200_000;
const MAX_CUBES: usize = 1_000_000;

const PROBLEMS: [&str; 5] = ["peaceable", "aggressor", "attacked", "armies", "knight"];
const MODEL_KEYS: [&str; 3] = ["model", "cardinality", "no_symmetry"];
const KEYS: [&str; 15] = [
    "problem",
    "n",
    "k",
    "white",
    "black",
    "engine",
    "time_limit",
    "cubes",
    "model",
    "cardinality",
    "no_symmetry",
    "numbering",
    "leaper",
    "start",
    "max_moves",
];

/// The instances in the file's order. One that is asked twice takes the later job's limits.
pub fn parse_jobs(text: &str, path: &Path) -> Result<Vec<Instance>> {
    parse(text).with_context(|| path.display().to_string())
}

fn parse(text: &str) -> Result<Vec<Instance>> {
    let document = DeTable::parse(text).map_err(|error| {
        let line = line_at(text, error.span().map_or(0, |span| span.start));
        let source: String = text.lines().nth(line - 1).unwrap_or("").chars().take(60).collect();
        anyhow!("line {line}: {} in {:?}", error.message(), source.trim())
    })?;
    let mut top = Table::new(text, document.get_ref(), 0);
    top.optional("version", |value| {
        let version = parse_count(&word(value)?)?;
        ensure!(version == VERSION, "this queenside reads version {VERSION}, not {version}");
        Ok(())
    })?;
    if let Some(key) = KEYS.into_iter().find(|key| top.has(key)) {
        return Err(top.error(key, anyhow!("it must follow a [[job]] line")));
    }
    top.allow_only(&["version", "job"])?;
    let jobs = top.optional("job", |value| {
        let tables = value.as_array().into_iter().flatten().map(|job| match job.get_ref() {
            DeValue::Table(table) => Some(Table::new(text, table, job.span().start)),
            _ => None,
        });
        let tables = tables.collect::<Option<Vec<_>>>().filter(|_| value.is_array());
        tables.context("each job starts with [[job]], in double brackets")
    })?;
    let (mut instances, mut places) = (Vec::new(), HashMap::new());
    for mut job in jobs.unwrap_or_default() {
        for instance in read_job(&mut job)? {
            match *places.entry(instance.task).or_insert(instances.len()) {
                place if place < instances.len() => instances[place] = instance,
                _ => instances.push(instance),
            }
        }
        if instances.len() > MAX_INSTANCES {
            return Err(job.error("problem", too_many()));
        }
    }
    ensure!(!instances.is_empty(), "it holds no [[job]]");
    Ok(instances)
}

fn too_many() -> anyhow::Error {
    anyhow!("the file asks for more than {MAX_INSTANCES} instances")
}

fn read_job(job: &mut Table) -> Result<Vec<Instance>> {
    job.allow_only(&KEYS)?;
    let problem = job.required("problem", |value| table::one_of(&word(value)?, &PROBLEMS))?;
    let time_limit = job.optional("time_limit", |value| parse_seconds(&word(value)?))?;
    let (tasks, cubes) =
        if problem == "knight" { (read_walks(job)?, None) } else { read_queens(job, problem)? };
    if let Some(key) = job.unread() {
        return Err(job.error(key, anyhow!("it does not apply to the problem {problem:?}")));
    }
    Ok(tasks.into_iter().map(|task| Instance { task, time_limit, cubes }).collect())
}

fn read_queens(job: &mut Table, name: &str) -> Result<(Vec<Task>, Option<usize>)> {
    let problems = read_problems(job, name)?;
    let engine = job.optional("engine", choice)?.unwrap_or_default();
    if engine == Engine::Lines {
        if let Some(key) = MODEL_KEYS.into_iter().find(|key| job.has(key)) {
            return Err(job.error(key, anyhow!("it needs the engine \"sat\" or \"ilp\"")));
        }
        let cubes = job.optional("cubes", |value| {
            let cubes = parse_count(&word(value)?)?;
            ensure!((1..=MAX_CUBES).contains(&cubes), "it must be from 1 to {MAX_CUBES}");
            Ok(cubes)
        })?;
        return Ok((problems.into_iter().map(Task::Lines).collect(), cubes));
    }
    if job.has("cubes") {
        return Err(job.error("cubes", anyhow!("it needs the engine \"lines\"")));
    }
    let flag = |value: &DeValue| value.as_bool().context("it must be true or false");
    let model = model::Options {
        model: job.optional("model", choice)?.unwrap_or_default(),
        cardinality: job.optional("cardinality", choice)?.unwrap_or_default(),
        symmetry: job.optional("no_symmetry", flag)? != Some(true),
    };
    let whole = |problem| Task::Whole(Whole { problem, engine, model });
    Ok((problems.into_iter().map(whole).collect(), None))
}

fn read_problems(job: &mut Table, name: &str) -> Result<Vec<Problem>> {
    let sizes = job.required("n", |value| numbers(value, MAX_N))?;
    let count = |value: &DeValue| parse_count(&word(value)?);
    let problems: Vec<_> = match name {
        "peaceable" => sizes.into_iter().map(|n| Problem::Peaceable { n }).collect(),
        "aggressor" => sizes.into_iter().map(|n| Problem::Aggressor { n }).collect(),
        "armies" => {
            let (white, black) = (job.required("white", count)?, job.required("black", count)?);
            sizes.into_iter().map(|n| Problem::Armies(Armies { n, white, black })).collect()
        }
        _ => return read_attacked(job, &sizes),
    };
    let valid = problems.into_iter().map(Problem::validated).collect::<Result<_>>();
    valid.map_err(|error| job.error("n", error))
}

fn read_attacked(job: &mut Table, sizes: &[usize]) -> Result<Vec<Problem>> {
    let chosen = job.optional("k", |value| {
        let listed = match value.as_str().map(str::trim) {
            Some("n" | "N") => None,
            _ => Some(numbers(value, MAX_N * MAX_N)?),
        };
        let of_size = |&n: &usize| {
            let queens = listed.clone().unwrap_or(vec![n]);
            queens.into_iter().map(move |k| Problem::Attacked { n, k }.validated())
        };
        sizes.iter().flat_map(of_size).collect()
    })?;
    let row = |&n: &usize| (0..=n * n).map(move |k| Problem::Attacked { n, k });
    Ok(chosen.unwrap_or_else(|| sizes.iter().flat_map(row).collect()))
}

fn read_walks(job: &mut Table) -> Result<Vec<Task>> {
    let numberings = job.optional("numbering", |value| table::each(value, choice))?;
    let leapers = job.optional("leaper", |value| {
        let mut leapers = Vec::new();
        for pair in pairs(value)? {
            leapers.extend(parse_leapers(&pair)?);
            ensure!(leapers.len() <= MAX_INSTANCES, too_many());
        }
        Ok(leapers)
    })?;
    let start = job.optional("start", |value| match &pairs(value)?[..] {
        [pair] => pair.parse::<Square>(),
        _ => bail!("it must be one square, as in \"0,0\""),
    })?;
    let max_moves = job.optional("max_moves", |value| Ok(parse_count(&word(value)?)? as u64))?;
    let (start, max_moves) =
        (start.unwrap_or(Square::ORIGIN), max_moves.unwrap_or(DEFAULT_MAX_MOVES));
    let leapers = leapers.unwrap_or(vec![Leaper::KNIGHT]);
    let culprit = ["start", "max_moves"].into_iter().find(|key| job.has(key)).unwrap_or("leaper");
    let mut tasks = Vec::new();
    for numbering in numberings.unwrap_or(vec![Default::default()]) {
        for &leaper in &leapers {
            let walk = Walk::new(numbering, leaper, start, max_moves);
            tasks.push(Task::Walk(walk.map_err(|error| job.error(culprit, error))?));
        }
        if tasks.len() > MAX_INSTANCES {
            return Err(job.error("leaper", too_many()));
        }
    }
    Ok(tasks)
}
