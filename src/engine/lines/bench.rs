use super::*;
pub fn lab() {
    let a: Vec<usize> = std::env::args().skip(1).map(|s| s.parse().unwrap()).collect();
    let armies = Armies { n: a[0], white: a[1], black: a[2] };
    let stop = Stop::default().or_after(Some(std::time::Duration::from_secs(
        std::env::var("TO").map_or(30, |s| s.parse().unwrap()),
    )));
    let progress = Progress::default();
    let settings =
        Settings::new(std::env::var("SEED").map_or(1, |s| s.parse().unwrap()), &stop, &progress);
    let refuter = Refuter::new(armies, &settings);
    let cubes = if a.len() > 3 { vec![Cube::root(a[3])] } else { roots(armies).collect() };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(16 << 20).build().unwrap();
    pool.install(|| exhaust(&Tree::new(armies, &settings, &refuter), cubes, &refuter.done))
        .unwrap();
    use relaxation::tuning::*;
    println!(
        "share {:.3} found {} refuted {} nodes {} steps {} chol {} cpu {:.2}",
        progress.share_closed(),
        lock(&refuter.board).is_some(),
        lock(&refuter.cover).refutation().is_ok(),
        progress.nodes(),
        STEPS.load(Ordering::Relaxed),
        CHOL.load(Ordering::Relaxed),
        cpu_time::ProcessTime::now().as_duration().as_secs_f64()
    );
}
