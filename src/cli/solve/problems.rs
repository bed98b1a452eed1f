//! The problems that `solve` is asked, with their ranges spelt out.

use std::ops::RangeInclusive;

use anyhow::Result;
use clap::Subcommand;

use crate::numbers::{parse_count, parse_range};
use crate::puzzle::{Armies, Problem};

#[derive(Subcommand)]
pub enum Question {
    /// A250000: the largest equal armies that do not attack each other
    #[command(allow_negative_numbers = true)]
    #[command(
        after_help = "Examples:\n  queenside solve peaceable 8\n  queenside solve peaceable 1..14 --json"
    )]
    Peaceable {
        /// The board's side, or a range such as 1..11
        #[arg(value_parser = parse_range, allow_hyphen_values = true)]
        n: RangeInclusive<usize>,
    },
    /// A308632: the largest army that can face A250000(N) queens
    #[command(allow_negative_numbers = true)]
    #[command(
        after_help = "Examples:\n  queenside solve aggressor 12\n  queenside solve aggressor 20 --estimate"
    )]
    Aggressor {
        /// The board's side, or a range such as 1..11
        #[arg(value_parser = parse_range, allow_hyphen_values = true)]
        n: RangeInclusive<usize>,
    },
    /// A274947: the fewest squares that K queens attack or occupy
    #[command(allow_negative_numbers = true)]
    #[command(
        after_help = "Examples:\n  queenside solve attacked 8 8\n  queenside solve attacked 10 --picture row.svg"
    )]
    Attacked {
        /// The board's side, or a range such as 0..10
        #[arg(value_parser = parse_range, allow_hyphen_values = true)]
        n: RangeInclusive<usize>,
        /// The number of queens, or a range [default: the whole row, 0..N^2]
        #[arg(value_parser = parse_range)]
        k: Option<RangeInclusive<usize>>,
    },
    /// Do these two armies fit with no attack across colours?
    #[command(allow_negative_numbers = true)]
    #[command(
        after_help = "Examples:\n  queenside solve armies 11 17 19\n  queenside solve armies 8 10 10 --engine sat"
    )]
    Armies {
        /// The board's side, or a range such as 8..12
        #[arg(value_parser = parse_range, allow_hyphen_values = true)]
        n: RangeInclusive<usize>,
        /// The number of white queens
        #[arg(value_parser = parse_count)]
        white: usize,
        /// The number of black queens
        #[arg(value_parser = parse_count)]
        black: usize,
    },
}

impl Question {
    pub fn asks_whole_rows(&self) -> bool {
        matches!(self, Self::Attacked { k: None, .. })
    }

    /// The problems of each board size. All are validated before any is solved.
    pub fn problems(&self) -> Result<Vec<Vec<Problem>>> {
        let (Self::Peaceable { n }
        | Self::Aggressor { n }
        | Self::Attacked { n, .. }
        | Self::Armies { n, .. }) = self;
        // The last size first, so that the message names what was typed.
        Problem::Attacked { n: *n.end(), k: 0 }.validated()?;
        n.clone().map(|n| self.of_size(n)).collect()
    }

    fn of_size(&self, n: usize) -> Result<Vec<Problem>> {
        let problem = match *self {
            Self::Peaceable { .. } => Problem::Peaceable { n },
            Self::Aggressor { .. } => Problem::Aggressor { n },
            Self::Armies { white, black, .. } => Problem::Armies(Armies { n, white, black }),
            Self::Attacked { ref k, .. } => {
                let k = k.clone().unwrap_or(0..=n * n);
                Problem::Attacked { n, k: *k.end() }.validated()?;
                return Ok(k.map(|k| Problem::Attacked { n, k }).collect());
            }
        };
        Ok(vec![problem.validated()?])
    }
}
