//! Checkers and validators are tested, not taken at their word, and their builds are kept current.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use rstest::rstest;

use crate::folder::{Folder, can_run, json};

const COMPARES: &str = "import sys\nassert open(sys.argv[2]).read() == open(sys.argv[3]).read()";
const THREAD: &str =
    "import threading\ndef main(): assert RULE\nthreading.Thread(target=main).start()";

fn three(files: &[(&str, &str)]) -> Folder {
    Folder::with(&[&[("a.in", "1"), ("a.out", "3")], files].concat())
}

#[track_caller]
fn expect(said: &str, message: &str, status: u8) {
    assert!(said.contains(message) && said.ends_with(&format!("status: {status}]\n")), "{said}");
}

fn says(folder: &Folder, output: &str) -> String {
    folder.transcript(&["judge", "p", "--cmd", &format!("echo {output}")])
}

/// Each reads a number, which `x` is not, and asserts that it is 3.
#[rstest]
#[case::c("checker.c", r#"#include <assert.h>
    #include <stdio.h>
    #include <stdlib.h>
    int main(int c, char **v) {
        int n; if (fscanf(fopen(v[2], "r"), "%d", &n) < 1) abort(); assert(n == 3 && "not three"); }"#)]
#[case::java(
    "checker.java",
    r#"class A { public static void main(String[] v) throws Exception {
    var in = new java.util.Scanner(new java.io.File(v[1]));
    new Thread(() -> { assert in.nextInt() == 3 : "not three"; }).start(); } }"#
)]
#[case::node(
    "checker.js",
    "const n = BigInt(require('fs').readFileSync(process.argv[3], 'utf8'));
    require('assert')(n == 3, 'not three');"
)]
#[case::python("checker.py", &THREAD.replace("RULE", "int(open(__import__('sys').argv[2]).read()) == 3, 'not three'"))]
#[case::rust(
    "checker.rs",
    r#"fn main() { let _ = std::thread::spawn(|| {
    let text = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    assert!(text.trim().parse::<u8>().unwrap() == 3, "not three"); }).join(); }"#
)]
fn only_a_failed_assertion_rejects(#[case] name: &str, #[case] source: &str) {
    if can_run(name) {
        let folder = three(&[(name, source)]);
        expect(&says(&folder, "3"), "AC", 0);
        expect(&says(&folder, "4"), "not three", 1);
        let crash = says(&folder, "x");
        expect(&crash, &format!("p/{name} ended with"), 2);
        assert!(!crash.contains("solution.") && !crash.contains(".cache"), "{crash}");
    }
}

#[rstest]
#[case::never_rejects(&[("checker.py", "def check(i, o, a): return o == a")], "4", "p/checker.py accepts anything", 2)]
#[case::wordy(&[("checker.py", &*format!("{COMPARES}\nprint('No differences')"))], "3", "AC", 0)]
#[case::wants_any_text(&[("checker.py", "import sys\nassert open(sys.argv[2]).read().strip()")], "4", "AC", 0)]
#[case::one_free_case(&[("checker.py", &*format!("{COMPARES} or len(open(sys.argv[1]).read()) < 3")), ("b.in", "100"), ("b.out", "4")], "4", "AC", 0)]
#[case::no_last_line_end(&[("checker.py", "import sys\nassert open(sys.argv[2]).read() == '3'")], "3", "AC", 0)]
#[case::last_line_end(&[("checker.py", "import sys\nassert open(sys.argv[2]).read() == '3\\n'")], "3", "AC", 0)]
#[case::no_marks(&[("checker.py", "import sys\nsys.stderr.write('partially correct (0) ')")], "4", "scores are not judged", 2)]
#[case::points(&[("checker.py", "import sys\nsys.stderr.write('points 9')\nexit(7)")], "3", "scores are not judged", 2)]
#[case::answer_for_interactor(&[("interactor.py", "import sys\nassert input() == open(sys.argv[3]).read().strip()")], "3", "AC", 0)]
#[case::no_number(&[("interactor.py", "int(input())")], "'? 50'", "expected a number, and got `? 50`", 1)]
#[case::own_slip(&[("interactor.py", "input()\nint('x')")], "3", "p/interactor.py ended with", 2)]
#[case::two(&[("checker.old.py", "pass"), ("checker.py", COMPARES)], "4", "checker.old.py is not the problem's checker: that is checker.py", 1)]
#[case::near_miss(&[("check.py", "pass")], "4", "p/check.py is not the problem's checker", 1)]
fn a_checker_is_taken_by_its_deeds(
    #[case] files: &[(&str, &str)],
    #[case] output: &str,
    #[case] message: &str,
    #[case] status: u8,
) {
    if can_run("a.py") {
        expect(&says(&three(files), output), message, status);
    }
}

