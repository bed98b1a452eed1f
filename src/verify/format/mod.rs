//! The certificate format of `docs/certificates.md`. Nothing here judges evidence: `check` does.
//!
//! A certificate is a run of gzip members, so its parts are compressed apart and joined by copying.
//! A *fragment* holds the leaves of one cube in the same form, and names no armies.

mod archive;
mod block;
mod gzip;
mod pieces;
mod reader;
mod record;
mod writer;

pub use archive::Archive;
pub use block::Block;
pub use pieces::{FragmentWriter, LeafWriter, LratWriter};
pub use reader::{Reader, Unpacked, unpack};
pub use record::{Claim, Method, Record};
pub use writer::Writer;

/// The first line of a certificate, up to its version number.
pub const SIGNATURE: &str = "queenside certificate ";
pub const FRAGMENT_SIGNATURE: &str = "queenside fragment ";
const VERSION: &str = "1";

/// A block is written once it has this many bytes.
const FULL_BLOCK_BYTES: usize = 1 << 18;
const MAX_BLOCK_BYTES: usize = 1 << 20;
/// A file that unpacks to more than so many times its size is taken for a bomb.
const MAX_EXPANSION: u64 = 64;
/// What any file may unpack to, however small.
const FREE_BYTES: u64 = 1 << 18;
