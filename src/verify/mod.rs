//! Everything that a referee must trust. It imports nothing from the engines or the simulator.
//!
//! [`PeacefulBoard`], [`Refutation`] and [`facts::Proved`] have no constructor outside this module, so
//! holding one means that an exact check passed: now, or by [`tree::Cover::add_from_journal`] in
//! an earlier run.

mod board;
pub mod certificate;
pub mod count;
mod facts;
pub mod format;
pub mod lrat;
pub mod proof;
pub mod tree;
pub mod walk;

use std::fmt;

pub use board::{PeacefulBoard, attacked_squares};
pub use facts::{Conclusion, Facts};

use crate::puzzle::Armies;

/// Why evidence was refused. As an error it means exit code 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection(pub String);

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Rejection {}

/// Returns a [`Rejection`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)+) => {
        if !$condition {
            return Err($crate::verify::Rejection(format!($($reason)+)).into());
        }
    };
}
pub(crate) use require;

/// Armies that were shown not to fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refutation(Armies);

impl Refutation {
    pub fn armies(self) -> Armies {
        self.0
    }
}
