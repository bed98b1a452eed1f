//! The committed tables must agree with their boards, with each other and with what is published.

#[path = "cli/support.rs"]
#[allow(dead_code, reason = "the tests of the commands use the rest")]
mod support;

use std::collections::BTreeMap;
use std::fs;
use std::io::read_to_string;
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::support::{Run, Scratch, published};

fn results(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("results").join(name)
}

fn terms(name: &str, offset: u64) -> Vec<u64> {
    let text = fs::read_to_string(results(name)).unwrap();
    let term = |(index, line): (u64, &str)| {
        line.strip_prefix(&format!("{index} ")).unwrap().parse().unwrap()
    };
    (offset..).zip(text.lines().filter(|line| !line.starts_with('#'))).map(term).collect()
}

fn rows() -> Vec<Vec<u64>> {
    let all = terms("b274947.txt", 0);
    let mut unread = &all[..];
    let row = |n: usize| (!unread.is_empty()).then(|| unread.split_off(..=n * n).unwrap().to_vec());
    (0..).map_while(row).collect()
}

/// For each number of columns from 1, the terms for 1 row up to as many rows.
fn rectangles() -> Vec<Vec<u64>> {
    let text = fs::read_to_string(results("rectangles.txt")).unwrap();
    let row = |(n, line): (usize, &str)| {
        let terms = line.strip_prefix(&format!("{n} ")).unwrap().split(' ');
        let terms: Vec<_> = terms.map(|term| term.parse().unwrap()).collect();
        assert_eq!(terms.len(), n);
        terms
    };
    (1..).zip(text.lines().filter(|line| !line.starts_with('#'))).map(row).collect()
}

fn check(options: &str, file: &str) -> Vec<Value> {
    let output =
        Scratch::new().command(&format!("check --json {options}")).arg(results(file)).output();
    let verdicts = Run::from(output.unwrap()).exits(0).json();
    assert!(verdicts.iter().all(|verdict| verdict["valid"] == true));
    verdicts
}

/// What `check` finds on each board of a file, which must be valid and of this size.
fn boards(problem: &str, n: u64) -> Vec<Value> {
    let options = if problem == "torus" { "--torus" } else { "" };
    let verdicts = check(options, &format!("boards/{problem}-{n}.txt"));
    assert!(verdicts.iter().all(|verdict| verdict["n"] == n));
    verdicts
}

fn numbers(verdict: &Value, fields: [&str; 2]) -> [u64; 2] {
    fields.map(|field| verdict[field].as_u64().unwrap())
}

#[test]
fn every_term_has_its_board_and_every_board_its_term() {
    let (equal, aggressors) = (terms("b250000.txt", 1), terms("b308632.txt", 1));
    for (problem, armies) in [("peaceable", &equal), ("aggressor", &aggressors)] {
        for ((n, &black), &white) in (1..).zip(armies).zip(&equal) {
            let found: Vec<_> =
                boards(problem, n).iter().map(|b| numbers(b, ["white", "black"])).collect();
            assert_eq!(found, [[white, black]], "{problem} {n}");
        }
    }
    let torus = terms("b279405.txt", 1);
    for (n, &size) in (1..).zip(&torus) {
        let found: Vec<_> =
            boards("torus", n).iter().map(|b| numbers(b, ["white", "black"])).collect();
        assert_eq!(found, [[size, size]], "torus {n}");
    }
    let (rows, unattacked) = (rows(), terms("b001366.txt", 1));
    let sizes = unattacked.len().max(rows.len() - 1);
    for n in 1..=sizes as u64 {
        let expected = match rows.get(n as usize) {
            Some(row) => {
                let is_corner = |&k: &usize| row.get(k + 1) != Some(&row[k]);
                (0..row.len()).filter(is_corner).map(|k| [k as u64, row[k]]).collect()
            }
            None => vec![[n, n * n - unattacked[n as usize - 1]]],
        };
        let found: Vec<_> =
            boards("attacked", n).iter().map(|b| numbers(b, ["white", "attacked"])).collect();
        assert_eq!(found, expected, "attacked {n}");
    }
    assert_eq!(
        results("boards").read_dir().unwrap().count(),
        equal.len() + aggressors.len() + torus.len() + sizes + rectangles().len()
    );
}

