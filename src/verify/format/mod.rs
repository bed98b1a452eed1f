//! Reads the certificate format of `docs/certificates.md`. Nothing here judges evidence.

mod block;
mod reader;
mod record;

pub use block::Block;
pub use reader::{Reader, Unpacked, unpack};
pub use record::{Method, Record};

/// The first line of a certificate, up to its version number.
pub const SIGNATURE: &str = "queenside certificate ";
/// A fragment holds the leaves of one cube, and names no armies.
pub const FRAGMENT_SIGNATURE: &str = "queenside fragment ";
pub const VERSION: &str = "1";

const MAX_BLOCK_BYTES: usize = 1 << 20;
/// A file that unpacks to more than so many times its size is taken for a decompression bomb.
pub const MAX_EXPANSION: u64 = 64;
/// What any file may unpack to, however small.
pub const FREE_BYTES: u64 = 1 << 18;
