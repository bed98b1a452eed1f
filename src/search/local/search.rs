//! Short runs of annealing, each from a new start, that feed one front.
//!
//! Which start and temperature suit a target varies without pattern, so every run draws its own.

use fastrand::Rng;

use super::flips::{self, Aim};
use super::front::Front;
use super::labels::{Armies, Labels, Layout};
use super::starts;

/// A run ends after this many kicks in a row that gain nothing.
const PATIENCE: u32 = 10;

pub struct Search<'a> {
    layout: &'a Layout,
    pub front: Front<'a>,
    pub random: Rng,
    /// The number of flips priced so far.
    pub work: u64,
}

impl<'a> Search<'a> {
    pub fn new(layout: &'a Layout, seed: u64) -> Self {
        let mut search =
            Self { layout, front: Front::new(layout), random: Rng::with_seed(seed), work: 0 };
        let pentagons = starts::pentagons(layout, 0., &mut search.random);
        search.front.offer(&pentagons);
        search
    }

    /// One run towards `target`, where 0 < white <= black. It takes a few milliseconds at most.
    pub fn run(&mut self, target: Armies) {
        let aim = Aim::at(target);
        let temperature = aim.exchange_rate * (0.1 + 0.4 * self.random.f32());
        let start = self.start(&aim, temperature);
        let sweeps = [8, 16, 32, 64][self.random.usize(..4)];
        let mut best = self.cool(start, &aim, temperature, sweeps);

        let promising = -2. - 0.04 * target.black as f32;
        let mut failures = 0;
        while failures < PATIENCE && aim.score(best.armies()) > promising {
            let kicked = starts::kicked(&best, &mut self.random);
            let settled = self.cool(kicked, &aim, temperature, 8);
            let gain = aim.score(settled.armies()) - aim.score(best.armies());
            failures = if gain > 0. { 0 } else { failures + 1 };
            if gain >= 0. {
                best = settled;
            }
        }
    }

    fn start(&mut self, aim: &Aim, temperature: f32) -> Labels<'a> {
        let Armies { white, black } = aim.target;
        let (n, line_count) = (self.layout.n(), self.layout.line_count());
        let random = &mut self.random;
        self.work += 2 * line_count as u64;
        // The pentagons win between equal armies, and grids between lopsided ones.
        if random.f32() < 0.4 * white as f32 / black as f32 {
            let pentagons = starts::pentagons(self.layout, 1.5, random);
            return if random.bool() { pentagons } else { pentagons.with_colours_swapped() };
        }
        match random.u8(..8) {
            0 => Labels::new(self.layout, |_| random.bool()),
            1 | 2 => starts::kicked(self.front.corner_near(white, random), random),
            _ => {
                let mut grid = starts::grid(self.layout, white as usize, random);
                // The diagonals settle first, or their disorder would destroy the grid.
                for _ in 0..4 {
                    flips::sweep(&mut grid, 2 * n..line_count, aim, temperature, random, |_| ());
                    self.work += 4 * n as u64;
                }
                grid
            }
        }
    }

    /// Returns the best labelling on the way.
    fn cool(&mut self, mut labels: Labels<'a>, aim: &Aim, hottest: f32, sweeps: u32) -> Labels<'a> {
        let line_count = self.layout.line_count();
        self.front.offer(&labels);
        let (mut best, mut best_score) = (labels, f32::MIN);
        for done in 0..sweeps {
            let temperature = hottest * (1. - 0.7 * done as f32 / sweeps as f32);
            flips::sweep(&mut labels, 0..line_count, aim, temperature, &mut self.random, |seen| {
                self.front.offer(seen);
                let score = aim.score(seen.armies());
                if score > best_score {
                    (best, best_score) = (*seen, score);
                }
            });
        }
        self.work += u64::from(sweeps) * line_count as u64;
        best
    }
}
