//! Writes certificates and fragments. Nothing here is trusted: `verify` reads them back.
//!
//! A certificate is a run of gzip members, so its parts are compressed apart and joined by copying.

mod archive;
mod block;
mod gzip;
mod pieces;
mod writer;

pub use archive::Archive;
pub use pieces::{FragmentWriter, LeafWriter, LratWriter};
pub use writer::Writer;
