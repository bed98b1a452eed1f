//! Writes a certificate, whole or not at all. It checks no evidence.

use std::io::{self, Read, Seek, Write};
use std::path::Path;

use anyhow::{Result, ensure};

use super::gzip;
use super::{Claim, FREE_BYTES, Method, SIGNATURE, VERSION, pieces};
use crate::files::WholeFile;
use crate::puzzle::{Armies, Problem};
use crate::puzzle::{Board, Colour};
use crate::verify::{Conclusion, Facts, PeacefulBoard, attacked_squares};

/// Takes refutations and claims in any order. A refutation that adds nothing is left out.
pub struct Writer {
    file: WholeFile,
    refuted: Vec<Armies>,
    boards: Facts,
    claims: Vec<Claim>,
}

impl Writer {
    pub fn create(path: &Path) -> Result<Self> {
        let mut file = WholeFile::create(path)?;
        file.write_all(&gzip::stored_line(&format!("{SIGNATURE}{VERSION}")))?;
        Ok(Self { file, refuted: Vec::new(), boards: Facts::default(), claims: Vec::new() })
    }

    /// Claims the conclusion's bounds, and adds its board.
    pub fn add_claim(&mut self, conclusion: &Conclusion) -> Result<()> {
        let &Conclusion { problem, lower, upper, .. } = conclusion;
        self.claims.push(Claim { problem, lower, upper });
        if let Some(board) = &conclusion.board {
            let is_one_army = matches!(problem, Problem::Attacked { .. });
            let board = if is_one_army { with_black_on_safe_squares(board) } else { board.clone() };
            self.boards.add_board(PeacefulBoard::check(board)?);
        }
        Ok(())
    }

    /// Adds a refutation by copying fragments that together cover its roots.
    pub fn add_fragments<F: Read + Seek>(
        &mut self,
        armies: Armies,
        fragments: impl IntoIterator<Item = Result<F>>,
    ) -> Result<()> {
        let blocks = fragments.into_iter().map(|fragment| pieces::blocks_of(fragment?));
        self.add_blocks(armies, Method::Leaves, blocks)
    }

    /// Adds a refutation from blocks that are compressed already.
    pub(super) fn add_blocks(
        &mut self,
        armies: Armies,
        method: Method,
        runs: impl IntoIterator<Item = Result<impl Read>>,
    ) -> Result<()> {
        if !self.refutes(armies) {
            self.refuted.push(armies);
            self.file.write_all(&gzip::stored_line(&format!("refute {armies} by {method}")))?;
            for run in runs {
                io::copy(&mut run?, &mut self.file)?;
            }
            self.file.write_all(&gzip::stored_line("done"))?;
        }
        Ok(())
    }

    /// Does the certificate so far, or mere counting, refute these armies?
    pub(super) fn refutes(&self, armies: Armies) -> bool {
        self.refuted.iter().any(|refuted| refuted.within(armies))
            || Facts::default().refutes(armies)
    }

    pub fn commit(mut self) -> Result<()> {
        ensure!(!self.claims.is_empty(), "a certificate must claim something");
        let mut text = Vec::new();
        for board in self.boards.boards() {
            writeln!(text, "board {}", board.board().rows().join(" "))?;
        }
        for claim in &self.claims {
            writeln!(text, "claim {claim}")?;
        }
        writeln!(text, "end")?;
        // The start of a longer member could look like a bomb, though the whole does not.
        for part in text.chunks(FREE_BYTES as usize) {
            self.file.write_all(&gzip::compressed(part)?)?;
        }
        self.file.commit()
    }
}

fn with_black_on_safe_squares(board: &Board) -> Board {
    let attacked = attacked_squares(board);
    Board::from_fn(board.n(), |square| {
        let is_safe = !attacked[square.row * board.n() + square.column];
        board.get(square).or(is_safe.then_some(Colour::Black))
    })
}
