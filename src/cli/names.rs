//! File names with placeholders such as `{n}`, for commands with several results.

use std::path::{Path, PathBuf};

use crate::puzzle::Problem;

/// Replaces each placeholder, given with its braces, by its number.
pub fn fill_in(name: &Path, placeholders: &[(&str, impl ToString)]) -> PathBuf {
    let Some(text) = name.to_str() else { return name.to_owned() };
    let fill = |text: String, (placeholder, number): &(&str, _)| {
        text.replace(placeholder, &ToString::to_string(number))
    };
    placeholders.iter().fold(text.to_owned(), fill).into()
}

/// Fills in `{n}`, and `{k}` if the problem has a k.
pub fn name_for(name: &Path, problem: &Problem) -> PathBuf {
    let n = problem.geometry().rows();
    match *problem {
        Problem::Attacked { k, .. } => fill_in(name, &[("{n}", n), ("{k}", k)]),
        _ => fill_in(name, &[("{n}", n)]),
    }
}
