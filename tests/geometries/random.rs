//! Seeded random geometries of up to 30 squares, against the exhaustive search.

use fastrand::Rng;
use queenside::{Answer, Engine, Geometry, ModelKind, ModelOptions, Problem, Solver, Status};

use crate::exhaustive::{Puzzle, cells_with, size};

/// Half of them are marked in mirrored pairs, so that some symmetry is left to get wrong.
fn random_puzzle(rng: &mut Rng, most_cells: usize) -> Puzzle {
    let torus = rng.u8(..3) == 0;
    let side = most_cells.isqrt();
    let height = if rng.u8(..4) == 0 { rng.usize(1..=side) } else { rng.usize(side - 1..=side) };
    let width = if torus || rng.u8(..3) == 0 { height } else { rng.usize(2..=most_cells / height) };
    let (height, width) = if rng.bool() { (height, width) } else { (width, height) };
    let mut cells = vec![b'.'; height * width];
    let (letters, is_mirrored, swaps) =
        (["x", "xW", "xWB", "WB"][rng.usize(..4)], rng.bool(), rng.bool());
    let reverses_rows = rng.bool();
    for _ in 0..rng.usize(..5) {
        let (cell, letter) = (rng.usize(..cells.len()), rng.choice(letters.bytes()).unwrap());
        if is_mirrored {
            let column =
                if rng.bool() || !reverses_rows { width - 1 - cell % width } else { cell % width };
            let row = if reverses_rows { height - 1 - cell / width } else { cell / width };
            cells[row * width + column] =
                if swaps && letter != b'x' { b'W' + b'B' - letter } else { letter };
        }
        cells[cell] = letter;
    }
    let rows = cells.chunks(width).map(|row| String::from_utf8(row.to_vec()).unwrap());
    Puzzle::new(rows.collect(), torus)
}

/// The library must refuse exactly the given boards that hold an attack.
fn geometries(seed: u64, most_cells: usize) -> impl Iterator<Item = (Puzzle, Geometry)> {
    let mut rng = Rng::with_seed(seed);
    std::iter::repeat_with(move || random_puzzle(&mut rng, most_cells)).filter_map(|puzzle| {
        let geometry = geometry_of(&puzzle);
        assert_eq!(geometry.is_ok(), puzzle.allows(puzzle.given), "{:?}", puzzle.rows);
        Some((puzzle, geometry.ok()?))
    })
}

fn geometry_of(puzzle: &Puzzle) -> queenside::Result<Geometry> {
    let (height, width) = (puzzle.rows.len(), puzzle.rows[0].len());
    let shape =
        if puzzle.torus { Geometry::torus(height) } else { Geometry::rectangle(height, width) };
    shape?.with_given(&puzzle.rows)
}

/// A problem, its value, and the armies on its boards.
struct Case {
    problem: Problem,
    value: usize,
    armies: [usize; 2],
}

/// Both optima, and for a few sizes of white the fewest squares attacked and both sides of the limit.
fn cases(puzzle: &Puzzle, geometry: &Geometry, whites: impl Iterator<Item = usize>) -> Vec<Case> {
    let [given_white, given_black] = puzzle.given.map(size);
    let mut cases = Vec::new();
    let mut add = |problem: queenside::Result<Problem>, value, [white, black]: [usize; 2]| {
        let armies = [white.max(given_white), black.max(given_black)];
        cases.push(Case { problem: problem.unwrap(), value, armies });
    };
    let equal = puzzle.most_equal();
    let aggressor = puzzle.most_black(equal).unwrap();
    add(Problem::peaceable(geometry.clone()), equal, [equal, equal]);
    add(Problem::aggressor(geometry.clone()), aggressor, [equal, aggressor]);
    for white in whites.map(|more| given_white + more) {
        let most = puzzle.most_black(white);
        if let Some(most) = most {
            add(Problem::armies(geometry.clone(), white, most), 1, [white, most]);
            if given_black == 0 {
                let attacked = size(puzzle.squares) - most;
                add(Problem::attacked(geometry.clone(), white), attacked, [white, most]);
            }
        }
        let beyond = most.map_or(given_black, |most| most + 1);
        add(Problem::armies(geometry.clone(), white, beyond), 0, [white, beyond]);
    }
    cases
}

