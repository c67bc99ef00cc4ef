//! What users stored with earlier releases still opens. Add to these files, and never edit them.

use rstest::rstest;

use crate::folder::Folder;

/// Every key of the first release.
const SETTINGS: &str = r#"title = "두 배"
source = "Programmers 67259"
time_limit_seconds = 10
memory_limit_mb = 256
tolerance = 1e-2

[function]
name = "solution"
input = ["n", "board[n][n]"]
arguments = ["board"]

[bench]
shapes = ["open", "walls"]
sizes = [1000, 3162]
judge_size = 25
baseline = "solutions/ac/baseline.cpp"

[catches]
a = "keeping one cost per cell"
"#;

const SPEC: &str = r##"# A guess: check it against the page, and then delete this line.
T
repeat T as i:
    N M id
    A[N]
    repeat M: u v
    one of:
        "push" x
        "pop" row
"end"

1 <= T <= 100
2 ≤ N, M ≤ 200,000   # from the page
sum(N) <= 2e5
id = i
A in {0, 1, 9}
sorted(A)
1 <= u < v <= N
connected(N, u, v)
0.00 <= x <= 99.99
row in ".#S"
len(row) = N
count(row, "S") = 1
"##;

/// Every key of the first release. `loops` named a protocol that no driver speaks now.
const LANGUAGES: &str = r#"[Shell]
extensions = ["sh"]
install = "a shell"
locate = ["sh", "-c", "command -v sh"]
out_of_memory = "no memory"
defines_function = '{function}\(\)'
reads_input = '\bread\b'
rewrite = [['\bprint\b', 'echo']]

[Shell.stdin]
compile = ["{located}", "-n", "{source}"]
run = ["{located}", "{source}", "{memory_mb}"]
loops = true

[Shell.function]
run = ["{located}", "{source}", "{function}"]
"#;

#[rstest]
fn settings(#[values("", "format = 1\n")] format: &str) {
    let settings = format!("{format}{SETTINGS}");
    let folder = Folder::with(&[("problem.toml", &settings), ("a.in", "1\n0\n"), ("a.out", "2.0")]);
    let judge = |command| folder.transcript(&["judge", "67259", "--cmd", command]);
    let said = judge("echo 2.001");
    assert!(said.contains("10 s, 256 MB") && said.ends_with("status: 0]\n"), "{said}");
    let said = judge("echo 3");
    assert!(said.contains("not within 1e-2 absolute or 1e-2 relative"), "{said}");
}

#[rstest]
#[case::legal("1\n2 2 1\n0 9\n1 2\n1 2\npop S#\nend\n", 0)]
#[case::not_connected("1\n3 2 1\n0 1 9\n1 2\n1 2\npush 0.50\nend\n", 2)]
fn a_spec(#[case] input: &str, #[case] status: u8) {
    let checked = SPEC.split_once('\n').unwrap().1;
    let files = [("input.spec", checked), ("a.in", input), ("correct.sh", "echo 0")];
    let folder = Folder::with(&files).with_shell();
    let call =
        ["stress", "p", "--cmd", "echo 0", "--size", "5", "--cases", "20", "--seconds", "3000"];
    let said = folder.transcript(&call);
    assert!(said.ends_with(&format!("status: {status}]\n")), "{said}");
    assert_eq!(said.contains("connected(N, u, v)"), status == 2, "{said}");
}

#[test]
fn a_draft_is_still_a_guess() {
    let folder = Folder::with(&[("input.spec", SPEC), ("correct.sh", "echo 0")]).with_shell();
    let call =
        ["stress", "p", "--cmd", "echo 0", "--size", "5", "--cases", "20", "--seconds", "3000"];
    assert_eq!(folder.json(&call)["guessed"], true);
}

#[test]
fn a_table_of_languages() {
    let folder = Folder::with(&[("input.spec", "N\n1 <= N <= 9"), ("correct.sh", "cat")]);
    folder.write(".config/contest/languages.toml", LANGUAGES);
    folder.write("a.sh", "read n; print $((n % 5))");
    let facts = folder.json(&["stress", "p", "a.sh", "--seed", "1", "--seconds", "3000"]);
    let found = ["input", "got"].map(|key| &facts["counterexample"][key]);
    assert_eq!(found, ["5\n", "0"], "{facts:#}");
}

#[test]
fn a_counterexample_can_be_shrunk_and_is_not_replaced() {
    let files = [("input.spec", "N\n1 <= N <= 99"), ("correct.sh", "cat")];
    let folder = Folder::with(&files).with_shell();
    let [input, answer] = [".counterexamples/p/1.in", ".counterexamples/p/1.out"];
    folder.write(input, "42\n");
    folder.write(answer, "42\n");
    folder.json(&["stress", "p", "--cmd", "echo 1", "--shrink", input, "--seconds", "3000"]);
    let saved = [input, answer, ".counterexamples/p/2.in"].map(|file| folder.read(file));
    assert_eq!(saved, ["42\n", "42\n", "2\n"]);
}
