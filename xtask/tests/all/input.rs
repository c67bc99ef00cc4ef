//! `input!` as a program: `stress` draws from its block, and a bundle reads the same values.

use rstest::rstest;

use crate::checkout::{self, add_problem, json, transcript};

const EVERY_FORM: &str = r##"use contest_io::*;
input! {
    tests in 1..=3;
    n: usize in 2..=4, m: usize in 0..n;
    sum(n) <= 7;
    a: [i64 in -5..=5; m];
    order: [Usize1; n] in distinct(1..=n);
    word: Bytes in ("a-c", 1..=3), turn: char in "LR", x: f64 in 0.00..=1.00;
    maze: [Chars; 2] in grid(n, ".#", "S");
    edges: [(Usize1, Usize1, u8 in 1..=9); n - 1] in tree(n);
    queries: [(kind: u8 in 1..=2, rest: [u8 in 0..=9; kind as usize]); 2];
}
fn solve(input: Input) { outln!("{input:?}") }
main!(solve);
"##;

#[test]
fn a_bundle_reads_what_the_crate_draws_and_reads() {
    add_problem("forms", EVERY_FORM, ["", ""]);
    let run = |program: &mut std::process::Command| {
        let run = program.output().unwrap();
        assert!(run.status.success(), "{run:?}");
        String::from_utf8(run.stdout).unwrap()
    };
    let input = run(&mut checkout::xtask(&["generate", "forms", "--seed", "7"]));
    checkout::write("fixtures/forms/sample.in", &input);
    let read = run(checkout::command("target/release/forms").arg("fixtures/forms/sample.in"));
    checkout::write("fixtures/forms/sample.out", &read);
    insta::assert_snapshot!(input + &read);
    let said = transcript(&["bundle", "forms", "--output", "/dev/null"]);
    assert!(said.contains("passed 1 case"), "{said}");
}

#[rstest]
#[case::returned("returned", "-> usize { ANSWER }")]
#[case::buffered("buffered", r#"{ contest_io::outln!("{}", ANSWER) }"#)]
#[case::printed("printed", r#"{ println!("{}", ANSWER) }"#)]
fn a_mistake_is_shrunk_within_the_drawn_lines(#[case] name: &str, #[case] body: &str) {
    let source = format!(
        "contest_io::input! {{ tests in 1..=9; n: usize in 1..=99; a: [u8 in 1..=9; n]; }}
        fn solve(Input {{ a, .. }}: Input) {}
        fn brute(Input {{ a, .. }}: Input) {}
        contest_io::main!(solve, brute);",
        body.replace("ANSWER", "a.len().min(2)"),
        body.replace("ANSWER", "a.len()"),
    );
    add_problem(name, &source, ["2\n1\n5\n2\n5 5\n", "1\n2"]);
    let facts = json(&["stress", name, "--seed", "1", "--seconds", "3000", "--cases", "400"]);
    assert_eq!(facts["counterexample"]["input"], "1\n3\n1 1 1\n", "{facts:#}");
}

#[test]
fn a_mistake_in_the_block_is_explained() {
    add_problem("mistakes", "", ["", ""]);
    let mistakes = [
        ("n usize;", "0"),
        ("n: usize; a: Vec<i64>;", "0"),
        ("n: usize; a: [i64, n];", "0"),
        ("n: usize; a: [i64; n] in 1..=9;", "0"),
        ("s: String in 1..=9;", "0"),
        ("n: usize; a: i64 in 1..=n;", "0"),
        ("n: usize;", "vec![0]"),
    ];
    let errors = mistakes.map(|(block, answer)| {
        let source =
            format!("contest_io::input! {{ {block} }} contest_io::main!(|_: Input| {answer});");
        checkout::write("crates/mistakes/src/main.rs", &source);
        let facts = json(&["test-all", "mistakes"]);
        let error = facts["problems"][0]["errors"][0].as_str().unwrap();
        format!("{block}\n    {}\n", error.lines().nth(1).unwrap())
    });
    insta::assert_snapshot!(errors.concat());
}

/// The programs that contest-io's own tests run with the tools.
fn program(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/io/tests/programs");
    std::fs::read_to_string(format!("{folder}/{name}.rs")).unwrap()
}

#[rstest]
#[case::exit("early_exit", ["3", "3"])]
#[case::std_macro("print_order", ["3", "first\n3"])]
#[case::handle("mixed", ["exit", "abc\nd\nefg"])]
#[case::problem("problem", ["3", "first\n3"])]
#[case::statement("interactive", ["1 2 3 4", "? 0\n[1, 0]? 1\n[3, 2]"])]
#[case::check("check_of_lines", ["2 5 8", "77\n88"])]
fn a_bundle_prints_what_the_crate_prints(#[case] name: &str, #[case] case: [&str; 2]) {
    add_problem(name, &program(name), case);
    let said = transcript(&["bundle", name, "--output", "/dev/null"]);
    assert!(said.contains("passed 1 case") && !said.contains("warning"), "{said}");
}

#[test]
fn stress_draws_within_the_limits_of_a_usize1() {
    add_problem("from-one", &program("limit_from_usize1"), ["3 1 2", "2"]);
    let facts = json(&["stress", "from-one", "--seed", "1", "--seconds", "3000", "--cases", "200"]);
    assert_eq!(facts["outcome"], "pass", "{facts:#}");
}

#[test]
fn a_pass_without_limits_says_what_was_assumed() {
    let source = "contest_io::input! { n: usize, a: [i32; n] }
        fn solve(Input { a, .. }: Input) -> i64 { a.iter().sum::<i32>().into() }
        fn brute(Input { a, .. }: Input) -> i64 { a.into_iter().map(i64::from).sum() }
        contest_io::main!(solve, brute);";
    add_problem("no-limits", source, ["1\n5\n", "5"]);
    let said =
        transcript(&["stress", "no-limits", "--seed", "1", "--seconds", "3000", "--cases", "200"]);
    assert!(said.contains("assumed 1 to 100") && !said.contains("full-size"), "{said}");
    assert!(said.ends_with("status: 0]\n"), "{said}");
}

#[test]
fn check_rules_in_test_all_and_in_stress() {
    let source = r#"contest_io::input! { n: u32 in 1..=99 }
        fn check(Input { n }: Input, output: &str) -> Result<(), String> {
            output.parse().ok().filter(|&more: &u32| more > n).map(drop).ok_or("too small".into())
        }
        contest_io::main!(|_| 7, |_| 100, check = check);"#;
    add_problem("several", source, ["1\n", "2"]);
    assert_eq!(json(&["test-all", "several"])["passed"], 1);
    let said =
        transcript(&["stress", "several", "--seed", "1", "--seconds", "3000", "--cases", "200"]);
    assert!(said.contains("too small") && said.ends_with("status: 1]\n"), "{said}");
    assert_eq!(checkout::read(".counterexamples/several/1.in"), "7\n");

    // While it does not compile, nothing can call another right answer wrong.
    checkout::write("crates/several/src/main.rs", &format!("{source} oops"));
    let said = transcript(&["judge", "several", "--cmd", "echo 9"]);
    assert!(said.contains("does not compile") && said.ends_with("status: 2]\n"), "{said}");
}
