//! Writes the records of a certificate. It checks no evidence.

use std::io::{self, Read, Seek, Write};

use super::{gzip, pieces};
use crate::Result;
use crate::error::ensure;
use crate::puzzle::{Armies, Board, Colour, Geometry, Problem};
use crate::verify::format::{FREE_BYTES, Method, SIGNATURE, VERSION, geometry_line, version_for};
use crate::verify::{Bounds, PeacefulBoard, Staircase, attacked_squares};

/// The claims of one certificate, with the boards that they need.
#[derive(Default)]
pub struct Claims {
    bounds: Vec<Bounds>,
    boards: Staircase,
}

impl Claims {
    /// Claims the bounds that are known for the problem.
    pub fn add(&mut self, problem: &Problem, known: &Staircase) -> Result<()> {
        let (bounds, board) = known.bounds(problem);
        self.bounds.push(bounds);
        if let Some(board) = board {
            let is_one_army = matches!(problem, Problem::Attacked { .. });
            let board = if is_one_army { with_black_on_safe_squares(&board) } else { board };
            self.boards.add_board(PeacefulBoard::check(board)?);
        }
        Ok(())
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.bounds.iter().map(|bounds| &bounds.problem)
    }

    pub fn are_settled(&self) -> bool {
        self.bounds.iter().all(|bounds| bounds.value().is_some())
    }
}

fn with_black_on_safe_squares(board: &Board) -> Board {
    let attacked = attacked_squares(board);
    Board::from_fn(board.geometry(), |square| {
        let is_safe = !attacked[board.geometry().index(square)];
        board.get(square).or(is_safe.then_some(Colour::Black))
    })
}

/// Takes refutations, and then the claims. A refutation that adds nothing is left out.
pub struct Writer<W> {
    output: W,
    refuted: Staircase,
    /// The one that the latest `geometry` record names.
    geometry: Option<Geometry>,
}

impl<W: Write> Writer<W> {
    /// Begins a certificate of the oldest format that can hold claims on these problems.
    pub fn new<'a>(output: W, problems: impl IntoIterator<Item = &'a Problem>) -> Result<Self> {
        let versions = problems.into_iter().map(Problem::geometry).map(version_for);
        Self::of_version(output, versions.max().unwrap_or(VERSION))
    }

    pub fn of_version(mut output: W, version: &str) -> Result<Self> {
        output.write_all(&gzip::stored_line(&format!("{SIGNATURE}{version}")))?;
        Ok(Self { output, refuted: Staircase::default(), geometry: None })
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
    pub fn add_blocks(
        &mut self,
        armies: &Armies,
        method: Method,
        runs: impl IntoIterator<Item = Result<impl Read>>,
    ) -> Result<()> {
        if self.refuted.refutes(armies) {
            return Ok(());
        }
        self.begin_refutation(armies, method)?;
        for run in runs {
            io::copy(&mut run?, &mut self.output)?;
        }
        Ok(self.end_refutation(armies)?)
    }

    /// Its blocks then go straight to the [`output`](Self::output).
    pub(super) fn begin_refutation(&mut self, armies: &Armies, method: Method) -> io::Result<()> {
        let text = self.turn_to(&armies.geometry) + &format!("refute {armies} by {method}");
        self.output.write_all(&gzip::stored_line(&text))
    }

    pub(super) fn output(&mut self) -> &mut W {
        &mut self.output
    }

    pub(super) fn end_refutation(&mut self, armies: &Armies) -> io::Result<()> {
        self.refuted.assume_refuted(armies.clone());
        self.output.write_all(&gzip::stored_line("done"))
    }

    /// Ends a refutation that came to nothing.
    pub(super) fn abandon_refutation(&mut self) -> io::Result<()> {
        self.output.write_all(&gzip::stored_line("abandon"))
    }

    pub fn finish(mut self, Claims { bounds, boards }: &Claims) -> Result<W> {
        ensure!(!bounds.is_empty(), "a certificate must claim something");
        let mut text = String::new();
        for board in boards.boards().iter().map(PeacefulBoard::board) {
            text += &(self.turn_to(board.geometry()) + "board " + &board.rows().join(" ") + "\n");
        }
        for claim in bounds {
            text += &(self.turn_to(claim.problem.geometry()) + &format!("claim {claim}\n"));
        }
        text += "end\n";
        // The start of a longer member could look like a bomb, though the whole does not.
        for part in text.as_bytes().chunks(FREE_BYTES as usize) {
            self.output.write_all(&gzip::compressed(part)?)?;
        }
        self.output.flush()?;
        Ok(self.output)
    }

    /// The line that must come before a record about this geometry, if any.
    fn turn_to(&mut self, geometry: &Geometry) -> String {
        if self.geometry.as_ref().map_or(geometry.is_plain(), |latest| latest == geometry) {
            return String::new();
        }
        self.geometry = Some(geometry.clone());
        geometry_line(geometry) + "\n"
    }
}
