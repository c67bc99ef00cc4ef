//! The four ways in which `stress` ends.

use rstest::rstest;
use serde_json::Value;

use crate::folder::Folder;

const TWICE: &str = "read n; echo $((2 * n))";
const ADDED: &str = "read n; echo $((n + n))";
const SEVERAL: (&str, &str) = ("problem.toml", "several_answers = true");

/// The input is a number up to 40, and `mine.sh` is on trial.
#[rstest]
#[case::pass(&[("correct.sh", TWICE)], ADDED, "pass", "")]
#[case::wrong(&[("correct.sh", TWICE)], "echo 2", "counterexample", r#""input":"2\n""#)]
#[case::a_copy_is_no_witness(&[("correct.sh", ADDED)], ADDED, "undecided", "other than the one on trial")]
#[case::no_right_solution(&[], ADDED, "undecided", "needs a right solution")]
#[case::a_crash_needs_no_answer(&[], "read n; test $n -lt 7", "counterexample", r#""input":"7\n""#)]
#[case::right_one_crashes(&[("correct.sh", "read n; test $n = 1 && kill -SEGV $$; echo $((2 * n))")], ADDED, "undecided", r"is illegal:\n1")]
#[case::right_one_gives_out(&[("correct.sh", "read n; test $n -gt 35 && kill -SEGV $$; echo $((2 * n))")], ADDED, "pass", "left out")]
#[case::too_few_answers(&[("correct.sh", "read n; test $n -lt 20 && echo $((2 * n))")], ADDED, "undecided", "only 19 cases")]
#[case::another_answer(&[SEVERAL, ("correct.sh", TWICE), ("a.in", "1"), ("a.out", "3")], "echo 2", "suspect", r#""doubts":["the problem has several"#)]
#[case::checker_rejects_the_answer(&[("correct.sh", TWICE), ("checker.sh", "test $(cat $2) != 14")], ADDED, "suspect", "expected output too")]
#[case::checker_needs_the_answer(&[("a.in", "1"), ("a.out", "2"), ("checker.sh", r#"grep -q "^$(cat $3)[0-9]*$" $2"#)], "echo 2", "undecided", "empty answer file")]
#[case::a_crash_among_other_answers(&[SEVERAL, ("correct.sh", TWICE)], "read n; test $n -lt 33", "counterexample", r#""verdict":"RE""#)]
fn the_outcome_follows_the_evidence(
    #[case] files: &[(&str, &str)],
    #[case] mine: &str,
    #[case] outcome: &str,
    #[case] detail: &str,
) {
    let folder = Folder::with(&[files, &[("input.spec", "N\n1 <= N <= 40")]].concat()).with_shell();
    folder.write("mine.sh", mine);
    let call =
        ["stress", "p", "mine.sh", "--seed", "1", "--seconds", "3000", "--json", "--save=kept"];
    let run = folder.contest(&call).output().unwrap();
    let facts: Value = serde_json::from_slice(&run.stdout).unwrap();
    let status = ["pass", "counterexample"].iter().position(|&one| one == outcome).unwrap_or(2);
    assert_eq!(
        (&facts["outcome"], run.status.code()),
        (&outcome.into(), Some(status as i32)),
        "{facts:#}"
    );
    assert!(facts.to_string().contains(detail), "{facts:#}");
    assert!(outcome == "counterexample" || !folder.path("p/kept.in").exists());
}

#[test]
fn the_time_limit_can_be_given() {
    let folder = Folder::with(&[("input.spec", "N\n1 <= N <= 1")]);
    let facts =
        folder.json(&["stress", "p", "--cmd", "while :; do :; done", "--time-limit", "0.1"]);
    assert_eq!(facts["counterexample"]["verdict"], "TLE");
    let said = folder.transcript(&["stress", "p", "--cmd", "false", "--time-limit", "7"]);
    assert!(said.contains("; 7 s, 512 MB") && said.contains("--time-limit 7"), "{said}");
}
