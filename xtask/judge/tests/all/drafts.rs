//! From a page to a counterexample, and what is said while `input.spec` is a guess.

use insta::assert_snapshot;
use rstest::rstest;
use serde_json::Value;

use crate::folder::{Folder, can_find_cause};

const PAGE: &str = "시간 제한 1 초\n메모리 제한 64 MB\n입력\n첫째 줄에 N(1 ≤ N ≤ 50)이 주어진다.\n\
    둘째 줄에 N개의 수 A가 주어진다. (1 ≤ A ≤ 9)\n출력\n0\n예제 입력 1\n3\n1 2 9\n예제 출력 1\n0\n";
const GUESS: &str = "# A guess: check it against the page, and then delete this line.\n";
const LIST: &str = "N\nA[N]\n1 <= N <= 50\n1 <= A <= 9\n";
/// The right answer is 0, and this says otherwise if it sees a 7.
const FEARS_SEVEN: &str = "tail -n 1 | grep -c 7; true";

fn guessed(files: &[(&str, &str)]) -> Folder {
    let spec = format!("{GUESS}{LIST}");
    Folder::with(&[&[("input.spec", &*spec), ("correct.sh", "echo 0")], files].concat())
        .with_shell()
}

fn arguments(command: &str) -> [&str; 10] {
    ["stress", "p", "--cmd", command, "--seed", "1", "--seconds", "3000", "--cases", "60"]
}

fn stress(folder: &Folder) -> Value {
    folder.json(&arguments(FEARS_SEVEN))
}

#[test]
fn a_page_gives_a_counterexample_that_is_a_guess_until_the_draft_is_checked() {
    let folder = Folder::with(&[("page.txt", PAGE)]).with_shell();
    std::fs::rename(folder.path("p"), folder.path("saved")).unwrap();
    assert_snapshot!(folder.transcript(&["new", "p", "--from", "saved/page.txt"]));
    folder.write("p/correct.sh", "echo 0");
    let report = stress(&folder);
    assert_eq!(report["counterexample"]["input"], "1\n7\n");
    assert_eq!(report["guessed"], true);
    for command in [FEARS_SEVEN, "echo 0"] {
        assert!(folder.transcript(&arguments(command)).contains("p/input.spec is a guess"));
    }

    folder.write("p/input.spec", folder.read("p/input.spec").replace(GUESS, ""));
    assert_eq!(stress(&folder)["guessed"], false);
    assert!(!folder.transcript(&arguments(FEARS_SEVEN)).contains("guess"));
}

#[test]
fn samples_that_no_layout_reads_give_no_draft() {
    let tests = r#"{"url": "", "tests": [{"input": "1", "output": ""}, {"input": "1 2\n\n3", "output": ""}]}"#;
    let folder = Folder::with(&[("page.json", tests)]);
    let said = folder.transcript(&["new", "q", "--from", "p/page.json"]);
    assert!(said.contains("gave no draft"), "{said}");
    assert!(folder.path("q/sample-2.in").exists() && !folder.path("q/input.spec").exists());
}

#[test]
fn a_guess_gives_way_to_a_generator() {
    let report = stress(&guessed(&[("generator.sh", "echo 1; echo 8$1 | tr 7 1")]));
    assert_eq!(report["counterexample"], Value::Null);
    assert_eq!(report["guessed"], false);
}

#[test]
fn a_guess_gives_way_to_a_validator() {
    let case = [("1.in", "1\n77\n"), ("1.out", "0\n")];
    let validator = ("validator.sh", "tail -n 1 | grep -qx '[0-9][0-9]*'");
    let report = stress(&guessed(&[case[0], case[1], validator]));
    assert!(report["counterexample"]["input"].as_str().unwrap().contains('7'), "{report}");
}

#[test]
fn crashes_of_the_right_solution_count_against_a_guess() {
    let folder = guessed(&[("correct.sh", "tail -n 1 | grep -q '[1-4]' && exit 3; echo 0")]);
    let said = folder.transcript(&arguments("echo 0"));
    assert!(said.contains("suggests that p/input.spec lacks a rule"), "{said}");
}

fn drafted(lines: &str, files: &[(&str, &str)]) -> Folder {
    let spec = format!("{GUESS}N\nA[N]\n1 <= N <= 3  # from the page\n{lines}");
    guessed(&[&[("input.spec", &*spec)], files].concat())
}

