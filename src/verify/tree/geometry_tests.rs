//! The rules on rectangles, tori and given boards must never close a cube that holds a solution.

use fastrand::Rng;

use super::tests::{refusal, step, zeros_on};
use super::*;
use crate::puzzle::symmetry::Affine;
use crate::puzzle::{Armies, Board, Colour, Geometry};
use crate::verify::proof::{Root, UNIT};

fn given(rows: &[&str], torus: bool) -> Geometry {
    Geometry::new(rows.len(), Some(rows[0].len()), torus).unwrap().with_given(rows).unwrap()
}

fn samples() -> Vec<Geometry> {
    let mut samples: Vec<_> = (1..=8).map(|n| Geometry::torus(n).unwrap()).collect();
    samples.extend([(1, 4), (3, 5), (6, 2)].map(|(r, c)| Geometry::rectangle(r, c).unwrap()));
    samples.extend([
        given(&["W....", ".....", "x...x", "....B"], false),
        given(&["xxxx", "....", ".xx.", "...."], false),
        given(&[".W..", "....", "....", "...."], false),
        given(&["W...", "..B.", "....", "...."], true),
        given(&["x....", ".....", ".....", ".....", "....."], true),
    ]);
    samples
}

/// A random labelling, with its root and the armies that it holds.
fn planted(geometry: &Geometry, rng: &mut Rng) -> (Vec<Colour>, Root, Armies) {
    let mut label = |given: Option<Colour>| given.unwrap_or(Colour::BOTH[rng.usize(..2)]);
    let colours: Vec<_> = geometry.given_labels().into_iter().map(&mut label).collect();
    let whites = |group: roots::Group| group.filter(|&line| colours[line] == Colour::White).count();
    let root = Root::new(&groups(geometry).map(whites).collect::<Vec<_>>());
    let board = Board::of_labels(geometry, |line| colours[line]);
    (colours, root, Armies::new(geometry, board.count(Colour::White), board.count(Colour::Black)))
}

#[test]
fn random_numbers_never_close_a_cube_with_a_solution() {
    let (mut rng, mut reached_the_inequality) = (Rng::with_seed(1), 0);
    for geometry in samples().iter().cycle().take(10_000) {
        let (colours, root, ref armies) = planted(geometry, &mut rng);
        let (given, share) = (geometry.given_labels(), rng.f32());
        let lines = (0..colours.len()).filter(|&line| given[line].is_none() && rng.f32() < share);
        let cube = Cube { root, steps: lines.map(|l| step(l as u16, colours[l], false)).collect() };
        assert!(refusal(armies, &cube, Reason::NoRoom).contains("has room"));
        let mut bound = zeros_on(geometry, &cube);
        let (square_shift, line_bits) = (rng.u32(0..16), rng.u32(0..21));
        bound.weight = rng.i32(0..=UNIT);
        bound.squares.fill_with(|| rng.i16(..) >> square_shift);
        bound.lines.fill_with(|| rng.i32(0..=1 << line_bits));
        let reason = refusal(armies, &cube, Reason::Bound(bound));
        reached_the_inequality += usize::from(reason.contains("does not exclude"));
    }
    assert!(reached_the_inequality > 2_000, "only {reached_the_inequality} got that far");
}

/// Tests run with overflow checks, so a wrapped number would panic here.
#[test]
fn extreme_numbers_on_the_largest_tori_neither_overflow_nor_pass() {
    for (n, counts) in
        [(63, &[125, 125][..]), (63, &[1, 125]), (64, &[127, 63, 63]), (64, &[1, 1, 63])]
    {
        let (geometry, cube) = (Geometry::torus(n).unwrap(), Cube::root(Root::new(counts)));
        for (square, line) in
            [(i16::MIN, 1 << 20), (i16::MAX, 1 << 20), (0, 1 << 20), (i16::MAX, -(1 << 20))]
        {
            let mut bound = zeros_on(&geometry, &cube);
            bound.squares.fill(square);
            bound.lines.fill(line);
            let reason = refusal(&Armies::new(&geometry, 0, 0), &cube, Reason::Bound(bound));
            assert!(reason.starts_with("a leaf's"));
        }
    }
}

