//! Solution files as people really keep them.

use std::ops::Add;

use encoding_rs::EUC_KR;
use rstest::rstest;
use serde_json::Value;

use crate::folder::{self, Folder, can_run, fixture};
use crate::toolchains::has;

fn right(file: &str) -> String {
    fixture(&format!("race-track/solutions/ac/{file}"))
}

fn judge(name: &str, source: impl AsRef<[u8]>) -> Option<Value> {
    Folder::race_track().judge(name, source)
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
#[case(
    "a.py",
    "import sys\nsys.setrecursionlimit(10**7)\ndef f(n): return n and 1 + f(n - 1)\ndef solution(b): return f(10**6)"
)]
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

#[test]
fn a_deep_stack_does_not_make_a_time_out_a_crash() {
    let source = "int f(int n) { volatile char pad[4000] = {1}; return n ? f(n - 1) + pad[0] : 0; }
        int main() { for (volatile int x = f(10000); x;); }";
    let folder = Folder::with(&[("a.in", ""), ("a.out", ""), ("a.c", source)]);
    if can_run("a.c") {
        let facts =
            folder.json(&["judge", "p", "p/a.c", "--memory-limit", "64", "--time-limit", "0.14"]);
        assert_eq!(facts["verdict"], "TLE", "{facts:#}");
    }
}

#[rstest]
#[case("a.py", "def solution(board:", "CE", "SyntaxError")]
#[case("a.js", "function solution(board {", "CE", "SyntaxError")]
#[case("a.js", "import fs from 'fs';\nlet a = ;", "CE", "SyntaxError")]
#[case("a.java", "class A { int solution(int[][] b) { } }", "CE", "return")]
#[case("a.cpp", "int main() { nope; }", "CE", "nope")]
#[case("a.cpp", "int nope();\nint main() { nope(); }", "CE", "nope")]
#[case("a.rs", "fn main() { nope }", "CE", "nope")]
#[case("a.py", "def solution(board): return board[9]", "RE", "IndexError")]
#[case("a.java", "class A { int solution(int[][] b) { return b[9][0]; } }", "RE", "OutOfBounds")]
#[case("a.py", "import sys\nsys.stdin = open('input.txt')", "RE", "it opens a file")]
#[case(
    "a.c",
    "#include <stdio.h>\nint main() { freopen(\"input.txt\", \"r\", stdin); puts(\"0\"); }",
    "WA",
    "it opens `input.txt`"
)]
#[case("a.py", "def solve(board): return 900", "WA", "prints nothing, and has no `solution`")]
#[case("a.py", "def solve(b): return 900\nprint(solve(0))", "WA", "read no input, and has no")]
#[case("a.cpp", "int solution(int n, int board) { return 0; }", "CE", "the site's parameters")]
#[case("a.c", "int solution(int **board) { return 0; }", "CE", "C is judged on standard input")]
#[case("a.py", "def f(n): return f(n - 1) / n if n else 1 / n\nf(99)", "RE", "6 of 101 nested")]
#[case("a.py", "def solution(board): print(900)", "WA", "has to return")]
#[case("a.py", "open('input')", "RE", "it opens a file")]
#[case("a.py", "# open('input.txt')\nprint(7)", "WA", r#""hint":null"#)]
#[case("a.py", "def solution(board): return '900'", "WA", r#"\"900\""#)]
#[case("a.py", "def f(n): return n and f(n - 1)\nf(2000)", "RE", "call `sys.setrecursionlimit")]
#[case(
    "a.py",
    "import sys\nsys.setrecursionlimit(10**9)\ndef f(): f()\nf()",
    "RE",
    "the stack took"
)]
#[case("a.js", "function f() { f(); }\nf();", "RE", "runaway")]
#[case(
    "a.c",
    "int f(int n) { volatile int pad[9] = {n}; return f(n + 1) + pad[0]; }\nint main() { f(0); }",
    "RE",
    "runaway"
)]
#[case(
    "a.py",
    "import mmap\nLOG = 'debug.txt'\nprint(mmap.mmap(0, 0, access=mmap.ACCESS_READ)[:1])",
    "WA",
    r#""hint":null"#
)]
#[case(
    "a.js",
    "const n = require('fs').readFileSync('/dev/stdin', 'utf8')[0];\nfunction solution(a, b) { console.log(a); }\nsolution(n);",
    "WA",
    r#""got":"3""#
)]
#[case(
    "a.cpp",
    "#include <set>\nstruct A {};\nint main() { std::set<A>().insert(A()); }",
    "CE",
    "error: no match for"
)]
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
    let folder = Folder::race_track();
    folder.write("Solution.java", right("Solution.java"));
    let output =
        folder.contest(&["judge", "p", "Solution.java"]).env("PATH", "/nowhere").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(output.stderr.starts_with(b"error: install a JDK"), "{}", output.stderr.escape_ascii());
}

fn seven() -> Folder {
    Folder::with(&[("a.in", "7\n"), ("a.out", "7\n")])
}

