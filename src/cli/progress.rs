//! A line of progress on stderr, when that is a terminal.

use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::solve::lock;

const REFRESH: Duration = Duration::from_millis(250);

/// The line that is on show. It is shared so that any output can wipe it first.
static LINE: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub fn is_shown() -> bool {
    io::stderr().is_terminal()
}

pub fn show(text: String) {
    let new_line = || {
        let style = ProgressStyle::with_template("{wide_msg}");
        ProgressBar::new_spinner().with_style(style.unwrap_or(ProgressStyle::default_spinner()))
    };
    lock(&LINE).get_or_insert_with(new_line).set_message(text);
}

pub fn clear() {
    if let Some(line) = lock(&LINE).take() {
        line.finish_and_clear();
    }
}

/// Runs `work`, and meanwhile shows what `status` says. The line is gone when this returns.
pub fn showing<T>(status: impl Fn() -> Option<String> + Send, work: impl FnOnce() -> T) -> T {
    if !is_shown() {
        return work();
    }
    let (finished, wait) = mpsc::channel::<()>();
    thread::scope(|scope| {
        // Without the thread there is no progress line, but the work goes on.
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            while wait.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                show(status().unwrap_or_default());
            }
            clear();
        });
        let result = work();
        drop(finished);
        result
    })
}
