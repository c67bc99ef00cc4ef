//! `new` and `listen`.

use std::fs;
use std::io::{self, BufRead, BufReader, Lines, PipeReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use itertools::Itertools;
use rstest::rstest;
use serde_json::json;

use crate::folder::Folder;

const SENT: &str = r#"{"name": "A - \"Sum\"", "url": "https://example.org/tasks/abc1_a",
    "timeLimit": 1500, "memoryLimit": 256, "tests": [{"input": "1 2\n", "output": "3\n"}]}"#;

#[test]
fn new_fills_a_folder_and_overwrites_none() {
    let folder = Folder::with(&[]);
    folder.write("page.json", SENT);
    let new = || folder.transcript(&["new", "sum", "--from", "page.json"]);
    let story = new() + &new() + &folder.read("sum/problem.toml");
    insta::assert_snapshot!(story);
    assert_eq!(
        folder.json(&["judge", "sum", "--cmd", "read a b; echo $((a + b))"])["verdict"],
        "AC"
    );
}

/// Makes the problem `a` from a page, and returns all that is printed.
fn import(page: &str) -> (Folder, String) {
    let folder = Folder::with(&[]);
    folder.write("page.txt", page);
    let transcript = folder.transcript(&["new", "a", "--from", "page.txt"]);
    (folder, transcript)
}

