//! `stress` in a plain folder. Runs are bounded by cases, so that none depends on the machine's speed.

use std::fs::{self, File};
use std::process::Command;

use rstest::rstest;
use serde_json::Value;

use crate::folder::{Folder, can_run};
use crate::toolchains::has;

const PATIENT: [&str; 6] = ["--seed", "1", "--seconds", "3000", "--cases", "60"];

fn stress(folder: &Folder, flags: &[&str]) -> Value {
    folder.json(&[&["stress", "p"], flags, &PATIENT].concat())
}

#[rstest]
fn the_example_shrinks_and_a_seed_repeats_its_run(#[values("Python", "PyPy")] language: &str) {
    if can_run("a.py") && (language == "Python" || has("pypy3")) {
        let folder = Folder::example();
        let run = || stress(&folder, &["p/mine.py", "--language", language]);
        let [mut first, mut second] = [run(), run()];
        let found = &first["counterexample"];
        assert!(found["input"].as_str().unwrap().starts_with("3\n"), "{first:#}");
        assert_eq!(found["input"], folder.read(".counterexamples/p/1.in"));
        assert_ne!(
            first["counterexample"]["saved"].take(),
            second["counterexample"]["saved"].take()
        );
        assert_eq!(first, second);
    }
}

#[rstest]
#[case::spins("while True: pass")]
#[case::sleeps("import time; time.sleep(600)")]
fn a_hang_is_a_time_out(#[case] source: &str) {
    if can_run("a.py") {
        let folder = Folder::example_with_programs();
        fs::remove_file(folder.path("p/validator.py")).unwrap();
        folder.write("p/problem.toml", "time_limit_seconds = 0.2");
        folder.write("p/generator.py", "print('1\\n1')");
        folder.write("a.py", source);
        let facts = folder.json(&["stress", "p", "a.py", "--seconds", "3000", "--cases", "1"]);
        assert_eq!(facts["counterexample"]["verdict"], "TLE");
    }
}

/// Each repeats its input, but goes wrong on 23 in a way that only a process of its own is sure
/// to show. Too few cases run afresh to meet that input by chance.
#[rstest]
#[case::at_exit(
    "a.py",
    "import atexit\nn = input()\nprint(n)\nif n == '23': atexit.register(print, 'done')"
)]
#[case::late_thread(
    "a.py",
    "import threading\nn = input()\nprint(n)\nif n == '23': threading.Timer(0.1, print, ['done']).start()"
)]
#[case::unflushed(
    "A.java",
    "class A { public static void main(String[] a) {
        int n = new java.util.Scanner(System.in).nextInt();
        for (char c : (\"\" + n).toCharArray()) System.out.write(c);
        if (n != 23) System.out.flush(); } }"
)]
#[case::first_run(
    "A.java",
    "class A { static int runs; public static void main(String[] a) {
        int n = new java.util.Scanner(System.in).nextInt();
        System.out.println(runs++ == 0 && n == 23 ? 0 : n); } }"
)]
fn a_loop_hides_nothing(#[case] name: &str, #[case] source: &str) {
    if can_run(name) {
        let files = [("input.spec", "N\n1 <= N <= 30"), ("correct.sh", "cat")];
        let folder = Folder::with(&files).with_shell();
        folder.write(name, source);
        let facts = stress(&folder, &[name]);
        assert_eq!(facts["counterexample"]["input"], "23\n", "{facts:#}");

        // The language's own launcher says what the program really prints.
        let input = File::open(folder.path(".counterexamples/p/1.in")).unwrap();
        let mut launcher = Command::new(if name == "a.py" { "python3" } else { "java" });
        let printed = launcher.arg(folder.path(name)).stdin(input).output().unwrap().stdout;
        let printed = String::from_utf8(printed).unwrap();
        assert_eq!(facts["counterexample"]["got"], printed.trim_end(), "{facts:#}");
    }
}

#[rstest]
#[case("generator.py", "raise SystemExit(4)", "p/generator.py ended with exit status: 4")]
#[case("generator.py", "print(0)", "p/generator.py made an input from seed")]
#[case("correct.py", "1 / 0", "p/correct.py ended with exit status: 1")]
#[case("correct.py", "print(1)", "p/correct.py is no right solution: on sample-1 it gives `1`")]
#[case("correct.py", "print('6\\nmore')", "it gives `more`, not ``, in line 2")]
#[case("checker.py", "print('Wrong answer')", "p/checker.py accepts anything")]
#[case("validator.py", "def (", "p/validator.py does not compile")]
fn a_helper_is_blamed_for_its_own_fault(
    #[case] file: &str,
    #[case] source: &str,
    #[case] message: &str,
) {
    if can_run(file) {
        let folder = Folder::example_with_programs();
        folder.write(&format!("p/{file}"), source);
        let said = folder.transcript(&[&["stress", "p", "p/mine.py"][..], &PATIENT].concat());
        assert!(said.contains(message) && said.ends_with("status: 2]\n"), "{said}");
    }
}

#[test]
fn what_is_missing_is_named() {
    insta::assert_snapshot!(Folder::with(&[]).transcript(&["stress", "p", "--cmd", "cat"]));
}

#[test]
fn without_a_validator_nothing_is_shrunk() {
    if can_run("a.py") {
        let folder = Folder::example_with_programs();
        fs::remove_file(folder.path("p/validator.py")).unwrap();
        folder.write("p/generator.py", "print('4\\n1 2 3 4')");
        let facts = stress(&folder, &["--cmd", "echo 0"]);
        assert_eq!(facts["counterexample"]["input"], "4\n1 2 3 4\n");
        assert!(facts["notes"][0].as_str().unwrap().contains("needs a validator"));
    }
}

