//! Compares someone's b-file with the proved terms, up to the first difference.

use anyhow::Result;

use super::bfile::Entry;
use super::{Ending, Sequence, Source};
use crate::stop::Stop;
use crate::verify::{Rejection, require};

/// Returns how many entries were verified, from the first. A difference is a [`Rejection`].
///
/// No term after the index `last` is computed.
pub fn compare(
    sequence: &Sequence,
    entries: &[Entry],
    last: Option<usize>,
    source: &mut dyn Source,
    stop: &Stop,
) -> Result<usize> {
    // A wrong index needs no search, but a wrong term before it would be the first difference.
    let in_place = |&(entry, index): &(&Entry, usize)| entry.index.parse() == Ok(index);
    let in_order = entries.iter().zip(sequence.offset..).take_while(in_place).count();
    let mut verified = 0;
    if in_order > 0 {
        let last = last.unwrap_or(usize::MAX).min(sequence.offset + in_order - 1);
        let ending = sequence.produce(Some(last), source, stop, |index, term| {
            let Entry { line, term: given, .. } = entries[verified];
            require!(
                given.parse() == Ok(term),
                "line {line}: {sequence}({index}) is {term}, not {given}"
            );
            verified += 1;
            Ok(())
        })?;
        if let Ending::Finite { last } = ending {
            let line = entries[verified].line;
            return Err(Rejection(format!("line {line}: {sequence} ends at index {last}")).into());
        }
    }
    let Some(Entry { line, index, .. }) = entries.get(in_order) else { return Ok(verified) };
    let expected = sequence.offset + in_order;
    let reason = match in_order {
        0 => format!("{sequence} starts at index {expected}, not {index}"),
        _ => format!("the next index is {expected}, not {index}"),
    };
    Err(Rejection(format!("line {line}: {reason}")).into())
}
