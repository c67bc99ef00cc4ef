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
    assert_eq!(facts["suspect"]["input"], "2\n1 1\n");
    insta::assert_snapshot!(format!("{:#}", facts["suspect"]["doubts"]));

    // After one large input it fails on all, as shrinking 50,000 values would end only by the clock.
    let crash = "read n; cd crates/loose; [ $n -gt 50000 ] && touch seen; [ ! -e seen ] && echo $n";
    let facts = stress("loose", &["--cmd", crash], "50");
    assert_eq!(facts["suspect"]["verdict"], "RE");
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

/// A crate whose input is a count and a list, with those bodies. Both see the list as `a`.
fn lists(answer: &str, reference: &str) -> String {
    format!(
        "use contest_io::*;
        struct List(Vec<u64>);
        impl Problem for List {{
            type Answer = u64;
            fn read(s: &mut Scanner, _: Limits) -> Result<Self> {{
                let n = s.line(\"N\", |s| s.size(\"N\", 1..=500))?;
                s.line(\"A\", |s| s.list(\"A\", n, 1..=9)).map(Self)
            }}
            fn answer(&self) -> Result<u64> {{ let a = &self.0; Ok({answer}) }}
            fn reference_answer(&self) -> Result<u64> {{ let a = &self.0; Ok({{ {reference} }}) }}
        }}
        fn main() -> std::process::ExitCode {{ contest_io::main::<List>(\"\", \"\", \"\") }}"
    )
}

#[rstest]
#[case::wraps(
    "wraps",
    "(1u64 << a.len()).ilog2().into()",
    63,
    "stopped at crates/wraps/src/main.rs:10:"
)]
#[case::declines("declines", "assert!(a.len() <= 20); a.len() as u64", 20, "a.len() <= 20")]
#[case::counts(
    "counts",
    "static SUM: std::sync::Mutex<u64> = std::sync::Mutex::new(0); let mut sum = SUM.lock().unwrap(); *sum += a.len() as u64; *sum",
    500,
    "acts differently in a fresh process"
)]
fn a_faulty_reference_accuses_nobody(
    #[case] name: &str,
    #[case] reference: &str,
    #[case] largest: u64,
    #[case] note: &str,
) {
    add_problem(name, &lists("a.len() as u64", reference), ["1\n1\n", "1"]);
    let facts = stress(name, &[], "400");
    let size = facts["largest_size"].as_u64().unwrap();
    assert!(facts["counterexample"].is_null() && facts["cases"] == 400, "{facts:#}");
    assert!(
        (largest - 4..=largest).contains(&size) && facts["notes"][0].to_string().contains(note),
        "{facts:#}"
    );
}

#[test]
fn sizes_climb_to_a_mistake_unless_they_are_capped() {
    add_problem("from-65", &lists("a.len().min(64) as u64", "a.len() as u64"), ["1\n1\n", "1"]);
    let found = stress("from-65", &[], "400");
    assert!(found["counterexample"]["input"].as_str().unwrap().starts_with("65\n"), "{found:#}");
    let said =
        transcript(&["stress", "from-65", "--size", "64", "--cases", "400", "--seconds", "3000"]);
    assert!(said.contains("compared up to size 64; no full-size input was tried."), "{said}");
}

#[test]
fn a_reader_that_refuses_what_it_drew_is_no_pass() {
    // In a finished input, `text` takes the rest of the line, and so the integer too.
    let body = r#"let n = s.int_in("N", 1..=99)?; if n == 3 { s.line("b", |s| s.text("b").and(Ok(())).and_then(|()| s.int::<u8>("c")))?; } Ok(Self(n))"#;
    add_problem("refusing", &reader(body), ["1\n", "1"]);
    let said =
        transcript(&["stress", "refusing", "--seed", "1", "--cases", "400", "--seconds", "3000"]);
    assert!(
        said.contains("refused inputs that it had drawn") && said.ends_with("status: 2]\n"),
        "{said}"
    );
}

#[test]
fn a_spec_serves_a_plain_main() {
    let source = "fn main() { let n = std::io::stdin().lines().next().unwrap().unwrap(); \
                  println!(\"{}\", n.parse::<u8>().unwrap().min(6)); }";
    add_problem("described", source, ["1\n", "1"]);
    checkout::write("fixtures/described/input.spec", "N\n1 <= N <= 200");
    checkout::write("fixtures/described/correct.rs", &source.replace(".min(6)", ""));
    assert_eq!(stress("described", &[], "400")["counterexample"]["input"], "7\n");
}

#[test]
fn generate_draws_from_a_reader() {
    let input = transcript(&["generate", "race-track", "--seed", "1", "--size", "max"]);
    assert!(input.starts_with("25\n0 ") && input.lines().count() == 27, "{input}");
}
