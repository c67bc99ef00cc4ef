//! Cases as people save them, tolerances and checkers.

use rstest::rstest;

use crate::folder::{Folder, can_run};

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[rstest]
#[case("a.in", "a.out", "\u{FEFF}가 1\r\n2\r\n".into())]
#[case("A.IN", "A.OUT", utf16("가 1\r\n2"))]
#[case("a.in.txt", "a.ans.txt", b"\xB0\xA1 1\r2\r".into())]
#[case("testcase_1.txt", "testcase_1.txt.out", "가 1\n2".into())]
fn a_solution_gets_the_case_as_a_site_gives_it(
    #[case] input: &str,
    #[case] answer: &str,
    #[case] saved: Vec<u8>,
) {
    let folder = Folder::with(&[]);
    folder.write(&format!("p/{input}"), saved);
    folder.write(&format!("p/{answer}"), utf16("ea b0 80 20 31 0a 32 0a\r\n"));
    assert_eq!(folder.json(&["judge", "p", "--cmd", "echo $(od -An -tx1)"])["verdict"], "AC");
}

#[rstest]
#[case(&[], "p has no cases")]
#[case(&[("input1.txt", ""), ("tests/1.in", "")], "not read: p/input1.txt, p/tests/1.in.")]
#[case(&[("problem.toml", "generated.a = { shape = '', size = 1, seed = 1, sha256 = '', answer = '' }")], "use `cargo xtask`")]
#[case(&[("2.in", ""), ("2.output", ""), ("problem.toml.txt", "")], "not read: p/2.output, p/problem.toml.txt.")]
#[case(&[("a.out", "1")], "a.in is missing")]
#[case(&[("a.in", "1")], "has no .out file, and no right solution")]
#[case(&[("a.in", "1"), ("a.out", "1"), ("a.ans", "1")], "belong to the same case")]
#[case(&[("a.in", "1 2"), ("a.out", "1"), ("problem.toml", "function.name = 'f'")], "a.in: expected JSON")]
#[case(&[("a.in", "1"), ("a.out", "ab"), ("problem.toml", "function.name = 'f'")], "a.out: expected one JSON")]
#[case(&[("a.in", "1"), ("a.out", "1"), ("checker.zig", "")], "checker.zig is in no known language")]
#[case(&[("a.in", "1"), ("a.out", "1"), ("checker.cpp", "#include \"testlib.h\"")], "needs testlib.h: get it from https://")]
fn a_faulty_folder_gives_no_verdict(#[case] files: &[(&str, &str)], #[case] message: &str) {
    let said = Folder::with(files).transcript(&["judge", "p", "--cmd", "cat"]);
    assert!(said.contains(message) && said.ends_with("status: 2]\n"), "{said}");
}

#[test]
fn a_missing_answer_comes_from_the_right_solution() {
    if can_run("a.py") {
        let double = ("correct.py", "print(2 * int(input()))");
        let folder = Folder::with(&[("a.in", "4"), ("singlegen.py", "print(500)"), double]);
        let cases = &folder.json(&["judge", "p", "--cmd", "echo 8"])["cases"];
        assert_eq!([&cases[0]["verdict"], &cases[1]["expected"]], ["AC", "1000"]);
    }
}

#[test]
fn limits_come_from_metadata_and_a_problem_is_found_by_number_or_title() {
    let folder = Folder::with(&[
        ("a.in", "1"),
        ("a.out", "3.41"),
        ("metadata.yaml", "timeLimitMs: 1500\nmemoryLimitMb: 128\n"),
        ("problem.toml", "title = '별자리 만들기'\nsource = 'BOJ 4386'\ntolerance = 1e-2"),
    ]);
    for name in ["4386", "별자리 만들기", "./p/"] {
        let said = folder.transcript(&["judge", name, "--cmd", "echo 3.414213562"]);
        assert!(said.contains("1.5 s, 128 MB") && said.ends_with("status: 0]\n"), "{said}");
    }
}

#[rstest]
#[case("echo 2 1", "AC  accepted", 0)]
#[case("echo 1 1", "not the same values", 1)]
#[case("echo 1", "AssertionError: too few", 1)]
#[case("echo x", "p/checker.py ended with exit status: 1", 2)]
fn a_checker_decides(#[case] command: &str, #[case] message: &str, #[case] status: u8) {
    let checker = "import sys\n\
        got, wanted = (sorted(map(int, open(name).read().split())) for name in sys.argv[2:])\n\
        assert len(got) == len(wanted), 'too few'\n\
        sys.exit(0 if got == wanted else 'not the same values')";
    if can_run("a.py") {
        let folder = Folder::with(&[("a.in", ""), ("a.out", "1 2"), ("checker.py", checker)]);
        let said = folder.transcript(&["judge", "p", "--cmd", command]);
        assert!(
            said.contains(message) && said.ends_with(&format!("status: {status}]\n")),
            "{said}"
        );
    }
}

