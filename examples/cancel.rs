//! Cancels a proof that would take days, and prints what is known by then.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use queenside::{Problem, Solver, Status, Stop};

fn main() -> queenside::Result<()> {
    let cancelled = Arc::new(AtomicBool::new(false));
    let solver = Solver::new().stop(Stop::default().or_when(Arc::clone(&cancelled)));
    thread::spawn(move || {
        thread::sleep(Duration::from_secs(3));
        cancelled.store(true, Ordering::Relaxed);
    });
    let answer = solver.solve(Problem::peaceable(40)?)?;
    assert_eq!(answer.status(), Status::Open);
    println!("{}", answer.statement());
    Ok(())
}