fn confirm(puzzle: &Puzzle, case: &Case, answer: &Answer) {
    let about = format!(
        "{} on {:?}, torus {}, by {}",
        case.problem,
        puzzle.rows,
        puzzle.torus,
        answer.engine()
    );
    assert_eq!(answer.value(), Some(case.value), "{about}");
    assert!(answer.status() == Status::Proved || answer.engine() == Engine::Ilp, "{about}");
    let Some(board) = answer.board() else {
        return assert_eq!(answer.feasible(), Some(false), "{about}");
    };
    let [white, black] = ["W", "B"].map(|letter| cells_with(&board.rows(), letter));
    assert!(puzzle.allows([white, black]), "{about}");
    let black = if case.problem.name() == "attacked" { puzzle.safe_from(white) } else { black };
    assert_eq!([white, black].map(size), case.armies, "{about}");
}

#[test]
fn the_lines_engine_agrees_with_exhaustion_and_its_certificates_pass() {
    let folder = tempfile::tempdir().unwrap();
    let solver = Solver::new().threads(1);
    for (puzzle, geometry) in geometries(1, 30).take(30) {
        for case in cases(&puzzle, &geometry, [0, 1, 3, 7].into_iter()) {
            let (answer, path) =
                solver.certify(case.problem.clone(), folder.path().join("proof.gz")).unwrap();
            confirm(&puzzle, &case, &answer);
            let claims =
                queenside::verify::certificate(std::fs::File::open(path).unwrap()).unwrap();
            let [queenside::verify::Claim::Queens(bounds)] = &claims[..] else {
                panic!("{claims:?}")
            };
            assert_eq!((&bounds.problem, bounds.value()), (&case.problem, Some(case.value)));
        }
    }
}

/// A count is the sharpest test that no rule prunes too much.
#[test]
fn counts_agree_with_exhaustion() {
    let mut session = Solver::new().threads(1).session().unwrap();
    // A symmetry of each of these exchanges the given armies.
    let swapping =
        [(["W....", ".....", "x...x", "....B"], false), (["W...", "..B.", "....", "...."], true)];
    let swapping = swapping.map(|(rows, torus)| {
        let puzzle = Puzzle::new(rows.map(String::from).to_vec(), torus);
        let geometry = geometry_of(&puzzle).unwrap();
        (puzzle, geometry)
    });
    let mut counted = 0;
    for (puzzle, geometry) in geometries(2, 30).take(20).chain(swapping) {
        for Case { problem, armies: [white, black], .. } in cases(&puzzle, &geometry, 2..3) {
            let boards = puzzle.boards(white, black);
            let classes = puzzle.classes(&boards, white == black && problem.name() != "attacked");
            let count = session.count(problem.clone()).unwrap();
            let expected = (Some(classes), Some(boards.len()));
            assert_eq!((count.value(), count.total()), expected, "{problem} on {geometry:?}");
            counted += boards.len();
        }
    }
    assert!(counted > 500, "only {counted} boards were counted");
}

#[test]
fn the_sat_and_ilp_engines_agree_with_exhaustion() {
    for (engine, seed, number) in [(Engine::Sat, 3, 24), (Engine::Ilp, 3, 10)] {
        for (index, (puzzle, geometry)) in geometries(seed, 30).take(number).enumerate() {
            // The pairwise model is slow in the ILP engine.
            let is_pairwise = index % 2 == 1 && (engine == Engine::Sat || geometry.area() <= 16);
            let kind = if is_pairwise { ModelKind::Pairwise } else { ModelKind::Lines };
            let mut model = ModelOptions::default();
            model.model = kind;
            let solver = Solver::new().threads(1).engine(engine).model(model);
            for case in cases(&puzzle, &geometry, 2..3) {
                confirm(&puzzle, &case, &solver.solve(case.problem.clone()).unwrap());
            }
        }
    }
}

/// The model of `peaceable` holds black to the size of white, which these given queens exceed.
#[test]
fn a_given_army_may_be_larger_than_the_optimum() {
    for rows in [["BB.x", "BB..", "x...", "...."], ["WW.x", "WW..", "x...", "...."]] {
        let puzzle = Puzzle::new(rows.map(String::from).to_vec(), false);
        assert_eq!(puzzle.most_equal(), 0);
        for case in cases(&puzzle, &geometry_of(&puzzle).unwrap(), 0..1) {
            for engine in [Engine::Lines, Engine::Sat, Engine::Ilp] {
                let answer = Solver::new().threads(1).engine(engine).solve(case.problem.clone());
                confirm(&puzzle, &case, &answer.unwrap());
            }
        }
    }
}
