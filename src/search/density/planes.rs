//! Finds the best inequality for one point by cutting planes: a linear program proposes it, and
//! annealing adds labellings that break it to the program's pool.

use fastrand::Rng;
use good_lp::solvers::microlp::microlp;
use good_lp::{Expression, ProblemVariables, Solution, SolverModel, variable};
use rayon::prelude::*;

use super::anneal::Annealer;
use super::cut::{Cut, Sample};
use crate::puzzle::Colour;
use crate::verify::density::Tile;
use crate::verify::proof::UNIT;
use crate::{Error, Result, Stop};

/// The relaxation stalls when one army has no weight, or when coefficients are large.
const LEAST_WEIGHT: f64 = 0.01;
const MAX_COEFFICIENT: f64 = 0.3;
/// A cut that gives one army less weight than this is nearly tight at a great many labellings. So
/// it gets a reserve of slack, which grows to this share of the tile plus this many queens.
const LIGHT_WEIGHT: f64 = 0.15;
const RESERVE_SHARE: f64 = 0.002;
const RESERVE_QUEENS: f64 = 0.2;
/// An excess this small is rounding.
const TOLERANCE: f64 = 2e-5;
const RUNS_PER_ROUND: usize = 48;
const SAMPLES_PER_ROUND: usize = 4;

pub struct Pool {
    annealer: Annealer,
    /// Closed under swapping the colours.
    samples: Vec<Sample>,
    reserve_per_weight: f64,
    rng: Rng,
}

impl Pool {
    pub fn new(tile: &Tile, seed: u64) -> Self {
        let annealer = Annealer::new(tile);
        // Labellings that give each family one colour keep the program bounded.
        let by_family =
            |colours: usize| annealer.sample(|family, _| Colour::BOTH[colours >> family & 1]);
        let samples = (0..16).map(by_family).collect();
        let most_reserve = RESERVE_SHARE + RESERVE_QUEENS / tile.geometry().area() as f64;
        let reserve_per_weight = most_reserve / LIGHT_WEIGHT;
        Self { annealer, samples, reserve_per_weight, rng: Rng::with_seed(seed) }
    }

    pub fn add_labelling(&mut self, labels: &[Colour]) {
        self.add(self.annealer.sample(|_, line| labels[line]));
    }

    fn add(&mut self, sample: Sample) {
        self.samples.extend([sample, sample.with_colours_swapped()]);
    }

    /// The cut that `board` breaks most, among those that a short search does not refute.
    pub fn best_cut(&mut self, board: &Sample, stop: &Stop) -> Result<Cut> {
        loop {
            stop.check()?;
            let cut = self.propose(board)?;
            if !self.refutes(&cut, RUNS_PER_ROUND, stop) {
                return Ok(cut);
            }
        }
    }

    /// Anneals so many times, and keeps the labellings that break the cut most, if any do.
    pub fn refutes(&mut self, cut: &Cut, runs: usize, stop: &Stop) -> bool {
        let seeds: Vec<u64> = (0..runs).map(|_| self.rng.u64(..)).collect();
        let mut found: Vec<_> = seeds
            .into_par_iter()
            .filter(|_| !stop.is_due())
            .map(|seed| self.annealer.run(cut, seed))
            .map(|sample| (cut.excess(&sample), sample))
            .filter(|&(excess, _)| excess > TOLERANCE)
            .collect();
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        found.dedup_by(|a, b| (a.0 - b.0).abs() < 1e-9);
        found.iter().take(SAMPLES_PER_ROUND).for_each(|&(_, sample)| self.add(sample));
        !found.is_empty()
    }

    /// The cut with the least constant that the pool allows.
    pub fn fitted(&self, mut cut: Cut) -> Cut {
        let excesses = self.samples.iter().map(|sample| cut.excess(sample));
        cut.coefficients[0] += excesses.fold(f64::MIN, f64::max);
        cut
    }

    /// The cut that `board` breaks most, among those that hold on the pool.
    fn propose(&self, board: &Sample) -> Result<Cut> {
        // A cut that the colour swap fixes has half the tree.
        let is_balanced = board.shares[0] == board.shares[1] && board.statistics == [0.0; 4];
        let (lean, linear) =
            if is_balanced { (0.0, 0.0) } else { (0.5 - LEAST_WEIGHT, MAX_COEFFICIENT) };
        let (either, positive) = ((-MAX_COEFFICIENT, MAX_COEFFICIENT), (0.0, MAX_COEFFICIENT));
        let ranges = [(0.0, 1.0), (-linear, linear), (-linear, linear), positive, either, positive];

        let mut variables = ProblemVariables::new();
        let weight = variables.add(variable().clamp(0.5 - lean, 0.5 + lean));
        let lightness = variables.add(variable().min(0));
        let columns = ranges.map(|(least, most)| variables.add(variable().clamp(least, most)));
        // The simplex method fails on numbers that should be zero and are not quite.
        let tidy = |number: f64| (number * 1e6).round() / 1e6;
        let excess = |sample: &Sample| {
            let terms = columns.iter().zip(sample.monomials().map(tidy)).map(|(&x, by)| by * x);
            let [white, black] = sample.shares;
            (white - black) * weight + black - terms.sum::<Expression>()
        };
        let solution = variables
            .maximise(excess(board) - self.reserve_per_weight * lightness)
            .using(microlp)
            .with((weight + lightness).geq(LIGHT_WEIGHT))
            .with((weight - lightness).leq(1.0 - LIGHT_WEIGHT))
            .with_all(self.samples.iter().map(|sample| excess(sample).leq(0)))
            .solve()
            .map_err(|fault| Error::Internal(format!("a tile's linear program failed: {fault}")))?;
        let unit = f64::from(UNIT);
        Ok(self.fitted(Cut {
            weight: (solution.value(weight) * unit).round() / unit,
            coefficients: std::array::from_fn(|index| {
                solution.value(columns[index]).clamp(ranges[index].0, ranges[index].1)
            }),
            reserve: self.reserve_per_weight * solution.value(lightness).max(0.0),
        }))
    }
}
