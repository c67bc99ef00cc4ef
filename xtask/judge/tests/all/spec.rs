//! `input.spec` among a folder's other files. Solutions are shell commands, where that is enough.

use std::fs;

use rstest::rstest;
use serde_json::Value;

use crate::folder::{Folder, can_run};

const PATIENT: [&str; 6] = ["--seed", "1", "--seconds", "3000", "--cases", "200"];
const LIST: &str = "N\nA[N]\n1 <= N <= 50\n1 <= A <= 9\n";
/// The right answer is 0, and this says otherwise if it sees a 7.
const FEARS_SEVEN: [&str; 2] = ["--cmd", "tail -n 1 | grep -c 7; true"];

fn folder(files: &[(&str, &str)]) -> Folder {
    Folder::with(&[&[("input.spec", LIST), ("correct.sh", "echo 0")], files].concat()).with_shell()
}

fn stress(folder: &Folder, flags: &[&str]) -> Value {
    folder.json(&[&["stress", "p"], flags, &PATIENT].concat())
}

fn refusal(folder: &Folder) -> String {
    let said = folder.transcript(&[&["stress", "p"][..], &FEARS_SEVEN, &PATIENT].concat());
    assert!(said.ends_with("status: 2]\n"), "{said}");
    said
}

#[rstest]
#[case::clean(LIST.into())]
#[case::from_notepad(format!("\u{FEFF}{}", LIST.replace('\n', "\r\n")))]
fn it_generates_and_shrinks(#[case] spec: String) {
    let facts = stress(&folder(&[("input.spec", &spec)]), &FEARS_SEVEN);
    assert_eq!(facts["counterexample"]["input"], "1\n7\n");
    assert_eq!(facts["notes"], Value::Array(Vec::new()));
}

#[test]
fn a_validator_has_to_accept_as_well() {
    let facts = stress(&folder(&[("validator.sh", "read n; test $n = 3")]), &FEARS_SEVEN);
    let input = facts["counterexample"]["input"].as_str().unwrap();
    assert!(input.starts_with("3\n") && input.matches('1').count() == 2, "{facts:#}");
}

#[test]
fn a_validator_may_refuse_most_inputs_but_not_all() {
    let picky = folder(&[("validator.sh", "read n; read a; test ${a%% *} = 5")]);
    assert_eq!(stress(&picky, &["--cmd", "echo 0", "--size", "9"])["cases"], 200);
    let said = refusal(&folder(&[("validator.sh", "exit 1")]));
    assert!(said.contains("that p/validator.sh refuses"), "{said}");
}

#[test]
fn generators_run_beside_it() {
    let folder = folder(&[("generator.sh", "echo 8; echo 3 1 4 1 5 9 2 6")]);
    let facts = stress(&folder, &["--cmd", "grep -c '3 1 4 1 5 9'; true"]);
    assert_eq!(facts["counterexample"]["input"], "6\n3 1 4 1 5 9\n");
    assert_eq!(stress(&folder, &FEARS_SEVEN)["counterexample"]["input"], "1\n7\n");
}

#[test]
fn a_refused_case_stops_stress_but_never_judge() {
    let folder = folder(&[("a.in", "2\n3 10\n"), ("a.out", "0\n")]);
    insta::assert_snapshot!(refusal(&folder));
    folder.write("p/input.spec", "N N");
    assert!(refusal(&folder).contains("p/input.spec:1:3"));
    let said = folder.transcript(&["judge", "p", "--cmd", "echo 0"]);
    assert!(said.ends_with("status: 0]\n") && !said.contains("input.spec"), "{said}");
}

#[test]
fn a_case_as_people_save_it_is_legal() {
    let folder = folder(&[("a.in", "2 \r\n3  4 \r\n\r\n"), ("b.in", "1\n5")]);
    let facts = stress(&folder, &FEARS_SEVEN);
    assert_eq!(facts["notes"], Value::Array(Vec::new()));
}

#[test]
fn it_describes_the_arguments_of_a_function() {
    if can_run("a.py") {
        let folder = Folder::with(&[
            ("problem.toml", "[function]\nname = 'solution'"),
            ("input.spec", "S[N]\nk\n1 <= k <= N <= 9\nS in \"a-z\"\n1 <= len(S) <= 9"),
            ("correct.py", "def solution(words, k):\n    return len(words[:k])"),
        ]);
        folder.write("a.py", "def solution(words, k):\n    return len(set(words[:k]))");
        let input = &stress(&folder, &["a.py"])["counterexample"]["input"];
        assert_eq!(input.as_str().unwrap().replace(' ', ""), "[\"a\",\"a\"],2\n");
    }
}

#[test]
fn generate_prints_one_input() {
    let folder = folder(&[("generator.sh", "echo seed $1")]);
    let generate = |flags: &[&str]| folder.transcript(&[&["generate", "p"], flags].concat());
    assert_eq!(generate(&["--seed=5"]), generate(&["--seed=5"]));
    assert_ne!(generate(&["--seed=5", "--size=9"]), generate(&["--seed=6", "--size=9"]));
    assert!(generate(&["--seed=5", "--size=max"]).starts_with("50\n"));
    assert!(!generate(&["--seed=5", "--size=max"]).contains("note"));
    folder.write("p/input.spec", "N\nA[N]\n1 <= N <= 50\nA = 0\n2^N < 100");
    assert!(generate(&["--seed=5", "--size=max"]).contains("note: the sizes stop at "));
    fs::remove_file(folder.path("p/input.spec")).unwrap();
    assert_eq!(generate(&["--seed=5"]), "seed 5\n[exit status: 0]\n");
    assert!(generate(&["--size=9"]).contains("--size needs an input.spec"));
}
