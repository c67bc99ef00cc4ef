//! When an output is right, wrong, or neither.

use rstest::rstest;
use serde_json::Value;

use crate::folder::{Folder, can_run};

const TOML: &str = "problem.toml";
const YAML: &str = "metadata.yaml";

fn judged(folder: &Folder, command: &str) -> (Value, Option<i32>) {
    let run = folder.contest(&["judge", "p", "--cmd", command, "--json"]).output().unwrap();
    (serde_json::from_slice(&run.stdout).unwrap(), run.status.code())
}

#[rstest]
#[case((TOML, ""), "1 2", "1\n2", "WA", "512 MB\n")]
#[case((TOML, "compare = 'tokens'"), "1 2", " 1\n\n2", "AC", "by tokens")]
#[case((TOML, "compare = 'tokens'"), "1", "1.0", "WA", "by tokens")]
#[case((TOML, "compare = 'joined'"), "1\n2", "1 2", "AC", "a space as a line end")]
#[case((TOML, "tolerance = 1e-6"), "2000000 0.5", "2000001 0.5", "WA", "1e-6 absolute or 1e-6 rel")]
#[case((TOML, "absolute_tolerance = 0.01"), "999.5", "999.505", "AC", "within 1e-2 absolute\n")]
#[case((TOML, "absolute_tolerance = 0.01"), "999.5", "999.0", "WA", "within 1e-2 absolute\n")]
#[case((TOML, "relative_tolerance = 0.01"), "999.5", "999.0", "AC", "within 1e-2 relative\n")]
#[case((TOML, "relative_tolerance = 0.01"), "0.1", "0.105", "WA", "within 1e-2 relative\n")]
#[case((TOML, "function.name = 'f'\ntolerance = 0.1"), "[100]", "[101]", "WA", "within")]
#[case((YAML, "timeLimitMs: 0"), "1 2", "1\n2", "AC", "2 s, 512 MB; a space as a line end")]
#[case((YAML, "timeLimitMs: 1000"), "1 2", "1  2", "WA", "a space as a line end")]
fn the_settings_decide_and_are_shown(
    #[case] settings: (&str, &str),
    #[case] answer: &str,
    #[case] output: &str,
    #[case] verdict: &str,
    #[case] heading: &str,
) {
    let folder = Folder::with(&[settings, ("a.in", "1"), ("a.out", answer), ("mine", output)]);
    let said = folder.transcript(&["judge", "p", "--cmd", "cat p/mine"]);
    assert!(said.contains(heading) && said.contains(&format!("\n\n{verdict} ")), "{said}");
}

#[rstest]
fn with_several_answers_only_a_crash_is_a_verdict(
    #[values((TOML, "several_answers = true"), (YAML, "isSpecialJudge: true"))] file: (&str, &str),
) {
    let cases = [("a.in", "1"), ("a.out", "0 1"), ("b.in", "10"), ("b.out", "0 10")];
    let folder = Folder::with(&[&cases[..], &[file]].concat());
    assert_eq!(judged(&folder, "read n; echo 0 $n").1, Some(0));
    let (facts, status) = judged(&folder, "read n; echo $n 0");
    assert_eq!((&facts["verdict"], status), (&Value::Null, Some(2)), "{facts:#}");
    assert_eq!([&facts["cases"][0]["expected"], &facts["cases"][0]["got"]], ["0 1", "1 0"]);
    assert_eq!(judged(&folder, "read n; echo $n 0; test $n = 1").0["verdict"], "RE");
}

#[test]
fn the_checker_that_is_suggested_rules_once_it_is_filled_in() {
    let folder = Folder::with(&[(TOML, "several_answers = true"), ("a.in", "7"), ("a.out", "0 7")]);
    let said = folder.transcript(&["judge", "p", "--cmd", "echo 3 4"]);
    let lines = said.lines().skip_while(|line| !line.contains("import sys")).take(9);
    let checker: String = lines.flat_map(|line| [line.trim(), "\n"]).collect();
    if can_run("a.py") {
        folder.write("p/checker.py", &checker);
        assert_eq!(judged(&folder, "echo 3 5").1, Some(2));
        folder.write("p/checker.py", checker.replace("# For example: ", "").replace("raise", "#"));
        assert_eq!(judged(&folder, "echo 3 4").0["verdict"], "AC");
        assert_eq!(judged(&folder, "echo 3 5").0["verdict"], "WA");
    }
}

#[rstest]
fn a_job_that_is_not_done_still_gives_a_document(
    #[values("judge", "stress")] command: &str,
    #[values("no-such-problem", "--no-such-flag")] word: &str,
) {
    let run = Folder::with(&[]).contest(&[command, word, "a.py", "--json"]).output().unwrap();
    let facts: Value = serde_json::from_slice(&run.stdout).unwrap();
    assert!(facts["error"].as_str().unwrap().contains(word), "{facts:#}");
    assert_eq!(run.status.code(), Some(2));
}
