//! The solution files of CBC, GLPK, HiGHS, SCIP and Gurobi.

use anyhow::{Result, bail, ensure};

use super::values::{Values, is_binary, parse_number};
use super::{Claim, Reader};
use crate::model::export::column_order;
use crate::model::lines_of_text::{TextLines, quoted};
use crate::verify::{Rejection, require};

pub fn reader_for(first_line: &str) -> Option<Reader> {
    let line = words(first_line).join(" ");
    let starts = |starts: &[&str]| starts.iter().any(|start| line.starts_with(start));
    if line.contains("- objective value") {
        Some(read_cbc)
    } else if starts(&["c Problem:", "s mip", "s bas", "s ipt"]) {
        Some(read_glpk)
    } else if starts(&["Model status"]) {
        Some(read_highs)
    } else if starts(&["solution status:", "objective value:", "no solution available"]) {
        Some(read_scip)
    } else if starts(&["#"]) {
        Some(read_gurobi)
    } else {
        None
    }
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn malformed(line: &str) -> anyhow::Error {
    Rejection(format!("{} lacks a name or value: the file is cut off or damaged", quoted(line)))
        .into()
}

fn read_cbc(file: &mut TextLines, values: &mut Values) -> Result<Claim> {
    let line = words(file.current()).join(" ");
    let (status, objective) = line.split_once("- objective value").unwrap_or_default();
    let claim = match status.trim() {
        "Optimal" => Claim::Optimal,
        "Infeasible" | "Integer infeasible" => return Ok(Claim::Infeasible),
        "Status unknown" => return Ok(Claim::Unknown),
        // The values that follow are those of the relaxation.
        stopped if stopped.contains("no integer solution") => return Ok(Claim::Unknown),
        "Stopped on iterations" => return Ok(Claim::Unknown),
        "Optimal (within gap tolerance)" => Claim::Feasible,
        stopped if stopped.starts_with("Stopped on") => Claim::Feasible,
        other => bail!("{} is not a status that CBC gives to this model", quoted(other)),
    };
    values.objective = Some(parse_number(objective)?);
    while file.advance()? {
        match words(file.current().trim_start_matches('*'))[..] {
            // `printingOptions all` lists the rows too.
            [_, name, ..] if name.strip_prefix('c').is_some_and(|n| n.parse::<u32>().is_ok()) => {}
            [_, _, value, ..] if claim == Claim::Feasible && !is_binary(parse_number(value)?) => {
                return Ok(Claim::Unknown);
            }
            [_, name, value, ..] => values.set_named(name, value)?,
            _ => return Err(malformed(file.current())),
        }
    }
    values.fill_with_zeros();
    Ok(claim)
}

/// GLPK gives no names: it numbers the columns as they first appear in the model.
fn read_glpk(file: &mut TextLines, values: &mut Values) -> Result<Claim> {
    let order = column_order(&values.export.model, values.export.header.format);
    let rows = values.export.model.constraints().len();
    while file.current().starts_with('c') {
        file.advance()?;
    }
    let claim = match words(file.current())[..] {
        ["s", "mip", stated_rows, columns, status, objective] => {
            // Some versions count the objective as a row.
            let same_rows = [rows, rows + 1].iter().any(|rows| rows.to_string() == stated_rows);
            if !same_rows || columns != order.len().to_string() {
                let size = format!("{stated_rows} rows and {columns} columns");
                return Err(values.foreign(format!("GLPK read {}", quoted(&size))));
            }
            values.objective = Some(parse_number(objective)?);
            match status {
                "o" => Claim::Optimal,
                "f" => Claim::Feasible,
                "n" => return Ok(Claim::Infeasible),
                "u" => return Ok(Claim::Unknown),
                other => bail!("{} is not a status of GLPK", quoted(other)),
            }
        }
        ["s", "bas" | "ipt", ..] => bail!("GLPK solved only the relaxation; drop --nomip"),
        _ => bail!(Rejection("it has no `s mip` line: it is cut off or damaged".into())),
    };
    while file.advance()? {
        match words(file.current())[..] {
            ["e", ..] if values.given() == values.count() => return Ok(claim),
            ["c" | "i" | "e", ..] => {}
            ["j", column, value] => {
                let variable =
                    column.parse().ok().and_then(|j: usize| order.get(j.checked_sub(1)?));
                let Some(&variable) = variable else { return Err(malformed(file.current())) };
                values.set_number(variable as u64, value)?;
            }
            _ => return Err(malformed(file.current())),
        }
    }
    Err(Rejection("it is cut off, or lacks some columns".into()).into())
}

fn read_highs(file: &mut TextLines, values: &mut Values) -> Result<Claim> {
    ensure!(!file.current().contains(':'), "write it without HiGHS's write_solution_style");
    require!(file.advance()?, "it is cut off before the status");
    let claim = match file.current() {
        "Optimal" => Claim::Optimal,
        "Infeasible" | "Primal infeasible or unbounded" => return Ok(Claim::Infeasible),
        _ => Claim::Feasible,
    };
    let mut in_columns = false;
    while file.advance()? {
        match words(file.current())[..] {
            ["None" | "Infeasible"] if claim == Claim::Feasible => return Ok(Claim::Unknown),
            ["Objective", objective] => values.objective = Some(parse_number(objective)?),
            ["#", "Columns", _] => in_columns = true,
            ["#", "Rows", ..] if in_columns => {
                values.fill_with_zeros();
                return Ok(claim);
            }
            _ if !in_columns => {}
            [name, value, ..] => values.set_named(name, value)?,
            _ => return Err(malformed(file.current())),
        }
    }
    Err(Rejection("it is cut off before the end of the columns".into()).into())
}

fn read_scip(file: &mut TextLines, values: &mut Values) -> Result<Claim> {
    let mut claim = Claim::Feasible;
    loop {
        match words(file.current())[..] {
            ["solution", "status:", "optimal", "solution", "found"] => claim = Claim::Optimal,
            ["solution", "status:", "infeasible", ..] => return Ok(Claim::Infeasible),
            ["solution", "status:", ..] => {}
            ["no", "solution", "available"] if claim == Claim::Feasible => {
                return Ok(Claim::Unknown);
            }
            ["objective", "value:", objective] => values.objective = Some(parse_number(objective)?),
            [name, value, ..] => values.set_named(name, value)?,
            _ => return Err(malformed(file.current())),
        }
        if !file.advance()? {
            break;
        }
    }
    require!(values.objective.is_some(), "it is cut off before the objective value");
    values.fill_with_zeros();
    Ok(claim)
}

/// Gurobi's file has no status, so it never shows that a solution is optimal.
fn read_gurobi(file: &mut TextLines, values: &mut Values) -> Result<Claim> {
    while file.advance()? {
        match words(file.current())[..] {
            _ if file.current().starts_with('#') => {}
            [name, value] => values.set_named(name, value)?,
            _ => return Err(malformed(file.current())),
        }
    }
    require!(values.given() > 0, "it has comments but no values");
    values.fill_with_zeros();
    Ok(Claim::Feasible)
}
