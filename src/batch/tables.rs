//! The files that people read. They are derived from the journal, and no result is taken from them.

use std::collections::BTreeMap;
use std::fs;

use anyhow::Result;
use serde_json::Value;

use super::results::{Finding, Results};
use super::store::Folder;
use super::task::Task;
use crate::puzzle::Problem;
use crate::solve::answer::{Answer, Status};
use crate::stop::Stop;
use crate::{files, oeis};

const ANSWER_COLUMNS: &str = "problem n k white black status value lower upper feasible engine \
                              evidence nodes seconds cpu_seconds version";
const WALK_COLUMNS: [&str; 12] = [
    "numbering",
    "leaper_a",
    "leaper_b",
    "start_x",
    "start_y",
    "status",
    "moves",
    "squares",
    "x",
    "y",
    "label",
    "spiral",
];

pub fn write_tables(folder: &Folder, findings: &[(Task, Finding)], stop: &Stop) -> Result<()> {
    let results: Results = findings.iter().map(|(_, finding)| finding).collect();
    let lines = findings.iter().map(|(_, finding)| Ok(finding.to_json()? + "\n"));
    let mut tables = vec![
        ("results.jsonl".to_owned(), lines.collect::<Result<String>>()?),
        ("results.csv".to_owned(), answers_csv(&results)?),
    ];
    if !results.walks.is_empty() {
        tables.push(("walks.csv".to_owned(), walks_csv(&results)?));
    }
    tables.extend(board_files(&results.answers));
    tables.extend(oeis::b_files(&results.answers, &results.walks, stop)?);
    for (name, text) in tables {
        let path = folder.prepare(&name)?;
        if !fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
            files::write_whole(&path, text.as_bytes())?;
        }
    }
    Ok(())
}

fn answers_csv(results: &Results) -> Result<String> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(ANSWER_COLUMNS.split(' '))?;
    for answer in &results.answers {
        let fields = serde_json::to_value(answer)?;
        table.write_record(ANSWER_COLUMNS.split(' ').map(|column| match &fields[column] {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        }))?;
    }
    Ok(String::from_utf8(table.into_inner()?)?)
}

fn walks_csv(results: &Results) -> Result<String> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(WALK_COLUMNS)?;
    for end in &results.walks {
        let walk = (end.numbering, end.leaper, end.start);
        table.serialize((
            walk,
            end.status,
            end.moves,
            end.squares,
            end.x,
            end.y,
            end.label,
            end.spiral,
        ))?;
    }
    Ok(String::from_utf8(table.into_inner()?)?)
}

/// The settled boards, in one file for each problem and size. A row's corners imply the rest.
fn board_files(answers: &[Answer]) -> BTreeMap<String, String> {
    let mut files = BTreeMap::<_, String>::new();
    for (index, answer) in answers.iter().enumerate() {
        let problem = answer.conclusion.problem;
        let is_no_worse = |next: &Answer| match (problem, next.conclusion.problem) {
            (Problem::Attacked { n, .. }, Problem::Attacked { n: next_n, .. }) => {
                n == next_n && next.value() == answer.value()
            }
            _ => false,
        };
        if answer.status() != Status::Open
            && let Some(board) = answer.board().filter(|board| board.n() > 0)
            && !answers.get(index + 1).is_some_and(is_no_worse)
        {
            let name = format!("boards/{}-{}.txt", problem.name(), problem.n());
            *files.entry(name).or_default() += &format!("# {}\n{board}\n", answer.statement());
        }
    }
    files
}