/// Every map that the checker takes for a symmetry must carry a solution to one of the same root.
#[test]
fn accepted_symmetries_map_solutions_to_solutions() {
    let (mut rng, mut accepted) = (Rng::with_seed(2), 0);
    for geometry in samples().iter().cycle().take(40_000) {
        let (colours, root, held) = planted(geometry, &mut rng);
        let fewer = held.white.min(held.black);
        let armies = if rng.bool() { held } else { Armies::new(geometry, fewer, fewer) };
        let [unit, down, right] = [(); 3].map(|()| rng.usize(..=geometry.rows()));
        let affine =
            (geometry.is_torus() != (rng.u8(..8) == 0)).then_some(Affine { unit, down, right });
        let symmetry = Symmetry { code: rng.u8(..18), affine };
        if !geometry.has_symmetry(symmetry) || !keeps_root(&armies, &root, symmetry) {
            continue;
        }
        accepted += 1;
        let mut image = vec![None; colours.len()];
        for (line, &colour) in colours.iter().enumerate() {
            image[symmetry.line(geometry, line)] = Some(symmetry.colour(colour));
        }
        let mut steps = Vec::new();
        for (line, given) in geometry.given_labels().into_iter().enumerate() {
            assert!(given.is_none() || given == image[line]);
            steps.extend(given.is_none().then(|| step(line as u16, image[line].unwrap(), false)));
        }
        assert!(Labels::of(geometry, &Cube { root, steps }).unwrap().has_room(&armies));
    }
    assert!(accepted > 2_000, "only {accepted} were accepted");
}

#[test]
fn a_mirror_leaf_is_checked_against_the_geometry() {
    let steps = vec![step(0, Colour::Black, true), step(3, Colour::White, false)];
    let passes = |geometry: &Geometry, counts: &[usize], symmetry| {
        let cube = Cube { root: Root::new(counts), steps: steps.clone() };
        let leaf = Leaf { cube, reason: Reason::Mirror { symmetry, step: 0 } };
        check_leaf(&Armies::new(geometry, 1, 2), &leaf).is_ok()
    };
    let upside_down = Symmetry::plane(1);
    assert!(passes(&given(&["x..", "...", "...", "x.."], false), &[3], upside_down));
    assert!(!passes(&given(&["x..", "...", "...", "..."], false), &[3], upside_down));
    assert!(!passes(&given(&["...", "W..", "...", "..."], false), &[3], upside_down));
    let shift = |right| Symmetry { code: 0, affine: Some(Affine { unit: 1, down: 3, right }) };
    let torus = Geometry::torus(4).unwrap();
    assert!(passes(&torus, &[4, 3, 1], shift(1)) && passes(&torus, &[4, 2, 2], shift(0)));
    assert!(!passes(&torus, &[4, 3, 1], shift(0)), "it exchanges even and odd diagonals");
    assert!(!passes(&torus, &[4, 2, 2], upside_down));
    assert!(!passes(&Geometry::square(4).unwrap(), &[4], shift(0)));
}

#[test]
fn a_counted_diagonal_is_not_forced_by_its_squares() {
    // Only white can stand anywhere, but the root wants five black diagonals.
    let labels =
        Labels::of(&Geometry::torus(5).unwrap(), &Cube::root(Root::new(&[10, 5]))).unwrap();
    assert!(labels.free_lines().eq(10..20));
}

#[test]
fn a_cube_must_suit_its_geometry() {
    let cramped = |geometry, cube| refusal(&Armies::new(&geometry, 99, 99), &cube, Reason::NoRoom);
    let torus = |n| Geometry::torus(n).unwrap();
    assert!(cramped(torus(5), Cube::root(5)).contains("not of the 5 x 5 torus"));
    assert!(cramped(torus(4), Cube::root(Root::new(&[4, 4]))).contains("not of the"));
    assert!(cramped(torus(4), Cube::root(Root::new(&[4, 5, 1]))).contains("more white"));
    let against_a_given_queen = Cube::root(3).child(step(0, Colour::Black, false));
    assert!(cramped(given(&["W..", "...", "..."], false), against_a_given_queen).contains("twice"));
    assert!("4,4,4,4".parse::<Root>().is_err() && "4,".parse::<Root>().is_err());
}

#[test]
fn a_given_board_needs_the_roots_that_symmetry_would_spare() {
    let count = |rows: &[&str], torus| roots(&Armies::new(&given(rows, torus), 1, 1)).count();
    let (bare, hole, queen) = (["..."; 3], ["x..", "...", "..."], ["W..", "...", "..."]);
    assert_eq!([bare, hole, queen].map(|rows| count(&rows, false)), [2, 2, 3]);
    assert_eq!([bare, hole, queen].map(|rows| count(&rows, true)), [1 + 3, 2 * 7, 3 * 7]);
    assert_eq!([["..", ".."], ["x.", ".."]].map(|rows| count(&rows, true)), [6, 9]);
}
