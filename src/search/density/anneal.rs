//! Looks for labellings of the tile that break an inequality, by simulated annealing.

use fastrand::Rng;

use super::cut::{Cut, Sample};
use crate::puzzle::Colour;
use crate::verify::density::Tile;

const SWEEPS: usize = 24;
/// The last sweeps take only gains.
const GREEDY_SWEEPS: usize = 3;

struct Line {
    family: usize,
    /// Its part of the family's weight.
    weight: f64,
    squares: Vec<usize>,
}

pub struct Annealer {
    area: usize,
    lines: Vec<Line>,
}

/// A labelling with its running sums.
struct State {
    is_white: Vec<bool>,
    /// For each square, how many of its lines are white.
    white_lines: Vec<u8>,
    statistics: [f64; 4],
}

impl Annealer {
    pub fn new(tile: &Tile) -> Self {
        let (geometry, totals) = (tile.geometry(), tile.totals());
        let squares = geometry.lines();
        let mut lines = Vec::new();
        for (family, total) in totals.into_iter().enumerate() {
            lines.extend(tile.family(family).map(|(line, weight)| Line {
                family,
                weight: weight as f64 / total as f64,
                squares: squares[line].iter().map(|&square| geometry.index(square)).collect(),
            }));
        }
        Self { area: geometry.area(), lines }
    }

    /// The sample of the labelling that gives each line, by its family and number, this colour.
    pub fn sample(&self, mut colour: impl FnMut(usize, usize) -> Colour) -> Sample {
        self.sample_of(&self.state(|family, line| colour(family, line) == Colour::White))
    }

    /// One run, which ends at a local maximum of the cut's excess.
    pub fn run(&self, cut: &Cut, seed: u64) -> Sample {
        let mut rng = Rng::with_seed(seed);
        let mut state = self.start(&mut rng);
        // The lighter army only takes shape at a lower temperature.
        let lighter = 2.0 * cut.weight.min(1.0 - cut.weight);
        let hottest = (0.1 + 0.9 * rng.f64()) * lighter.powf(rng.f64());
        for sweep in 0..SWEEPS + GREEDY_SWEEPS {
            let temperature = hottest * (1.0 - sweep as f64 / SWEEPS as f64).max(0.0);
            for (index, line) in self.lines.iter().enumerate() {
                let gain = self.gain(&state, index, cut);
                if gain > 0.0
                    || gain > -10.0 * temperature && rng.f64() < (gain / temperature).exp()
                {
                    state.flip(index, line);
                }
            }
        }
        self.sample_of(&state)
    }

    /// Some extreme labellings are periodic, and annealing seldom reaches those from a random one.
    fn start(&self, rng: &mut Rng) -> State {
        if rng.u8(..3) == 0 {
            let (period, patterns) = (rng.usize(2..=4), [(); 4].map(|()| rng.u8(..)));
            return self.state(|family, line| patterns[family] >> (line % period) & 1 == 1);
        }
        let biases = [(); 4].map(|()| rng.f64());
        self.state(|family, _| rng.f64() < biases[family])
    }

    fn state(&self, mut is_white: impl FnMut(usize, usize) -> bool) -> State {
        let mut state = State {
            is_white: vec![false; self.lines.len()],
            white_lines: vec![0; self.area],
            statistics: [-1.0; 4],
        };
        for (index, line) in self.lines.iter().enumerate() {
            if is_white(line.family, index) {
                state.flip(index, line);
            }
        }
        state
    }

    /// What flipping a line adds to the excess, in queens.
    fn gain(&self, state: &State, index: usize, cut: &Cut) -> f64 {
        let (line, own) = (&self.lines[index], u8::from(state.is_white[index]));
        let (mut white, mut black) = (0_u32, 0_u32);
        for &square in &line.squares {
            white += u32::from(state.white_lines[square] == own + 3);
            black += u32::from(state.white_lines[square] == own);
        }
        let armies = cut.weight * f64::from(white) - (1.0 - cut.weight) * f64::from(black);
        let polynomial = 2.0 * line.weight * cut.slope(state.statistics, line.family);
        let as_white = armies - polynomial * self.area as f64;
        if own == 1 { -as_white } else { as_white }
    }

    fn sample_of(&self, state: &State) -> Sample {
        let share = |lines| {
            state.white_lines.iter().filter(|&&white| white == lines).count() as f64
                / self.area as f64
        };
        Sample { shares: [share(4), share(0)], statistics: state.statistics }
    }
}

impl State {
    fn flip(&mut self, index: usize, line: &Line) {
        self.is_white[index] ^= true;
        let change = if self.is_white[index] { 1 } else { -1 };
        self.statistics[line.family] += 2.0 * f64::from(change) * line.weight;
        for &square in &line.squares {
            self.white_lines[square] = self.white_lines[square].wrapping_add_signed(change);
        }
    }
}
