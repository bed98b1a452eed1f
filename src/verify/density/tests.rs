//! The averaging step on real labellings, and the ways in which a checker could prove a falsehood.

use std::io::Read;

use fastrand::Rng;

use super::*;
use crate::Error;
use crate::puzzle::symmetry::Symmetry;
use crate::puzzle::{Board, Colour, Geometry, Square};
use crate::verify::format::{Reader, Record, SIGNATURE, unpack};
use crate::verify::proof::{Bound, Cube, Leaf, Reason, Step, UNIT};
use crate::verify::tree::SCALE;
use crate::verify::{Claim, certificate};

const FIXTURE: &[u8] = include_bytes!("../../../tests/data/certificate-v2-density.gz");
const CLAIM: &str = "claim density 9 9 50 by tile 5";
const BOUND: DensityBound = DensityBound { tile: 5, white: 9, black: 9, whole: 50 };

fn random_tile(side: usize, rng: &mut Rng) -> Tile {
    let count = side.div_ceil(2) + side - 1;
    Tile::new(side, (0..count).map(|_| rng.u16(1..1024)).collect()).unwrap()
}

fn random_labels(geometry: &Geometry, rng: &mut Rng) -> Vec<Colour> {
    let biases = [(); 4].map(|()| rng.f64());
    let colour = |line| Colour::BOTH[usize::from(rng.f64() < biases[geometry.family_of(line).0])];
    (0..geometry.line_count()).map(colour).collect()
}

fn statistics(tile: &Tile, labels: &[Colour]) -> [i64; 4] {
    let signed = |(line, weight): (usize, i64)| [weight, -weight][labels[line] as usize];
    [0, 1, 2, 3].map(|family| tile.family(family).map(signed).sum())
}

fn armies(geometry: &Geometry, labels: &[Colour]) -> [i64; 2] {
    let board = Board::of_labels(geometry, |line| labels[line]);
    Colour::BOTH.map(|colour| board.count(colour) as i64)
}

/// The left side less the right, straight from the definition. The inequality says it is negative.
pub(crate) fn excess(tile: &Tile, inequality: &Inequality, labels: &[Colour]) -> i64 {
    let ([a, b, c, d], [white, black]) =
        (statistics(tile, labels), armies(tile.geometry(), labels));
    let monomials = [1, a + b, c + d, a * b, (a + b) * (c + d), c * d];
    let polynomial: i64 = inequality.coefficients.iter().zip(monomials).map(|(x, y)| x * y).sum();
    let weight = i64::from(inequality.weight);
    SCALE * (weight * white + (i64::from(UNIT) - weight) * black) - polynomial
}

/// Do the products of the tiles' statistics average to the products of their averages?
fn products_average(side: usize, copies: usize, reflects: bool, rng: &mut Rng) -> bool {
    let (tile, board) = (random_tile(side, rng), Geometry::square(side * copies).unwrap());
    let (small, labels) = (tile.geometry(), random_labels(&board, rng));
    let (mut all, mut queens) = (Vec::new(), [0; 2]);
    for (a, b) in (0..copies * copies).map(|index| (index / copies, index % copies)) {
        // These reflections in the two diagonals take every kind of tile to that of the trees.
        let needed = [(4, b >= a), (7, a + b >= copies)];
        let mirrors: Vec<_> = needed.into_iter().filter(|&(_, is)| is && reflects).collect();
        let mut own = vec![Colour::White; small.line_count()];
        for square in small.squares() {
            let large = Square { row: a + copies * square.row, column: b + copies * square.column };
            for (line, large) in
                small.lines_through(square).into_iter().zip(board.lines_through(large))
            {
                let image = |line, &(code, _): &(u8, bool)| Symmetry::plane(code).line(small, line);
                own[mirrors.iter().fold(line, image)] = labels[large];
            }
        }
        let (mut sums, [white, black]) = (statistics(&tile, &own), armies(small, &own));
        sums.swap(0, mirrors.len() % 2);
        all.push(sums);
        queens = [queens[0] + white, queens[1] + black];
    }
    assert_eq!(queens, armies(&board, &labels));
    let sum = |of: &dyn Fn(&[i64; 4]) -> i64| all.iter().map(of).sum::<i64>();
    (0..4)
        .flat_map(|f| (0..f).map(move |g| (f, g)))
        .all(|(f, g)| all.len() as i64 * sum(&|s| s[f] * s[g]) == sum(&|s| s[f]) * sum(&|s| s[g]))
}

