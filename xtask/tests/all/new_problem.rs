//! The daily loop, from `new` to a verdict.

use insta::assert_snapshot;

use crate::checkout::{self, PROGRAMS, add_problem, json, transcript, without_figures};

const UNSOLVED: &str = "todo!()";

#[test]
fn from_scaffold_to_verdict() {
    let mut story = checkout::new("4386");
    let scaffold = checkout::read("crates/4386/src/main.rs")
        .replace("n: usize;", "n: usize; a: [i32; n];")
        .replace("{ n }", "{ a, .. }");
    let solve =
        |body: &str| checkout::write("crates/4386/src/main.rs", &scaffold.replace(UNSOLVED, body));
    story += &transcript(&["test-all", "4386"]);
    for (name, input, answer) in
        [("small", "2\n1 2", "3"), ("large", "3\n1000000000 1000000000 1000000000", "3000000000")]
    {
        checkout::write(&format!("fixtures/4386/{name}.in"), input);
        checkout::write(&format!("fixtures/4386/{name}.out"), answer);
    }
    story += &transcript(&["test-all", "p4386", "--case", "small"]);
    solve("a.into_iter().reduce(|sum, value| sum + value).unwrap()");
    story += &transcript(&["test-all", "4386"]);
    story += &transcript(&["stress", "4386", "--seed", "1", "--cases", "1"]);
    story += &transcript(&["bench", "4386"]);
    assert_snapshot!(without_figures(&story));

    checkout::write("fixtures/4386/problem.toml", "time_limit_seconds = 0.2");
    for (body, verdict) in [("loop { std::thread::park() }", "TLE"), ("nope", "CE")] {
        solve(body);
        assert_eq!(
            json(&["test-all", "4386", "--case", "small"])["problems"][0]["verdict"],
            verdict
        );
    }
}

#[test]
fn a_plain_program_passes_whatever_stands_beside_it() {
    add_problem(
        "abc300_a",
        "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap()) }",
        ["1", "1"],
    );
    checkout::write("crates/abc300_a/src/bin/a_brute.rs", "fn main() {}");
    assert_eq!(json(&["test-all", "abc300_a"])["passed"], 1);
    assert!(transcript(&["bundle", "abc300_a"]).contains("passed 1 case"));
}

