//! What users stored with release 4270df9 keeps working. `tests/release` is as that commit had it.

use crate::checkout::{self, has_python, json, transcript};

/// What its manual told users to add for `stress`.
const SHAPES: &str = r#"
impl std::fmt::Display for Input {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "1\n{}\n", self.values[0])
    }
}
fn one(rng: &mut Rng, _: usize) -> Input { Input { values: vec![rng.i64(1..9)] } }
impl Generate for Input {
    const SHAPES: &[Shape<Self>] = &[Shape { name: "one", weight: 1, make: one }];
    const SIZES: std::ops::RangeInclusive<usize> = 1..=1;
    const SMALL: usize = 1;
}
impl Shrink for Input {
    fn measure(&self) -> (usize, u64) { (stretches(1).count(), 0) }
    fn smaller(&self) -> Vec<Self> { Vec::new() }
    fn similar(&self, rng: &mut Rng) -> Self { one(rng, 1) }
}
use contest_io::kit::{Cases, Generate, Rng, Shape, Shrink, stretches};
"#;

#[test]
fn a_scaffolded_crate_builds_passes_and_bundles() {
    let template = |file: &str| {
        let text = checkout::read(&format!("xtask/tests/release/template/{file}.in"));
        text.replace("{name}", "old-sum").replace("{library}", "old_sum")
    };
    let unsolved = r#"Err(Error::new("a solution in crates/old-sum/src/lib.rs", "none yet"))"#;
    let library = template("crate/src/lib.rs")
        .replace(unsolved, "Ok::<_, Error>(self.values.iter().sum())")
        .replace("i64;\n", "i64;\n    const CASES: Option<Cases<Self>> = Cases::ALL;\n");
    checkout::add_crate(
        "old-sum",
        &[
            ("Cargo.toml", &template("crate/Cargo.toml")),
            ("src/main.rs", &template("crate/src/main.rs")),
            ("src/lib.rs", &(library + SHAPES)),
        ],
    );
    checkout::write("fixtures/old-sum/problem.toml", &template("fixtures/problem.toml"));
    checkout::write("fixtures/old-sum/a.in", "2\n20 22\n");
    checkout::write("fixtures/old-sum/a.out", "42\n");
    assert_eq!(json(&["test-all", "old-sum"])["passed"], 1);
    assert_eq!(
        json(&["judge", "old-sum", "--cmd", "target/release/old-sum --reference"])["verdict"],
        "AC"
    );
    assert!(transcript(&["stress", "old-sum", "--cmd", "true"]).contains("needs a right solution"));
    let bundle = transcript(&["bundle", "old-sum"]);
    assert!(bundle.contains("passed 1 case") && !bundle.contains("Shrink"), "{bundle}");
}

#[test]
fn its_table_of_languages_still_works_with_an_entry_added() {
    let shell = "[Shell]\nextensions = ['sh']\ninstall = 'sh'\n[Shell.stdin]\nrun = ['sh', '{source}']\nloops = true\n";
    checkout::write(
        "old/xtask/languages.toml",
        &(checkout::read("xtask/tests/release/languages.toml") + shell),
    );
    checkout::write("old/a.sh", "echo 900");
    for (file, text) in [("a.in", "3\n0 0 0\n0 0 0\n0 0 0\n"), ("a.out", "900")] {
        checkout::write(&format!("old/p/{file}"), text);
    }
    checkout::write(
        "old/p/problem.toml",
        checkout::read("fixtures/race-track/problem.toml").split("[bench]").next().unwrap(),
    );
    let python = ["by-direction.py", "from-stdin.py"]
        .map(|file| format!("fixtures/race-track/solutions/ac/{file}"));
    for file in python.iter().map(String::as_str).filter(|_| has_python()).chain(["old/a.sh"]) {
        let mut judge = checkout::xtask(&["judge", "old/p", file]);
        let run = judge.env("CARGO_MANIFEST_DIR", checkout::path("old/xtask")).output().unwrap();
        assert!(run.status.success(), "{run:?}");
    }
}
