//! Checks the blocks of one refutation: leaves on all threads, LRAT in order.

use std::io::{self, BufReader, Cursor, Read};
use std::iter;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail};
use rayon::prelude::*;

use crate::model::Options;
use crate::puzzle::Armies;
use crate::stop::Stop;
use crate::verify::format::{Block, FRAGMENT_SIGNATURE, Method, Reader, Record, unpack};
use crate::verify::tree::{Cover, check_leaf};
use crate::verify::{Refutation, Rejection, lrat};

/// Reads up to and including `done`. Returns `None` when stopped.
pub fn check(
    armies: Armies,
    method: Method,
    reader: &mut Reader,
    stop: &Stop,
) -> Result<Option<Refutation>> {
    if let Method::Lrat(options) = method {
        return check_lrat(armies, options, reader, stop);
    }
    let mut cover = Cover::new(armies);
    let is_last = |record: &Record| matches!(record, Record::Done);
    let finished = check_leaves(armies, reader, is_last, &mut cover, stop)?;
    Ok(finished.then(|| cover.refutation()).transpose()?)
}

/// Checks a fragment's leaves for these armies, and adds them to their cover.
///
/// Returns `false` when stopped. A false or damaged fragment is a [`Rejection`]. Whether the leaves
/// are enough is for the cover to say.
pub fn check_fragment(
    armies: Armies,
    fragment: impl Read + Send,
    cover: &mut Cover,
    stop: &Stop,
) -> Result<bool> {
    let mut reader = Reader::new(unpack(fragment)?, FRAGMENT_SIGNATURE)?;
    check_leaves(armies, &mut reader, |record| matches!(record, Record::End), cover, stop)
}

/// Each thread reads a block when it needs one, so memory holds one block a thread.
fn check_leaves(
    armies: Armies,
    reader: &mut Reader,
    is_last: fn(&Record) -> bool,
    cover: &mut Cover,
    stop: &Stop,
) -> Result<bool> {
    let (mut finished, mut failed) = (false, false);
    let blocks = iter::from_fn(|| {
        if finished || failed || stop.is_due() {
            return None;
        }
        let block = match reader.record() {
            Ok(Record::Leaves(block)) => Ok(block),
            Ok(record) if is_last(&record) => {
                finished = true;
                return None;
            }
            Ok(_) => Err(misplaced(armies).into()),
            Err(error) => Err(error),
        };
        failed = block.is_err();
        Some(block)
    });
    let cover = Mutex::new(cover);
    blocks.par_bridge().try_for_each(|block| check_block(armies, &block?, &cover))?;
    Ok(finished)
}

fn check_block(armies: Armies, block: &Block, cover: &Mutex<&mut Cover>) -> Result<()> {
    let checked = block.for_each_leaf(|leaf| {
        let closed = check_leaf(armies, &leaf)?;
        cover.lock().unwrap_or_else(PoisonError::into_inner).add(closed)
    });
    Ok(checked.map_err(|fault| Rejection(format!("in the refutation of {armies}, {fault}")))?)
}

fn check_lrat(
    armies: Armies,
    options: Options,
    reader: &mut Reader,
    stop: &Stop,
) -> Result<Option<Refutation>> {
    let mut proof = Proof { armies, reader, block: Cursor::default(), ending: None };
    let checked = lrat::refute(armies, options, BufReader::new(&mut proof), stop);
    // A solver may go on after the empty clause, which settles the matter.
    while matches!(checked, Ok(Some(_))) && proof.ending.is_none() {
        if stop.is_due() {
            return Ok(None);
        }
        proof.next_block();
    }
    proof.ending.transpose().and(checked)
}

/// The bytes of an LRAT proof. They end at `done`, or at a fault of the file.
struct Proof<'a, 'b> {
    armies: Armies,
    reader: &'a mut Reader<'b>,
    block: Cursor<Vec<u8>>,
    ending: Option<Result<()>>,
}

impl Proof<'_, '_> {
    fn next_block(&mut self) {
        let block = self.reader.record().and_then(|record| match record {
            Record::Lrat(bytes) => Ok(Some(bytes)),
            Record::Done => Ok(None),
            _ => bail!(misplaced(self.armies)),
        });
        match block {
            Ok(Some(bytes)) => self.block = Cursor::new(bytes),
            ending => self.ending = Some(ending.map(drop)),
        }
    }
}

impl Read for Proof<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.block.position() == self.block.get_ref().len() as u64 && self.ending.is_none() {
            self.next_block();
        }
        self.block.read(buffer)
    }
}

fn misplaced(armies: Armies) -> Rejection {
    Rejection(format!("the refutation of {armies} holds a record of another kind"))
}
