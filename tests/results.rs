//! The committed tables must agree with their boards, with each other and with what is published.

#[path = "cli/support.rs"]
#[allow(dead_code, reason = "the tests of the commands use the rest")]
mod support;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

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

/// What `check` finds on each board of a file, which must be valid and of this size.
fn boards(problem: &str, n: u64) -> Vec<Value> {
    let file = results(&format!("boards/{problem}-{n}.txt"));
    let command = if problem == "torus" { "check --json --torus" } else { "check --json" };
    let output = Scratch::new().command(command).arg(file).output().unwrap();
    let verdicts = Run::from(output).exits(0).json();
    assert!(verdicts.iter().all(|verdict| verdict["valid"] == true && verdict["n"] == n));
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
        equal.len() + aggressors.len() + torus.len() + sizes
    );
}

#[test]
fn the_tables_extend_the_published_ones() {
    let tables = [
        ("b250000.txt", 1, "A250000"),
        ("b308632.txt", 1, "A308632"),
        ("b274947.txt", 0, "A274947"),
    ];
    for (name, offset, sequence) in tables {
        assert!(terms(name, offset).starts_with(&published(sequence)), "{sequence}");
    }
    assert_eq!(terms("b001366.txt", 1)[..16], published("A001366")[..16]);
    let torus = terms("b279405.txt", 1);
    assert!(torus.iter().zip(published("A279405")).all(|(&ours, theirs)| ours == theirs));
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

/// The fields of each row of a table, by the names of its columns.
fn table(name: &str) -> Vec<BTreeMap<String, String>> {
    let text = fs::read_to_string(results(name)).unwrap();
    let mut lines = text.lines().map(|line| line.split(',').map(String::from));
    let columns = lines.next().unwrap();
    lines.map(|fields| columns.clone().zip(fields).collect()).collect()
}

#[test]
fn each_term_of_the_b_files_has_one_row_of_evidence_with_its_value() {
    let mut expected: Vec<_> = (0..rows().len()).map(|n| format!("A274947,{n},row")).collect();
    for number in ["001366", "250000", "279405", "308632"] {
        let terms = (1..).zip(terms(&format!("b{number}.txt"), 1));
        expected.extend(terms.map(|(n, value)| format!("A{number},{n},{value}")));
    }
    let evidence = [table("verified.csv"), table("costs.csv")].concat();
    let term = |row: &BTreeMap<_, String>| ["sequence", "n", "value"].map(|c| &*row[c]).join(",");
    let mut found: Vec<_> = evidence.iter().map(term).collect();
    expected.sort();
    found.sort();
    assert_eq!(found, expected);
}

#[test]
fn each_row_that_lean_confirmed_names_its_certificate_and_its_run() {
    let is_hex = |text: &str| text.bytes().all(|byte| byte.is_ascii_hexdigit());
    for row in table("verified.csv") {
        assert!(row["sha256"].len() == 64 && is_hex(&row["sha256"]), "{row:?}");
        assert!(row["commit"].len() >= 7 && is_hex(&row["commit"]), "{row:?}");
        assert!(row["bytes"].parse::<u64>().unwrap() > 0, "{row:?}");
        assert_eq!(row["command"].split(' ').nth(3), Some(&*row["n"]), "{row:?}");
    }
}
