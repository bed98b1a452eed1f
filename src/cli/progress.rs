//! A line of progress on stderr, when that is a terminal.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use crate::puzzle::Problem;
use crate::solve::{Activity, Watch};

const REFRESH: Duration = Duration::from_millis(250);

/// Runs `work`, and meanwhile shows what `status` says. The line is gone when this returns.
pub fn showing<T>(status: impl Fn() -> Option<String> + Send, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (finished, wait) = mpsc::channel::<()>();
    thread::scope(|scope| {
        // Without the thread there is no progress line, but the work goes on.
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            let style = ProgressStyle::with_template("{wide_msg}");
            let line = ProgressBar::new_spinner()
                .with_style(style.unwrap_or(ProgressStyle::default_spinner()));
            while wait.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                line.set_message(status().unwrap_or_default());
            }
            line.finish_and_clear();
        });
        let result = work();
        drop(finished);
        result
    })
}

/// Runs `work`, showing the questions that a solver decides meanwhile.
pub fn watching<T>(watch: &Watch, work: impl FnOnce() -> T) -> T {
    showing(|| watch.current().map(|activity| describe(&activity)), work)
}

fn describe(Activity { known, armies, progress, started }: &Activity) -> String {
    let mut text = match known.problem {
        Problem::Armies(_) => armies.to_string(),
        problem => format!(
            "{problem} in {}..{}, {} against {}",
            known.lower, known.upper, armies.white, armies.black
        ),
    };
    let share = progress.share_closed();
    if progress.nodes() == 0 {
        return format!("{text}: {} so far", HumanDuration(started.elapsed()));
    }
    text += &format!(": {:.1}% closed", 100.0 * share);
    let left = Duration::try_from_secs_f64(started.elapsed().as_secs_f64() * (1.0 - share) / share);
    if let Some(left) = left.ok().filter(|_| share > 1e-6) {
        text += &format!(", {} left", HumanDuration(left));
    }
    format!("{text}, {} nodes", HumanCount(progress.nodes()))
}
