//! Proves A250000(n) and shows the progress: `cargo run --release --example progress -- 20`.

use queenside::{Problem, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let n: usize = std::env::args().nth(1).map_or(Ok(18), |word| word.parse())?;
    let solver = Solver::new().on_progress(|progress| eprintln!("{progress}"));
    print!("{}", solver.solve(Problem::peaceable(n)?)?);
    Ok(())
}