#[rstest]
#[case::understood("1 <= A <= 9  # from the page", "counterexample", "")]
#[case::kept_while_shrinking(
    "1 <= A <= 9\nN >= 2  # from the samples",
    "counterexample",
    r#""input":"2\n"#
)]
#[case::trait_broken(
    "1 <= A <= 9\nA != 7  # from the samples",
    "suspect",
    "every sample keeps `A != 7`"
)]
#[case::range_widened(
    "1 <= A <= 2  # from the samples; perhaps 1 <= A <= 8",
    "suspect",
    "`1 <= A <= 2`"
)]
#[case::always_kept(
    "1 <= A <= 9\nA != 7  # from the samples; always kept",
    "pass",
    "every input kept `A != 7`"
)]
#[case::sentence("1 <= A <= 9\n# not understood: No A is lucky.", "suspect", "No A is lucky.")]
fn doubt_makes_a_suspect(#[case] lines: &str, #[case] outcome: &str, #[case] detail: &str) {
    let report = stress(&drafted(lines, &[]));
    assert!(report["outcome"] == outcome && report.to_string().contains(detail), "{report:#}");
}

#[test]
fn a_sample_is_beyond_doubt_and_a_checked_draft_has_none() {
    let lines = "1 <= A <= 9\n# not understood: No A is lucky.";
    let report = stress(&drafted(lines, &[("a.in", "2\n7 3\n"), ("a.out", "0")]));
    assert_eq!(report["counterexample"]["input"], "2\n7 3\n");
    let folder = drafted(lines, &[]);
    assert!(folder.transcript(&arguments(FEARS_SEVEN)).contains("`contest draft p`"));
    folder.write("p/input.spec", folder.read("p/input.spec").replace(GUESS, ""));
    assert_eq!(stress(&folder)["outcome"], "counterexample");
}

#[test]
fn a_pass_names_the_traits_that_a_checked_draft_has_kept() {
    let spec = format!("{LIST}A != 7  # from the samples");
    let report = stress(&guessed(&[("input.spec", &spec)]));
    assert!(report["notes"].to_string().contains("every input kept `A != 7`"), "{report:#}");
}

/// Each takes a 7 for something that the page rules out, and does not crash.
#[rstest]
#[case::sanitizer("correct.c", "#include <stdio.h>\nint n, x, seen[7];
    int main() { for (scanf(\"%d\", &n); n--; seen[x * (x < 8)]++) scanf(\"%d\", &x); puts(\"0\"); }", "with checks")]
#[case::reads_on(
    "correct.sh",
    "read n; read a; case $a in *7*) read more;; esac; echo 0$more",
    "past the end"
)]
#[case::silent(
    "correct.sh",
    "read n; read a; case $a in *7*) ;; *) echo 0;; esac",
    "prints nothing"
)]
fn the_right_solution_speaks_against_an_input(
    #[case] name: &str,
    #[case] right: &str,
    #[case] why: &str,
) {
    if can_find_cause(name) {
        let folder = drafted("1 <= A <= 9", &[("a.in", "1\n1\n"), ("a.out", "0"), (name, right)]);
        let report = stress(&folder);
        assert!(report["outcome"] == "undecided" && report.to_string().contains(why), "{report:#}");
    }
}

#[test]
fn a_draft_that_draws_only_its_sample_is_widened() {
    let spec = format!("{GUESS}N\nN = 5  # from the samples; perhaps 1 <= N <= 9");
    let files = [("input.spec", &*spec), ("correct.sh", "cat"), ("a.in", "5\n"), ("a.out", "5")];
    assert_eq!(guessed(&files).json(&arguments("echo 5"))["suspect"]["input"], "1\n");
}

#[test]
fn a_brute_force_is_no_witness_against_a_large_input() {
    let spec = format!("{GUESS}N\nA[N]\nN in {{1, 9000}}\nA = 1");
    let brute = "read n; [ $n = 1 ] || sleep 600; echo 0";
    let files = [("input.spec", &*spec), ("correct.sh", brute), ("a.in", "1\n1\n"), ("a.out", "0")];
    let folder = guessed(&files);
    folder.write("p/problem.toml", "time_limit_seconds = 0.1");
    assert_eq!(
        folder.json(&arguments("read n; [ $n = 1 ] && echo 0"))["counterexample"]["verdict"],
        "RE"
    );
}

#[test]
fn a_right_solution_that_reads_to_the_end_hides_no_failure() {
    let largest = ("correct.sh", r"tail -n +2 | tr ' ' '\n' | sort -n | tail -n 1");
    let folder = drafted("-9 <= A <= 9", &[("a.in", "1\n5\n"), ("a.out", "5"), largest]);
    let from_zero = r"(tail -n +2; echo 0) | tr ' ' '\n' | sort -n | tail -n 1";
    assert_eq!(folder.json(&arguments(from_zero))["counterexample"]["input"], "1\n-1\n");
}

#[test]
fn a_validator_of_one_rule_leaves_the_limits_of_a_draft_in_force() {
    let folder = drafted("5 <= A <= 9", &[("validator.sh", "! grep -q 8")]);
    assert_eq!(folder.json(&arguments("echo 1"))["counterexample"]["input"], "1\n5\n");
}