#[test]
fn products_of_statistics_average_exactly_over_an_odd_number_of_tiles() {
    let mut rng = Rng::with_seed(1);
    for (side, copies) in (2..9).flat_map(|side| [1, 3, 5, 7, 9].map(|copies| (side, copies))) {
        assert!((0..6).all(|_| products_average(side, copies, true, &mut rng)), "{side} {copies}");
    }
    assert!(!(0..20).all(|_| products_average(5, 4, true, &mut rng)), "an even number");
    assert!(!(0..20).all(|_| products_average(5, 3, false, &mut rng)), "one kind for all");
}

#[test]
fn a_full_labelling_is_a_leaf_exactly_when_it_keeps_the_inequality() {
    let mut rng = Rng::with_seed(2);
    for side in (2..=64).step_by(2) {
        let tile = random_tile(side, &mut rng);
        let labels = random_labels(tile.geometry(), &mut rng);
        let mut coefficients = tile.monomial_ranges().map(|range| rng.i64(0..(1 << 47) / range));
        [1, 2, 4].into_iter().for_each(|index| coefficients[index] *= rng.i64(-1..=1));
        let mut inequality = Inequality { weight: rng.i32(0..=UNIT), coefficients };
        inequality.coefficients[0] += excess(&tile, &inequality, &labels);
        let steps = (0..).zip(labels).map(|(line, colour)| Step { line, colour, second: false });
        let bound = Bound { weight: inequality.weight, lines: Vec::new(), squares: Vec::new() };
        let cube = Cube { steps: steps.collect(), ..TreeCheck::root() };
        let (leaf, mut proof) = (Leaf { cube, reason: Reason::Bound(bound) }, TileProof::new(tile));
        assert!(proof.begin(inequality).unwrap().add(&leaf).is_err(), "it holds with equality");
        inequality.coefficients[0] += 1;
        proof.begin(inequality).unwrap().add(&leaf).unwrap();
    }
}

/// The fixture's tile, and each of its inequalities with its leaves.
fn fixture() -> (Tile, Vec<(Inequality, Vec<Leaf>)>) {
    let mut reader = Reader::new(unpack(FIXTURE).unwrap(), SIGNATURE).unwrap();
    let (mut weights, mut trees) = (Vec::new(), Vec::<(_, Vec<_>)>::new());
    loop {
        match reader.record().unwrap() {
            Record::Weights(listed) => weights = listed,
            Record::Inequality(inequality) => trees.push((inequality, Vec::new())),
            Record::Leaves(block) => {
                let leaves = &mut trees.last_mut().unwrap().1;
                let keep = |leaf| {
                    leaves.push(leaf);
                    Ok(())
                };
                block.for_each_leaf(keep).unwrap();
            }
            Record::End => return (Tile::new(BOUND.tile, weights).unwrap(), trees),
            _ => {}
        }
    }
}

fn check_tree(tile: &Tile, inequality: Inequality, leaves: &[Leaf]) -> Result<(), String> {
    let mut proof = TileProof::new(tile.clone());
    let tree = proof.begin(inequality).map_err(|fault| fault.0)?;
    let added = leaves.iter().try_for_each(|leaf| tree.add(leaf));
    added.and_then(|()| tree.finish()).map_err(|fault| fault.0)
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, String>, reason: &str) {
    let fault = result.unwrap_err();
    assert!(fault.contains(reason), "{fault}");
}

#[test]
fn every_inequality_needs_its_whole_tree() {
    let (tile, trees) = fixture();
    for (inequality, leaves) in trees {
        check_tree(&tile, inequality, &leaves).unwrap();
        assert_refused(check_tree(&tile, inequality, &[]), "do not cover");
        assert_refused(check_tree(&tile, inequality, &leaves[1..]), "do not cover");
    }
}

#[test]
fn a_tree_proves_only_its_own_inequality() {
    let (tile, trees) = fixture();
    let (inequality, leaves) = &trees[0];
    let other_weight = Inequality { weight: inequality.weight + 1, ..*inequality };
    let bounds: Vec<_> =
        leaves.iter().filter(|it| matches!(it.reason, Reason::Bound(_))).cloned().collect();
    assert_refused(check_tree(&tile, other_weight, &bounds), "another weight");
    for (index, range) in tile.monomial_ranges().into_iter().enumerate() {
        let mut other = *inequality;
        let queen = SCALE * i64::from(UNIT) / range;
        other.coefficients[index] += if index == 0 { -queen } else { 3 * queen };
        assert_refused(check_tree(&tile, other, &bounds), "a leaf's");
    }
    let other_weights = random_tile(BOUND.tile, &mut Rng::with_seed(3));
    assert_refused(check_tree(&other_weights, *inequality, leaves), "a leaf's");

    let mut proof = TileProof::new(tile);
    for (inequality, leaves) in &trees {
        let tree = proof.begin(*inequality).unwrap();
        leaves.iter().try_for_each(|leaf| tree.add(leaf)).unwrap();
        tree.finish().unwrap();
    }
    proof.conclude(BOUND).unwrap();
    assert_refused(
        proof.conclude(DensityBound { tile: 7, ..BOUND }).map_err(|it| it.0),
        "another tile",
    );
}

