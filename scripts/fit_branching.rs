//! Fits the network that chooses a branch. `docs/engine.md` has the commands.
//!
//! `trials SECONDS` prints trials on random problems, one to a line. `fit` reads any number of them,
//! and prints `src/search/lines/branching/weights.rs`.

use std::array::from_fn;
use std::error::Error;
use std::time::Instant;

use fastrand::Rng;
use queenside::internals::lines::trials::{self, TRIED, Trial};
use queenside::internals::lines::{FEATURES, Features, UNITS, frontier};
use queenside::{Armies, Geometry};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [command, seconds] if command == "trials" => print_trials(seconds.parse()?),
        [command] if command == "fit" => {
            let lines = std::io::stdin().lines();
            let trials = lines.map(|line| Ok(serde_json::from_str(&line?)?));
            let trials: Vec<_> = trials.collect::<Result<_>>()?;
            if trials.is_empty() {
                return Err("there are no trials on standard input".into());
            }
            print_weights(&fit(&trials));
            Ok(())
        }
        _ => Err("give `trials SECONDS` or `fit`".into()),
    }
}

fn print_trials(seconds: u64) -> Result<()> {
    let (mut rng, start) = (Rng::new(), Instant::now());
    while start.elapsed().as_secs() < seconds {
        let armies = random_problem(&mut rng)?;
        let largest = 20.0 * 40_f64.powf(rng.f64());
        let seconds = armies.geometry.area() as f64 / 300.0;
        for trial in trials::run(&armies, largest, seconds, rng.u64(..))? {
            println!("{}", serde_json::to_string(&trial)?);
        }
    }
    Ok(())
}

fn random_problem(rng: &mut Rng) -> Result<Armies> {
    let n = rng.usize(12..=36).min(rng.usize(12..=48));
    let geometry = match rng.u8(..10) {
        0 => Geometry::torus(2 * rng.usize(6..=11))?,
        1 | 2 => Geometry::rectangle((n * rng.usize(1..10) / 10).max(3), n)?,
        3 | 4 => random_outline(n.min(26), rng)?,
        _ => Geometry::square(n)?,
    };
    let white = (geometry.area() as f64 * (0.1 + 0.27 * rng.f64()).powi(2)) as usize + 3;
    let mut armies = frontier(&geometry, (rng.u8(..5) < 3).then_some(white), rng.u64(..));
    // Only with a target well above the optimum is the top of a large board's tree within reach.
    let slack = if rng.bool() { 0.007 * rng.f64() * (n - 10) as f64 } else { 0.0 };
    let factor = 1.0 + slack * (armies.white as f64 / armies.black as f64).sqrt();
    for army in [&mut armies.white, &mut armies.black] {
        *army = (*army as f64 * factor).round() as usize;
    }
    Ok(armies)
}

/// A board with some corners cut off or rounded, stray holes, and perhaps a given queen.
fn random_outline(n: usize, rng: &mut Rng) -> Result<Geometry> {
    let (power, strays) = (1.0 + rng.f64(), 0.3 * rng.f64().powi(4));
    let mut radii: [f64; 4] = from_fn(|_| if rng.bool() { 0.8 + rng.f64() } else { 2.0 });
    if rng.bool() {
        radii = [radii[0]; 4];
    }
    let (is_triangle, queen) = (rng.u8(..5) == 0, rng.usize(..4 * n * n));
    let mut cell = |row: usize, column: usize| {
        let [x, y] = [row, column].map(|place| (2 * place + 1) as f64 / n as f64 - 1.0);
        let radius = radii[2 * usize::from(x > 0.0) + usize::from(y > 0.0)];
        let is_outside = if is_triangle {
            column > row
        } else {
            x.abs().powf(power) + y.abs().powf(power) > radius.powf(power)
        };
        let content = if row * n + column == queen { 'W' } else { '.' };
        if is_outside || rng.f64() < strays { 'x' } else { content }
    };
    let rows: Vec<String> =
        (0..n).map(|row| (0..n).map(|column| cell(row, column)).collect()).collect();
    Ok(Geometry::square(n)?.with_given(&rows)?)
}

/// A row for each feature, and the output's weights last.
type Network = [[f32; UNITS]; FEATURES.len() + 1];
const OUTPUT: usize = FEATURES.len();

const STEPS: usize = 150_000;
const TRIALS_PER_STEP: usize = 64;
const LEARNING_RATE: f32 = 0.005;
const DECAY: f32 = 3e-5;
/// An error beyond this counts only linearly, as a subtree's cost has outliers.
const OUTLIER: f32 = 0.25;