#[rstest]
#[case::java(
    "validator.java",
    "class A { public static void main(String[] a) {
    assert new java.util.Scanner(System.in).nextInt() >= 5; } }",
    r#""input": "5\n""#,
    1
)]
#[case::thread("validator.py", &THREAD.replace("RULE", "int(input()) >= 5"), r#""input": "5\n""#, 1)]
#[case::lax("validator.py", "print('INVALID')", "p/validator.py accepts even rubbish", 2)]
fn a_validator_is_taken_by_its_deeds(
    #[case] name: &str,
    #[case] source: &str,
    #[case] message: &str,
    #[case] status: u8,
) {
    if can_run(name) {
        let files = [(name, source), ("correct.sh", "echo 3"), ("nine.txt", "9")];
        let folder = Folder::with(&files).with_shell();
        let call = ["stress", "p", "--cmd", "echo 4", "--shrink", "p/nine.txt", "--json"];
        expect(&folder.transcript(&call), message, status);
    }
}

#[test]
fn a_build_is_kept_until_a_header_changes_or_a_file_is_lost() {
    if can_run("a.c") {
        let folder = three(&[]);
        let header = folder.path("rule.h");
        let source = format!("#include \"{}\"\nint main() {{ return STATUS; }}", header.display());
        folder.write("p/checker.c", source);
        folder.write("rule.h", "#define STATUS 1");
        expect(&says(&folder, "3"), "WA", 1);
        let mut builds = fs::read_dir(folder.path(".cache/contest/helpers")).unwrap();
        let program = builds.next().unwrap().unwrap().path().join("solution");
        let built = || program.metadata().unwrap().modified().unwrap();
        let first = built();
        expect(&says(&folder, "3"), "WA", 1);
        assert_eq!(built(), first);

        fs::remove_file(&program).unwrap();
        expect(&says(&folder, "3"), "WA", 1);
        folder.write("rule.h", "#define STATUS nope");
        expect(&says(&folder, "3"), "p/checker.c:2:", 2);
    }
}

#[test]
fn a_generators_lines_are_not_trimmed() {
    let folder = Folder::with(&[("generator.sh", "printf 'a b '")]).with_shell();
    assert_eq!(folder.contest(&["generate", "p"]).output().unwrap().stdout, b"a b \n");
}

#[test]
fn a_build_is_not_kept_for_another_compiler() {
    let folder = three(&[("checker.own", "")]);
    let entry = "[Own]\nextensions = ['own']\ninstall = 'it'
        stdin = { compile = ['own-compiler'], run = ['sh', 'built'] }";
    folder.write(".config/contest/languages.toml", entry);
    for version in ["new", "old"] {
        let compiler = format!("{version}/own-compiler");
        folder.write(&compiler, format!("#!/bin/sh\necho 'echo {version} >&2; exit 1' > built"));
        fs::set_permissions(folder.path(&compiler), PermissionsExt::from_mode(0o755)).unwrap();
        let path = format!("{}:/bin:/usr/bin", folder.path(version).display());
        let facts = json(folder.contest(&["judge", "p", "--cmd", "echo 3"]).env("PATH", path));
        assert_eq!(facts["cases"][0]["detail"], version);
    }
}

#[test]
fn a_build_is_not_kept_for_another_driver() {
    let folder = three(&[("checker.own", "")]);
    let entry = "[Own]\nextensions = ['own']\ninstall = 'it'\nstdin.run = ['sh', '{drivers}/own']";
    folder.write(".config/contest/languages.toml", entry);
    for version in ["old", "newer"] {
        folder.write(".config/contest/drivers/own", format!("echo {version} >&2; exit 1"));
        assert_eq!(folder.json(&["judge", "p", "--cmd", "echo 3"])["cases"][0]["detail"], version);
    }
}

#[test]
fn a_cache_that_cannot_be_written_is_done_without() {
    let folder = three(&[("checker.sh", "cmp $2 $3")]).with_shell();
    folder.write(".cache", "a file, where a folder should be");
    expect(&says(&folder, "3"), "AC", 0);
}
