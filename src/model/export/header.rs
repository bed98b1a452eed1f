//! The `key=value` comments that say which export a file is.

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use super::Format;
use crate::model::lines_of_text::quoted;
use crate::model::{ENCODING_VERSION, Options};
use crate::numbers::parse_count;
use crate::puzzle::{Armies, Problem};

/// The first word of each line of the header.
pub const SIGNATURE: &str = "queenside";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub problem: Problem,
    /// The white queens that the aggressor faces. Nothing says that they are A250000(n).
    pub opponent: Option<usize>,
    pub options: Options,
    pub format: Format,
}

impl Header {
    /// Two lines, because fixed MPS allows 80 characters.
    pub(super) fn lines(self) -> [String; 2] {
        let Self { problem, opponent, options, format } = self;
        let sizes = match (problem, opponent) {
            (Problem::Armies(Armies { white, black, .. }), _) => {
                format!(" white={white} black={black}")
            }
            (Problem::Attacked { k, .. }, _) => format!(" k={k}"),
            (Problem::Aggressor { .. }, Some(white)) => format!(" white={white}"),
            _ => String::new(),
        };
        [
            format!("{SIGNATURE} problem={} n={}{sizes}", problem.name(), problem.n()),
            format!(
                "{SIGNATURE} encoding={ENCODING_VERSION} format={} model={} cardinality={} \
                 symmetry={}",
                name_of(format),
                name_of(options.model),
                name_of(options.cardinality),
                if options.symmetry { "on" } else { "off" }
            ),
        ]
    }

    /// Reads the `key=value` words of the header.
    pub(super) fn parse(words: &str) -> Result<Self> {
        let text = |key: &str| {
            let value = |word| str::strip_prefix(word, key)?.strip_prefix('=');
            words.split_whitespace().find_map(value).with_context(|| format!("it has no {key}"))
        };
        let count = |key| parse_count(text(key)?).with_context(|| format!("its {key} is wrong"));
        let version = count("encoding")?;
        ensure!(
            version == ENCODING_VERSION as usize,
            "it has encoding {version}, and this version of queenside knows {ENCODING_VERSION}"
        );
        let n = count("n")?;
        let (problem, opponent) = match text("problem")? {
            "peaceable" => (Problem::Peaceable { n }, None),
            "aggressor" => (Problem::Aggressor { n }, Some(count("white")?)),
            "attacked" => (Problem::Attacked { n, k: count("k")? }, None),
            "armies" => {
                let (white, black) = (count("white")?, count("black")?);
                (Problem::Armies(Armies { n, white, black }), None)
            }
            other => bail!("{} is not a problem", quoted(other)),
        };
        let options = Options {
            model: named(text("model")?)?,
            cardinality: named(text("cardinality")?)?,
            symmetry: match text("symmetry")? {
                "on" => true,
                "off" => false,
                other => bail!("symmetry is {}, not on or off", quoted(other)),
            },
        };
        Ok(Self {
            problem: problem.validated()?,
            opponent,
            options,
            format: named(text("format")?)?,
        })
    }
}

fn name_of(choice: impl ValueEnum) -> String {
    choice.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

fn named<T: ValueEnum>(name: &str) -> Result<T> {
    T::from_str(name, false).ok().with_context(|| format!("{} is not a known choice", quoted(name)))
}