/// `data` has each input and then its output. `notes` has a part of each note on them.
#[rstest]
#[case::boj(
    "입력\n두 수\n예제 입력 1  복사\n1 2\n예제 출력 1  복사\n3\n예제 입력 2 \n 4\n\n5 \n예제 출력 2 \n9\n출처\n대회",
    &["1 2", "3", " 4\n\n5 ", "9"], &[]
)]
#[case::atcoder(
    "Sample Input 1\nCopy\n1 2\nSample Output 1\nCopy\n3\nThe two add up to three.\n\n\
     Sample Input 2Copy\nCopy\nCopy\nSample Output 2Copy\nCopy\n6\n2026-01-02 (Fri)\n10:00:00",
    &["1 2", "3", "Copy", "6"], &["line 7 is left out as an explanation", "line 15 is left out as a heading"]
)]
#[case::codeforces(
    "Input\nOne integer.\n\nOutput\nIts double.\n\nExamples\nInputCopy\n4\nOutputCopy\n8\nNote\nEasy.",
    &["4", "8"], &["line 12 is left out as a heading, with what follows, but may be data: Note"]
)]
#[case::example_in_the_story(
    "<Picture>\nExample\n2 gives 4.\nInput\nOne integer.\nOutput\nIts double.\nExample\ninputCopy\n4\noutputCopy\n8",
    &["4", "8"], &[]
)]
#[case::indented_text(
    "예제 입력\n\n    1\n2\n\n예제 출력\n\n    *\n***", &["    1\n2", "    *\n***"], &["left out: 2, 5, 7"]
)]
#[case::programmers_stdin("입출력 예\n입력 #1\n\n4 5\n출력 #1\n\n9", &["4 5", "9"], &["left out: 3, 6"])]
#[case::blank_first_line(
    "예제 입력 1  복사\n\nabc\n예제 출력 1  복사\n\ncba", &["abc", "cba"], &["left out: 2, 5"]
)]
#[case::sentence(
    "예제 입력 1\n4 7 9\n예제 출력 1\n4 = 2 * 2\n7 is a prime.\n9 = 3 * 3\n출처",
    &["4 7 9", "4 = 2 * 2\n7 is a prime.\n9 = 3 * 3"], &["line 5 is kept"]
)]
#[case::case_sentence(
    "Sample Input\n2\nSample Output\nCase 1: 5\nCase 2: No solution.\nCase 3: 7\n\
     Sample Input\n3\nSample Output\nCase 1: 5\nCase 2: No solution.",
    &["2", "Case 1: 5\nCase 2: No solution.\nCase 3: 7", "3", "Case 1: 5\nCase 2: No solution."],
    &["line 5 is kept", "line 11 is kept"]
)]
#[case::heading_words(
    "예제 입력 1  복사\n3\ncopy\nsource\npaste\n예제 출력 1  복사\nsource",
    &["3\ncopy\nsource\npaste", "source"], &[]
)]
#[case::heading_or_data(
    "Sample Input\n2\nSample Output\nA\nNote", &["2", "A"], &["line 5 is left out as a heading"]
)]
#[case::explanation(
    "예제 입력 1\n3 14\n예제 출력 1\n3\n\n3 → 6 → 7 → 14\n\n예제 입력 2\n1 1\n예제 출력 2\n0",
    &["3 14", "3", "1 1", "0"], &["line 6 is left out as an explanation, with what follows: 3 → 6"]
)]
#[case::doubts(
    "入力例 1\n1\n一です\n出力例 1\n3\n1+2=3\n入力例 2\n2\n出力例 2\n4\n\n2 2",
    &["1\n一です", "3\n1+2=3", "2", "4\n\n2 2"], &["line 3 is kept", "line 6 is kept", "line 12 is kept"]
)]
#[case::phrase_below_a_word(
    "Sample Input\naba\nSample Output\nYes\nIt reads the same", &["aba", "Yes\nIt reads the same"], &["line 5 is kept"]
)]
#[case::some_fences("### Sample Input\n```\n4 5\n```\nSample Output:\n9", &["4 5", "9"], &[])]
#[case::pre_tags(
    "## 예제 입력 1\n\n<pre>4 5\n\n# *a* &lt;\n</pre>\n\n## 예제 출력 1\n\n<pre>9\n</pre>\n\n9 9",
    &["4 5\n\n# *a* <", "9"], &[]
)]
#[case::pre_in_a_div(
    "# A\n<h5>입출력 예</h5>\n<p>입력 #1</p>\n<div><pre><code>1\n\n- 2\n</code></pre></div>\n\n출력 #1\n```\n\n3\n```",
    &["1\n\n- 2", "\n3"], &[]
)]
#[case::one_blank_first_line(
    "<h2>예제 입력 1</h2><pre>\nabc</pre><h2>예제 출력 1</h2><pre>c</pre>",
    &["abc", "c"], &["empty first line under `예제 입력 1`"]
)]
#[case::html_in_two_languages(
    "<h3>入力例 1</h3><pre>\n1</pre><h3>出力例 1</h3><pre>\nIt is so.</pre>\n\
     <h3>Sample Input 1 <span>Copy</span></h3><pre>\n1</pre><h3>Sample Output 1</h3><pre>\nIt is so.</pre>",
    &["1", "It is so."], &[]
)]
#[case::html_with_tags_for_lines(
    "<div>Example</div><div>Input<div>Copy</div></div><pre><div>1</div><div>2</div></pre>\
     <div>Output</div><pre>3<br>4<br></pre>",
    &["1\n2", "3\n4"], &[]
)]
#[case::yukicoder(
    "<h4>サンプル</h4><h5>サンプル1</h5><h6>入力</h6><pre>1</pre><h6>出力</h6><pre>2</pre>", &["1", "2"], &[]
)]
#[case::cses("<h1>Example</h1><p>Input:</p><pre>1</pre><p>Output:</p><pre>2</pre>", &["1", "2"], &[])]
#[case::html_table(
    "<h5>입출력 예</h5>\n<table>\n    <thead><tr>\n<th>s</th>\n<th>return</th>\n</tr>\n</thead>\n    \
     <tbody><tr>\n<td>\"a  b\"</td>\n<td>[1,<br>2]</td>\n</tr>\n</tbody>\n  </table>",
    &["\"a  b\"", "[1, 2]"], &[]
)]
#[case::markdown_table("| s | return |\n|---|---|\n| \"a**b**\" | `[1]` |", &["\"a**b**\"", "[1]"], &[])]
#[case::first_table(
    "표\na\tresult\n1\t2\n\n입출력 예\na\tb\tresult\n1\t2\t3\n4\t5\t9\n입출력 예 설명",
    &["1, 2", "3", "4, 5", "9"], &[]
)]
#[case::wrapped_row(
    "words\tresult\n[\"up\"]\t1\n[\"A\",\n\"b\"]\t2\n[\"c\"]\t3\n[\"d\"] 4",
    &["[\"up\"]", "1", "[\"A\", \"b\"]", "2", "[\"c\"]", "3"], &["end above this line: [\"d\"] 4"]
)]
#[case::letter_case("items\tanswer\t설명\n[\"A\", True]\t3\t셋", &["[\"A\", true]", "3"], &[])]
fn samples_are_whole_or_noted(#[case] page: &str, #[case] data: &[&str], #[case] notes: &[&str]) {
    let (folder, transcript) = import(page);
    let files = (1..).flat_map(|n| ["in", "out"].map(|ending| format!("a/sample-{n}.{ending}")));
    let found: Vec<_> =
        files.map_while(|file| fs::read_to_string(folder.path(&file)).ok()).collect();
    assert_eq!(found, Vec::from_iter(data.iter().map(|text| format!("{text}\n"))), "{transcript}");
    let is_on_samples = |line: &&str| line.starts_with("note:") && !line.contains("assumed");
    let told: Vec<_> = transcript.lines().filter(is_on_samples).collect();
    assert_eq!(told.len(), notes.len(), "{transcript}");
    assert!(told.iter().zip(notes).all(|(told, note)| told.contains(note)), "{transcript}");
}

