//! The line at which a solution goes wrong.

use rstest::rstest;
use serde_json::{Value, json};

use crate::folder::{self, Folder, can_find_cause, can_run};
use crate::toolchains::has;

/// Add up the values.
fn sums(settings: &str) -> Folder {
    Folder::with(&[
        ("problem.toml", settings),
        ("s.in", "3\n1 2 3\n"),
        ("s.out", "6\n"),
        ("t.in", "5\n2000000000 2000000000 1 1 1\n"),
        ("t.out", "4000000003\n"),
    ])
}

fn failed_case(facts: &Value) -> &Value {
    facts["cases"].as_array().and_then(|cases| cases.last()).unwrap_or_else(|| panic!("{facts:#}"))
}

#[track_caller]
fn assert_cause(facts: &Value, line: usize, words: &str) {
    let cause = &failed_case(facts)["cause"];
    assert!(cause["line"] == line && cause["message"].to_string().contains(words), "{facts:#}");
}

const PAST_THE_END: &str = r#"#include <cstdio>
#include <vector>
int main(){int n;scanf("%d",&n);std::vector<long long> a(n);long long s=0;
for(int i=1;i<=n;i++)scanf("%lld",&a[i]);
for(int i=1;i<=n;i++)s+=a[i];
printf("%lld\n",s);}"#;
const OVERFLOW: &str = r#"#include <cstdio>
int main(){int n,s=0,x;scanf("%d",&n);
while(n--){scanf("%d",&x);
s+=x;}
printf("%d\n",s);}"#;
const NO_RETURN: &str = r#"#include <cstdio>
long long s;
int add(long long x){s+=x;}
int main(){int n;long long x;scanf("%d",&n);
while(n--){scanf("%lld",&x);add(x);}
printf("%lld\n",s);}"#;
/// The compilers warn at different uses, so all are on one line. What is printed is never right.
const UNINITIALISED: &str = r#"#include <cstdio>
int main(){int n;long long s,x;
scanf("%d",&n);
while(n--){scanf("%lld",&x);s+=x;} printf("=%lld\n",s);}"#;
const RECURSION: &str = "int leaf(int n){volatile int pad[999];pad[n%9]=1;return pad[n%9];}
int f(int n){volatile int pad[999];pad[n%9]=leaf(n);
return f(n+1)+pad[n%9];}
int main(){return f(0);}";
const ENDLESS: &str = "volatile int n;
int main(){n=1;
while(n){}
}";

#[rstest]
#[case::index(PAST_THE_END, 4, "index 3 is past the end")]
#[case::overflow(OVERFLOW, 4, "2000000000 + 2000000000 does not fit `int`")]
#[case::no_return(NO_RETURN, 3, "ends with no `return`")]
#[case::uninitialised(UNINITIALISED, 4, "warns that `s` may have no value")]
#[case::division("volatile int n;\nint main(){return 7/n+1;}", 2, "division by zero")]
#[case::empty("#include <stack>\nint main(){return std::stack<int>().top();}", 2, "is empty")]
#[case::recursion(RECURSION, 3, "recurs")]
#[case::endless(ENDLESS, 3, "still here")]
fn cpp(
    #[case] source: &str,
    #[case] line: usize,
    #[case] words: &str,
    #[values("g++", "clang++")] compiler: &str,
) {
    if has(&format!("{compiler} with sanitizers")) {
        let folder = sums("time_limit_seconds = 0.3\nmemory_limit_mb = 64");
        folder.write("a.cpp", source);
        let facts = folder::json(folder.contest(&["judge", "p", "a.cpp"]).env("CXX", compiler));
        assert_cause(&facts, line, words);
    }
}

#[rstest]
#[case::array("a.c", "int a[3]; volatile int n=3;\nint main(){a[n]=1;}", 2, "index 3 is outside")]
#[case::format("a.c", "#include <stdio.h>\nint main(){printf(\"%d\",1LL);}", 2, "warns: format")]
#[case::no_return("a.c", "int f(void){}\nint main(){f();}", 1, "warns that the function may end")]
#[case::rust(
    "a.rs",
    "fn main() { let n = std::hint::black_box(2_000_000_000);
        print!(\"{}\", [n, n].iter().sum::<i32>()); }",
    2,
    "add with overflow"
)]
#[case::python("a.py", "import json\ndef f():\n  json.loads('')\nf()", 3, "JSONDecodeError")]
#[case::java_in_a_library(
    "Parse.java",
    "public class Parse { public static void main(String[] z) {
        new java.util.Scanner(\"\").nextInt(); } }",
    2,
    "NoSuchElementException"
)]
#[case::java_on_a_thread(
    "a.java",
    "class A { public static void main(String[] z) { new Thread(() ->
        z[3].length()).start(); } }",
    2,
    "Index 3 out of bounds"
)]
#[case::kotlin("a.kt", "fun main() {\nlistOf(0).map { 1 / it }\n}", 2, "/ by zero")]
#[case::javascript("a.js", "const a = [];\na[0][0] = 1;", 2, "TypeError")]
fn programs(#[case] name: &str, #[case] source: &str, #[case] line: usize, #[case] words: &str) {
    if can_find_cause(name)
        && let Some(facts) = sums("").judge(name, source)
    {
        assert_cause(&facts, line, words);
    }
}