#[test]
fn a_given_input_is_shrunk_and_saving_overwrites_nothing() {
    if can_run("a.py") {
        let folder = Folder::example_with_programs();
        fs::remove_file(folder.path("p/generator.py")).unwrap();
        folder.write("big.txt", format!("200\r\n{}7\r\n", "5 ".repeat(199)));
        let crash = ["--cmd", "grep -q 7 && exit 3; python3 -c 'print(0)'", "--shrink", "big.txt"];
        let found =
            &stress(&folder, &[&crash[..], &["--save", "seven"]].concat())["counterexample"];
        assert_eq!([&found["verdict"], &found["input"]], ["RE", "1\n7\n"]);
        assert_eq!(folder.read("p/seven.out"), "7\n");
        for name in ["seven", "../up"] {
            let said = folder.transcript(&["stress", "p", "--cmd", "true", "--save", name]);
            assert!(said.contains(name) && said.ends_with("status: 2]\n"), "{said}");
        }
    }
}

#[rstest]
#[case::same_mistake("", true)]
#[case::same_output_by_chance("if len(values) == 6: best = 0\n", false)]
fn a_known_mistake_is_named_only_on_evidence(#[case] difference: &str, #[case] is_named: bool) {
    if can_run("a.py") {
        let folder = Folder::example_with_programs();
        let wrong = folder.read("p/mine.py");
        folder.write(
            "p/solutions/wa/known.py",
            wrong.replace("print(", &format!("{difference}print(")),
        );
        folder.write("p/loss.in", "3\n60 -51 60\n");
        let said = folder.transcript(&["judge", "p", "p/mine.py"]);
        assert_eq!(said.contains("acts like p/solutions/wa/known.py"), is_named, "{said}");
    }
}

#[rstest]
#[case("generator.py", "print('1\\n5')", "No counterexample in 1 case.", 0)]
#[case(
    "correct.py",
    "n = input()\nassert n == '8'\nprint(max(map(int, input().split())))",
    "own programs failed on most",
    2
)]
fn a_thin_search_says_so(
    #[case] file: &str,
    #[case] source: &str,
    #[case] message: &str,
    #[case] status: u8,
) {
    if can_run(file) {
        let folder = Folder::example_with_programs();
        for file in ["validator.py", "sample-1.in", "sample-1.out"] {
            fs::remove_file(folder.path(&format!("p/{file}"))).unwrap();
        }
        folder.write(&format!("p/{file}"), source);
        folder.write("same.py", folder.read("p/correct.py") + "# not a mere copy");
        let said = folder.transcript(&[
            "stress",
            "p",
            "same.py",
            "--seed",
            "1",
            "--cases",
            "8",
            "--seconds",
            "3000",
        ]);
        assert!(
            said.contains(message) && said.ends_with(&format!("status: {status}]\n")),
            "{said}"
        );
    }
}

#[test]
fn ctrl_c_reports_how_far_it_came() {
    if can_run("a.py") {
        let folder = Folder::example_with_programs();
        folder.write("p/correct.py", "print(6)");
        let script = r#"exec "$0" stress p --json --seconds 3000 --cmd "kill -INT $$; sleep 600""#;
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_contest")]).current_dir(folder.path(""));
        let run = shell.env("XDG_CACHE_HOME", folder.path(".cache")).output().unwrap();
        let facts: Value = serde_json::from_slice(&run.stdout).unwrap();
        assert_eq!((run.status.code(), &facts["interrupted"]), (Some(2), &true.into()));
    }
}

#[test]
fn ctrl_c_in_the_very_last_run_keeps_the_counterexample() {
    let folder = Folder::with(&[("generator.sh", "echo 1"), ("correct.sh", "echo 7")]).with_shell();
    let stress = |last_run: usize| {
        let script = r#"exec "$0" stress p --seconds 3000 --cmd "echo >> runs
            if [ \$(wc -l < runs) = $1 ]; then kill -INT $$; sleep 600; fi""#;
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_contest"), &last_run.to_string()]);
        shell.current_dir(folder.path("")).env("XDG_CACHE_HOME", folder.path(".cache"));
        shell.env("XDG_CONFIG_HOME", folder.path(".config")).output().unwrap().status.code()
    };
    assert_eq!(stress(0), Some(1));
    assert_eq!(stress(2 * folder.read("runs").len()), Some(1));
    assert_eq!(folder.read(".counterexamples/p/2.in"), "1\n");
}

#[test]
fn outputs_that_break_the_checker_are_no_pass() {
    if can_run("a.py") {
        let folder = Folder::with(&[
            ("generator.py", "import sys; print(sys.argv[1])"),
            ("correct.py", "print(1)"),
            ("checker.py", "import sys; int(open(sys.argv[2]).read())"),
        ]);
        folder.write("a.py", "print(1 if int(input()) % 3 else None)");
        let said = folder.transcript(&[&["stress", "p", "a.py"][..], &PATIENT].concat());
        assert!(
            said.contains("the checker failed on some") && said.ends_with("status: 2]\n"),
            "{said}"
        );
    }
}

#[test]
fn a_stray_copy_does_not_replace_the_right_solution() {
    if can_run("a.py") {
        let folder = Folder::with(&[
            ("generator.py", "print(1)"),
            ("correct.py", "print(7)"),
            ("correct (1).py", "print(8)"),
        ]);
        let said = folder.transcript(&[&["stress", "p", "--cmd", "echo 8"][..], &PATIENT].concat());
        assert!(said.contains("against p/correct.py;") && said.ends_with("status: 1]\n"), "{said}");
    }
}
