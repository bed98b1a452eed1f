//! An exact solver for extremal chessboard problems that proves its answers.
//!
//! The stable interface is the command line, which [`run`] offers to other programs.
#![deny(unsafe_code)]

mod batch;
mod cli;
mod files;
mod knight;
mod model;
mod notation;
mod numbers;
mod oeis;
mod picture;
mod puzzle;
mod search;
mod solve;
mod stop;
mod verify;

pub use cli::run;

/// Hooks for this crate's own benchmarks. They are no part of the API and change without notice.
#[doc(hidden)]
pub mod internals {
    pub use crate::knight::bench as knight;
    pub use crate::search::lines::bench as lines;
}
