use serde_json::Value;

use crate::support::{published, run};

fn column(words: &str, field: &str) -> Vec<Value> {
    let results = run(&format!("solve {words} --json")).exits(0).json();
    assert!(!results.is_empty());
    results.iter().map(|result| result[field].clone()).collect()
}

fn assert_engines_agree(problem: &str, field: &str) {
    let expected = column(problem, field);
    for engine in ["sat", "ilp"] {
        assert_eq!(column(&format!("{problem} --engine {engine}"), field), expected, "{problem}");
    }
}

#[test]
fn the_engines_agree_on_the_optima() {
    for problem in ["peaceable 1..6", "aggressor 1..6", "attacked 0..4", "attacked 5..6 3"] {
        assert_engines_agree(problem, "value");
    }
    for engine in ["sat", "ilp"] {
        let words = format!("peaceable 4 --engine {engine} --model pairwise --no-symmetry");
        assert_eq!(column(&words, "value"), [published("A250000")[3]]);
    }
}

#[test]
fn the_engines_agree_on_the_decisions() {
    for armies in ["0..6 3 4", "6 5 6", "6 6 6", "0..2 0 0", "3 10 0"] {
        assert_engines_agree(&format!("armies {armies}"), "feasible");
    }
}

#[test]
fn sat_proves_and_ilp_only_reports() {
    let results = run("solve aggressor 1..7 --engine sat --json").exits(0).json();
    assert!(results.iter().all(|result| result["status"] == "proved" && result["engine"] == "sat"));
    let values: Vec<_> = results.iter().map(|result| result["value"].as_u64().unwrap()).collect();
    assert_eq!(values, published("A308632")[..7]);
    assert_eq!(column("peaceable 4 --engine ilp", "status"), ["reported"]);
    assert_eq!(column("armies 4 3 3 --engine ilp", "status"), ["reported"]);
}

#[test]
fn a_time_limit_leaves_a_hard_problem_open() {
    for engine in ["sat", "ilp"] {
        let words = format!("solve armies 14 29 29 --engine {engine} --time-limit 0.2 --json");
        assert_eq!(run(&words).exits(3).json()[0]["status"], "open");
    }
}

#[test]
fn models_too_large_for_an_engine_are_refused() {
    run("solve armies 64 700 700 --engine sat --cardinality sequential").fails(2, "limit of");
    run("solve armies 64 700 700 --engine ilp --model pairwise").fails(2, "limit of");
}