#[test]
fn the_rectangles_have_their_boards_and_grow_to_the_square() {
    let (table, equal) = (rectangles(), terms("b250000.txt", 1));
    for (n, row) in (1..).zip(&table) {
        let boards = check(&format!("--columns {n}"), &format!("boards/rectangle-{n}.txt"));
        let found =
            boards.iter().map(|b| (b["n"].as_u64().unwrap(), numbers(b, ["white", "black"])));
        assert!(found.eq((1..).zip(row.iter().map(|&size| [size, size]))), "{n} columns");
        assert!(row.is_sorted() && row[n - 1] == equal[n - 1], "{n} columns");
    }
    assert!(table.windows(2).all(|pair| pair[0].iter().zip(&pair[1]).all(|(a, b)| a <= b)));
}

#[test]
fn the_tables_extend_the_published_ones() {
    let tables = [
        ("b250000.txt", 1, "A250000"),
        ("b308632.txt", 1, "A308632"),
        ("b274947.txt", 0, "A274947"),
        ("b279405.txt", 1, "A279405"),
        ("b260680.txt", 1, "A260680"),
    ];
    for (name, offset, sequence) in tables {
        assert!(terms(name, offset).starts_with(&published(sequence)), "{sequence}");
    }
    assert_eq!(terms("b001366.txt", 1)[..16], published("A001366")[..16]);
    let records = [
        ("b250000.txt", "best-A250000"),
        ("b308632.txt", "best-A308632"),
        ("b001366.txt", "A001366"),
    ];
    for (name, sequence) in records {
        assert!(
            terms(name, 1).iter().zip(published(sequence)).all(|(&ours, best)| ours >= best),
            "{name}"
        );
    }
}

#[test]
fn the_rows_obey_their_identities_and_give_the_other_tables() {
    let (equal, aggressors) = (terms("b250000.txt", 1), terms("b308632.txt", 1));
    let unattacked = terms("b001366.txt", 1);
    for (n, row) in rows().iter().enumerate().skip(1) {
        let free: Vec<_> = row.iter().map(|&attacked| n * n - attacked as usize).collect();
        assert_eq!(row[1] as usize, 3 * n - 2);
        for k in 0..=n * n {
            assert_eq!(free[k] == 0, k + 3 * n >= n * n + 3, "T({n}, {k})");
            assert!((0..=n * n).all(|j| (free[j] >= k) == (j <= free[k])), "T({n}, {k})");
        }
        let most_equal = (0..=n * n).rfind(|&m| free[m] >= m).unwrap();
        assert_eq!(equal[n - 1] as usize, most_equal);
        assert_eq!(aggressors[n - 1] as usize, if n > 2 { free[most_equal] } else { 0 });
        assert_eq!(unattacked[n - 1] as usize, free[n]);
    }
}

#[test]
fn kamenetskys_conjecture_holds_as_far_as_the_tables_go() {
    let (equal, aggressors) = (terms("b250000.txt", 1), terms("b308632.txt", 1));
    assert!(aggressors.len() <= equal.len());
    assert!(equal.iter().zip(&aggressors).all(|(&m, aggressor)| (m..=m + 2).contains(aggressor)));
}

/// The fields of a row, by the names of its columns.
type Row = BTreeMap<String, String>;

fn table(name: &str) -> Vec<Row> {
    let text = fs::read_to_string(results(name)).unwrap();
    let mut lines = text.lines().map(|line| line.split(',').map(String::from));
    let columns = lines.next().unwrap();
    lines.map(|fields| columns.clone().zip(fields).collect()).collect()
}

