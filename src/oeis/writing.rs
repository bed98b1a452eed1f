//! Writes b-files, and a-files with a board for each term. Each says what its terms rest on.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::{Ending, Term, Terms};
use crate::Result;
use crate::error::{Context, ensure};
use crate::files::WholeFile;

const CANNOT_WRITE: &str = "cannot write the b-file";

impl Terms {
    /// Writes a b-file, each term as soon as it is known. It is valid wherever it ends.
    ///
    /// ```
    /// use queenside::oeis::{Sequence, Terms};
    ///
    /// let mut b_file = Vec::new();
    /// Terms::new(Sequence::find("A316667")?).to(2).write(&mut b_file)?;
    /// assert!(b_file.ends_with(b"\n1 1\n2 10\n"));
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn write(&self, b_file: impl Write) -> Result<Ending> {
        self.write_and(b_file, |_| Ok(()))
    }

    /// Also writes an a-file, with a board for each term that was not taken from a b-file.
    pub fn write_with_boards(
        &self,
        b_file: impl Write,
        a_file: impl AsRef<Path>,
    ) -> Result<Ending> {
        let sequence = self.sequence;
        ensure!(sequence.has_boards(), "the terms of {sequence} have no boards for an a-file");
        let mut a_file = WholeFile::create(a_file.as_ref())?;
        let first = sequence.offset + self.taken();
        write!(a_file, "{}", self.header())?;
        writeln!(a_file, "# A board for each term from a({first}) on.")?;
        writeln!(a_file, "# W is a white queen, and B a black one.")?;
        let ending = self.write_and(b_file, |term| {
            let (index, value) = (term.index(), term.value());
            let drawn =
                term.board().map(|board| write!(a_file, "\n# a({index}) = {value}\n{board}"));
            Ok(drawn.unwrap_or(Ok(()))?)
        })?;
        a_file.commit()?;
        Ok(ending)
    }

    fn write_and(
        &self,
        b_file: impl Write,
        mut also: impl FnMut(&Term) -> Result<()>,
    ) -> Result<Ending> {
        self.validate()?;
        let mut b_file = BufWriter::with_capacity(1 << 16, b_file);
        let header = b_file.write_all(self.header().as_bytes());
        header.and_then(|()| b_file.flush()).context(CANNOT_WRITE)?;
        let ending = self.each(|term| {
            write_term(&mut b_file, &term).context(CANNOT_WRITE)?;
            // A walk's next term is only nanoseconds away.
            if !self.sequence.is_walk() {
                b_file.flush().context(CANNOT_WRITE)?;
            }
            also(&term)
        })?;
        b_file.flush().context(CANNOT_WRITE)?;
        Ok(ending)
    }

    /// Is a journal's word taken for the terms? A walk that lists its squares is always replayed.
    pub(crate) fn rest_on_journal(&self) -> bool {
        self.finished.is_some() && !self.sequence.is_walk()
    }

    /// How many terms come from an earlier b-file.
    pub(crate) fn taken(&self) -> usize {
        let wanted = |last: usize| last.saturating_add(1).saturating_sub(self.sequence.offset);
        self.last.map_or(usize::MAX, wanted).min(self.earlier.len())
    }

    fn header(&self) -> String {
        let sequence = self.sequence;
        let mut header = format!("# {sequence}: {}.\n", sequence.title);
        let mut subject = "Every term";
        if self.taken() > 0 {
            let (first, last) = (sequence.offset, sequence.offset + self.taken() - 1);
            header += &format!(
                "# Terms {first} to {last} are taken from an earlier b-file, \
                 and were not proved again.\n"
            );
            subject = "Every later term";
        }
        let basis = if self.rest_on_journal() {
            "rests on a batch folder's journal, which `queenside check` can verify"
        } else {
            "is proved"
        };
        let version = env!("CARGO_PKG_VERSION");
        header + &format!("# {subject} {basis}. Computed by queenside {version}.\n")
    }
}

fn write_term(output: &mut impl Write, term: &Term) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    output.write_all(digits.format(term.index()).as_bytes())?;
    output.write_all(b" ")?;
    output.write_all(digits.format(term.value()).as_bytes())?;
    output.write_all(b"\n")
}
