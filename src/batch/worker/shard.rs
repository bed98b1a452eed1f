//! Which units of work are whose.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Context, ensure};
use crate::numbers::parse_count;
use crate::{Error, Result};

/// One of several shares of a batch's work. It is shown and parsed as `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Fields")]
pub struct Shard {
    index: usize,
    count: usize,
}

#[derive(Deserialize)]
struct Fields {
    index: usize,
    count: usize,
}

impl Shard {
    pub(crate) const ALL: Self = Self { index: 0, count: 1 };

    /// Share `index` of `count`, counting from 0.
    pub fn new(index: usize, count: usize) -> Result<Self> {
        ensure!(count > 0, "there must be at least one shard");
        ensure!(index < count, "shards count from 0, so the last of {count} is {}", count - 1);
        Ok(Self { index, count })
    }

    pub(crate) fn count(self) -> usize {
        self.count
    }

    /// Units are dealt out in turn.
    pub(crate) fn owns(self, unit: usize) -> bool {
        unit % self.count == self.index
    }
}

impl TryFrom<Fields> for Shard {
    type Error = Error;

    fn try_from(Fields { index, count }: Fields) -> Result<Self> {
        Self::new(index, count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (index, count) = text.split_once('/').context("a shard is I/N, as in 0/4")?;
        Self::new(parse_count(index)?, parse_count(count)?)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