#[test]
fn lean_confirmed_each_term_once_with_its_value() {
    let mut expected = Vec::new();
    for (name, first, rows) in [("A274947", 0, rows()), ("rectangles", 1, rectangles())] {
        let sums = (first..).zip(rows.iter().map(|row| row.iter().sum::<u64>()));
        expected.extend(sums.map(|(n, sum)| format!("{name},{n},sum {sum}")));
    }
    for number in ["001366", "250000", "279405", "308632"] {
        let terms = (1..).zip(terms(&format!("b{number}.txt"), 1));
        expected.extend(terms.map(|(n, value)| format!("A{number},{n},{value}")));
    }
    let evidence = table("verified.csv");
    let term = |row: &Row| ["sequence", "n", "value"].map(|c| &*row[c]).join(",");
    let mut found: Vec<_> = evidence.iter().map(term).collect();
    expected.sort();
    found.sort();
    assert_eq!(found, expected);
}

fn receipts_of(row: &Row) -> String {
    format!("receipts/{}-{}.gz", row["sequence"], row["n"])
}

fn is_replay(row: &Row) -> bool {
    row.contains_key("sequence")
        && row["command"] == format!("queenside verify results/{} --replay all", receipts_of(row))
}

/// The problems that a row of evidence settles, with their values.
fn settled_by(row: &Row) -> Vec<(String, u64)> {
    let n: u64 = row["n"].parse().unwrap();
    let value = || row["value"].parse().unwrap();
    match &*row["sequence"] {
        "A250000" | "A279405" => vec![(format!("peaceable {n}"), value())],
        "A308632" => vec![(format!("aggressor {n}"), value())],
        "A001366" => vec![(format!("attacked {n} {n}"), n * n - value())],
        "A274947" => {
            let problems = (0..).map(|k| format!("attacked {n} {k}"));
            problems.zip(rows().swap_remove(n as usize)).collect()
        }
        _ => {
            let problems = (1..).map(|rows| format!("peaceable {rows}"));
            problems.zip(rectangles().swap_remove(n as usize - 1)).collect()
        }
    }
}

/// Only Lean can join receipts, and `scripts/test-lean` has it do so.
#[test]
fn each_file_of_receipts_is_the_recorded_one_and_claims_its_term() {
    let mut rows = table("verified.csv");
    rows.retain(is_replay);
    assert_eq!(rows.len(), results("receipts").read_dir().unwrap().count());
    for row in rows {
        let file = fs::File::open(results(&receipts_of(&row))).unwrap();
        let text = read_to_string(MultiGzDecoder::new(file)).unwrap();
        let hash: String = Sha256::digest(&text).iter().map(|b| format!("{b:02x}")).collect();
        assert_eq!([&hash, &text.len().to_string()], [&row["sha256"], &row["bytes"]]);
        let claim = |(problem, value)| format!("claim {problem} from {value} to {value}");
        let claims = text.lines().filter(|line| line.starts_with("claim "));
        assert!(claims.eq(settled_by(&row).into_iter().map(claim)), "{row:?}");
        assert_eq!(text.contains(" torus\n"), row["sequence"] == "A279405", "{row:?}");
    }
}