#[rstest]
#[case("a.cpp", "#include <vector>\nint solution(std::vector<int> a) {\nreturn a[3] | 8; }")]
#[case("a.py", "def solution(a):\n\n  return a[3]")]
#[case("a.java", "class Solution {\nint solution(int[] a) {\nreturn a[3]; } }")]
#[case("a.js", "function solution(a) {\n\nreturn a[3].b; }")]
fn a_function_has_only_its_own_frames(#[case] name: &str, #[case] source: &str) {
    let settings = ("problem.toml", "function.name = 'solution'");
    let folder = Folder::with(&[settings, ("a.in", "[1, 2, 3]"), ("a.out", "6")]);
    if can_find_cause(name)
        && let Some(facts) = folder.judge(name, source)
    {
        assert_cause(&facts, 3, "");
        let trace = failed_case(&facts)["stderr"].as_str().unwrap();
        let is_frame = |line: &&str| line.contains(" at ") || line.contains("File ");
        let frames = trace.lines().filter(is_frame).map(|frame| frame.contains(name));
        assert_eq!(Vec::from_iter(frames), vec![true; usize::from(name != "a.cpp")], "{trace}");
    }
}

#[rstest]
#[case("a.py", "n = 3\ni = s = 0\nwhile i < n * 2 + 1:\n    s += i * 2 + 1", "in lines 3 and 4")]
#[case(
    "a.java",
    "class A { static volatile int n; public static void main(String[] z) {\n\nwhile (n == 0) {}\n} }",
    "a.java, line 3: it was still here"
)]
fn a_time_out_on_a_tiny_input(#[case] name: &str, #[case] source: &str, #[case] place: &str) {
    if can_run(name) {
        let folder = sums("time_limit_seconds = 0.2");
        folder.write(name, source);
        let report = folder.transcript(&["judge", "p", name]);
        assert!(report.contains(place) && report.contains("only 4 values"), "{report}");
        assert!(!report.contains("PyPy") && !report.contains("--time-limit"), "{report}");
    }
}

#[test]
fn a_time_out_in_pypy() {
    if has("pypy3") {
        let folder = sums("time_limit_seconds = 0.2");
        folder.write("a.py", "n = 1\nwhile n: n = n * 3 % 7");
        assert_cause(&folder.json(&["judge", "p", "a.py", "--language", "PyPy"]), 2, "still here");
    }
}

#[test]
fn a_slow_function_is_not_told_of_pypy() {
    let settings = ("problem.toml", "function.name = 'solution'\ntime_limit_seconds = 0.1");
    let long = format!("{:?}", [1000; 100]);
    let folder = Folder::with(&[settings, ("a.in", &long), ("a.out", "6")]);
    if let Some(facts) = folder.judge("a.py", "def solution(n):\n  while n: pass") {
        assert_cause(&facts, 2, "still here");
        assert_eq!(failed_case(&facts)["hint"], Value::Null);
    }
}

#[rstest]
#[case::plainly_wrong("#include <stdio.h>\nint main(){puts(\"5\");}")]
#[case::harmless_shift("volatile int n=31;\nint main(){n=-1<<n;}")]
fn no_cause_without_evidence(#[case] source: &str) {
    if let Some(facts) = sums("").judge("a.c", source) {
        assert_eq!(
            [&facts["verdict"], &failed_case(&facts)["cause"]],
            [&json!("WA"), &Value::Null]
        );
    }
}

#[test]
fn a_missing_sanitizer_is_named() {
    if can_run("a.cpp") {
        let folder = sums("");
        folder.write("a.cpp", OVERFLOW);
        let compiler =
            r#"sh -c 'case $* in *sanitize*) set -- "$@" -lasan-gone; esac; g++ "$@"' sh"#;
        let facts = folder::json(folder.contest(&["judge", "p", "a.cpp"]).env("CXX", compiler));
        let case = failed_case(&facts);
        assert!(
            case["cause"].is_null() && case["hint"].to_string().contains("libasan"),
            "{case:#}"
        );
    }
}

/// The language's compiler counts its runs, and its program names a line only when it is asked to.
#[test]
fn a_language_opts_in_and_only_a_failure_pays() {
    let folder = Folder::with(&[("a.in", "1\n"), ("a.out", "1\n"), ("generator.sh", "echo 2")]);
    let entry = r#"[Shell]
        extensions = ['sh']
        install = 'sh'
        stdin.compile = ['sh', '-c', 'echo "$1" >> "$BUILDS"', 'sh']
        stdin.run = ['sh', '{source}']
        cause = { flags = ['checked'], environment.TELL = 'yes', faults = [['oops (\w+)', 'a $1']] }"#;
    folder.write("builds", "");
    let entry = format!("{entry}\nwritable = [{:?}]", folder.path("builds"));
    folder.write(".config/contest/languages.toml", entry);
    folder.write("p/correct.sh", "cat");
    folder.write("a.sh", "[ $TELL ] && echo oops slip at $0:2 >&2\necho 1 # \x1b[2J");
    let run = |command| {
        let mut contest = folder.contest(command);
        contest.env("BUILDS", folder.path("builds"));
        contest
    };

    assert_eq!(folder::json(&mut run(&["judge", "p", "a.sh"]))["verdict"], "AC");
    assert_eq!(folder.read("builds"), "\n");
    let facts = folder::json(&mut run(&["stress", "p", "a.sh"]));
    assert_eq!(facts["counterexample"]["cause"], json!({"line": 2, "message": "a slip"}));
    assert_eq!(folder.read("builds").matches("checked").count(), 1);
    let report = String::from_utf8(run(&["stress", "p", "a.sh"]).output().unwrap().stdout).unwrap();
    assert!(report.contains(r"2 | echo 1 # \u{1b}[2J"), "{report}");
}
