//! The trapped knight and its relatives: a leaper that always takes the least free square.
//!
//! Nothing here is trusted by `check`, which replays a [`certificate`] with its own code.

pub mod certificate;
mod choice;
mod numbering;
mod outcome;
mod simulator;
mod square;
mod visited;
mod walk;

#[cfg(test)]
mod tests;

pub use numbering::Numbering;
pub use outcome::{Extent, Outcome, Status};
pub use simulator::{Knight, Step};
pub use square::Square;
pub use walk::{DEFAULT_MAX_MOVES, Leaper, Walk, parse_leapers};

pub mod bench {
    use super::{Square, Walk, parse_leapers};
    use crate::stop::Stop;

    /// Walks from the origin and returns the number of moves made.
    pub fn moves(numbering: &str, leaper: &str, max_moves: u64) -> anyhow::Result<u64> {
        let leaper = parse_leapers(leaper)?[0];
        let walk = Walk::new(numbering.parse()?, leaper, Square::ORIGIN, max_moves)?;
        Ok(walk.run(&Stop::default())?.moves)
    }
}
