//! The proposed numbers are tried on every labelling of small nodes.

use super::task::sign;
use super::*;
use crate::puzzle::{Colour, Geometry};
use crate::search::lines::simd::tests::Plain;
use crate::verify::proof::{UNIT, terms};

/// Each kernel of this processor, and one with the lanes of AVX-512.
fn solvers() -> impl Iterator<Item = Box<dyn Solver>> {
    Kernel::available().map(|kernel| kernel.dispatch(NewSolver)).chain([NewSolver.with(Plain)])
}

/// The labellings of a node that meet its counts, as +1 and -1.
fn labellings(task: &Task) -> Vec<Vec<i16>> {
    let mut all = vec![Vec::new()];
    for &label in task.labels {
        let signs = if label.is_some() { vec![sign(label)] } else { vec![1, -1] };
        all = all.iter().flat_map(|z| signs.iter().map(|&s| [&z[..], &[s]].concat())).collect();
    }
    let whites = |z: &[i16], count: &Count| count.lines.iter().filter(|&&l| z[l] > 0).count();
    all.retain(|z| task.counts.iter().all(|count| whites(z, count) == count.whites));
    all
}

fn value_of(quadratic: &Quadratic, z: &[i16]) -> f32 {
    let term = |&(line, coefficient): &(usize, f32)| coefficient * f32::from(z[line]);
    let s: Vec<f32> = quadratic.statistics.iter().map(|s| s.terms.iter().map(term).sum()).collect();
    let linear: f32 = quadratic.linear.iter().zip(&s).map(|(a, b)| a * b).sum();
    linear + quadratic.products.iter().map(|&(f, g, c)| c * s[f] * s[g]).sum::<f32>()
}

/// The squares' maxima plus their quadratics at a labelling: what a bound's matrix has to limit.
/// With no numbers for the squares' terms, it is L W + (1 - L) B.
fn squares_value(task: &Task, weight: i32, numbers: Option<&[i16]>, z: &[i16]) -> f32 {
    let (mut unread, mut sum) = (numbers.unwrap_or_default(), 0);
    for lines in task.incidence.squares.iter().map(|lines| lines.map(usize::from)) {
        let gain = |z: [i16; 4]| {
            i32::from(z == [1; 4]) * weight + i32::from(z == [-1; 4]) * (UNIT - weight)
        };
        if numbers.is_none() {
            sum += gain(lines.map(|line| z[line]));
            continue;
        }
        let free: Vec<_> = (0..4).filter(|&family| task.labels[lines[family]].is_none()).collect();
        let own = unread.split_off(..terms(free.len()).len()).unwrap();
        let quadratic = |z: [i16; 4]| -> i32 {
            let factors = |term: usize| (0..free.len()).filter(move |bit| term >> bit & 1 == 1);
            let product = |&term| factors(term).map(|bit| i32::from(z[free[bit]])).product::<i32>();
            terms(free.len()).iter().map(product).zip(own).map(|(p, &q)| p * i32::from(q)).sum()
        };
        let states = (0..16).map(|blacks| {
            let fallback = |family: usize| 1 - 2 * (blacks >> family & 1);
            [0, 1, 2, 3].map(|f| task.labels[lines[f]].map_or(fallback(f), |c| sign(Some(c))))
        });
        sum += states.map(|z| gain(z) - quadratic(z)).max().unwrap();
        sum += quadratic(lines.map(|line| z[line]));
    }
    assert!(unread.is_empty());
    sum as f32 / UNIT as f32
}