#[test]
fn each_row_that_lean_confirmed_names_its_certificate_and_its_run() {
    let is_hex = |text: &str| text.bytes().all(|byte| byte.is_ascii_hexdigit());
    let mut commands = BTreeMap::new();
    for row in [table("verified.csv"), table("upper-bounds.csv")].concat() {
        // The first rectangle is the first square.
        let command = row["command"].replace("1..1 --columns 1", "1");
        let first = commands.entry(row["sha256"].clone()).or_insert(command.clone());
        assert_eq!(*first, command, "two runs have one certificate");
        assert!(row["sha256"].len() == 64 && is_hex(&row["sha256"]), "{row:?}");
        assert!(row["commit"].len() >= 7 && is_hex(&row["commit"]), "{row:?}");
        assert!(["avx512", "avx2", "neon", "portable"].contains(&&*row["kernel"]), "{row:?}");
        assert!(row["bytes"].parse::<u64>().unwrap() > 0, "{row:?}");
        assert!(row["command"].ends_with("| scripts/verify -") || is_replay(&row), "{row:?}");
    }
    for row in table("verified.csv").into_iter().filter(|row| !is_replay(row)) {
        let (n, value) = (&row["n"], &row["value"]);
        let problem = match &*row["sequence"] {
            "A250000" if row["command"].contains("aggressor") => {
                format!("claim peaceable {n} from {value} to {value}'")
            }
            "A250000" => format!("solve peaceable {n} --threads"),
            "A308632" => format!("solve aggressor {n} --threads"),
            "A274947" => format!("solve attacked {n} --threads"),
            "A001366" => format!("solve attacked {n} {n} --threads"),
            "A279405" => format!("solve peaceable {n} --torus --threads"),
            _ => format!("solve peaceable 1..{n} --columns {n} --threads"),
        };
        assert!(row["command"].contains(&problem), "{row:?}");
    }
    for row in table("upper-bounds.csv") {
        let problem = match row["claim"].split([' ', ':']).collect::<Vec<_>>()[..] {
            ["density", "tile", side, ..] => format!("density --tile {side} "),
            ["armies", side, white, black, ..] => format!("solve armies {side} {white} {black} "),
            ref words => format!("solve {} {} ", words[0], words[1]),
        };
        assert!(row["command"].contains(&problem), "{row:?}");
    }
}

#[test]
fn each_count_has_its_run() {
    let rows = table("counts.csv");
    let found = rows.iter().map(|row| ["n", "value", "total"].map(|c| row[c].parse().unwrap()));
    let counts = terms("b260680.txt", 1);
    assert_eq!(rows.len(), counts.len());
    for ((n, classes), [side, value, total]) in (1..).zip(counts).zip(found) {
        assert_eq!([side, value], [n, classes]);
        assert!((classes..=16 * classes).contains(&total), "{n}");
    }
}

/// The tile, numerator and denominator in Lean's words for a density.
fn density(claim: &str) -> Option<[u64; 3]> {
    let (tile, constant) = claim.strip_prefix("density tile ")?.split_once(" <= ")?;
    let (numerator, denominator) = constant.split_once('/')?;
    Some([tile, numerator, denominator].map(|number| number.parse().unwrap()))
}

/// What a claim in Lean's words says of A250000(n). A bound holds for smaller boards too.
fn upper_bound(claim: &str, n: u64) -> Option<u64> {
    if let Some([tile, numerator, denominator]) = density(claim) {
        let side = (tile..).step_by(2 * tile as usize).find(|&side| side >= n)?;
        return Some((numerator * side * side - 1) / denominator);
    }
    let number = |word: &str| word.parse::<u64>().unwrap();
    let (side, most) = match claim.split(' ').collect::<Vec<_>>()[..] {
        ["peaceable", side, "is", "between", _, "and", most] => (side, number(most)),
        ["armies", side, white, black, "do", "not", "fit"] if white == black => {
            (side, number(white) - 1)
        }
        _ => return None,
    };
    (number(side) >= n).then_some(most)
}

