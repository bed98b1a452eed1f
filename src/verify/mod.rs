//! The checkers: all the Rust that a referee must trust. They build with no cargo feature, so they
//! cannot call a search.

// `PeacefulBoard`, `Refutation` and `Proof` have no constructor outside this module, so holding one
// means that an exact check passed in this process.

mod board;
pub(crate) mod certificate;
mod claim;
pub(crate) mod count;
pub(crate) mod density;
mod facts;
pub(crate) mod format;
pub(crate) mod lrat;
pub(crate) mod placements;
pub(crate) mod proof;
mod staircase;
pub(crate) mod tree;
pub(crate) mod walk;

use std::io::Read;

pub(crate) use board::{PeacefulBoard, attacked_squares};
pub use claim::{Bounds, Claim, DensityBound};
pub(crate) use facts::{Facts, Proof, Refutation};
pub(crate) use staircase::Staircase;

use crate::error::require;
use crate::{Rejection, Result, Stop};

/// Checks a certificate, gzip or unpacked, on all cores. Returns its claims, which then all hold.
///
/// # Errors
///
/// [`Error::Rejected`](crate::Error::Rejected) if it is false or damaged. After any other error
/// nothing is known about it.
///
/// ```
/// let file = std::fs::File::open("tests/data/certificate-v1.gz")?;
/// for claim in queenside::verify::certificate(file)? {
///     println!("{claim}");
/// }
/// assert!(queenside::verify::certificate(&b"queenside certificate 1\nend\n"[..]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn certificate(reader: impl Read) -> Result<Vec<Claim>> {
    Ok(certificate::check(format::unpack(reader)?, &Stop::default())?.into_claims())
}
