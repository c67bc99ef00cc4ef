//! Solution files as people really keep them.

use std::fs;
use std::ops::Add;

use encoding_rs::EUC_KR;
use rstest::rstest;
use serde_json::Value;
use tempfile::TempDir;

use crate::checkout::{self, Checkout, can_run};

fn right(file: &str) -> String {
    Checkout::real().read(&format!("fixtures/race-track/solutions/ac/{file}"))
}

/// Judges it in an awkward place and locale, and checks that its folder is left as it was.
fn judge(name: &str, source: impl AsRef<[u8]>) -> Option<Value> {
    can_run(name).then(|| {
        let folder = TempDir::with_prefix("내 풀이 'x' $HOME ").unwrap();
        let path = folder.path().join(name);
        fs::write(&path, &source).unwrap();
        let mut command = Checkout::real().xtask(&["judge", "race-track", name]);
        command.current_dir(&folder).env("LC_ALL", "C");
        let facts = checkout::json(command);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        assert_eq!(fs::read(path).unwrap(), source.as_ref());
        facts
    })
}

fn cp949(text: &str) -> Vec<u8> {
    EUC_KR.encode(&text.replace('\n', "\r\n")).0.into_owned()
}

const JAVA_TEST: &str =
    "public static void main(String[] a) { System.out.println(900); } public int solution";
const JAVA_READER: &str = "public static void main(String[] a) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    int n = in.nextInt();
    int[][] board = new int[n][n];
    for (int[] row : board) for (int c = 0; c < n; c++) row[c] = in.nextInt();
    System.out.println(new Solution().solution(board));
} public int solution";

#[rstest]
#[case::java_package_and_hangul("경주로 건설.java", cp949(&format!(
    "package 카카오.lv3; // 똠방각하\n{}",
    right("Solution.java").replace("class Solution", "public class 경주로_건설").replace("public int solution", JAVA_TEST),
)))]
#[case::java_decomposed_hangul("a.java", right("Solution.java").replace("class Solution", "public final class \u{1100}\u{1161}").into())]
#[case::java_program_with_a_helper("Main.java", format!("\u{FEFF}package boj;\n{}", right("Solution.java").replace("public int solution", JAVA_READER)).into())]
#[case::java_inner_class("a.java", right("Solution.java").replace("class Solution {", "public class A { class Solution {").replace("static ", "").add("}").into())]
#[case::java_with_an_old_attempt("a.java", right("Solution.java").replace("class Solution {", "public class Z { static class Old { int solution(int[][] b) { return 0; } }").into())]
#[case::javascript_module("my.mjs", format!("import assert from 'assert';\n{}assert(true);\nexport {{ solution }};\n", right("slack-400.js")).into())]
#[case::python_with_a_test_call("my.py", cp949(&format!(
    "# -*- coding: cp949 -*-\n# 경주로\nimport sys\ninput = sys.stdin.readline\n{}print(solution([[0] * 3] * 3))\n",
    right("by-direction.py"),
)))]
#[case::python_program_with_a_helper("my.py", format!(
    "{}n = int(input())\nprint(solution([list(map(int, input().split())) for _ in range(n)]))\n",
    right("by-direction.py").replace("len(board) - 1", "n - 1"),
).into())]
#[case::cpp_with_a_main_and_macros("my.cpp", format!(
    "\u{FEFF}#include <cstdio>\n#define endl '\\n'\nint visit[9];\n{}int main() {{ std::puts(\"900\"); }}\n",
    right("by-axis.cpp").replace(">> board", ">> &board"),
).into())]
#[case::javascript_that_prints("my.js", format!("{}console.log(solution([[0]]));\nmodule.exports = solution;", right("slack-400.js")).into())]
fn accepted(#[case] name: &str, #[case] source: Vec<u8>) {
    if let Some(facts) = judge(name, source) {
        assert_eq!(facts["verdict"], "AC", "{facts:#}");
    }
}

