//! `stress` on crates, seeded and bounded by cases, so that no result depends on the machine's speed.

use rstest::rstest;
use serde_json::Value;

use crate::checkout::{self, add_problem, has_python, json, transcript};

fn stress(problem: &str, solution: &[&str], cases: &str) -> Value {
    json(
        &[&["stress", problem], solution, &["--seed", "1", "--seconds", "3000", "--cases", cases]]
            .concat(),
    )
}

#[rstest]
#[case("race-track", "wa/one-start-direction.py", "WA", 3)]
#[case("zombie-virus", "wa/separate-searches.py", "WA", 3)]
#[case("moonlight-fox", "wa/ties-counted.py", "WA", 3)]
fn mistakes_are_caught_and_shrunk(
    #[case] problem: &str,
    #[case] file: &str,
    #[case] verdict: &str,
    #[case] size: u32,
) {
    if has_python() {
        let found = &stress(problem, &[&format!("fixtures/{problem}/solutions/{file}")], "5000")["counterexample"];
        let mut sizes = found["input"].as_str().unwrap().lines().next().unwrap().split(' ');
        assert!(
            found["verdict"] == verdict && sizes.all(|side| side.parse::<u32>().unwrap() <= size),
            "{found:#}"
        );
    }
}

#[test]
fn a_right_solution_is_not_accused() {
    let facts = stress("zombie-virus", &[], "200");
    assert!(facts["counterexample"].is_null() && facts["cases"].as_u64() >= Some(200), "{facts:#}");
}

#[test]
fn a_shrunk_input_keeps_the_sites_form() {
    let crash = &stress("race-track", &["--cmd", "exit 3"], "1")["counterexample"];
    assert_eq!([&crash["verdict"], &crash["input"]], ["RE", "3\n0 0 0\n0 0 0\n0 0 0\n"]);
}

/// Each file has a reader, a planted mistake and a brute force, and nothing else.
#[rstest]
#[case("maze", "WA", 5)]
#[case("diameter", "WA", 11)]
#[case("range-sums", "WA", 12)]
#[case("until-zero", "RE", 3)]
fn a_reader_is_enough(#[case] name: &str, #[case] verdict: &str, #[case] most_tokens: usize) {
    add_problem(name, &checkout::read(&format!("xtask/tests/classics/{name}.rs")), ["", ""]);
    let found = &stress(name, &[], "5000")["counterexample"];
    let tokens = found["input"].as_str().unwrap().split_whitespace().count();
    assert!(found["verdict"] == verdict && tokens <= most_tokens, "{found:#}");
}

fn reader(body: &str) -> String {
    format!(
        "use contest_io::*;
        struct Count(usize);
        impl Problem for Count {{
            type Answer = usize;
            fn read(s: &mut Scanner, _: Limits) -> Result<Self> {{ {body} }}
            fn answer(&self) -> Result<usize> {{ Ok(self.0) }}
            fn reference_answer(&self) -> Result<usize> {{ Ok(self.0) }}
        }}
        fn main() -> std::process::ExitCode {{ contest_io::main::<Count>(\"\", \"\", \"\") }}"
    )
}

#[test]
fn what_is_assumed_is_said_and_full_size_inputs_are_tried() {
    let body = r#"let n = s.int_in("N", 1..=60_000)?; for _ in 0..n { s.int::<i64>("a value")?; } Ok(Self(n))"#;
    add_problem("loose", &reader(body), ["1\n5\n", "1"]);
    let facts = stress("loose", &["--cmd", "read n; [ $n -lt 2 ] && echo $n"], "50");
    assert_eq!(facts["counterexample"]["input"], "2\n1 1\n");
    insta::assert_snapshot!(format!("{:#}", facts["notes"]));

    // After one large input it fails on all, as shrinking 50,000 values would end only by the clock.
    let crash = "read n; cd crates/loose; [ $n -gt 50000 ] && touch seen; [ ! -e seen ] && echo $n";
    let facts = stress("loose", &["--cmd", crash], "50");
    assert_eq!(facts["counterexample"]["verdict"], "RE");
}

#[test]
fn a_reader_that_takes_nothing_gets_a_message() {
    let body = r#"s.int_in("N", 1..=9)?; Err(Error::new("a miracle", "none"))"#;
    add_problem("hopeless", &reader(body), ["", ""]);
    let said = transcript(&["stress", "hopeless"]);
    assert!(said.contains("last expected a miracle") && said.ends_with("status: 2]\n"), "{said}");
}

#[test]
fn an_overflow_is_reported_with_its_line() {
    let source = reader(r#"s.int_in("N", 1..=60_000).map(Self)"#).replacen(
        "Ok(self.0)",
        "Ok((self.0 as u16 * 2 / 2).into())",
        1,
    );
    add_problem("doubled", &source, ["1\n", "1"]);
    let said =
        transcript(&["stress", "doubled", "--seed", "1", "--seconds", "3000", "--cases", "500"]);
    assert!(said.contains("overflow at crates/doubled/src/main.rs:6:"), "{said}");
}
