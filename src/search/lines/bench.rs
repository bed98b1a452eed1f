//! What `benches/engine.rs` times.

use super::relaxation::{self, Task};
use super::{Progress, Settings, decide};
use crate::Result;
use crate::error::{Context, ensure};
use crate::puzzle::{Armies, Geometry};
use crate::search::Decision;
use crate::stop::Stop;
use crate::verify::proof::Cube;
use crate::verify::tree::Labels;

/// Returns a function that solves the middle root of the n x n board from scratch. The armies fit,
/// so that always takes the same number of steps.
pub fn kernel(n: usize, portable: bool) -> Result<impl FnMut() -> Result<f32>> {
    let geometry = Geometry::square(n)?;
    let labels = Labels::of(&geometry, &Cube::root(n))?;
    let armies = Armies::new(&geometry, n * n / 8, n * n / 8);
    let mut solver = relaxation::solver(portable);
    Ok(move || {
        let task = Task { armies: &armies, labels: &labels, parent: None, seed: 1 };
        Ok(solver.solve(&task, &mut |_| false).context("the root was closed")?.excess)
    })
}

/// Refutes the armies on one thread, exact checks included, and returns the number of nodes.
pub fn refute(n: usize, white: usize, black: usize) -> Result<u64> {
    let (stop, progress) = (Stop::default(), Progress::default());
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(1).build().map_err(std::io::Error::other)?;
    let settings = Settings::new(1, &stop, &progress);
    let decision =
        pool.install(|| decide(&Armies::new(&Geometry::square(n)?, white, black), &settings))?;
    ensure!(matches!(decision, Decision::Refuted(_)), "the armies were not refuted");
    Ok(progress.nodes())
}
