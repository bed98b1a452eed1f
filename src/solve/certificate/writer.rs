//! Writes a certificate, whole or not at all. It checks no evidence.

use std::io::{self, Read, Seek, Write};
use std::path::Path;

use crate::Result;
use crate::error::{ensure};
use super::{gzip, pieces};
use crate::verify::format::{FREE_BYTES, Method, SIGNATURE, VERSION};
use crate::files::WholeFile;
use crate::puzzle::{Armies, Problem};
use crate::puzzle::{Board, Colour};
use crate::verify::{Bounds, Staircase, PeacefulBoard, attacked_squares};

/// Takes refutations and claims in any order. A refutation that adds nothing is left out.
pub struct Writer {
    file: WholeFile,
    refuted: Vec<Armies>,
    boards: Staircase,
    claims: Vec<Bounds>,
}

impl Writer {
    pub fn create(path: &Path) -> Result<Self> {
        let mut file = WholeFile::create(path)?;
        file.write_all(&gzip::stored_line(&format!("{SIGNATURE}{VERSION}")))?;
        Ok(Self { file, refuted: Vec::new(), boards: Staircase::default(), claims: Vec::new() })
    }

    /// Claims the bounds, and adds their board.
    pub fn add_claim(&mut self, bounds: &Bounds, board: Option<&Board>) -> Result<()> {
        self.claims.push(bounds.clone());
        if let Some(board) = board {
            let is_one_army = matches!(bounds.problem, Problem::Attacked { .. });
            let board = if is_one_army { with_black_on_safe_squares(board) } else { board.clone() };
            self.boards.add_board(PeacefulBoard::check(board)?);
        }
        Ok(())
    }

    /// Adds a refutation by copying fragments that together cover its roots.
    pub fn add_fragments<F: Read + Seek>(
        &mut self,
        armies: &Armies,
        fragments: impl IntoIterator<Item = Result<F>>,
    ) -> Result<()> {
        let blocks = fragments.into_iter().map(|fragment| pieces::blocks_of(fragment?));
        self.add_blocks(armies, Method::Leaves, blocks)
    }

    /// Adds a refutation from blocks that are compressed already.
    pub(super) fn add_blocks(
        &mut self,
        armies: &Armies,
        method: Method,
        runs: impl IntoIterator<Item = Result<impl Read>>,
    ) -> Result<()> {
        if !self.refutes(armies) {
            self.refuted.push(armies.clone());
            self.file.write_all(&gzip::stored_line(&format!("refute {armies} by {method}")))?;
            for run in runs {
                io::copy(&mut run?, &mut self.file)?;
            }
            self.file.write_all(&gzip::stored_line("done"))?;
        }
        Ok(())
    }

    /// Does the certificate so far, or mere counting, refute these armies?
    pub(super) fn refutes(&self, armies: &Armies) -> bool {
        self.refuted.iter().any(|refuted| refuted.within(armies))
            || Staircase::default().refutes(armies)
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
    Board::from_fn(board.geometry(), |square| {
        let is_safe = !attacked[board.geometry().index(square)];
        board.get(square).or(is_safe.then_some(Colour::Black))
    })
}
