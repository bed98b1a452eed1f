//! What a solver is doing, for a progress display on another thread, and what it has cost.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use cpu_time::ProcessTime;

use crate::puzzle::Armies;
use crate::search::lines::Progress;
use crate::solve::answer::Effort;
use crate::verify::Conclusion;

/// One question being decided.
pub struct Activity {
    pub known: Conclusion,
    pub armies: Armies,
    pub progress: Progress,
    pub started: Instant,
}

#[derive(Default)]
pub struct Watch(Mutex<Option<Arc<Activity>>>);

impl Watch {
    pub fn begin(&self, known: Conclusion, armies: Armies) -> Arc<Activity> {
        let activity = Arc::new(Activity {
            known,
            armies,
            progress: Progress::default(),
            started: Instant::now(),
        });
        self.set(Some(Arc::clone(&activity)));
        activity
    }

    pub fn end(&self) {
        self.set(None);
    }

    pub fn current(&self) -> Option<Arc<Activity>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn set(&self, activity: Option<Arc<Activity>>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = activity;
    }
}

/// Wall time, and the CPU time of the whole process.
pub struct Stopwatch {
    wall: Instant,
    cpu: Option<ProcessTime>,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { wall: Instant::now(), cpu: ProcessTime::try_now().ok() }
    }

    pub fn effort(&self, nodes: u64) -> Effort {
        let cpu = self.cpu.and_then(|cpu| cpu.try_elapsed().ok()).unwrap_or_default();
        Effort { nodes, seconds: self.wall.elapsed().as_secs_f64(), cpu_seconds: cpu.as_secs_f64() }
    }
}
