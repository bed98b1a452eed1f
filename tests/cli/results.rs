//! The committed tables must agree with their boards, with each other and with what is published.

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
    let output = Scratch::new().command("check --json").arg(file).output().unwrap();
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
        equal.len() + aggressors.len() + sizes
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

#[test]
fn the_table_of_costs_has_the_values_of_the_b_files() {
    let costs = fs::read_to_string(results("costs.csv")).unwrap();
    let has =
        |start: String| assert!(costs.lines().any(|line| line.starts_with(&start)), "{start}");
    for (name, sequence) in [("b250000.txt", "A250000"), ("b308632.txt", "A308632")] {
        (1..).zip(terms(name, 1)).for_each(|(n, value)| has(format!("{sequence},{n},{value},")));
    }
    let rows = rows().len();
    (0..rows).for_each(|n| has(format!("A274947,{n},row,")));
    let beyond_rows = (1..).zip(terms("b001366.txt", 1)).skip(rows - 1);
    beyond_rows.for_each(|(n, value)| has(format!("A001366,{n},{value},")));
}
