//! `stress`, seeded and bounded by cases, so that no result depends on the machine's speed.

use std::fs;
use std::path::Path;

use rstest::rstest;
use serde_json::Value;

use crate::checkout::{Checkout, can_run};

fn stress(problem: &str, solution: &[&str], cases: &str) -> Value {
    let flags = ["--seed", "1", "--seconds", "3000", "--cases", cases];
    let facts = Checkout::real().json(&[&["stress", problem], solution, &flags].concat());
    if let Some(saved) = facts["counterexample"]["saved"].as_str().map(Path::new) {
        assert_eq!(facts["counterexample"]["input"], fs::read_to_string(saved).unwrap());
        fs::remove_file(saved.with_extension("out")).and(fs::remove_file(saved)).unwrap();
    }
    facts
}

#[rstest]
#[case("race-track", "wa/one-cost-per-cell.py", "WA", 5)]
#[case("race-track", "wa/right-and-down.py", "WA", 5)]
#[case("zombie-virus", "wa/separate-searches.py", "WA", 3)]
#[case("zombie-virus", "tle/until-all-visited.py", "TLE", 8)]
#[case("moonlight-fox", "wa/both-phases-at-start.py", "WA", 5)]
fn mistakes_are_caught_and_shrunk(
    #[case] problem: &str,
    #[case] file: &str,
    #[case] verdict: &str,
    #[case] size: u32,
) {
    let file = format!("fixtures/{problem}/solutions/{file}");
    if can_run(&file) {
        let found = &stress(problem, &[&file], "5000")["counterexample"];
        assert_eq!(found["verdict"], verdict);
        let sizes = found["input"].as_str().unwrap().lines().next().unwrap().split(' ');
        let sides = sizes.take(if problem == "moonlight-fox" { 1 } else { 2 });
        assert!(
            sides.map(|side| side.parse::<u32>().unwrap()).all(|side| side <= size),
            "{found:#}"
        );
    }
}

#[rstest]
#[case("race-track", "Solution.java")]
#[case("race-track", "slack-400.js")]
#[case("race-track", "from-stdin.py")]
#[case("zombie-virus", "Spread.java")]
#[case("moonlight-fox", "two-phases.rs")]
fn right_solutions_are_not_accused(#[case] problem: &str, #[case] file: &str) {
    if can_run(file) {
        let facts = stress(problem, &[&format!("fixtures/{problem}/solutions/ac/{file}")], "200");
        assert!(
            facts["counterexample"].is_null() && facts["cases"].as_u64() >= Some(200),
            "{facts:#}"
        );
    }
}

#[test]
fn a_seed_repeats_its_run() {
    let run = || {
        let mut facts =
            stress("moonlight-fox", &["--cmd", "read n m; [ $m -lt 3 ] && echo -1"], "1");
        facts["counterexample"]["saved"].take();
        facts
    };
    assert_eq!(run(), run());
}

#[test]
fn a_crash_is_a_counterexample() {
    let crash = stress("race-track", &["--cmd", "exit 3"], "1")["counterexample"].take();
    assert_eq!([&crash["verdict"], &crash["input"]], ["RE", "3\n0 0 0\n0 0 0\n0 0 0\n"]);
}

#[test]
fn running_no_case_is_no_success() {
    let call = ["stress", "race-track", "--cmd", "sleep 600", "--seconds", "0.1"];
    let report = Checkout::real().transcript(&call);
    assert!(report.contains("no case was run") && report.ends_with("status: 2]\n"), "{report}");
}

#[test]
fn saving_overwrites_nothing() {
    let checkout = Checkout::copy(&["race-track"]);
    let stress = |more: &[&str]| {
        checkout.transcript(
            &[&["stress", "race-track", "--cmd", "echo 1", "--seed", "1"], more].concat(),
        )
    };
    assert!(stress(&["--save", "found"]).contains("fixtures/race-track/found.in"));
    assert_eq!(checkout.read("fixtures/race-track/found.out"), "900\n");
    for name in ["found", "max-maze", "../up"] {
        assert!(stress(&["--save", name]).ends_with("[exit status: 2]\n"));
    }
    fs::create_dir_all(checkout.root.join(".counterexamples/race-track")).unwrap();
    checkout.write(".counterexamples/race-track/1.out", "mine");
    assert!(stress(&[]).contains(".counterexamples/race-track/2.in"));
    assert_eq!(checkout.read(".counterexamples/race-track/1.out"), "mine");
}