#[rstest]
#[case("a.py", "def f(n): return n and 1 + f(n - 1)\ndef solution(b): return f(10**6)")]
#[case("a.js", "const f = (n) => n && 1 + f(n - 1); const solution = (b) => f(1e6);")]
#[case(
    "a.java",
    "class A { int f(int n) { return n == 0 ? 0 : 1 + f(n - 1); } int solution(int[][] b) { return f(1000000); } }"
)]
#[case(
    "a.c",
    "#include <stdio.h>\nint f(int n) { volatile char pad[99] = {1}; return n ? f(n - 1) + pad[0] : 0; }\nint main() { printf(\"%d\", f(1000000)); }"
)]
fn recursion_a_million_deep(#[case] name: &str, #[case] source: &str) {
    if let Some(facts) = judge(name, source) {
        assert_eq!([&facts["verdict"], &facts["cases"][0]["got"]], ["WA", "1000000"], "{facts:#}");
    }
}

#[rstest]
#[case("a.py", "def solution(board:", "CE", "SyntaxError")]
#[case("a.js", "function solution(board {", "CE", "SyntaxError")]
#[case("a.java", "class A { int solution(int[][] b) { } }", "CE", "return")]
#[case("a.cpp", "int main() { nope; }", "CE", "nope")]
#[case("a.rs", "fn main() { nope }", "CE", "nope")]
#[case("a.py", "def solution(board): return board[9]", "RE", "IndexError")]
#[case("a.java", "class A { int solution(int[][] b) { return b[9][0]; } }", "RE", "OutOfBounds")]
#[case("a.py", "import sys\nsys.stdin = open('input.txt')", "RE", "it opens `input.txt`")]
#[case(
    "a.c",
    "#include <stdio.h>\nint main() { freopen(\"input.txt\", \"r\", stdin); puts(\"0\"); }",
    "RE",
    "it opens `input.txt`"
)]
#[case("a.py", "def solve(board): return 900", "WA", "prints nothing, and has no `solution`")]
#[case("a.py", "def solve(b): return 900\nprint(solve(0))", "WA", "reads no input, and has no")]
#[case("a.cpp", "int solution(int n, int board) { return 0; }", "CE", "the site's parameters")]
#[case("a.c", "int solution(int **board) { return 0; }", "CE", "C is judged on standard input")]
#[case("a.py", "def f(n): return f(n - 1) / n if n else 1 / n\nf(99)", "RE", "6 of 101 nested")]
#[case("a.py", "def solution(board): print(900)", "WA", "has to return")]
#[case("a.py", "open('input')", "RE", "it opens a file")]
#[case("a.py", "# open('input.txt')\nprint(7)", "WA", r#""hint":null"#)]
#[case("a.py", "def solution(board): return '900'", "WA", "'900'")]
#[case(
    "a.java",
    "class A { int solution(int[][] b) { return new long[1 << 30].length; } }",
    "MLE",
    "512 MB"
)]
fn failures_say_why(
    #[case] name: &str,
    #[case] source: &str,
    #[case] verdict: &str,
    #[case] why: &str,
) {
    if let Some(facts) = judge(name, source) {
        assert!(facts["verdict"] == verdict && facts.to_string().contains(why), "{facts:#}");
    }
}

#[test]
fn a_missing_compiler_is_named() {
    let checkout = Checkout::real();
    // The first run fills the cache of generated cases, which needs cargo on the path.
    checkout.json(&["judge", "race-track", "--cmd", "true"]);
    let mut judge =
        checkout.xtask(&["judge", "race-track", "fixtures/race-track/solutions/ac/Solution.java"]);
    let output = judge.env("PATH", "/nowhere").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(output.stderr.starts_with(b"error: install a JDK"), "{}", output.stderr.escape_ascii());
}

#[rstest]
#[case("print(input())", true)]
#[case("open('input.txt')", false)]
fn a_hint_replaces_the_purpose_of_the_case(#[case] source: &str, #[case] shown: bool) {
    if can_run("a.py") {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("a.py");
        fs::write(&path, source).unwrap();
        let report = Checkout::real().transcript(&["judge", "race-track", path.to_str().unwrap()]);
        assert_eq!(report.contains("there to catch"), shown, "{report}");
    }
}
