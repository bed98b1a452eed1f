//! Options that several commands share.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::numbers::parse_count;
use crate::stop::Stop;

const MAX_THREADS: usize = 1024;

#[derive(Args)]
pub struct TimeLimit {
    /// Stop after this much wall time and give what is known
    #[arg(long, global = true, value_name = "SECONDS", allow_negative_numbers = true)]
    #[arg(value_parser = crate::numbers::parse_seconds)]
    time_limit: Option<Duration>,
}

impl TimeLimit {
    /// Starts the clock, and makes SIGINT and SIGTERM stop the work too.
    pub fn start(&self) -> Result<Stop> {
        Ok(stop_on_signals()?.or_after(self.time_limit))
    }
}

pub fn stop_on_signals() -> Result<Stop> {
    let signalled = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&signalled))
            .context("cannot catch signals")?;
    }
    Ok(Stop::default().or_when(signalled))
}

#[derive(Args)]
pub struct Workers {
    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "T", allow_negative_numbers = true)]
    #[arg(value_parser = parse_threads)]
    threads: Option<usize>,

    /// Seed of the random choices; proved values never depend on it
    #[arg(
        long,
        global = true,
        value_name = "S",
        default_value_t = crate::solve::DEFAULT_SEED,
        allow_negative_numbers = true
    )]
    pub seed: u64,
}

impl Workers {
    /// Runs `work` in a pool of the chosen size, which all parallel code inside it uses.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0));
        // The search recurses once for each labelled line.
        pool.stack_size(16 << 20).build().context("cannot start the threads")?.install(work)
    }
}

fn parse_threads(text: &str) -> Result<usize> {
    let threads = parse_count(text)?;
    ensure!((1..=MAX_THREADS).contains(&threads), "it must be from 1 to {MAX_THREADS}");
    Ok(threads)
}