#[rstest]
#[case(&[0], "AC  accepted")]
#[case(&[1, 2, 4, 8], "WA  wrong answer")]
#[case(&[3, 5, 6, 7, 9, 16, 255], "p/checker.sh ended with")]
fn a_checkers_status_is_read_as_testlibs(#[case] statuses: &[u8], #[case] message: &str) {
    let checker = ("checker.sh", r#"exit $(cat "$2")"#);
    let folder = Folder::with(&[("a.in", ""), ("a.out", "unread"), checker]).with_shell();
    for status in statuses {
        let said = folder.transcript(&["judge", "p", "--cmd", &format!("echo {status}")]);
        assert!(said.contains(message), "{status}: {said}");
    }
}

#[test]
fn a_failure_fits_on_a_screen_and_hides_a_large_input() {
    let large: String = (0..5000).map(|line| format!("{line} {}\n", "x".repeat(200))).collect();
    let folder = Folder::with(&[("large.in", &large), ("large.out", &large)]);
    for number in 0..50 {
        folder.write(&format!("p/{number}.in"), "a");
        folder.write(&format!("p/{number}.out"), "a");
    }
    let said = folder.transcript(&["judge", "p", "--cmd", "tr x y | tee /dev/stderr"]);
    let rows: usize = said.lines().map(|line| line.chars().count().max(1).div_ceil(100)).sum();
    assert!(rows <= 41 && said.contains("(5000 lines, 10000 tokens)"), "{said}");
    assert!(
        said.contains("--shrink p/large.in") && said.ends_with("case 51 of 51\n[exit status: 1]\n")
    );
}

#[test]
fn a_missing_temporary_folder_is_named() {
    let folder = Folder::with(&[("a.in", "1"), ("a.out", "1")]);
    let run =
        folder.contest(&["judge", "p", "--cmd", "cat"]).env("TMPDIR", "/nowhere").output().unwrap();
    assert_eq!(run.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&run.stderr).contains("the temporary folder /nowhere"));
}

#[test]
fn swapped_arguments_are_noticed() {
    let said = Folder::example().transcript(&["judge", "p/mine.py", "p"]);
    assert!(said.contains("name the problem first"), "{said}");
}

#[test]
fn a_strict_checker_sees_no_spaces_at_line_ends() {
    let checker =
        "import sys\nfor name in sys.argv[2:]: assert open(name, 'rb').read() == b'1 2\\n3\\n'";
    if can_run("a.py") {
        let folder = Folder::with(&[("a.in", ""), ("a.out", "1 2 \n3"), ("checker.py", checker)]);
        let facts = folder.json(&["judge", "p", "--cmd", r"printf '1 2 \r\n3 \n\n'"]);
        assert_eq!(facts["verdict"], "AC");
    }
}

#[rstest]
#[case("", "YES 0.3", "differs only in letter case", 1)]
#[case("ignore_case = true", "YES 0.3", "AC  accepted", 0)]
#[case("ignore_case = true", "NO 0.3", "line 1 differs", 1)]
#[case("ignore_case = true\ntolerance = 1e-6", "YES 0.3000001", "AC  accepted", 0)]
#[case("tolerance = 1e-6", "Yes 0.300001", "AC  accepted", 0)]
#[case("tolerance = 1", "Yes 0", "note: with a tolerance of 1,", 0)]
fn the_settings_say_what_may_differ(
    #[case] settings: &str,
    #[case] output: &str,
    #[case] message: &str,
    #[case] status: u8,
) {
    let folder = Folder::with(&[("a.in", ""), ("a.out", "Yes 0.3"), ("problem.toml", settings)]);
    let said = folder.transcript(&["judge", "p", "--cmd", &format!("echo {output}")]);
    assert!(said.contains(message) && said.ends_with(&format!("status: {status}]\n")), "{said}");
    assert_eq!(said.contains("hint"), message.contains("letter case"), "{said}");
}

#[test]
fn a_problem_without_input_is_judged_on_the_empty_one() {
    let files = [("metadata.yaml", "outputOnly: true"), ("correct.sh", "echo hi")];
    let folder = Folder::with(&files).with_shell();
    for (command, verdict) in [("cat; echo hi", "AC"), ("echo ho", "WA")] {
        assert_eq!(folder.json(&["judge", "p", "--cmd", command])["verdict"], verdict);
    }
}
