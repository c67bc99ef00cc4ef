//! Verdicts, and programs that misbehave.

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use insta::assert_snapshot;
use rstest::rstest;

use crate::folder::{Folder, without_figures};

/// The smallest race-track case has the answer 900, so `echo 900` passes it.
#[rstest]
#[case::never_reads("echo 900", "AC")]
#[case::trailing_space(r"printf '900 \r\n\n'", "AC")]
#[case::floods_standard_error("head -c 30000000 /dev/zero >&2; echo 900", "AC")]
#[case::leaves_a_child("sleep 600 & echo 900", "AC")]
#[case::wrong("echo 901", "WA")]
#[case::not_utf8(r"printf '900\377'", "WA")]
#[case::status("echo 900; exit 3", "RE")]
#[case::signal("kill -SEGV $$", "RE")]
#[case::spins("while :; do :; done", "TLE")]
#[case::child_spins("sh -c 'while :; do :; done' & wait", "TLE")]
#[case::sleeps("sleep 600", "TLE")]
#[case::closes_its_output("exec >&- 2>&-; sleep 600", "TLE")]
#[case::floods("yes", "OLE")]
#[case::eats_memory("tail /dev/zero", "MLE")]
fn first_verdict(#[case] command: &str, #[case] verdict: &str) {
    let limit = if verdict == "TLE" { "0.2" } else { "20" };
    let facts = Folder::race_track().json(&["judge", "p", "--cmd", command, "--time-limit", limit]);
    assert_eq!(facts["cases"][0]["verdict"], verdict, "{facts:#}");
    assert_eq!(facts["cases"].as_array().unwrap().last().unwrap()["verdict"], facts["verdict"]);
}

#[test]
fn a_slow_right_answer_is_called_right() {
    // It spins until its own CPU time, field 14 of its `stat`, has passed 0.5 s.
    let spin = "while read -r line < /proc/$$/stat; set -- $line; [ $((${14} + ${15})) -lt 55 ]; do :; done";
    let command = format!("{spin}; echo 900");
    let facts =
        Folder::race_track().json(&["judge", "p", "--cmd", &command, "--time-limit", "0.5"]);
    assert_eq!(facts["verdict"], "TLE");
    assert!(
        facts["cases"][0]["detail"].as_str().unwrap().starts_with("right, but 0."),
        "{facts:#}"
    );
}

#[test]
fn reports() {
    let judge =
        |arguments: &[&str]| Folder::race_track().transcript(&[&["judge"], arguments].concat());
    let reports = [
        judge(&["p", "--cmd", r"printf '1\n\033[2J1\n2'; echo oops >&2"]),
        judge(&["race", "--cmd", "true"]),
        judge(&["p", "missing.py"]),
        judge(&["p", "p/problem.toml"]),
        judge(&["p", "--cmd", "true", "--time-limit", "0"]),
    ];
    without_figures().bind(|| assert_snapshot!(reports.join("\n")));
}

#[rstest]
fn nothing_outlives_the_judge(#[values("time-out", "INT", "KILL")] end: &str) {
    let folder = Folder::race_track();
    let ids = folder.path("ids");
    let command =
        r#"(setsid sleep 600 & echo $! $$ > "$IDS.new"); mv "$IDS.new" "$IDS"; sleep 600"#;
    let limit = if end == "time-out" { "0.5" } else { "600" };
    let mut judge = folder.contest(&["judge", "p", "--cmd", command, "--time-limit", limit]);
    let mut judge =
        judge.env("IDS", &ids).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    assert!(eventually(|| ids.exists()));
    if end != "time-out" {
        Command::new("sh").args(["-c", &format!("kill -{end} {}", judge.id())]).status().unwrap();
    }
    assert!(!judge.wait().unwrap().success());
    for id in fs::read_to_string(&ids).unwrap().split_whitespace() {
        assert!(eventually(|| !fs::exists(format!("/proc/{id}")).unwrap()), "{id} is alive");
    }
}

fn eventually(holds: impl Fn() -> bool) -> bool {
    (0..6000).any(|_| {
        thread::sleep(Duration::from_millis(50));
        holds()
    })
}

#[test]
fn nohup_is_honoured() {
    let folder = Folder::with(&[("a.in", ""), ("a.out", "1")]);
    let script = r#"trap '' HUP; exec "$0" judge p --cmd "kill -HUP $$; sleep 0.2; echo 1""#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_contest")]).current_dir(folder.path(""));
    assert!(shell.output().unwrap().status.success());
}
