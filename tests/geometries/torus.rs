//! The torus with no given board, where the search uses its whole group.

use queenside::{Geometry, Problem, Solver};

use crate::exhaustive::Puzzle;

/// From n = 5 a unit gives images that no reflection or shift does, and the count must restore them.
#[test]
fn counts_on_larger_tori_agree_with_exhaustion() {
    let mut session = Solver::new().threads(1).session().unwrap();
    for (n, white, black) in [(5, 2, 2), (5, 1, 3), (6, 3, 5), (7, 3, 7)] {
        let puzzle = Puzzle::new(vec![".".repeat(n); n], true);
        let boards = puzzle.boards(white, black);
        let expected = (Some(puzzle.classes(&boards, white == black)), Some(boards.len()));
        let problem = Problem::armies(Geometry::torus(n).unwrap(), white, black).unwrap();
        let count = session.count(problem).unwrap();
        assert_eq!((count.value(), count.total()), expected, "armies {n} {white} {black}");
    }
}

/// A lost symmetry or count would stay sound, so only the size of the tree shows it.
#[test]
fn the_trees_stay_small() {
    for (n, too_many, most_nodes) in [(9, 8, 2_000), (10, 13, 1_500)] {
        let problem = Problem::armies(Geometry::torus(n).unwrap(), too_many, too_many).unwrap();
        let answer = Solver::new().threads(1).solve(problem).unwrap();
        assert_eq!(answer.feasible(), Some(false));
        assert!(answer.nodes() < most_nodes, "{} nodes at n = {n}", answer.nodes());
    }
}