/// `expected` are parts of `problem.toml` or of the notes.
#[rstest]
#[case::limits_from_prose(
    "Time limit: 1000 ms\nMemory limit: 1 GB\nA robot waits 30 seconds and reads 5 MB.",
    &["seconds = 1\nmemory_limit_mb = 1024\n"]
)]
#[case::ms_kb("Time Limit: 3000MS\t\tMemory Limit: 65536K", &["seconds = 3\nmemory_limit_mb = 64\n"])]
#[case::no_limits("The time limit is strict: 30 s.", &["assumed 2 s and 512 MB"])]
#[case::codeforces(
    "A. Twice\ntime limit per test0.7 seconds\nmemory limit per test256 megabytes",
    &["title = \"A. Twice\"", "seconds = 0.7\nmemory_limit_mb = 256\n"]
)]
#[case::boj(
    "제출\n두 배 성공다국어\n \n시간 제한\t메모리 제한\t제출\n0.5 초 (하단 참고)\t128 MB\t77",
    &["title = \"두 배\"", "0.5\nmemory_limit_mb = 128\nallowances = \"boj\"", "for some languages"]
)]
#[case::no_extra_time(
    "| 시간 제한 | 메모리 제한 |\n|---|---|\n| 1 초 (추가 시간 없음) | 32 MB |",
    &["1\nmemory_limit_mb = 32\nallowances = \"boj-memory\"\ncompare = \"joined\""]
)]
#[case::numbered_title(
    "2000번: 두 배 - Gold IV\n시간 제한\t메모리 제한\n1 초 (추가 시간 없음)\t32 MB (추가 메모리 없음)",
    &["title = \"두 배\"\nsource = \"https://www.acmicpc.net/problem/2000\"", "\"none\""]
)]
#[case::no_extra_memory("시간 제한\t메모리 제한\n1 초\t32 MB (추가 메모리 없음)", &["for some languages"])]
#[case::tex("Add 0.01 to it. An absolute error of $10^{-6}$ is allowed.", &["\nabsolute_tolerance = 1e-6"])]
#[case::flattened("절대/상대 오차는 10-2까지 허용한다.", &["\ntolerance = 1e-2"])]
#[case::multiple("An absolute error of 5*10^-7 is allowed.", &["\nabsolute_tolerance = 5e-7"])]
#[case::percent("An error of 0.01% is allowed.", &["\nrelative_tolerance = 1e-4"])]
#[case::two_sizes("The absolute error may be 0.1, or 0.5 for large N.", &["may allow an error"])]
#[case::both_cases("출력\n맞으면 \"YES\" 또는 \"yes\"를 출력한다.", &["ignore_case = true"])]
#[case::lost("절대/상대 오차는 10까지 허용한다.", &["may allow an error"])]
fn settings_come_from_the_page(#[case] top: &str, #[case] expected: &[&str]) {
    let (folder, transcript) = import(&format!("{top}\nSample Input\n1\nSample Output\n2.0"));
    let all = transcript + &folder.read("a/problem.toml");
    assert!(expected.iter().all(|part| all.contains(part)), "{all}");
}

