use fastrand::Rng;

use super::*;
use crate::error::ensure;
use crate::puzzle::Armies;
use crate::puzzle::{Board, Colour, Geometry};
use crate::verify::proof::{Reason, UNIT};
use crate::verify::tree::check_leaf;
use crate::verify::{Facts, PeacefulBoard};

/// For each number of white queens the most black ones, over all sets of white rows and diagonals.
/// Columns are then independent, which a knapsack settles.
fn brute_force(n: usize) -> Vec<usize> {
    let mut most_black = vec![0; n * n + 1];
    let geometry = Geometry::square(n).unwrap();
    let free_bits = geometry.line_count() - n;
    // The four corner diagonals hold one square each, and may as well follow it.
    let corners =
        [2 * n, (4 * n).saturating_sub(2), (4 * n).saturating_sub(1), (6 * n).saturating_sub(3)];
    let chosen: Vec<_> =
        (0..n).chain(2 * n..n + free_bits).filter(|l| !corners.contains(l)).collect();
    let masks: Vec<u32> = geometry
        .squares()
        .map(|square| {
            let lines = geometry.lines_through(square);
            (0..chosen.len()).filter(|&bit| lines.contains(&chosen[bit])).map(|bit| 1 << bit).sum()
        })
        .collect();
    let mut seen = std::collections::HashSet::new();
    for whites in 0..1_u32 << chosen.len().saturating_sub(1) {
        let mut columns = [(0_u8, 0_u8); 6];
        for row in masks.chunks(n.max(1)) {
            for (column, &mask) in columns.iter_mut().zip(row) {
                column.0 += u8::from(whites & mask == mask);
                column.1 += u8::from(whites & mask == 0);
            }
        }
        let most = columns.iter().fold((0, 0), |sum, column| (sum.0 + column.0, sum.1 + column.1));
        if usize::from(most.1) <= most_black[usize::from(most.0)] || !seen.insert(columns) {
            continue;
        }
        for white_columns in 0..1 << n {
            let (mut white, mut black) = (0, 0);
            for (index, column) in columns.iter().enumerate() {
                if white_columns >> index & 1 == 1 { white += column.0 } else { black += column.1 }
            }
            for (a, b) in [(white, black), (black, white)] {
                most_black[..=usize::from(a)]
                    .iter_mut()
                    .for_each(|most| *most = usize::from(b).max(*most));
            }
        }
    }
    most_black[0] = n * n;
    most_black
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(16 << 20)
        .build()
        .unwrap()
        .install(work)
}

/// The decision and its leaves.
fn search(armies: &Armies, seed: u64, kernel: Option<Kernel>) -> (Decision, Vec<Leaf>) {
    let (stop, progress, leaves) = (Stop::default(), Progress::default(), Mutex::new(Vec::new()));
    let record = |leaf: &Leaf| {
        lock(&leaves).push(leaf.clone());
        Ok(())
    };
    let settings =
        Settings { record: Some(&record), kernel, ..Settings::new(seed, &stop, &progress) };
    (decide(armies, &settings).unwrap(), leaves.into_inner().unwrap())
}

fn fits(armies: &Armies, kernel: Option<Kernel>) -> bool {
    match search(armies, 1, kernel).0 {
        Decision::Fits(board) => {
            let board = PeacefulBoard::check(board).unwrap();
            assert!(
                board.count(Colour::White) >= armies.white
                    && board.count(Colour::Black) >= armies.black
            );
            true
        }
        Decision::Refuted(refutation) => refutation.armies() != *armies,
    }
}

#[test]
fn all_kernels_agree_with_brute_force_on_every_pair_of_armies() {
    for n in 0..=6 {
        let most_black = brute_force(n);
        for white in 0..=n * n + 1 {
            for black in 0..=n * n + 1 {
                let expected = most_black.get(white).is_some_and(|&most| black <= most);
                let armies = &Armies::square(n, white, black);
                for kernel in Kernel::available() {
                    assert_eq!(fits(armies, Some(kernel)), expected, "{armies}, {kernel}");
                }
            }
        }
    }
}

