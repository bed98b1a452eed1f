use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Problem, Progress, Solver, Status, Stop, verify};

/// A solver on one thread that stops at the first report of progress that `is_enough`.
pub(crate) fn stopping_when(
    is_enough: impl Fn(&Progress) -> bool + Send + Sync + 'static,
) -> Solver {
    let flag = Arc::new(AtomicBool::new(false));
    let solver = Solver::new().threads(1).stop(Stop::default().or_when(Arc::clone(&flag)));
    solver.on_progress(move |now| _ = flag.fetch_or(is_enough(now), Ordering::Relaxed))
}

#[test]
fn a_cancelled_run_has_tighter_bounds_than_counting_gives_and_certifies_them() {
    let folder = tempfile::tempdir().unwrap();
    // Counting rows and columns gives 196.
    let solver = stopping_when(|now| now.upper() < 150);
    let problem = Problem::peaceable(28).unwrap();
    let (answer, path) = solver.certify(problem, folder.path().join("open.gz")).unwrap();
    assert_eq!((answer.status(), answer.lower()), (Status::Open, 114));
    assert!(answer.upper() < 150);
    let claims = verify::certificate(std::fs::File::open(path).unwrap()).unwrap();
    assert_eq!(claims[0].to_string(), format!("peaceable 28 from 114 to {}", answer.upper()));
}

#[test]
fn a_stream_that_is_stopped_in_a_refutation_stays_valid() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let watched = file.reopen().unwrap();
    let solver = stopping_when(move |_| watched.metadata().unwrap().len() > 1 << 20);
    let problem = Problem::armies(26, 99, 99).unwrap();
    assert_eq!(solver.certify_to(problem, file.reopen().unwrap()).unwrap().status(), Status::Open);
    assert_eq!(verify::certificate(file).unwrap()[0].to_string(), "armies 26 99 99 from 0 to 1");
}
