//! Runs units of work in order, each wholly on one thread.
//!
//! In one shared pool a thread that waits inside one cube would start another on top of it, which
//! keeps finished work out of the journal and mixes up the CPU times. So each thread has a pool of
//! its own, and the small cubes at the end of a plan keep all of them busy.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::{Context, Result, anyhow};

use crate::stop::Stop;

/// The search recurses once for each labelled line.
const STACK_BYTES: usize = 16 << 20;

/// As many as the caller's pool has, but no more than there are units.
pub fn threads_for(units: usize) -> usize {
    rayon::current_num_threads().min(units).max(1)
}

/// Works until the units are done, `stop` is due or one fails, which stops the others too.
pub fn work_through<T: Sync>(
    units: &[T],
    stop: &Stop,
    work: impl Fn(&T, &Stop) -> Result<()> + Sync,
) -> Result<()> {
    let (next, failed) = (AtomicUsize::new(0), Arc::new(AtomicBool::new(false)));
    let stop = stop.or_when(Arc::clone(&failed));
    let take_turns = || {
        while !stop.is_due()
            && let Some(unit) = units.get(next.fetch_add(1, Ordering::Relaxed))
        {
            work(unit, &stop)?;
        }
        Ok(())
    };
    let member = || {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(STACK_BYTES).build();
        let done = pool.context("cannot start a thread").and_then(|pool| pool.install(take_turns));
        done.inspect_err(|_| failed.store(true, Ordering::Relaxed))
    };
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, member);
        let members: Vec<_> = (0..threads_for(units.len())).map(spawn).collect();
        let join = |member: std::io::Result<thread::ScopedJoinHandle<_>>| {
            member
                .context("cannot start a thread")?
                .join()
                .map_err(|_| anyhow!("a thread failed"))?
        };
        members.into_iter().map(join).fold(Ok(()), Result::and)
    })
}

/// The data behind these locks stays consistent even if a thread panics.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
