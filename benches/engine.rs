//! The lines engine: each kernel that this processor runs, and whole refutations on one thread.

use divan::Bencher;
use queenside::internals::lines;

fn main() {
    divan::main();
}

#[divan::bench(consts = [12, 20, 30, 40], args = lines::kernels(), sample_count = 30)]
fn kernel<const N: usize>(bencher: Bencher, kernel: &str) {
    let mut solve = lines::kernel(N, kernel).unwrap();
    bencher.bench_local(|| solve().unwrap());
}

/// The large boards have targets well above their optima, which keeps the trees small but still
/// shows whether the iteration is stable there.
const REFUTATIONS: [[usize; 3]; 9] = [
    [16, 38, 38],
    [18, 47, 49],
    [20, 20, 146],
    [22, 7, 307],
    [24, 24, 254],
    [30, 146, 146],
    [40, 272, 272],
    [50, 448, 448],
    [64, 768, 768],
];

#[divan::bench(args = REFUTATIONS, sample_count = 3)]
fn refutation([n, white, black]: [usize; 3]) -> u64 {
    lines::refute(n, white, black).unwrap()
}