#[test]
fn deep_recursion_works_outside_the_judge() {
    let source = "use contest_io::*;
        struct Depth(u32);
        fn descend(left: u32) -> u32 { if left == 0 { 0 } else { std::hint::black_box(&[descend(left - 1); 20])[0] + 1 } }
        impl Problem for Depth {
            type Answer = u32;
            fn read(s: &mut Scanner, _: Limits) -> Result<Self> { Ok(Self(s.word(\"N\")?.parse()?)) }
            fn answer(&self) -> Result<u32> { Ok(descend(self.0)) }
        }
        fn main() -> std::process::ExitCode { contest_io::main::<Depth>(\"\", \"\", \"\") }";
    add_problem("deep", source, ["1000000", "1000000"]);
    let run = checkout::command(env!("CARGO"))
        .args("run -q --release -p deep fixtures/deep/sample.in".split(' '))
        .output();
    assert_eq!(run.unwrap().stdout, b"1000000\n");
}

#[test]
fn bad_names_write_nothing() {
    let names = ["", "Two_Sum", "../up", "a--b", "loop", "io", "race_track", "xtask", "libc"];
    assert_snapshot!(names.map(checkout::new).concat());
    assert!(["up", "crates/libc", "fixtures/io"].iter().all(|part| !checkout::path(part).exists()));
}

#[test]
fn a_deleted_problem_can_be_made_again() {
    assert!(checkout::new("gone").ends_with("status: 0]\n"));
    for folder in ["crates", "fixtures"] {
        // In one step, as half a crate would break the other tests' builds.
        let bin = tempfile::tempdir_in(checkout::path("")).unwrap();
        std::fs::rename(checkout::path(folder).join("gone"), bin.path().join("gone")).unwrap();
    }
    assert!(checkout::new("gone").ends_with("status: 0]\n"));
}

#[test]
fn a_checker_alone_exposes_a_mistake_on_repeated_edges() {
    let source = "use contest_io::*;
        struct Edges(Vec<(usize, usize)>);
        impl Problem for Edges {
            type Answer = usize;
            fn read(s: &mut Scanner, _: Limits) -> Result<Self> {
                let (n, m) = s.line(\"N M\", |s| Ok((s.size(\"N\", 1..=9)?, s.size(\"M\", 1..=9)?)))?;
                s.graph(n, m, Graph::AcyclicMulti).map(Self)
            }
            fn answer(&self) -> Result<usize> { Ok(std::collections::BTreeSet::from_iter(&self.0).len()) }
        }
        fn main() -> std::process::ExitCode { contest_io::main::<Edges>(\"\", \"\", \"\") }";
    let checker = "import sys\ncase, got = (open(name).read().split() for name in sys.argv[1:3])\n\
                   assert got == case[1:2]";
    if checkout::has_python() {
        // It has no sample, which would show that the reference is missing.
        checkout::new("repeats");
        checkout::write("crates/repeats/src/main.rs", source);
        checkout::write("fixtures/repeats/checker.py", checker);
        let facts = json(&["stress", "repeats", "--seed", "1", "--size", "2", "--seconds", "600"]);
        assert_eq!(facts["counterexample"]["got"], "1", "{facts:#}");
    }
}

#[test]
fn inside_its_folder_a_problem_needs_no_name() {
    let source = "contest_io::input! { n: u8 in 7..=7 } contest_io::main!(|_| 7, |_| 7);";
    add_problem("here", source, ["7\n", "7"]);
    checkout::write("crates/here/src/mine.rs", r#"fn main() { println!("8") }"#);
    for (folder, call, expected) in [
        ("crates/here", "generate", "7\n"),
        ("fixtures/here", "bundle --output /dev/null", "passed 1 case"),
        ("crates/here/src", "judge --time-limit 9 mine.rs", "got       8"),
        ("fixtures/here", "stress --cmd true", "expected  7"),
        ("crates/here", "judge 67259 --cmd true", "race-track: --cmd true"),
        ("crates/here", "bundle hear", "no problem is called `hear`"),
        ("crates/here", "test-all --case dearer-arrival", "race-track"),
        ("crates/io", "bundle", "name a problem"),
    ] {
        let mut task = checkout::xtask(&Vec::from_iter(call.split(' ')));
        let run = task.current_dir(checkout::path(folder)).output().unwrap();
        let said = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
        assert!(said.contains(expected), "{call}\n{said}");
    }
}

#[test]
fn a_problem_can_be_put_away_and_brought_back() {
    add_problem("shelved", "fn main() {}", ["", ""]);
    let move_both = |from: &str, to: &str| {
        for parent in ["crates", "fixtures"].map(checkout::path) {
            std::fs::create_dir_all(parent.join("old")).unwrap();
            std::fs::rename(parent.join(from), parent.join(to)).unwrap();
        }
    };
    move_both("shelved", "old/shelved");
    assert!(transcript(&["test-all", "shelved"]).contains("no problem is called"));
    assert_eq!(json(&["test-all", "race-track", "--case", "dearer-arrival"])["passed"], 1);
    move_both("old/shelved", "shelved");
    assert_eq!(json(&["test-all", "shelved"])["passed"], 1);
}

/// Makes a problem of one sample, as Competitive Companion would send it.
fn receive(name: &str, input: &str) -> String {
    let payload = serde_json::json!({"url": name, "tests": [{"input": input, "output": "0"}]});
    checkout::write(&format!("{name}.json"), &payload.to_string());
    transcript(&["new", name, "--from", &format!("{name}.json")])
}

#[rstest::rstest]
#[case("drafted-tree", "5 3\n1 2 70\n1 3 8\n3 4 9\n5 3 1\nput 4\ntake\nswap 1 2\n", "; n - 1];")]
#[case("drafted-grids", "2\n3 4\nS..#\n.#..\n#..G\n1 3\nSG#\n", "tests;")]
fn a_drafted_block_reads_its_sample_and_draws(
    #[case] name: &str,
    #[case] input: &str,
    #[case] part: &str,
) {
    let said = receive(name, input);
    let path = format!("crates/{name}/src/main.rs");
    let program = checkout::read(&path);
    assert!(said.contains("is a guess") && program.contains("// A guess"), "{said}");
    assert!(program.contains(part), "{program}");
    checkout::write(&path, &program.replace(UNSOLVED, "\"0\""));
    let answer = if part == "tests;" { "0\n0" } else { "0" };
    checkout::write(&format!("fixtures/{name}/sample-1.out"), answer);
    assert_eq!(json(&["test-all", name])["passed"], 1);
    assert!(transcript(&["generate", name]).ends_with("status: 0]\n"));
}

#[test]
fn a_drafted_block_is_called_a_guess_until_its_comment_is_deleted() {
    receive("drafted-guess", "3\n1 2 9\n");
    let path = "crates/drafted-guess/src/main.rs";
    let program = checkout::read(path).replace(UNSOLVED, "0");
    checkout::write(path, &program.replace("main!(solve);", "main!(solve, solve);"));
    let stress = ["stress", "drafted-guess", "--cases", "3", "--size", "3"];
    let said = transcript(&stress);
    assert!(said.contains(&format!("the `input!` block in {path} is a guess")), "{said}");
    assert_eq!(json(&stress)["guessed"], true);

    checkout::write(path, &checkout::read(path).replace("A guess", "Checked"));
    assert_eq!(json(&stress)["guessed"], false);
}

#[test]
fn a_function_gets_a_spec_and_no_reader() {
    checkout::write("sums.txt", "입출력 예\nprices\tresult\n[3, 10, 5]\t18\n[8]\t8\n");
    transcript(&["new", "drafted-function", "--from", "sums.txt"]);
    let said = transcript(&["generate", "drafted-function"]);
    assert!(said.starts_with('[') && said.ends_with("status: 0]\n"), "{said}");
}

#[test]
fn its_cases_are_tests_and_an_unanswered_one_is_a_snapshot() {
    let solution = |times| {
        format!("contest_io::input! {{ n: u32 }} contest_io::main!(|Input {{ n }}| {times} * n);")
    };
    let cargo_test = |update| {
        let mut cargo = checkout::command(env!("CARGO"));
        cargo.args(["test", "-p", "reviewed", "--test", "fixtures"]).env_remove("CI");
        // The real checkout has rstest and insta built, with the features that its crates ask for.
        cargo.args(["-p", "xtask", "-p", "contest-*", "--target-dir"]).arg(PROGRAMS.join(".."));
        let run = cargo.env("INSTA_UPDATE", update).output().unwrap();
        (run.status.success(), String::from_utf8([run.stdout, run.stderr].concat()).unwrap())
    };
    checkout::new("reviewed");
    checkout::write("crates/reviewed/src/main.rs", &solution(2));
    let (has_passed, said) = cargo_test("no");
    assert!(has_passed && said.contains("running 0 tests"), "{said}");

    for (file, text) in [("sample-1.in", "0"), ("sample-1.out", "0"), ("open.in", "4")] {
        checkout::write(&format!("fixtures/reviewed/{file}"), text);
    }
    assert!(transcript(&["test-all", "reviewed"]).ends_with("status: 2]\n"));
    let (has_passed, said) = cargo_test("always");
    assert!(has_passed && said.contains("in_sample_1 ... ok"), "{said}");
    assert!(checkout::read("crates/reviewed/tests/snapshots/open.snap").ends_with("---\n8\n"));
    let said = transcript(&["test-all", "reviewed"]);
    assert!(said.contains("(snapshot)") && said.contains("2 passed, 0 failed"), "{said}");

    checkout::write("crates/reviewed/src/main.rs", &solution(3));
    assert_eq!(json(&["test-all", "reviewed"])["problems"][0]["verdict"], "WA");
    if checkout::has_python() {
        checkout::write(
            "fixtures/reviewed/checker.py",
            "import sys\nassert int(open(sys.argv[2]).read()) < 10",
        );
        assert!(!cargo_test("always").0, "a checker wins over any snapshot");
        std::fs::remove_file(checkout::path("fixtures/reviewed/checker.py")).unwrap();
    }
    checkout::write("fixtures/reviewed/open.out", "13");
    assert!(!cargo_test("always").0, "an answer wins over any snapshot");
}

#[test]
fn a_failing_solution_can_be_submitted_beside_a_broken_one() {
    add_problem("rotten", "fn main() { nope }", ["", ""]);
    add_problem("hasty", "fn main() {\n    // dbg!(1);\n    dbg!(2);\n}", ["", "7"]);
    let said = transcript(&["bundle", "hasty", "--untested"]);
    assert!(said.contains("fn main()") && said.contains("although it fails a case"), "{said}");
    assert!(said.contains("main.rs:3 has a `dbg!`") && !said.contains("main.rs:2 has"), "{said}");
}