#[test]
fn the_rules_that_rest_on_armies_or_counts_are_refused() {
    let (tile, trees) = fixture();
    let (inequality, leaves) = &trees[0];
    let mut counted = leaves.clone();
    counted.iter_mut().for_each(|leaf| leaf.cube.root = 5.into());
    assert_refused(check_tree(&tile, *inequality, &counted), "must start with 0");
    let cramped = Leaf { cube: TreeCheck::root(), reason: Reason::NoRoom };
    assert_refused(check_tree(&tile, *inequality, &[cramped]), "no cramped leaves");

    // With a white row and a black column, the armies' rules would label the diagonal of their corner.
    let steps = [(0, Colour::White), (5, Colour::Black)];
    let steps = steps.map(|(line, colour)| Step { line, colour, second: false }).to_vec();
    let lines = vec![0; tile.geometry().line_count() - 3];
    let reason = Reason::Bound(Bound { weight: inequality.weight, lines, squares: Vec::new() });
    let forced = Leaf { cube: Cube { steps, ..TreeCheck::root() }, reason };
    assert_refused(check_tree(&tile, *inequality, &[forced]), "must number each free line");
}

#[test]
fn a_mirror_must_keep_the_kind_the_polynomial_and_the_weight() {
    let tile = random_tile(5, &mut Rng::with_seed(4));
    let allowed = |weight, coefficients| {
        let is_allowed = |&code: &u8| {
            // The image of white on line 11 is the leaf's other step, whatever the symmetry.
            let symmetry = Symmetry::plane(code);
            let second = Step { line: 11, colour: Colour::Black, second: true };
            let line = symmetry.line(tile.geometry(), 11) as u16;
            let image = Step { line, colour: symmetry.colour(Colour::White), second: false };
            let steps = if line == 11 { vec![second] } else { vec![second, image] };
            let cube = Cube { steps, ..TreeCheck::root() };
            let leaf = Leaf { cube, reason: Reason::Mirror { symmetry, step: 0 } };
            let mut proof = TileProof::new(tile.clone());
            proof.begin(Inequality { weight, coefficients }).unwrap().add(&leaf).is_ok()
        };
        (1..16).filter(is_allowed).collect::<Vec<_>>()
    };
    assert_eq!(allowed(UNIT / 2, [9, 0, 0, 1, 1, 1]), [1, 8, 9]);
    assert_eq!(allowed(UNIT / 2 + 1, [9, 0, 0, 1, 1, 1]), [1]);
    assert_eq!(allowed(UNIT / 2, [9, 1, 0, 1, 1, 1]), [1]);
    assert_eq!(allowed(UNIT / 2, [9, 0, -1, 1, 1, 1]), [1]);
}

#[test]
fn the_cover_needs_one_inequality_on_the_whole_of_each_box() {
    let tile = Tile::new(2, vec![1, 1]).unwrap();
    // P = constant + 4096 x, for x from -1 to 1, and the colour swap negates x.
    let sloped =
        |weight, constant| [Inequality { weight, coefficients: [constant, 1024, 0, 0, 0, 0] }];
    let quarters = DensityBound { tile: 2, white: 1, black: 1, whole: 4 };
    let target = SCALE * i64::from(UNIT);
    assert!(covers(&tile, &sloped(UNIT / 2, target), quarters));
    // Each corner of the square is excluded, but not the line x = 0.
    assert!(!covers(&tile, &sloped(UNIT / 2, target + 1), quarters));
    // The image has the other weight, so only half of the square is excluded.
    assert!(!covers(&tile, &sloped(UNIT, target), DensityBound { black: 0, ..quarters }));
    assert!(covers(&tile, &sloped(UNIT, target - 4096), DensityBound { black: 0, ..quarters }));
    assert!(!covers(&tile, &[], quarters));
}

