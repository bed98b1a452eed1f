//! The choices that, with the problem, fix a model down to its last clause.

use clap::{Args, ValueEnum};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum ModelKind {
    /// Each line is open to one colour
    #[default]
    Lines,
    /// The textbook model: one conflict for each two squares on a line
    Pairwise,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Cardinality {
    /// A balanced tree of unary counters
    #[default]
    Totalizer,
    /// A chain of unary counters
    Sequential,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Options {
    pub model: ModelKind,
    pub cardinality: Cardinality,
    /// Whether symmetry is broken.
    pub symmetry: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { model: ModelKind::default(), cardinality: Cardinality::default(), symmetry: true }
    }
}

#[derive(Args, Clone, Copy, Debug)]
pub struct OptionArguments {
    /// How the 0/1 model keeps the armies apart
    #[arg(long, global = true, value_enum, default_value_t)]
    model: ModelKind,

    /// How clauses count the queens
    #[arg(long, global = true, value_enum, default_value_t)]
    cardinality: Cardinality,

    /// Leave symmetry breaking out of the 0/1 model
    #[arg(long, global = true)]
    no_symmetry: bool,
}

impl OptionArguments {
    pub fn options(self) -> Options {
        Options { model: self.model, cardinality: self.cardinality, symmetry: !self.no_symmetry }
    }
}
