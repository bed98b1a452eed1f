//! A certificate on its way into the Lean checker.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use flate2::write::MultiGzDecoder;

use super::Writer;
use super::stream::Stream;
use crate::error::{Context, require, unless_stopped};
use crate::lean::{GRACE, Process};
use crate::{Error, Lean, Result, Stop};

/// Runs one checker for each set of claims.
pub struct Verification {
    lean: Lean,
    threads: usize,
    stop: Stop,
    stream: Option<Stream<Process>>,
    /// Why the present checker has ended early. It waits for the verdict, so that no work is lost.
    failure: Option<Error>,
    /// Stops the search then.
    pub has_failed: Arc<AtomicBool>,
}

impl Verification {
    /// A time limit ends only the search, as its bounds are worth their verdict.
    pub fn new(lean: &Lean, threads: usize, stop: &Stop) -> Self {
        let (lean, stop, has_failed) = (lean.clone(), stop.without_deadline(), Arc::default());
        Self { lean, threads, stop, stream: None, failure: None, has_failed }
    }

    fn start(&self) -> Result<Process> {
        Process::start(&self.lean, None, self.threads, (&self.stop, GRACE))
    }

    pub(super) fn feed(&mut self, act: impl FnOnce(&mut Stream<Process>) -> Result<()>) {
        if self.failure.is_none() {
            let running = self.stream.take();
            let begin = || Writer::unpacked(self.start()?).map(Stream::new);
            let stream = running.map_or_else(begin, Ok);
            self.failure = stream.and_then(|stream| act(self.stream.insert(stream))).err();
            self.has_failed.fetch_or(self.failure.is_some(), Relaxed);
        }
    }

    /// Ends the stream, which has so many claims. Returns `false` if a stop came before the verdict.
    pub fn confirm(&mut self, claims: usize) -> Result<bool> {
        let stream = self.stream.take().context("nothing is claimed");
        conclude(self.failure.take().map_or(stream, Err).and_then(Stream::finish), claims)
    }

    /// The same for a certificate that `write` gives whole, in gzip members.
    pub fn confirm_whole(
        &self,
        claims: usize,
        write: impl FnOnce(&mut MultiGzDecoder<Process>) -> Result<()>,
    ) -> Result<bool> {
        let mut pipe = MultiGzDecoder::new(self.start()?);
        conclude(write(&mut pipe).and_then(|()| Ok(pipe.finish()?)), claims)
    }
}

fn conclude(checker: Result<Process>, claims: usize) -> Result<bool> {
    let verdict = checker.and_then(Process::finish);
    let Some(verdict) = unless_stopped(verdict).context("Lean did not confirm it")? else {
        return Ok(false);
    };
    require!(verdict.lines().count() == claims, "Lean confirmed other claims than were made");
    Ok(true)
}
