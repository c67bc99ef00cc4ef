//! Verdicts, and programs that misbehave.

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use insta::assert_snapshot;
use regex_lite::Regex;
use rstest::rstest;

use crate::folder::Folder;
use crate::toolchains::has;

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

/// A command that ends once its shell's CPU time, fields 14 and 15 of `stat`, reaches `ticks` × 10 ms.
fn spin(ticks: u32) -> String {
    format!(
        "while read -r line < /proc/$$/stat; set -- $line; [ $((${{14}} + ${{15}})) -lt {ticks} ]; do :; done"
    )
}

/// Each script meets two rows of the manual's table.
#[rstest]
#[case("echo no-stack no-memory >&2; yes", "OLE")]
#[case("echo no-stack no-memory >&2; exit 1", "RE")]
#[case("echo no-stack >&2; SPIN; exit 1", "RE")]
#[case("echo no-memory >&2; SPIN; exit 1", "MLE")]
#[case("echo no-memory >&2; while :; do :; done", "MLE")]
#[case("SPIN; exit 1", "TLE")]
#[case("SPIN; echo 2", "TLE")]
#[case("echo 2; exit 1", "RE")]
#[case::words_alone_are_no_fault("echo no-stack no-memory >&2; echo 1", "AC")]
fn the_first_row_wins(#[case] script: &str, #[case] verdict: &str) {
    let folder = Folder::with(&[("a.in", ""), ("a.out", "1")]).with_shell();
    folder.write("a.sh", script.replace("SPIN", &spin(12)));
    let limit = if script.contains("SPIN") || script.contains("while") { "0.1" } else { "20" };
    let facts = folder.json(&["judge", "p", "a.sh", "--time-limit", limit]);
    assert_eq!(facts["verdict"], verdict, "{facts:#}");
}

#[rstest]
fn the_memory_limit_is_as_given(#[values((26, "AC"), (34, "MLE"))] case: (usize, &str)) {
    let settings = "memory_limit_mb = 32\ntime_limit_seconds = 20";
    let folder = Folder::with(&[("a.in", ""), ("a.out", ""), ("problem.toml", settings)]);
    // `tail` holds the whole of its one line.
    let command = format!("head -c {} /dev/zero | tail > /dev/null", case.0 << 20);
    assert_eq!(folder.json(&["judge", "p", "--cmd", &command])["verdict"], case.1);
}

#[rstest]
#[case::at_least_16_mb(1, 16 << 20)]
#[case::twice_the_answer(9 << 20, 18 << 20)]
fn the_output_limit_is_exact(#[case] answer_bytes: usize, #[case] limit: usize) {
    let folder = Folder::with(&[("a.in", ""), ("a.out", &("x".repeat(answer_bytes - 1) + "\n"))]);
    for (bytes, then, verdict) in [(limit, "exit 1", "RE"), (limit + 1, "sleep 600", "OLE")] {
        let command = format!("head -c {bytes} /dev/zero; {then}");
        assert_eq!(folder.json(&["judge", "p", "--cmd", &command])["verdict"], verdict);
    }
}

/// The warden is held up, so that the last bytes are still in the pipe when the program has ended.
#[test]
fn output_that_is_read_after_the_end_counts() {
    let command = format!(
        "head -c {} /dev/zero; sleep 0.1; kill -STOP $PPID; (sleep 0.2; kill -CONT $PPID) & \
         head -c 40001 /dev/zero",
        (16 << 20) - 40_000
    );
    let folder = Folder::with(&[("a.in", ""), ("a.out", "1")]);
    assert_eq!(folder.json(&["judge", "p", "--cmd", &command])["verdict"], "OLE");
}

#[test]
fn a_slow_right_answer_is_called_right() {
    let command = format!("{}; echo 900", spin(55));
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
    let figures = Regex::new(r" +\d+ ms +[\d.]+ MB").unwrap();
    assert_snapshot!(figures.replace_all(&reports.join("\n"), " [time] [memory]"));
}

#[rstest]
fn nothing_outlives_the_judge(#[values("time-out", "INT", "KILL")] end: &str) {
    if !has("setsid") {
        return;
    }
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

/// Opening a pipe that nobody writes to never ends, and looks for no signal.
#[test]
fn an_interrupt_ends_work_that_does_not_look_for_it() {
    let folder = Folder::with(&[]);
    let script = r#"mkfifo page; "$0" new q --from page & exec 3>page; kill -TERM $!; wait $!"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_contest")]).current_dir(folder.path(""));
    let run = shell.output().unwrap();
    assert_eq!((run.status.code(), &*run.stderr), (Some(2), &b"error: interrupted\n"[..]));
}
