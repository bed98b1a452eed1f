//! Our own JSON results. A board shows that a value is reached, and never that it is the best.

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::Value;

use super::verdict::{Census, Finding, Kind, Verdict};
use crate::puzzle::Board;
use crate::puzzle::{Armies, Problem};
use crate::verify::{PeacefulBoard, Rejection, require};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Proved,
    Reported,
    Open,
}

/// What a result states besides its problem. Other fields claim nothing about queens.
#[derive(Deserialize)]
struct Claim {
    status: Status,
    value: Option<usize>,
    lower: Option<usize>,
    upper: Option<usize>,
    feasible: Option<bool>,
    white: Option<usize>,
    black: Option<usize>,
    board: Option<Vec<String>>,
}

/// Does some line open a JSON object? Such a line must not pass for the title of a board.
pub fn is_json(text: &str) -> bool {
    text.lines().any(|line| {
        let after_brace = line.trim_start_matches(['[', ' ', '\t']).strip_prefix('{');
        after_brace.is_some_and(|rest| rest.trim_start().starts_with('"'))
            || line.trim_start().starts_with("\"problem\"")
    })
}

/// Passes on a verdict or an error for each result, until the end or a fault in the syntax.
pub fn judge_all(text: &str, mut report: impl FnMut(Result<Verdict>) -> Result<()>) -> Result<()> {
    let is_comment =
        |line: &str| ["#", "//", "```"].iter().any(|mark| line.trim_start().starts_with(mark));
    let uncommented = text.lines().map(|line| if is_comment(line) { "" } else { line });
    let text = Vec::from_iter(uncommented).join("\n");
    let mut values = serde_json::Deserializer::from_str(&text).into_iter::<Value>();
    let (mut line, mut counted) = (1, 0);
    loop {
        let start = text.len() - text[values.byte_offset()..].trim_start().len();
        line += text[counted..start].matches('\n').count();
        counted = start;
        let results = match values.next() {
            None => return Ok(()),
            Some(Err(error)) => return report(Err(error).context("it is not valid JSON")),
            Some(Ok(Value::Array(results))) => results,
            Some(Ok(result)) => vec![result],
        };
        for result in results {
            report(judge(&result, line).with_context(|| format!("line {line} is no result")))?;
        }
    }
}

fn judge(result: &Value, line: usize) -> Result<Verdict> {
    let verdict = |finding, board| Verdict {
        kind: Kind::Result,
        line: Some(line),
        place: None,
        finding,
        board,
        claim: None,
    };
    let unverified = |reason: &str| Ok(verdict(Finding::Unverified(reason.to_owned()), None));
    match result.get("problem").and_then(Value::as_str) {
        None => bail!("it names no \"problem\""),
        Some("knight") => {
            return unverified("a knight's walk needs its certificate, from knight --certificate");
        }
        Some(_) if result.get("total").is_some() => {
            return unverified("a count cannot be verified from its result");
        }
        Some(_) => {}
    }
    let problem = Problem::deserialize(result)?.validated()?;
    let claim = Claim::deserialize(result)?;
    let board = claim.board.as_deref().map(Board::from_rows).transpose()?;
    let finding = verify(problem, &claim, board.as_ref())
        .unwrap_or_else(|reason| Finding::Invalid(Rejection(format!("{problem}: {reason}"))));
    Ok(verdict(finding, board))
}

fn verify(problem: Problem, claim: &Claim, board: Option<&Board>) -> Result<Finding, Rejection> {
    let census = board.map(|board| verify_board(problem.n(), claim, board)).transpose()?;
    let is_answered = match problem {
        Problem::Armies(_) => claim.feasible.is_some(),
        _ => claim.value.is_some(),
    };
    require!(is_answered || claim.status == Status::Open, "it is not open, yet gives no answer");
    require!(!is_answered || claim.status != Status::Open, "it is open, yet gives an answer");
    match problem {
        Problem::Armies(armies) => verify_decision(armies, claim.feasible, census),
        _ => verify_optimum(problem, claim, census),
    }
}

fn verify_board(n: usize, claim: &Claim, board: &Board) -> Result<Census, Rejection> {
    require!(board.n() == n, "the board has {} rows, not {n}", board.n());
    PeacefulBoard::check(board.clone())?;
    let census = Census::of(board);
    let armies = [("white", claim.white, census.white), ("black", claim.black, census.black)];
    for (colour, stated, found) in armies {
        let stated = stated.unwrap_or(found);
        require!(stated == found, "the board has {found} {colour} queens, not {stated}");
    }
    Ok(census)
}

/// The board, if there is one, has been found to hold the armies.
fn verify_decision(
    armies: Armies,
    feasible: Option<bool>,
    census: Option<Census>,
) -> Result<Finding, Rejection> {
    require!(feasible != Some(true) || census.is_some(), "it is feasible, yet has no board");
    require!(feasible != Some(false) || census.is_none(), "its own board shows that they fit");
    Ok(match (census, feasible) {
        (Some(census), _) => Finding::Valid(format!("{armies}: {census}")),
        (None, None) => Finding::Unverified(format!("{armies}: it is open and has no board")),
        (None, Some(_)) => Finding::Unverified(format!(
            "{armies}: that they do not fit needs a certificate, from solve --certificate"
        )),
    })
}

fn verify_optimum(
    problem: Problem,
    claim: &Claim,
    census: Option<Census>,
) -> Result<Finding, Rejection> {
    let (Some(lower), Some(upper)) = (claim.lower.or(claim.value), claim.upper.or(claim.value))
    else {
        return Err(Rejection("it states neither a value nor both bounds".to_owned()));
    };
    require!(lower <= upper, "the lower bound {lower} is above the upper bound {upper}");
    if let Some(value) = claim.value {
        require!(lower == value && value == upper, "the value {value} is not both of its bounds");
        require!(census.is_some(), "it has no board for the value {value}");
    }
    let Some(census @ Census { white, black, attacked, .. }) = census else {
        return Ok(Finding::Unverified(format!("{problem}: it is open and has no board")));
    };
    let (reached, stated) = match problem {
        Problem::Attacked { k, .. } => {
            require!((white, black) == (k, 0), "the board must hold {k} white queens alone");
            (attacked.unwrap_or_default(), upper)
        }
        Problem::Aggressor { .. } => {
            require!(white <= black, "the board's black army is the smaller one");
            (black, lower)
        }
        _ => (white.min(black), lower),
    };
    require!(reached == stated, "the board gives {reached}, not {stated}");
    let unchecked = match problem {
        Problem::Aggressor { .. } => "that both armies are optimal",
        _ => "optimality",
    };
    Ok(Finding::PartlyValid(format!(
        "{problem}: {census}; {unchecked} cannot be verified without a certificate, \
         from solve --certificate"
    )))
}
