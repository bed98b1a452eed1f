//! Bounds that tighten as time allows.
//!
//! The cost of a refutation falls steeply as the armies grow. So before a question that may take
//! too long, the loop refutes armies well beyond it, and then ever nearer ones, within a budget.

use super::questions::least_refuted;
use super::settle::Question;
use super::{typical_cpu_seconds, typical_nodes};
use crate::Stop;
use crate::puzzle::{Armies, Problem};
use crate::verify::Staircase;

/// The share of the gap between the bounds that the first refutation leaves, and each later one.
const FIRST_STEP: f64 = 0.4;
const LATER_STEP: f64 = 0.8;
/// A refutation takes up to about so many times the nodes of the one before.
const GROWTH: u64 = 3;

/// The budget of a run that has time to finish, as a share of the question's typical nodes.
const NODE_SHARE: f64 = 0.004;
/// With a smaller budget, the question itself takes only seconds.
const LEAST_NODES: f64 = 200.0;
/// The budget of a run that may or may not finish, as a share of its time.
const TIME_SHARE: f64 = 0.15;

/// Chooses the interim questions for one problem.
pub(super) struct Tightening {
    problem: Problem,
    /// Ends the interim work.
    pub stop: Stop,
    node_budget: u64,
    /// The count of nodes before the first question and before the latest.
    nodes_before: Option<(u64, u64)>,
}

impl Tightening {
    /// If the work `resumes`, time that a stopped run spent on the question itself is not lost.
    pub fn new(question: &Question, known: &Staircase, resumes: bool, stop: &Stop) -> Self {
        let Question { armies, by: problem, .. } = question;
        let needed = typical_cpu_seconds(armies) / rayon::current_num_threads() as f64;
        let hopeless = if resumes { 100.0 } else { 10.0 };
        let typical_budget = NODE_SHARE * typical_nodes(armies);
        let (time_limit, node_budget) = match stop.time_left() {
            Some(left) if needed > hopeless * left.as_secs_f64() => (None, u64::MAX),
            _ if is_tightened(known, problem) => (None, 0),
            Some(left) if 10.0 * needed > left.as_secs_f64() => {
                (Some(left.mul_f64(TIME_SHARE)), u64::MAX)
            }
            // A budget in nodes keeps the run repeatable.
            _ => (None, if typical_budget < LEAST_NODES { 0 } else { typical_budget as u64 }),
        };
        let stop = stop.or_after(time_limit);
        Self { problem: problem.clone(), stop, node_budget, nodes_before: None }
    }

    /// The next armies to refute, given the count of nodes so far.
    pub fn next(&mut self, known: &Staircase, nodes: u64) -> Option<Armies> {
        let (at_first, at_latest) = self.nodes_before.unwrap_or((nodes, nodes));
        self.nodes_before = Some((at_first, nodes));
        if nodes - at_first + GROWTH * (nodes - at_latest) >= self.node_budget {
            return None;
        }
        let geometry = self.problem.geometry();
        let (white, open) = match self.problem {
            Problem::Armies(_) => return None,
            Problem::Peaceable { .. } => (None, known.most_equal(geometry)),
            Problem::Attacked { k, .. } => (Some(k), known.most_black(geometry, k)),
            Problem::Aggressor { .. } => {
                let white = *known.most_equal(geometry).start();
                (Some(white), known.most_black(geometry, white))
            }
        };
        let step = if is_tightened(known, &self.problem) { LATER_STEP } else { FIRST_STEP };
        let gap = (step * (open.end() - open.start()) as f64) as usize;
        let black = open.start() + 1 + gap;
        // Armies any nearer cost almost as much as the question itself.
        (gap > 1).then(|| Armies::new(geometry, white.unwrap_or(black), black))
    }
}

/// Does the problem's bound rest on more than counting rows and columns?
fn is_tightened(known: &Staircase, problem: &Problem) -> bool {
    !Staircase::default().refutes(&least_refuted(known, problem)[0])
}
