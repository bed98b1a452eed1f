//! The AVX2 path must compute what the portable path does.

use fastrand::Rng;

use super::*;

/// Every exact operation's result on some random lanes.
fn results<S: Simd>(s: S, seed: u64) -> (Vec<Shorts>, Vec<Floats>) {
    let mut rng = Rng::with_seed(seed);
    let rows: [Shorts; LANES] = from_fn(|_| from_fn(|_| rng.i16(..)));
    let [a, b, ..] = rows;
    let small = |row| s.scale(row, s.shorts(100));
    let ([x, y], [z, _]) = (s.widen(small(a)), s.widen(small(b)));
    let shorts = vec![
        s.add(a, b),
        s.sub(a, b),
        s.wrapping_mul(a, b),
        s.saturating_add(a, b),
        s.saturating_sub(a, b),
        s.min(a, b),
        s.max(a, b),
        s.greater(a, b),
        s.scale(a, b),
        s.reciprocal_of_next(s.and(a, s.shorts(15))),
        s.totals(&rows),
        s.narrow(s.widen(a)),
        s.narrow([s.times(x, s.floats(0.3)), y]),
    ];
    let floats = vec![
        s.plus(x, y),
        s.minus(x, y),
        s.times_plus(x, y, z),
        s.times_from(x, y, z),
        s.pair_products(a, b),
        s.floats(s.total(x)),
    ];
    (shorts, floats)
}

#[test]
fn narrowing_undoes_widening() {
    let lanes: Shorts = from_fn(|lane| (lane as i16 - 8) * 4096);
    assert_eq!(Portable.narrow(Portable.widen(lanes)), lanes);
}

#[test]
fn the_chosen_path_matches_the_portable_one() {
    for seed in 0..200 {
        let chosen = match Avx2::detect() {
            Some(avx2) => results(avx2, seed),
            None => return eprintln!("this processor has no AVX2, so there is one path only"),
        };
        assert_eq!(chosen, results(Portable, seed));
    }
}