/// Regression by Adam (Kingma and Ba, 2015), on features that are centred and scaled.
fn fit(trials: &[Trial]) -> Network {
    let all = || trials.iter().flatten().map(|(_, features)| features);
    let mean = |of: &dyn Fn(&Features) -> f32| {
        (all().map(|features| f64::from(of(features))).sum::<f64>() / all().count() as f64) as f32
    };
    // The first feature is the constant.
    let centre: Features = from_fn(|i| if i == 0 { 0.0 } else { mean(&|x| x[i]) });
    let spread: Features = from_fn(|i| mean(&|x| (x[i] - centre[i]).powi(2)).sqrt() + 0.01);
    let standard = |(cost, x): (f64, Features)| (cost, from_fn(|i| (x[i] - centre[i]) / spread[i]));
    let trials: Vec<Trial> = trials.iter().map(|trial| trial.map(standard)).collect();

    let mut rng = Rng::with_seed(1);
    let mut network: Network = from_fn(|_| from_fn(|_| 0.2 * (rng.f32() - 0.5)));
    let mut moments = vec![(0.0, 0.0); network.as_flattened().len()];
    for step in 0..STEPS {
        let mut gradient = network.map(|row| row.map(|w| w * DECAY * TRIALS_PER_STEP as f32));
        for _ in 0..TRIALS_PER_STEP {
            add_gradient(&network, &trials[rng.usize(..trials.len())], &mut gradient);
        }
        let rate = LEARNING_RATE * (1.0 - step as f32 / STEPS as f32);
        let weights = network.as_flattened_mut().iter_mut().zip(gradient.as_flattened());
        for ((weight, slope), (first, second)) in weights.zip(&mut moments) {
            *first += 0.1 * (slope - *first);
            *second += 0.01 * (slope * slope - *second);
            *weight -= rate * *first / (f32::sqrt(*second) + 1e-8);
        }
    }
    for i in 0..OUTPUT {
        network[i] = network[i].map(|weight| weight / spread[i]);
        network[0] = from_fn(|unit| network[0][unit] - centre[i] * network[i][unit]);
    }
    network
}

/// A score plus the logarithm of its cost should be the same for all branches of a trial.
fn add_gradient(network: &Network, trial: &Trial, gradient: &mut Network) {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let centred = |x: [f32; TRIED]| x.map(|each| each - x.iter().sum::<f32>() / TRIED as f32);
    let units: [[f32; UNITS]; TRIED] = trial.map(|(_, x)| {
        from_fn(|unit| x.iter().zip(network).map(|(x, row)| x * row[unit]).sum::<f32>().max(0.0))
    });
    let errors = from_fn(|i| dot(&units[i], &network[OUTPUT]) + trial[i].0.ln() as f32);
    // The cost of a large subtree depends less on chance.
    let trust = ((trial[0].0 / 1e-4).ln() as f32 / 4.0).clamp(0.2, 2.0);
    let errors = centred(centred(errors).map(|error| trust * error.clamp(-OUTLIER, OUTLIER)));
    for (((_, features), units), error) in trial.iter().zip(units).zip(errors) {
        for unit in (0..UNITS).filter(|&unit| units[unit] > 0.0) {
            gradient[OUTPUT][unit] += error * units[unit];
            for (row, feature) in gradient.iter_mut().zip(features) {
                row[unit] += error * network[OUTPUT][unit] * feature;
            }
        }
    }
}

fn print_weights(network: &Network) {
    let print = |row: &[f32; UNITS]| {
        let [low, high] = [0, UNITS / 2].map(|first| {
            row[first..][..UNITS / 2]
                .iter()
                .map(|weight| format!("{weight:7.3},"))
                .collect::<String>()
        });
        format!("[{low}\n     {high}]")
    };
    println!("//! The network's weights, as `scripts/fit_branching.rs` prints them.");
    println!("#![allow(clippy::approx_constant)]\n\nuse super::{{FEATURES, UNITS}};\n");
    println!("#[rustfmt::skip]\npub static HIDDEN: [[f32; UNITS]; FEATURES.len()] = [");
    for (name, row) in FEATURES.iter().zip(network) {
        println!("    // {name}\n    {},", print(row));
    }
    println!("];\n\n#[rustfmt::skip]\npub const OUTPUT: [f32; UNITS] =");
    println!("    {};", print(&network[OUTPUT]));
}
