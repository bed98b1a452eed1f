//! What is done and left in a folder, and a rough estimate of the CPU time still needed.

use std::collections::BTreeMap;

use anyhow::Result;

use super::ledger::Ledger;
use super::plan::{Plan, typical_nodes};
use super::results::{Finding, by_size};
use super::size::Size;
use super::task::Task;
use crate::puzzle::{Armies, Problem};

/// CPU seconds for a node at n = 20, until the folder has a better figure.
const NODE_SECONDS: f64 = 3e-4;
/// Smaller refutations are too quick to say much about larger ones.
const LEAST_TELLING_N: usize = 14;

pub struct Status {
    pub findings: Vec<(Task, Finding)>,
    pub left: Vec<Left>,
    pub cpu_seconds_spent: f64,
}

/// Work that is still to do for the lines engine.
pub struct Left {
    /// The instance that will bear the cost.
    pub by: Problem,
    /// Unknown until the local search has found good boards.
    pub armies: Option<Armies>,
    /// The cubes that are done and those in all, once there is a plan.
    pub cubes: Option<(usize, usize)>,
    pub cpu_seconds: f64,
}

impl Status {
    pub fn of(ledger: &mut Ledger) -> Result<Self> {
        let findings = ledger.all_findings()?;
        let open = findings.iter().filter(|(_, finding)| finding.is_open()).map(|(task, _)| *task);
        let mut left = Vec::new();
        for (n, problems) in by_size(open) {
            let [even, lopsided] =
                [false, true].map(|kind| typical_seconds(&ledger.sizes, n, kind));
            let typical = |problem| if is_lopsided(problem) { lopsided } else { even };
            let size = ledger.size_mut(n);
            if size.facts.boards().is_empty() {
                // A staircase has about this many corners.
                let corners = 5 * n / 2;
                let share = (corners as f64 / problems.len() as f64).min(1.0);
                let cpu_seconds = share * problems.iter().copied().map(typical).sum::<f64>();
                left.push(Left { by: problems[0], armies: None, cubes: None, cpu_seconds });
                continue;
            }
            for (armies, by) in size.questions(&problems) {
                let plan = size.plan_for(armies);
                let (cubes, cpu_seconds) = plan.map(|plan| progress(size, &plan, armies)).unzip();
                let cpu_seconds = cpu_seconds.flatten().unwrap_or(typical(Problem::Armies(armies)));
                left.push(Left { by, armies: Some(armies), cubes, cpu_seconds });
            }
        }
        let cpu_seconds_spent =
            ledger.efforts.values().fold(0.0, |sum, each| sum + each.cpu_seconds);
        Ok(Self { findings, left, cpu_seconds_spent })
    }
}

/// The cubes done and in all, and what the rest will cost if it goes like the finished ones.
fn progress(size: &Size, plan: &Plan, armies: Armies) -> ((usize, usize), Option<f64>) {
    let (mut done, mut all, mut seconds, mut size_done, mut size_left) = (0, 0, 0.0, 0.0, 0.0);
    for part in plan.parts(armies) {
        all += 1;
        match size.closures(part.cube, armies).next() {
            Some(closure) => {
                done += 1;
                seconds += closure.cost.cpu_seconds();
                size_done += part.size;
            }
            None => size_left += part.size,
        }
    }
    ((done, all), (done > 0).then(|| seconds * size_left / size_done))
}

/// Very unequal armies are refuted much faster, so their cost says little about the others.
fn is_lopsided(problem: Problem) -> bool {
    let squares = problem.n().pow(2);
    match problem {
        Problem::Peaceable { .. } | Problem::Aggressor { .. } => false,
        Problem::Attacked { k, .. } => !(squares / 12..=squares / 4).contains(&k),
        Problem::Armies(Armies { white, black, .. }) => white.min(black) < squares / 12,
    }
}

/// The cost of one refutation, scaled from the largest size with finished ones of its kind.
pub(super) fn typical_seconds(sizes: &BTreeMap<usize, Size>, n: usize, lopsided: bool) -> f64 {
    let guess = |n: usize| typical_nodes(n) * NODE_SECONDS * (n as f64 / 20.0).powi(3);
    let correction = |(&n, size): (&usize, &Size)| {
        let finished = size.attempted.iter().filter(|&(&armies, _)| {
            size.facts.refutes(armies) && is_lopsided(Problem::Armies(armies)) == lopsided
        });
        let seconds: Vec<_> = finished.map(|(_, seconds)| *seconds).collect();
        (!seconds.is_empty()).then(|| seconds.iter().sum::<f64>() / seconds.len() as f64 / guess(n))
    };
    guess(n) * sizes.range(LEAST_TELLING_N..).rev().find_map(correction).unwrap_or(1.0)
}
