//! The b-file format: comments that start with `#`, and one `index term` on each other line.

use std::io::{self, Write};

use anyhow::{Result, bail, ensure};

use super::Sequence;

pub fn header(sequence: &Sequence) -> String {
    format!(
        "# {sequence}: {}.\n# Every term is proved. Computed by queenside {}.\n",
        sequence.title,
        env!("CARGO_PKG_VERSION")
    )
}

pub fn write_term(output: &mut impl Write, index: usize, term: u128) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    output.write_all(digits.format(index).as_bytes())?;
    output.write_all(b" ")?;
    output.write_all(digits.format(term).as_bytes())?;
    output.write_all(b"\n")
}

/// A line of someone's b-file. Its integers stay text, since a wrong one may have any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry<'a> {
    pub line: usize,
    pub index: &'a str,
    pub term: &'a str,
}

/// Reads the terms, of which there must be one at least, and skips comments and blank lines.
pub fn parse(text: &str) -> Result<Vec<Entry<'_>>> {
    let is_integer = |word: &str| {
        let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    // Joined files keep their byte order marks, and old editors end a file with Ctrl-Z.
    let is_space = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}');
    let mut entries = Vec::new();
    for (line, content) in (1..).zip(text.lines()) {
        let content = content.split_once('#').map_or(content, |(before, _comment)| before);
        let mut words = content.split(is_space).filter(|word| !word.is_empty());
        match [words.next(), words.next(), words.next()] {
            [None, ..] => {}
            [Some(index), Some(term), None] if is_integer(index) && is_integer(term) => {
                entries.push(Entry { line, index, term });
            }
            _ => bail!(
                "line {line} is not an index and a term with a space between them, \
                 nor a comment that starts with #: {:?}",
                String::from_iter(content.trim().chars().take(40))
            ),
        }
    }
    ensure!(!entries.is_empty(), "it holds no terms");
    Ok(entries)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn spacing_and_comments_change_nothing(
            lines in prop::collection::vec(
                (any::<u128>(), "(\n|# 1 2\n)?[ \t]{0,2}", "[ \t\u{a0}]{1,3}", " ?(#.{0,9})?"),
                1..9,
            )
        ) {
            let text: String = (0..).zip(&lines)
                .map(|(index, (term, before, gap, after))| format!("{before}{index}{gap}{term}{after}\n"))
                .collect();
            let read = parse(&text).unwrap().into_iter();
            let read = read.map(|entry| (entry.index.parse().unwrap(), entry.term.parse().unwrap()));
            prop_assert!(read.eq(lines.iter().map(|line| line.0).enumerate()));
        }

        #[test]
        fn a_line_with_anything_else_is_named(word in "[0-9]{0,2}[a-z.,;é][0-9]?|7 7|-") {
            let error = parse(&format!("1 0\n\n2 {word}\n")).unwrap_err().to_string();
            prop_assert!(error.starts_with("line 3 is not"), "{error}");
        }
    }
}
