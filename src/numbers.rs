//! Numbers and ranges as the command line and job files spell them.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::Result;
use crate::error::{Context, ensure};
pub fn parse_count(text: &str) -> Result<usize> {
    let text = text.trim();
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let numeric = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    ensure!(numeric, "{text:?} is not a whole number");
    ensure!(!text.starts_with('-'), "{text} is negative");
    digits.parse().ok().with_context(|| format!("{text} is too large"))
}

/// Reads `7`, or the inclusive range `1..11`.
pub fn parse_range(text: &str) -> Result<RangeInclusive<usize>> {
    let (first, last) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    ensure!(first.is_empty() == last.is_empty(), "a range needs both ends, as in 1..11");
    let (first, last) = (parse_count(first)?, parse_count(last)?);
    ensure!(first <= last, "the range {first}..{last} is reversed");
    Ok(first..=last)
}

pub fn parse_seconds(text: &str) -> Result<Duration> {
    let seconds = text.trim().parse().ok().and_then(|s| Duration::try_from_secs_f64(s).ok());
    seconds.with_context(|| format!("{text:?} is not a number of seconds, zero or more"))
}
