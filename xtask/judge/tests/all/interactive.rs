//! Problems with an interactor.

use std::path::Path;

use rstest::rstest;
use serde_json::Value;

use crate::folder::{Folder, can_find_cause, can_run};
use crate::toolchains::has;

/// Says the case, and wants to hear it back.
const ECHO: &str = "read n < $1; echo $n; read m; [ \"$m\" = $n ] || { echo no >&2; exit 1; }";
const REPEAT: &str = "read n; echo $n";

fn problem(interactor: &str) -> Folder {
    let settings = ("problem.toml", "time_limit_seconds = 0.1");
    Folder::with(&[settings, ("interactor.sh", interactor), ("a.in", "7\n")]).with_shell()
}

fn judged(folder: &Folder, command: &str) -> Value {
    folder.json(&["judge", "p", "--cmd", command])["cases"][0].take()
}

#[rstest]
#[case::right(ECHO, REPEAT, "AC")]
#[case::wrong(ECHO, "echo 8", "WA")]
#[case::silent(ECHO, "true", "WA")]
#[case::crashes_first(ECHO, "read n; exit 3", "RE")]
#[case::crashes_last(ECHO, "read n; echo $n; exit 3", "RE")]
#[case::spins(ECHO, "while :; do :; done", "TLE")]
#[case::sleeps(ECHO, "sleep 100", "TLE")]
#[case::floods("cat > /dev/null", "yes", "OLE")]
#[case::rejected_and_goes_on(ECHO, "yes", "WA")]
#[case::rejected_and_sleeps(ECHO, "echo 8; sleep 1000", "WA")]
#[case::crashes_at_a_refusal("read m; echo -1; sleep 0.3; exit 1", "echo 8; read n; exit 3", "WA")]
#[case::reads_to_the_end("[ $(wc -l) = 99999 ]", "seq 99999", "AC")]
#[case::is_told_much("seq 99999; read m; [ $m = 1 ]", REPEAT, "AC")]
#[case::slow_interactor("sleep 2; read m; [ $m = 1 ]", "echo 1; cat", "AC")]
fn the_first_to_fail_decides(
    #[case] interactor: &str,
    #[case] command: &str,
    #[case] verdict: &str,
) {
    let case = judged(&problem(interactor), command);
    assert_eq!(case["verdict"], verdict, "{case:#}");
    assert!(!case["hint"].to_string().contains("flush"), "{case:#}");
}

#[test]
fn a_failure_shows_who_said_what() {
    let case = judged(&problem(ECHO), "read n; printf 1; sleep 0.1; printf '\\033[2J\\n'");
    assert_eq!(case["dialogue"], "interactor: 7\nsolution:   1\\u{1b}[2J");
    assert_eq!(case["detail"], "no");
}

#[rstest]
#[case("a.c", "#include <stdio.h>\nint main(){getchar();puts(\"7\");while(getchar()>0);}")]
#[case("a.js", "process.stdin.resume()")]
#[case(
    "a.java",
    "class A { public static void main(String[] z) throws Exception { System.in.readAllBytes(); } }"
)]
fn a_missing_flush_is_suggested(#[case] name: &str, #[case] source: &str) {
    let folder = problem(ECHO);
    folder.write("p/problem.toml", "time_limit_seconds = 1000");
    if let Some(facts) = folder.judge(name, source) {
        let hint = facts["cases"][0]["hint"].to_string();
        assert!(facts["verdict"] == "TLE" && hint.contains("flush"), "{facts:#}");
    }
}

#[rstest]
#[case(
    "echo 7; read m; exit 3",
    "exit status: 3\nafter this dialogue:\ninteractor: 7\nsolution:   7"
)]
#[case("kill -SEGV $$", "p/interactor.sh ended with signal: 11")]
#[case("echo 7; read m; true", "p/interactor.sh accepts anything")]
fn a_broken_interactor_gives_no_verdict(#[case] interactor: &str, #[case] words: &str) {
    let report = problem(interactor).transcript(&["judge", "p", "--cmd", REPEAT]);
    assert!(report.contains(words) && report.ends_with("status: 2]\n"), "{report}");
}

#[rstest]
#[case(REPEAT, "AC")]
#[case("echo 8", "WA")]
fn a_checker_reads_what_the_interactor_wrote(#[case] command: &str, #[case] verdict: &str) {
    let folder = problem("cat $1; read m; echo $m > $2");
    folder.write("p/checker.sh", "cmp $1 $2");
    assert_eq!(judged(&folder, command)["verdict"], verdict);
}

#[test]
fn no_process_is_left() {
    if !has("setsid") {
        return;
    }
    let folder = problem("sleep 1000 & read m; echo $! $m >&2; exit 1");
    let case = judged(&folder, "setsid sleep 1000 & echo $! $$; wait");
    let ids = Vec::from_iter(case["detail"].as_str().unwrap().split(' '));
    assert_eq!(ids.len(), 3);
    assert!(ids.iter().all(|id| !Path::new("/proc").join(id).exists()), "{ids:?}");
}

#[test]
fn stress_needs_no_right_solution_and_saves_no_answer() {
    let folder = problem(ECHO);
    folder.write("p/input.spec", "N\n1 <= N <= 1000");
    let stress = |command| {
        folder
            .json(&["stress", "p", "--cmd", command, "--cases", "40", "--seed", "1", "--save", "b"])
    };
    assert_eq!(stress(REPEAT)["cases"], 40);
    let report = folder.transcript(&["stress", "p", "--cmd", REPEAT, "--cases", "4"]);
    assert!(report.contains("The interactor ruled"), "{report}");
    let found = &stress("read n; echo $((n % 12))")["counterexample"];
    assert_eq!(found["dialogue"], "interactor: 12\nsolution:   0\n");
    assert!(folder.read("p/b.in") == "12\n" && !folder.path("p/b.out").exists());
}

#[rstest]
fn a_right_solution_is_said_to_be_unused(#[values("judge", "stress")] task: &str) {
    let folder = problem(ECHO);
    folder.write("p/input.spec", "N\n1 <= N <= 1000");
    folder.write("blog.sh", REPEAT);
    let report = folder.transcript(&[task, "p", "--cmd", "echo 0", "--against", "blog.sh"]);
    assert!(report.contains("note: blog.sh is not used"), "{report}");
}

#[test]
fn a_cause_is_found_in_a_dialogue() {
    let source =
        "#include <stdio.h>\nint main(){int n;scanf(\"%d\",&n);\nprintf(\"%d\\n\",n*1000000000);}";
    if can_find_cause("a.c")
        && let Some(facts) = problem(ECHO).judge("a.c", source)
    {
        assert_eq!(facts["cases"][0]["cause"]["line"], 3, "{facts:#}");
    }
}

#[test]
fn a_python_interactor_may_meet_the_end_of_its_input() {
    if can_run("interactor.py") {
        let folder = Folder::with(&[("interactor.py", "input()"), ("a.in", "7\n")]);
        assert_eq!(judged(&folder, "true")["verdict"], "WA");
    }
}
