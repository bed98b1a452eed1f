//! The units that a job file asks for.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::knight::Walk;
use crate::model;
use crate::puzzle::Problem;
use crate::solve::answer::Engine;

/// What identifies a result. Limits are no part of it, so they may change between runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    /// For the lines engine, which works in cubes.
    Lines(Problem),
    Whole(Whole),
    Walk(Walk),
}

/// A problem for an engine whose work cannot be split.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Whole {
    pub problem: Problem,
    pub engine: Engine,
    pub model: model::Options,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instance {
    pub task: Task,
    pub time_limit: Option<Duration>,
    /// How many cubes to cut each refutation into.
    pub cubes: Option<usize>,
}

impl Task {
    pub fn problem(self) -> Option<Problem> {
        match self {
            Self::Lines(problem) | Self::Whole(Whole { problem, .. }) => Some(problem),
            Self::Walk(_) => None,
        }
    }

    pub fn on_lines(self) -> Option<Problem> {
        self.problem().filter(|_| matches!(self, Self::Lines(_)))
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lines(problem) => problem.fmt(f),
            Self::Whole(Whole { problem, engine: Engine::Ilp, .. }) => write!(f, "{problem} (ilp)"),
            Self::Whole(Whole { problem, .. }) => write!(f, "{problem} (sat)"),
            Self::Walk(walk) => write!(f, "the {walk}"),
        }
    }
}