#[test]
fn the_cover_is_exact_at_the_limits_of_its_numbers() {
    let tile = Tile::new(64, vec![1023; 95]).unwrap();
    let greatest = tile.monomial_ranges().map(|range| (1 << 52) / range);
    let extreme = Inequality { weight: UNIT, coefficients: greatest };
    extreme.validate(&tile).unwrap();
    let all = DensityBound { tile: 64, white: u32::MAX, black: u32::MAX, whole: u32::MAX };
    assert!(!covers(&tile, &[extreme], all));
    let flat = [Inequality { weight: UNIT, coefficients: [1 << 51, 0, 0, 0, 0, 0] }];
    assert!(covers(&tile, &flat, all));
    let just_below = DensityBound { white: u32::MAX - 1, black: u32::MAX - 1, ..all };
    assert!(!covers(&tile, &flat, just_below));
    for (index, number) in
        (0..6).flat_map(|index| [(index, greatest[index] + 1), (index, i64::MIN)])
    {
        let mut beyond = extreme;
        beyond.coefficients[index] = number;
        assert_refused(beyond.validate(&tile).map_err(|it| it.0), "out of range");
    }
}

/// Checks the fixture with each text replaced once.
fn check_edited(edits: &[(&str, &str)]) -> Result<Vec<Claim>, String> {
    let mut bytes = Vec::new();
    unpack(FIXTURE).unwrap().contents.read_to_end(&mut bytes).unwrap();
    for (old, new) in edits {
        let start = bytes.windows(old.len()).position(|it| it == old.as_bytes()).unwrap();
        bytes.splice(start..start + old.len(), new.bytes());
    }
    certificate(&bytes[..]).map_err(|error| match error {
        Error::Rejected(fault) => fault.0,
        error => panic!("{error}"),
    })
}

#[test]
fn a_certificate_proves_its_claim_and_no_stronger_one() {
    assert_eq!(certificate(FIXTURE).unwrap(), [Claim::Density(BOUND)]);
    check_edited(&[(CLAIM, "claim density 1 1 5 by tile 5")]).unwrap();
    for (claim, reason) in [
        ("claim density 179 179 1000 by tile 5", "do not exclude"),
        ("claim density 9 8 50 by tile 5", "do not exclude"),
        ("claim density 0 0 0 by tile 5", "denominator 0"),
        ("claim density 9 9 4294967346 by tile 5", "out of range"),
        ("claim density 9 9 50 by tile 6", "needs 8 weights"),
        ("claim density 9 9 50 by tile 1", "from 2 to 64"),
    ] {
        assert_refused(check_edited(&[(CLAIM, claim)]), reason);
    }
}

#[test]
fn a_malformed_proof_is_refused() {
    let (tile, trees) = fixture();
    let (weights, first) = (tile.to_string(), trees[0].0.to_string());
    let negative = |index: usize| {
        let mut inequality = trees[0].0;
        inequality.coefficients[index] = -1;
        inequality.to_string()
    };
    for (old, new, reason) in [
        ("certificate 2", "certificate 1", "is no record"),
        (&weights, "weights 1 1 1 0 0 0 0", "has no weight"),
        (&weights, "weights 1 1 1 1 1 1 1024", "out of range"),
        (&format!("{weights}\n"), "", "must start with its weights"),
        (&first, &negative(3), "negative coefficient"),
        (&first, &negative(5), "negative coefficient"),
        (&first, "inequality 16385 0 0 0 0 0 0", "between 0 and 1"),
        (&first, "inequality 8192 0 0 0 0 0", "six coefficients"),
        (&first, &format!("inequality 0 0 0 0 0 0 0\n{first}"), "do not cover"),
        (&format!("{first}\n"), "", "another kind"),
        ("done\nend", "abandon\nend", "another kind"),
        ("done\nend", "end", "another kind"),
        ("done\nend", &format!("done\n{first}\nend"), "outside"),
    ] {
        assert_refused(check_edited(&[(old, new)]), reason);
    }
}

#[test]
fn a_tile_refutes_armies_only_in_proportion_to_the_padded_board() {
    let refute = |geometry: &str, n: usize, size: usize| {
        let refutation = format!("{geometry}refute armies {n} {size} {size} by tile 5");
        let claim = format!("done\nclaim armies {n} {size} {size} from 0 to 0\nend");
        check_edited(&[(CLAIM, &refutation), ("done\nend", &claim)])
    };
    // 0.18 of 95^2 is 1624.5, and of 105^2 it is 1984.5. The tile never divides 100 oddly.
    refute("", 95, 1625).unwrap();
    refute("", 96, 1985).unwrap();
    assert_refused(refute("", 95, 1600), "do not exclude");
    assert_refused(refute("", 96, 1800), "do not exclude");
    assert_refused(refute("", 100, 1800), "do not exclude");
    assert_refused(refute("geometry 95 96 plane\n", 95, 1625), "plain square board");
    let padded = [0, 1, 5, 6, 15, 16].map(|n| padded_side(n, 5));
    assert_eq!(padded, [5, 5, 5, 15, 15, 25]);
}