/// Each part is in the file before its `:`, or with a `!` is not. Spaces in a row count as one.
#[rstest]
#[case("rendered-formulas.html", &["a/input.spec:n <= 10^5 #", "a/input.spec:a <= 10^9 #", "a/statement.md:$1 \\le n \\le 10^5$"])]
#[case("flattened-powers.txt", &["a/input.spec:N <= 2 * 10^5 # from the page, whose 105 is read as 10^5", "a/input.spec:-10^9 <= A <= 10^9"])]
#[case("function-limits.txt", &["a/input.spec:1 <= arr_length <= 1000000 # from the page", "a/input.spec:0 <= arr <= 9 # from the page"])]
#[case("function-commands.txt", &["a/input.spec:ops matches \"A -?[1-9][0-9]{0,2}|R 1\"", "a/input.spec:# not understood: 각 원소는"])]
#[case("sum-over-tests.html", &["a/input.spec:sum(n) <= 2 * 10^5", "a/input.spec!not understood", "a/problem.toml:compare = \"tokens\""])]
#[case("subscripts.html", &["a/input.spec:N\nA[N]\nP[N - 1]\n", "a/input.spec:A[i] < A[i + 1]", "a/input.spec:P[i] < i + 1", "a/input.spec!samples"])]
#[case("story-condition.txt", &["a/input.spec:x <= M", "a/input.spec!x < M"])]
#[case("two-marks.txt", &["a/input.spec:\"D\") = 2 # from the samples"])]
#[case("symmetric.txt", &["a/input.spec:A[i][j] = A[j][i] # from the samples", "a/input.spec:A[i][i] = 0"])]
#[case("any-answer.html", &["a/problem.toml:several_answers = true", "said:If there are several answers, print any"])]
#[case("special-judge.txt", &["a/problem.toml:several_answers = true"])]
#[case("any-case.html", &["a/problem.toml:ignore_case = true", "a/problem.toml!several"])]
#[case("absolute-error.txt", &["a/problem.toml:\nabsolute_tolerance = 1e-2", "a/problem.toml!\ntolerance"])]
#[case("the-word-error.txt", &["a/problem.toml!tolerance"])]
#[case("interactive.html", &["a/sample-1.dialogue:? 3", "said:interactor.py", "said!input.spec"])]
#[case("two-tasks.html", &["a-a/sample-1.out:8", "a-b/sample-1.out:cba", "a-b/problem.toml:B - Reverse", "said!2 samples"])]
#[case("blank-sample-line.html", &["a/sample-1.in:ab\n\ncd\n"])]
#[case("side-by-side.html", &["a/sample-1.in:4", "a/sample-1.out:8"])]
#[case("shift-jis.html", &["a/sample-1.in:1 2", "a/problem.toml:足し算"])]
fn a_saved_page_gives(#[case] page: &str, #[case] parts: &[&str]) {
    let folder = Folder::with(&[]);
    let page = format!("{}/tests/pages/{page}", env!("CARGO_MANIFEST_DIR"));
    folder.write("said", folder.transcript(&["new", "a", "--from", &page]));
    for part in parts {
        let (file, expected) = part.split_once([':', '!']).unwrap();
        let text = folder.read(file).split(' ').filter(|word| !word.is_empty()).join(" ");
        assert_eq!(text.contains(expected), part[file.len()..].starts_with(':'), "{part}\n{text}");
    }
}

#[test]
fn integer_answers_get_no_tolerance() {
    let (folder, transcript) =
        import("The scale has an error of 0.01.\n예제 입력\n1\n예제 출력\n200");
    assert!(transcript.contains("may allow an error"), "{transcript}");
    assert!(!folder.read("a/problem.toml").contains("tolerance"));
}

#[rstest]
#[case("nothing here", "found no sample")]
#[case("\n예제 입력 1\n1\n", "at `예제 입력 1`: a sample needs")]
#[case("<h2>Sample Input</h2>1<h2>Sample Output</h2>2", "no <pre> or code block follows")]
#[case("n\tresult\nabc\t1\n", "row 1 of the table: `abc` is not a JSON value")]
#[case(r#"{"tests": [], "input": {"fileName": "../a"}}"#, "must be plain names")]
fn unclear_pages_are_refused(#[case] page: &str, #[case] message: &str) {
    let (folder, transcript) = import(page);
    assert!(transcript.contains(message) && !folder.path("a").exists(), "{transcript}");
}

