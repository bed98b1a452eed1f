//! Predicts the cost of a search from a weighted sample of its tree, taken level by level.

use cpu_time::ThreadTime;
use fastrand::Rng;
use rayon::prelude::*;

use super::tree::{Open, Tree};
use crate::Result;
use crate::verify::proof::Cube;

/// The nodes kept on each level. The error falls with its square root.
const SAMPLE_SIZE: f64 = 64.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    pub nodes: f64,
    pub cpu_seconds: f64,
}

impl std::ops::AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.cpu_seconds += other.cpu_seconds;
    }
}

/// A node that stands for `weight` nodes of its level.
struct Sampled {
    node: Open,
    weight: f64,
}

/// The expected cost of exhausting the cubes; too low if `is_over` cuts the sample short.
pub fn cost(tree: &Tree, cubes: Vec<Cube>, is_over: impl Fn() -> bool + Sync) -> Result<Cost> {
    let mut rng = Rng::with_seed(tree.settings.seed);
    let mut total = Cost::default();
    let start = |cube| timed(1.0, || Ok([if is_over() { None } else { tree.start(cube)? }]));
    let mut grown: Vec<_> = cubes.into_par_iter().map(start).collect::<Result<_>>()?;
    while !grown.is_empty() && !is_over() {
        let mut level = Vec::new();
        for (cost, children) in grown {
            total += cost;
            level.extend(children);
        }
        let branch = |Sampled { node, weight }| {
            timed(weight, || if is_over() { Ok([None, None]) } else { tree.branch(&node) })
        };
        grown = thin(level, &mut rng).into_par_iter().map(branch).collect::<Result<_>>()?;
    }
    Ok(total)
}

fn timed<const N: usize>(
    weight: f64,
    solve: impl FnOnce() -> Result<[Option<Open>; N]>,
) -> Result<(Cost, Vec<Sampled>)> {
    let clock = ThreadTime::try_now()?;
    let open = solve()?.into_iter().flatten().map(|node| Sampled { node, weight }).collect();
    let cpu_seconds = weight * clock.try_elapsed()?.as_secs_f64();
    Ok((Cost { nodes: weight * N as f64, cpu_seconds }, open))
}

/// Systematic sampling: a node stays with a chance in proportion to the work that it stands for,
/// and its weight grows to make up for it.
fn thin(mut level: Vec<Sampled>, rng: &mut Rng) -> Vec<Sampled> {
    if level.len() as f64 <= SAMPLE_SIZE {
        return level;
    }
    let work = |sampled: &Sampled| sampled.weight * sampled.node.size;
    let spacing = level.iter().map(work).sum::<f64>() / SAMPLE_SIZE;
    let mut position = rng.f64();
    level.retain_mut(|sampled| {
        let chance = (work(sampled) / spacing).min(1.0);
        sampled.weight /= chance;
        position += chance;
        let stays = position >= 1.0;
        position -= f64::from(stays);
        stays
    });
    level
}