#[test]
fn each_bound_is_a_term_or_follows_from_a_board_and_a_confirmed_claim() {
    let (equal, proofs) = (terms("b250000.txt", 1), table("upper-bounds.csv"));
    let boards = check("", "lower-bounds.txt");
    let rows = table("bounds.csv");
    assert_eq!(rows.len(), 100);
    for column in ["lower", "upper"] {
        assert!(rows.is_sorted_by_key(|row| row[column].parse::<u64>().unwrap()), "{column}");
    }
    for (n, row) in (1..).zip(rows) {
        let [side, lower, upper] = ["n", "lower", "upper"].map(|c| row[c].parse::<u64>().unwrap());
        assert_eq!(side, n);
        let least = proofs.iter().filter_map(|proof| upper_bound(&proof["claim"], n)).min();
        assert!(Some(lower) <= least, "{row:?}");
        let run = format!("peaceable {n} is between ");
        for bounds in proofs.iter().filter_map(|proof| proof["claim"].strip_prefix(&run)) {
            assert!(bounds.split(' ').next().unwrap().parse::<u64>().unwrap() <= lower, "{row:?}");
        }
        if let Some(&term) = equal.get(n as usize - 1) {
            assert_eq!([lower, upper], [term; 2]);
            continue;
        }
        assert_eq!([least, upper_bound(&row["claim"], n)], [Some(upper); 2], "{row:?}");
        assert!(proofs.iter().any(|proof| proof["claim"] == row["claim"]), "{row:?}");
        let claim = &boards.iter().find(|board| board["claim"]["n"] == n).unwrap()["claim"];
        assert!(claim["feasible"] == true && numbers(claim, ["white", "black"]) == [lower; 2]);
    }
}

#[test]
fn the_listed_inequalities_are_those_of_the_best_density() {
    let proofs = table("upper-bounds.csv");
    let densities = proofs.iter().filter_map(|proof| density(&proof["claim"]));
    let best = densities.min_by(|[_, a, b], [_, c, d]| (a * d).cmp(&(c * b)));
    let [tile, numerator, denominator] = best.unwrap();
    let text = fs::read_to_string(results("density.txt")).unwrap();
    let claim = format!("claim density {numerator} {numerator} {denominator} by tile {tile}");
    assert!(text.starts_with(&format!("{claim}\nweights ")) && text.contains("\ninequality "));
}

#[test]
fn the_band_lies_between_its_confirmed_bounds_and_its_boards() {
    let band: Vec<_> = table("band.csv")
        .iter()
        .map(|row| ["k", "lower", "upper"].map(|column| row[column].parse::<u64>().unwrap()))
        .collect();
    let area = band.len() as u64 - 1;
    let n = area.isqrt();
    let sum: u64 = band.iter().map(|[_, lower, _]| lower).sum();
    let confirmed = format!("attacked {n}: lower bounds with the sum {sum}");
    assert!(table("upper-bounds.csv").iter().any(|row| row["claim"] == confirmed));
    let mut armies = vec![[area, 0], [0, area]];
    for claim in check("", "band-boards.gz").iter().map(|verdict| &verdict["claim"]) {
        assert!(claim["feasible"] == true && claim["n"] == n, "{claim}");
        let [white, black] = numbers(claim, ["white", "black"]);
        armies.extend([[white, black], [black, white]]);
    }
    for (queens, &[k, lower, upper]) in (0..).zip(&band) {
        let free = armies.iter().filter(|[white, _]| *white >= k).map(|[_, black]| black).max();
        assert!(k == queens && lower <= upper && upper == area - free.unwrap(), "k = {k}");
    }
    assert!(n * n == area && band.is_sorted_by_key(|[_, lower, _]| lower));
}

#[test]
fn the_open_cases_lie_beyond_the_tables() {
    let jobs = fs::read_to_string(results("../models/open-cases.toml")).unwrap();
    let last = |number| (number, terms(&format!("b{number}.txt"), 1).len());
    let sequences = ["250000", "308632", "001366", "279405"].map(last);
    for (number, last) in sequences.into_iter().chain([("274947", rows().len() - 1)]) {
        let sizes = jobs.lines().find(|line| line.ends_with(&format!("# A{number}"))).unwrap();
        let first: usize = sizes.split(['"', '.']).nth(1).unwrap().parse().unwrap();
        assert!(first > last, "{sizes}");
    }
}
