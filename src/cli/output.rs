//! Results on stdout, with a failed write as an error instead of a panic.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Context, Result};
use serde::Serialize;

pub fn print(text: impl Display) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(text.to_string().as_bytes()).and_then(|()| stdout.flush());
    written.context("cannot write to standard output")
}

/// Prints one line of JSON, or the text for a person, which ends with its own line break.
pub fn print_result(result: &(impl Serialize + Display), json: bool) -> Result<()> {
    if json { print(serde_json::to_string(result)? + "\n") } else { print(result) }
}

/// Tells the user on stderr of something that is no error.
pub fn warn(text: impl Display) {
    let _ = writeln!(io::stderr(), "note: {text}");
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let closed = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
    error.chain().filter_map(|cause| cause.downcast_ref()).any(closed)
}
