//! The OEIS sequences that the program computes, and their b-files.
//!
//! A sequence's terms come in order from its offset, and end at the first that is not proved.

pub mod bfile;
mod catalogue;
mod compare;
mod finished;
mod sequence;

pub use catalogue::{CATALOGUE, find};
pub use compare::compare;
pub use finished::{Finished, b_files};
pub use sequence::{Ending, Sequence, Source};