#[test]
fn a_tree_with_defectors_refutes_exactly_when_none_of_its_armies_fits() {
    let (stop, progress) = (Stop::default(), Progress::default());
    for n in 1..=6 {
        let most_black = brute_force(n);
        let fit = |white: usize, black| most_black.get(white).is_some_and(|&most| black <= most);
        let pairs = (0..=8).flat_map(|white| (0..=20).map(move |black| (white, black)));
        for (white, black) in pairs {
            for defectors in 1..=black.min(4) {
                let demand = Demand::new(&Armies::square(n, white, black), defectors).unwrap();
                match decide(&demand, &Settings::new(1, &stop, &progress)).unwrap() {
                    Decision::Fits(board) => {
                        let sizes = Colour::BOTH.map(|colour| board.count(colour));
                        PeacefulBoard::check(board).unwrap();
                        assert!(demand.is_met_by(sizes), "{demand:?}");
                        assert!((0..=defectors).any(|i| fit(white + i, black - i)), "{demand:?}");
                    }
                    Decision::Refuted(refutation) => {
                        let mut facts = Facts::default();
                        facts.add_refutation(refutation);
                        let refutes = |w, b| facts.refutes(&Armies::square(n, w, b));
                        assert!((0..=defectors).all(|i| refutes(white + i, black - i)));
                        assert!((0..=n * n).all(|w| !refutes(w, most_black[w])), "{demand:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn defectors_agree_with_separate_trees_on_other_boards() {
    let (stop, progress) = (Stop::default(), Progress::default());
    let given = |bare: Result<Geometry>, rows: &[&str]| bare.unwrap().with_given(rows).unwrap();
    for geometry in [
        Geometry::torus(5).unwrap(),
        Geometry::torus(6).unwrap(),
        given(Geometry::torus(4), &["x...", "....", "..W.", "...."]),
        given(Geometry::rectangle(4, 6), &["x.....", "......", "...x..", "......"]),
        given(Geometry::rectangle(4, 6), &["......", "..B...", "......", "......"]),
    ] {
        for (white, black) in (1..=5).flat_map(|white| (2..=7).map(move |black| (white, black))) {
            for defectors in 1..black.min(4) {
                let demand = Demand::new(&Armies::new(&geometry, white, black), defectors).unwrap();
                let joint = decide(&demand, &Settings::new(1, &stop, &progress)).unwrap();
                let any_fits = demand.alternatives().any(|armies| fits(&armies, None));
                assert_eq!(matches!(joint, Decision::Fits(_)), any_fits, "{demand:?}");
            }
        }
    }
}

#[test]
fn defectors_halve_the_tree_of_nearly_equal_armies() {
    let nodes = |defectors| {
        let (stop, progress) = (Stop::default(), Progress::default());
        let demand = Demand::new(&Armies::square(14, 28, 30), defectors).unwrap();
        let decision = decide(demand, &Settings::new(1, &stop, &progress)).unwrap();
        assert!(matches!(decision, Decision::Refuted(_)));
        progress.nodes()
    };
    assert!(nodes(2) * 4 < nodes(0) * 3, "{} against {}", nodes(2), nodes(0));
}

/// A wrong kernel or branching rule would stay sound, so only the tree's size shows it.
#[test]
fn the_tree_stays_small_on_all_kernels() {
    let triangle: Vec<_> = (1..=14).map(|row| ".".repeat(row) + &"x".repeat(14 - row)).collect();
    let cases = [
        (Armies::square(12, 12, 37), 600),
        (Armies::square(16, 38, 38), 1900),
        (Armies::square(26, 125, 125), 200),
        (Armies::square(64, 850, 850), 30),
        // The gradients fill their 16 bits here.
        (Armies::square(48, 40, 1580), 60),
        // The first root has barely room for white, so black loses all its weight.
        (Armies::square(30, 30, 455), 900),
        // Many short lines share a count on these two.
        (Armies::new(&Geometry::rectangle(4, 30).unwrap(), 29, 29), 200),
        (Armies::new(&Geometry::square(14).unwrap().with_given(&triangle).unwrap(), 19, 19), 1500),
        (Armies::new(&Geometry::torus(11).unwrap(), 11, 11), 10_000),
    ];
    for kernel in Kernel::available() {
        for (armies, most) in &cases {
            let (stop, progress) = (Stop::default(), Progress::default());
            let leaves = AtomicU64::new(0);
            let count = |_: &Leaf| {
                ensure!(leaves.fetch_add(1, Ordering::Relaxed) < *most, "too many leaves");
                Ok(())
            };
            let settings = Settings::new(1, &stop, &progress);
            let settings = Settings { record: Some(&count), kernel: Some(kernel), ..settings };
            let decision = decide(armies, &settings);
            assert!(
                matches!(decision, Ok(Decision::Refuted(_))),
                "{armies}, {kernel}: {decision:?}"
            );
        }
    }
}

#[test]
fn a_seed_gives_the_same_leaves_on_any_number_of_threads() {
    let armies = &Armies::square(10, 15, 15);
    let leaves = |threads, seed| on_threads(threads, || search(armies, seed, None).1);
    let sorted = |mut leaves: Vec<Leaf>| {
        leaves.sort_by(|a, b| a.cube.cmp(&b.cube));
        leaves
    };
    assert!(leaves(1, 5) == leaves(1, 5));
    assert!(sorted(leaves(1, 5)) == sorted(leaves(4, 5)));
    assert!(sorted(leaves(1, 5)) != sorted(leaves(1, 6)));
}

/// Equal armies skip half of the roots and swap colours, so their tree says nothing of (4, 16).
#[test]
fn a_tree_for_equal_armies_does_not_refute_other_armies() {
    let feasible = &Armies::square(7, 4, 16);
    assert!(fits(feasible, None));
    let (decision, leaves) = search(&Armies::square(7, 8, 8), 1, None);
    let Decision::Refuted(refutation) = decision else { panic!("{decision:?}") };
    let mut cover = Cover::new(feasible);
    for closed in leaves.iter().filter_map(|leaf| check_leaf(feasible, leaf).ok()) {
        cover.add(closed).unwrap();
    }
    assert!(cover.refutation().is_err());
    let mut facts = Facts::default();
    facts.add_refutation(refutation);
    assert!(!facts.refutes(feasible));
}

/// The engine's best numbers for armies just too large are the strongest attack there is on the
/// feasible armies below them, and a hill climb on those numbers makes it stronger.
#[test]
fn tuned_numbers_never_close_a_cube_with_a_solution() {
    let mut rng = Rng::with_seed(3);
    let mut attacked = 0;
    for (n, white, black) in
        [(5, 3, 5), (6, 5, 6), (7, 7, 7), (8, 9, 10), (9, 12, 12), (10, 14, 15), (10, 10, 22)]
    {
        let (feasible, too_large) =
            (&Armies::square(n, white, black), &Armies::square(n, white, black + 1));
        let boards =
            enumerate(feasible, 10_000, &Settings::new(1, &Stop::default(), &Progress::default()));
        let images = |board: &PeacefulBoard| -> Vec<_> {
            feasible.geometry.symmetries(false).map(|each| each.undo(board.board())).collect()
        };
        let boards: Vec<_> = boards.unwrap().iter().flat_map(images).collect();
        for leaf in search(too_large, 1, None).1 {
            let holds = |board: &Board| lies_in(board, &leaf.cube);
            if !matches!(leaf.reason, Reason::Bound(_)) || !boards.iter().any(holds) {
                continue;
            }
            attacked += 1;
            assert!(check_leaf(feasible, &leaf).is_err());
            let mut best = leaf;
            for _ in 0..200 {
                let mut trial = best.clone();
                let Reason::Bound(bound) = &mut trial.reason else { unreachable!() };
                let (line, square) =
                    (rng.usize(..bound.lines.len()), rng.usize(..bound.squares.len()));
                bound.lines[line] -= rng.i32(0..200);
                bound.squares[square] += rng.i16(-20..=20);
                bound.weight = (bound.weight + rng.i32(-20..=20)).clamp(0, UNIT);
                assert!(check_leaf(feasible, &trial).is_err());
                if check_leaf(too_large, &trial).is_ok() {
                    best = trial;
                }
            }
        }
    }
    assert!(attacked >= 10, "only {attacked} leaves held a solution");
}

/// Does some labelling of the cube carry this board?
fn lies_in(board: &Board, cube: &Cube) -> bool {
    let geometry = board.geometry();
    let n = geometry.rows();
    let mut labels = vec![None; geometry.line_count()];
    for square in geometry.squares().filter(|&square| board.get(square).is_some()) {
        geometry.lines_through(square).iter().for_each(|&line| labels[line] = board.get(square));
    }
    let follows = cube
        .steps
        .iter()
        .all(|step| *labels[usize::from(step.line)].get_or_insert(step.colour) == step.colour);
    let count = |colour| labels[..2 * n].iter().filter(|&&label| label == Some(colour)).count();
    follows
        && (count(Colour::White)..=2 * n - count(Colour::Black)).contains(&cube.root.straights())
}

#[test]
fn the_cubes_of_a_split_close_one_by_one_and_cover_the_tree() {
    let armies = &Armies::square(11, 18, 18);
    let (stop, progress) = (Stop::default(), Progress::default());
    let settings = Settings::new(1, &stop, &progress);
    let Decision::Refuted(pieces) = split(armies, 30, &settings).unwrap() else {
        panic!("no split")
    };
    assert!(pieces.len() >= 30);
    let mut cover = Cover::new(armies);
    for piece in &pieces {
        assert!(cover.refutation().is_err());
        let Decision::Refuted(closed) =
            close_cubes(armies, std::slice::from_ref(&piece.cube), &settings).unwrap()
        else {
            panic!("open")
        };
        cover.add(closed[0].clone()).unwrap();
    }
    assert_eq!(cover.refutation().unwrap().armies(), *armies);
}

#[test]
fn the_estimate_and_the_progress_follow_the_search() {
    let armies = &Armies::square(14, 29, 29);
    let (stop, progress) = (Stop::default(), Progress::default());
    let predicted =
        estimate(&armies.into(), &Settings::new(1, &stop, &Progress::default())).unwrap();
    decide(armies, &Settings::new(1, &stop, &progress)).unwrap();
    assert!((0.5..2.0).contains(&(predicted.nodes / progress.nodes() as f64)));
    assert!(progress.share_closed() > 0.999);
}

#[test]
fn a_stopped_search_claims_nothing() {
    let armies = &Armies::square(12, 22, 22);
    let flag = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    let (stop, progress) = (Stop::default().or_when(flag.clone()), Progress::default());
    let record = |_: &Leaf| {
        flag.store(progress.nodes() > 100, Ordering::Relaxed);
        Ok(())
    };
    let settings = Settings { record: Some(&record), ..Settings::new(1, &stop, &progress) };
    assert!(matches!(on_threads(1, || decide(armies, &settings)), Err(Error::Stopped)));
    assert!(matches!(split(armies, 10, &settings), Err(Error::Stopped)));
    assert!(matches!(estimate(&armies.into(), &settings), Err(Error::Stopped)));
    assert!(matches!(enumerate(armies, 10, &settings), Err(Error::Stopped)));
}

#[test]
fn a_failed_write_ends_the_search() {
    let (stop, progress) = (Stop::default(), Progress::default());
    let record = |_: &Leaf| Err(std::io::Error::other("the disk is full").into());
    let settings = Settings { record: Some(&record), ..Settings::new(1, &stop, &progress) };
    let error = decide(&Armies::square(12, 22, 22), &settings).unwrap_err();
    assert_eq!(error.to_string(), "the disk is full");
}
