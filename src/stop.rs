//! The one condition that all long work polls. Stopping early is an outcome, not an error.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// The default never stops.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    flags: Vec<Arc<AtomicBool>>,
    deadline: Option<Instant>,
}

impl Stop {
    /// Also stops once `flag` is set.
    pub fn or_when(&self, flag: Arc<AtomicBool>) -> Self {
        let mut stop = self.clone();
        stop.flags.push(flag);
        stop
    }

    /// Also stops `limit` from now.
    pub fn or_after(&self, limit: Option<Duration>) -> Self {
        let deadline = limit.and_then(|limit| Instant::now().checked_add(limit));
        Self {
            flags: self.flags.clone(),
            deadline: deadline.into_iter().chain(self.deadline).min(),
        }
    }

    pub fn is_due(&self) -> bool {
        self.flags.iter().any(|flag| flag.load(Ordering::Relaxed))
            || self.time_left() == Some(Duration::ZERO)
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }
}