#[rstest]
#[case::cpp20(
    "a.cpp",
    "#include <bit>\n#include <cstdio>\nint main() { printf(\"%d\", std::popcount(127u)); }"
)]
#[case::cpp17(
    "a.cpp",
    "#include <cstdio>\nint main() { int concept = 7; printf(\"%d\", concept); }"
)]
#[case::boj(
    "a.c",
    "#include <stdio.h>\nint main() {\n#if BOJ && ONLINE_JUDGE\nputs(\"7\");\n#endif\n}"
)]
#[case::rust("a.rs", "#![deny(warnings)]\n#[cfg(ONLINE_JUDGE)]\nfn main() { print!(\"7\") }")]
#[case::java25("a.java", "void main() { IO.println(List.of(IO.readln()).get(0)); }")]
#[case::kotlin("a.kt", "fun main() = println(readln().toInt())")]
#[case::coloured_numbers(
    "a.js",
    "console.log(+require('fs').readFileSync(process.platform == 'linux' ? 0 : 'a.txt'))"
)]
#[case::asserts("a.py", "n = 0\nassert (n := int(input()))\nprint(n)")]
fn what_the_site_takes_passes_in_any_surroundings(#[case] name: &str, #[case] source: &str) {
    if can_run(name) {
        let folder = seven();
        folder.write(name, source);
        folder.write("package.json", r#"{"type": "module"}"#);
        let mut judge = folder.contest(&["judge", "p", name]);
        judge.envs([("FORCE_COLOR", "1"), ("PYTHONOPTIMIZE", "1"), ("NODE_OPTIONS", "--nonsense")]);
        let facts = folder::json(judge.env("TMPDIR", folder.path("")));
        assert_eq!(facts["verdict"], "AC", "{facts:#}");
    }
}

#[rstest]
#[case::java(
    "a.java",
    r#"// public
    public class A { char c = '"'; public static void main(String[] a) {
        assert false : "as on the sites, this is off";
        System.out.println("public class A {\nexport const b\nimport c from 'd'"); } }"#
)]
#[case::javascript(
    "a.mjs",
    "import { ok as\nfine } from 'assert';\nimport fs from 'fs';\nconst tick = /`/; // `
export const solution = () => `public class A {${`\nexport const b`}\nimport c from 'd'`;"
)]
fn no_string_is_edited(#[case] name: &str, #[case] source: &str) {
    let folder = Folder::with(&[
        ("problem.toml", "function = { name = 'solution', input = ['n'], arguments = ['n'] }"),
        ("a.in", "1"),
        ("a.out", "public class A {\nexport const b\nimport c from 'd'"),
    ]);
    if let Some(facts) = folder.judge(name, source) {
        assert_eq!(facts["verdict"], "AC", "{facts:#}");
    }
}

#[test]
fn clang_and_its_library_get_the_usual_header() {
    if has("clang++ with libc++") {
        let folder = seven();
        folder.write(
            "a.cpp",
            "#include <bits/stdc++.h>\nint main() { std::cout << (_LIBCPP_VERSION ? 7 : 0); }",
        );
        let facts = folder::json(
            folder.contest(&["judge", "p", "a.cpp"]).env("CXX", "clang++ -stdlib=libc++"),
        );
        assert_eq!(facts["verdict"], "AC", "{facts:#}");
    }
}

#[test]
fn a_slow_python_file_is_told_of_pypy() {
    if can_run("a.py") && has("pypy3") {
        let folder = Folder::with(&[("a.in", &"7\n".repeat(1000)), ("a.out", "7\n")]);
        folder.write("a.py", "import sys\nwhile sys.implementation.name != 'pypy': pass\nprint(7)");
        let slow = folder.json(&["judge", "p", "a.py", "--time-limit", "0.1"]);
        assert!(slow["cases"][0]["hint"].as_str().unwrap().contains("--language PyPy"), "{slow:#}");
        assert_eq!(folder.json(&["judge", "p", "a.py", "--language", "pypy"])["verdict"], "AC");
    }
}

#[test]
fn an_endless_loop_on_one_line_is_offered_no_more_time() {
    if can_run("a.py") {
        let folder = Folder::with(&[("a.in", "7000000\n"), ("a.out", "7\n")]);
        folder.write("a.py", "while True: pass");
        let said = folder.transcript(&["judge", "p", "a.py", "--time-limit", "0.1"]);
        assert!(said.contains("endless") && !said.contains("PyPy") && !said.contains("raise"));
    }
}

#[test]
fn java_reads_each_case_of_a_loop_from_its_start() {
    let right = "void main() { IO.println(IO.readln()); }";
    let cases = [("a.in", "1\n5\n"), ("b.in", "2\n6\n"), ("c.in", "3\n7\n")];
    let folder = Folder::with(&[&cases[..], &[("correct.java", right)]].concat());
    if can_run("a.java") {
        let said = folder.transcript(&["judge", "p", "--cmd", "head -n 1"]);
        assert!(said.contains("accepted on all 3 cases"), "{said}");
    }
}

#[rstest]
#[case("a.py", "import helper", "helper.py")]
#[case("a.py", "from helper import f", "helper.py")]
#[case("a.cpp", "#include \"helper.h\"\nint main() {}", "helper.h")]
fn a_missing_sibling_gets_a_hint(#[case] name: &str, #[case] source: &str, #[case] sibling: &str) {
    let folder = seven();
    folder.write(&format!("mine/{sibling}"), "");
    folder.write("mine/f.txt", "");
    if let Some(facts) = folder.judge(name, source) {
        assert!(facts.to_string().contains("sites take one file, so `helper`"), "{facts:#}");
    }
}

#[test]
fn a_function_that_nothing_calls_gets_a_hint() {
    if let Some(facts) = seven().judge("a.py", "def solution():\n    return 7") {
        assert!(facts.to_string().contains("function.name"), "{facts:#}");
    }
}
