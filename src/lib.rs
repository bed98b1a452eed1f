//! An exact solver for extremal chessboard problems that proves its answers.
//!
//! The stable interface is the command line, which [`run`] offers to other programs.
#![deny(unsafe_code)]

mod answer;
mod batch;
mod board;
mod certificate;
mod check;
mod cli;
mod count;
mod driver;
mod engine;
mod files;
mod knight;
mod model;
mod notation;
mod numbers;
mod oeis;
mod picture;
mod problem;
mod proof;
mod stop;

pub use cli::run;

/// Hooks for this crate's own benchmarks. They are no part of the API and change without notice.
#[doc(hidden)]
pub mod internals {
    pub use crate::engine::lines::bench as lines;
    pub use crate::knight::bench as knight;
}
