//! The journal's records. Each is one line: a CRC-32 in hexadecimal, a space, and that JSON.

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Kept;
use crate::batch::Shard;
use crate::batch::task::{Task, Whole};
use crate::knight;
use crate::puzzle::Colour;
use crate::puzzle::{Armies, Problem};
use crate::solve::answer::Effort;
use crate::verify::proof::{Cube, Step};

/// A board as its rows. It is checked again whenever it is read.
pub type Rows = Vec<String>;

/// The field `by` names the instance that bears the cost. It plays no part in what is proved.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Record {
    /// What a job file asked for. The highest turn is the latest.
    Tasks {
        turn: u64,
        tasks: Vec<Task>,
    },
    /// Boards that were found, and the local search if that ran to its end.
    Boards {
        by: Problem,
        search: Option<Search>,
        boards: Vec<Rows>,
        cost: Cost,
    },
    /// The work of cutting a refutation into cubes.
    Split {
        by: Problem,
        armies: Armies,
        cost: Cost,
    },
    /// The exact checker accepted that the cube is closed for the armies.
    Cube {
        by: Problem,
        armies: Armies,
        cube: CubeText,
        plan: String,
        cost: Cost,
        seed: u64,
        version: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        kept: Option<Kept>,
    },
    /// A shard has done its share of the tasks of this turn, and will not come back to them.
    Share {
        turn: u64,
        shard: Shard,
    },
    /// One attempt of the SAT or ILP engine. If `reported`, nothing exact confirmed `refuted`.
    Whole {
        task: Whole,
        boards: Vec<Rows>,
        refuted: Vec<Armies>,
        reported: bool,
        cost: Cost,
        version: String,
    },
    Walk {
        outcome: knight::Outcome,
        version: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Search {
    /// It went through the whole staircase, not just the one problem.
    pub row: bool,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    pub nodes: u64,
    pub micros: u64,
    pub cpu_micros: u64,
}

impl From<Effort> for Cost {
    fn from(Effort { nodes, seconds, cpu_seconds }: Effort) -> Self {
        Self { nodes, micros: (seconds * 1e6) as u64, cpu_micros: (cpu_seconds * 1e6) as u64 }
    }
}

impl Cost {
    pub fn cpu_seconds(self) -> f64 {
        self.cpu_micros as f64 / 1e6
    }

    pub fn add_to(self, total: &mut Effort) {
        total.nodes = total.nodes.saturating_add(self.nodes);
        total.seconds += self.micros as f64 / 1e6;
        total.cpu_seconds += self.cpu_seconds();
    }
}

/// A cube as `20 7w 31B`: its white straights, then each line with its colour, a capital if second.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct CubeText(pub Cube);

impl From<CubeText> for String {
    fn from(CubeText(cube): CubeText) -> Self {
        let step = |step: &Step| {
            let letter = [['w', 'W'], ['b', 'B']][step.colour as usize][usize::from(step.second)];
            format!(" {}{letter}", step.line)
        };
        cube.straights.to_string() + &cube.steps.iter().map(step).collect::<Self>()
    }
}

impl TryFrom<String> for CubeText {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        let step = |word: &str| {
            let (line, letter) =
                word.split_at(word.floor_char_boundary(word.len().saturating_sub(1)));
            let colour = match letter {
                "w" | "W" => Colour::White,
                "b" | "B" => Colour::Black,
                _ => bail!("a step has no colour"),
            };
            Ok(Step { line: line.parse()?, colour, second: matches!(letter, "W" | "B") })
        };
        let mut words = text.split(' ');
        let straights = words.next().context("a cube is empty")?.parse()?;
        Ok(Self(Cube { straights, steps: words.map(step).collect::<Result<_>>()? }))
    }
}

pub fn seal(content: &impl Serialize) -> Result<String> {
    let json = serde_json::to_string(content)?;
    Ok(format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes())))
}

/// The content of a line, unless it is damaged.
pub fn unseal<T: DeserializeOwned>(line: &[u8]) -> Option<T> {
    let (sum, json) = line.trim_ascii_end().split_at_checked(9)?;
    let is_intact = sum == format!("{:08x} ", crc32fast::hash(json)).as_bytes();
    is_intact.then(|| serde_json::from_slice(json).ok())?
}
