//! The simulator's speed. An item is a move.

use divan::Bencher;
use divan::counter::ItemsCount;
use queenside::internals::knight::moves;

fn main() {
    divan::main();
}

fn measure(bencher: Bencher, numbering: &str, leaper: &str) {
    let walk = || moves(numbering, leaper, 2_000_000).unwrap();
    bencher.counter(ItemsCount::new(walk())).bench(walk);
}

/// `taxicab` is A328928.
#[divan::bench(sample_count = 30, args = ["taxicab", "euclidean", "chebyshev", "spiral"])]
fn knight(bencher: Bencher, numbering: &str) {
    measure(bencher, numbering, "1,2");
}

#[divan::bench(sample_count = 10, args = ["1,1", "1000000,1"])]
fn leaper_on_the_spiral(bencher: Bencher, leaper: &str) {
    measure(bencher, "spiral", leaper);
}