/// A running `listen`.
struct Listener {
    process: Child,
    address: String,
    /// Its standard output and error together.
    lines: Lines<BufReader<PipeReader>>,
}

impl Listener {
    fn start(folder: &Folder, flags: &[&str]) -> Self {
        let (reader, writer) = io::pipe().unwrap();
        let mut listen = folder.contest(&["listen", "--port", "0"]);
        listen.args(flags).stdout(writer.try_clone().unwrap()).stderr(writer);
        let process = listen.spawn().unwrap();
        drop(listen);
        let mut lines = BufReader::new(reader).lines();
        let greeting = lines.next().unwrap().unwrap();
        let address = greeting.split([' ', ';']).find(|word| word.starts_with("127.0.0.1:"));
        Self { process, address: address.unwrap().into(), lines }
    }

    /// Returns the status.
    fn post(&self, header: &str, length: usize, body: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "POST / HTTP/1.1\r\n{header}\r\nContent-Length: {length}\r\n\r\n{body}")
            .unwrap();
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        String::from_utf8_lossy(&status[9..]).into_owned()
    }

    /// Returns the line that says what became of the problem.
    fn send(&mut self, url: &str, title: &str) -> String {
        let body = json!({"url": url, "name": title, "tests": []}).to_string();
        assert_eq!(self.post("Host: localhost", body.len(), &body), "200");
        let is_outcome = |line: &String| line.starts_with("Created") || line.starts_with("error");
        self.lines.by_ref().map(Result::unwrap).find(is_outcome).unwrap()
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

#[test]
fn each_problem_gets_one_folder_of_its_own() {
    let folder = Folder::with(&[]);
    let mut server = Listener::start(&folder, &[]);
    let (first, second) = ("https://example.org/one", "https://example.org/two");
    assert!(server.send(first, "A. Sum").starts_with("Created a-sum,"));
    assert!(server.send(second, "A. Sum").starts_with("Created a-sum-2,"));
    assert!(server.send(second, "B. Gap").starts_with("Created b-gap,"));
    assert_eq!(server.send(second, "A. Sum"), "error: this problem already exists, as a-sum-2");
    fs::remove_dir_all(folder.path("a-sum")).unwrap();
    assert!(server.send(first, "A. Sum").starts_with("Created a-sum,"));
}

#[test]
fn listen_takes_only_what_the_extension_sends() {
    let folder = Folder::with(&[]);
    let mut server = Listener::start(&folder, &["--once"]);
    let local = "Host: localhost";
    assert_eq!(server.post("Origin: https://example.org", SENT.len(), SENT), "403");
    assert_eq!(server.post("Origin: null", SENT.len(), SENT), "403");
    assert_eq!(server.post("Host: example.org", SENT.len(), SENT), "403");
    assert_eq!(server.post(local, 17 << 20, ""), "413");
    assert_eq!(server.post(local, 2, "{}"), "400");
    assert!(!folder.path("abc1_a").exists());
    assert_eq!(server.post("Origin: moz-extension://id", SENT.len(), SENT), "200");
    assert!(server.process.wait().unwrap().success());
    assert_eq!(folder.read("abc1_a/sample-1.out"), "3\n");
}

#[test]
fn a_payload_names_its_files_and_asks_for_an_interactor() {
    let folder = Folder::with(&[]);
    let more = r#"{"interactive": true, "input": {"type": "file", "fileName": "a.in"},
        "output": {"type": "file", "fileName": "a.out"},"#;
    folder.write("page.json", SENT.replacen('{', more, 1));
    let report = folder.transcript(&["new", "a", "--from", "page.json"]);
    assert!(report.contains("interactor.py") && report.contains("interactive.md"), "{report}");
    assert!(
        folder
            .read("a/problem.toml")
            .ends_with("256\ninput_file = \"a.in\"\noutput_file = \"a.out\"\n")
    );
    // A dialogue is no case, so nothing can be accused by it.
    assert!(folder.read("a/sample-1.dialogue").ends_with("\n3\n"));
    let report = folder.transcript(&["judge", "a", "--cmd", "false"]);
    assert!(report.contains("has no cases") && report.ends_with("[exit status: 2]\n"), "{report}");
}