/// An even torus, where two lines meet twice, with a hole, two counts and a quadratic.
#[test]
fn a_bound_is_proposed_above_the_true_maximum_and_never_below_it() {
    let geometry = Geometry::torus(4).unwrap();
    let squares = geometry.squares().skip(1).map(|square| geometry.lines_through(square));
    let incidence = Incidence::new(geometry.family_starts(), squares);
    let mut labels = vec![None; 16];
    (labels[0], labels[5], labels[9]) =
        (Some(Colour::White), Some(Colour::Black), Some(Colour::White));
    let counts = [
        Count { lines: (0..8).collect(), whites: 4 },
        Count { lines: vec![9, 11, 13, 15], whites: 2 },
    ];
    let statistic = |family: usize| Statistic {
        terms: (0..4).map(|i| (4 * family + i, 0.1 + 0.1 * i as f32)).collect(),
    };
    let quadratic = Quadratic {
        statistics: (0..4).map(statistic).collect(),
        linear: vec![0.5, -0.3, 0.8, -1.0],
        products: vec![(0, 1, -2.0), (2, 0, 1.5), (2, 3, -2.5), (1, 3, 0.7)],
    };
    let weight = UNIT * 2 / 5;
    for counts in [&counts[..], &[]] {
        let task = |target| Task {
            incidence: &incidence,
            labels: &labels,
            counts,
            objective: Objective::Weighted { weight, quadratic: &quadratic, target },
            parent: None,
            seed: 1,
        };
        let all = labellings(&task(0.0));
        let greatest = |numbers: Option<&[i16]>| {
            let value = |z: &Vec<_>| {
                squares_value(&task(0.0), weight, numbers, z) + value_of(&quadratic, z)
            };
            all.iter().map(value).fold(f32::MIN, f32::max)
        };
        let truth = greatest(None);
        for mut solver in solvers() {
            let open = solver.solve(&task(truth - 0.05), &mut |_| panic!("a false bound")).unwrap();
            assert!((0.0..0.7).contains(&open.excess), "{}", open.excess);
            let target = truth + open.excess + 0.2;
            let mut accept = |bound: Bound| {
                assert_eq!((bound.weight, bound.lines.len()), (weight, 13));
                assert!(greatest(Some(&bound.squares)) < target);
                true
            };
            assert!(solver.solve(&task(target), &mut accept).is_none());
        }
    }
}

/// The largest board fills the tables.
#[test]
fn all_kernels_find_the_same_excess_on_a_small_board_and_on_the_largest() {
    for n in [9, 64] {
        with_middle_root(n, |task| {
            let share = |mut solver: Box<dyn Solver>| {
                solver.solve(&task, &mut |_| false).unwrap().excess / (n * n) as f32
            };
            let shares: Vec<_> = solvers().map(share).collect();
            assert!((0.03..0.07).contains(&shares[0]), "{shares:?}");
            assert!(shares.iter().all(|share| (share - shares[0]).abs() < 0.001), "{shares:?}");
        });
    }
}

/// The middle root of a board, with armies that fit. A labelled corner adds a block of padding.
fn with_middle_root(n: usize, test: impl FnOnce(Task)) {
    let geometry = Geometry::square(n).unwrap();
    let mut labels = vec![None; geometry.line_count()];
    labels[2 * n] = Some(Colour::Black);
    test(Task {
        incidence: &Incidence::of(&geometry).unwrap(),
        labels: &labels,
        counts: &[Count { lines: (0..2 * n).collect(), whites: n }],
        objective: Objective::Armies { white: n * n / 8, black: n * n / 8, defectors: 0 },
        parent: None,
        seed: 1,
    });
}

#[test]
fn a_child_that_ends_far_above_its_parent_starts_again() {
    with_middle_root(12, |task| {
        let mut solver = NewSolver.with(Plain);
        let mut parent = solver.solve(&task, &mut |_| false).unwrap();
        let cold = parent.excess;
        let mut child = |parent: &Relaxed| {
            solver.solve(&Task { parent: Some(parent), ..task }, &mut |_| false).unwrap().excess
        };
        assert_ne!(child(&parent), cold);
        parent.excess -= 2.0 * tuning::RUNAWAY;
        assert_eq!(child(&parent), cold);
    });
}

/// Each square lies on one row, so the rows' gains add up to the objective.
#[test]
fn the_surveys_of_the_rows_add_up_to_the_relaxation() {
    with_middle_root(12, |task| {
        for mut solver in solvers() {
            let open = solver.solve(&task, &mut |_| false).unwrap();
            let gain: f32 = open.lines[..12].iter().map(|row| row.survey.gain).sum();
            assert!((gain - 18.0 - open.excess).abs() < 0.3, "{gain}, {}", open.excess);
        }
    });
}
