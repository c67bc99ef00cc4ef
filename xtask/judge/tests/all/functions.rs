//! Functions whose cases are written as the site shows them.

use rstest::rstest;

use crate::folder::Folder;

const WORDS: &str = r#"["가 \"b\" \\n", "", "%s{}"]"#;

/// Each returns the words, and the lengths of the rows, as one array of strings.
#[rstest]
#[case(
    "a.py",
    "def solution(words, rows, half, yes):
    return words + [str(len(r)) for r in rows] + [str(rows[0][0] + (half == .5 and yes))]"
)]
#[case(
    "a.js",
    "const solution = (words, rows, half, yes) =>
    [...words, ...rows.map((r) => `${r.length}`), `${rows[0][0] + (half == .5 && yes)}`];"
)]
#[case("a.cpp", "#include <string>\n#include <vector>\nusing namespace std;
vector<string> solution(vector<string> words, const vector<vector<long long>> &rows, double half, bool yes) {
    for (auto &row : rows) words.push_back(to_string(row.size()));
    words.push_back(to_string(rows[0][0] + (half == .5 && yes)));
    return words;
}")]
#[case("a.java", "import java.util.*;
class Solution { public List<String> solution(String[] words, long[][] rows, double half, boolean yes) {
    List<String> all = new ArrayList<>(List.of(words));
    for (long[] row : rows) all.add(\"\" + row.length);
    all.add(\"\" + (rows[0][0] + (half == .5 && yes ? 1 : 0)));
    return all;
} }")]
#[case("a.kt", "class Solution {
    fun solution(words: Array<String>, rows: Array<LongArray>, half: Double, yes: Boolean): Array<String> =
        words + rows.map { \"${it.size}\" } + \"${rows[0][0] + if (half == .5 && yes) 1 else 0}\"
}")]
fn every_type_goes_in_and_out(#[case] name: &str, #[case] source: &str) {
    let input = format!("{WORDS}, [[5000000000, -1], [], [7]], 0.5, true");
    let answer = WORDS.replace(']', r#", "2", "0", "1", "5000000001"]"#);
    let folder = Folder::with(&[
        ("problem.toml", "function.name = 'solution'"),
        ("a.in", &input),
        ("a.out", &answer),
    ]);
    if let Some(facts) = folder.judge(name, source) {
        assert_eq!(facts["verdict"], "AC", "{facts:#}");
    }
}

#[rstest]
#[case("a.py", "def solution(n): return n")]
#[case("a.js", "const solution = (n) => n;")]
#[case("a.cpp", "long long solution(long long n) { return n; }")]
#[case("a.java", "class Solution { long solution(long n) { return n; } }")]
fn sixty_four_bits_come_back_whole(#[case] name: &str, #[case] source: &str) {
    let most = "9223372036854775807";
    let folder = Folder::with(&[
        ("problem.toml", "function.name = 'solution'"),
        ("a.in", most),
        ("a.out", most),
    ]);
    if let Some(facts) = folder.judge(name, source) {
        assert_eq!(facts["verdict"], "AC", "{facts:#}");
    }
}

#[test]
fn what_a_function_prints_is_shown() {
    let folder = Folder::race_track();
    if folder
        .judge("a.py", "def solution(board):\n    print('DEBUG', len(board))\n    return 1")
        .is_some()
    {
        assert!(folder.transcript(&["judge", "p", "mine/a.py"]).contains("printed   DEBUG 3"));
    }
}

#[test]
fn a_right_function_that_mentions_input_and_prints_a_test_call_is_called() {
    let right = "# adds up the input\ndef solution(a):\n    return sum(a)\nprint(solution([4, 9]))";
    let folder = Folder::with(&[
        ("problem.toml", "function.name = 'solution'"),
        ("a.in", "[4, 9]"),
        ("a.out", "13"),
        ("b.in", "[1]"),
        ("correct.py", right),
    ]);
    if let Some(facts) = folder.judge("a.py", "def solution(a): return sum(a)") {
        assert_eq!(facts["verdict"], "AC", "{facts:#}");
    }
}
