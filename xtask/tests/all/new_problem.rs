//! The whole way from `new` to a judged problem of another kind: words in, many lines out.

use std::fs;

use insta::assert_snapshot;

use crate::checkout::{Checkout, installed};

const SOLVED: &str = r#"//! Sorts words by length.

use contest_io::{Limits, Problem, Result, Scanner};

/// The words.
pub struct Input(Vec<String>);

impl Problem for Input {
    type Answer = String;

    fn read(scanner: &mut Scanner, _: Limits) -> Result<Self> {
        let count = scanner.int_in("the count", 1..=20_000)?;
        (0..count).map(|_| Ok(scanner.word("a word")?.into())).collect::<Result<_>>().map(Self)
    }

    fn answer(&self) -> Result<String> {
        // HERE
        let mut words = self.0.clone();
        words.sort_by_key(|word| (word.chars().count(), word.clone()));
        Ok(words.join("\n"))
    }
}
"#;

#[test]
fn from_scaffold_to_verdict() {
    let checkout = Checkout::copy(&[]);
    let mut story = checkout.transcript(&["new", "word-sort"]);
    for check in ["clippy --locked -p word-sort -- -D warnings", "fmt -p word-sort --check"] {
        if !installed(env!("CARGO"), &[check.split(' ').next().unwrap(), "--version"]) {
            continue;
        }
        let output = checkout.command(env!("CARGO")).args(check.split(' ')).output().unwrap();
        assert!(
            output.status.success(),
            "{}",
            [output.stdout, output.stderr].concat().escape_ascii()
        );
    }
    story += &checkout.transcript(&["test-all"]);

    checkout.write("fixtures/word-sort/sample.in", "4\nwait #no,\n달빛 i\n");
    checkout.write("fixtures/word-sort/sample.out", "i\n달빛\n#no,\nwait\n");
    story += &checkout.transcript(&["test-all"]);

    checkout.write("crates/word-sort/src/lib.rs", SOLVED);
    let words: String = (0..20_000).map(|number| format!("w{number}\n")).collect();
    checkout.write("fixtures/word-sort/many.in", &format!("20000\n{words}"));
    checkout.write("fixtures/word-sort/many.out", &words);
    for task in [
        &["test-all"][..],
        &["judge", "word-sort", "--cmd", "target/release/word-sort"],
        &["judge", "word-sort", "--cmd", "target/release/word-sort | sed s/w1234$/oops/"],
        &["stress", "word-sort", "--cmd", "true"],
        &["bench", "word-sort"],
    ] {
        story += &format!("\n{}", checkout.transcript(task));
    }
    assert_snapshot!(story);

    let described = checkout.read("fixtures/word-sort/problem.toml");
    checkout.write(
        "fixtures/word-sort/problem.toml",
        &described.replace("seconds = 2", "seconds = 0.3"),
    );
    for (fault, verdict) in
        [("panic!();", "RE"), ("loop { std::thread::park() }", "TLE"), ("nope;", "CE")]
    {
        checkout.write("crates/word-sort/src/lib.rs", &SOLVED.replace("// HERE", fault));
        assert_eq!(checkout.json(&["test-all"])["problems"][0]["verdict"], verdict);
    }
}

#[test]
fn bad_names_write_nothing() {
    let checkout = Checkout::copy(&["race-track"]);
    let listing = || {
        [".", "crates", "fixtures"]
            .map(|folder| fs::read_dir(checkout.root.join(folder)).unwrap().count())
    };
    let before = listing();
    let names =
        ["", "Two_Sum", "1000", "../up", "a--b", "loop", "io", "race-track", "xtask", "libc"];
    assert_snapshot!(names.map(|name| checkout.transcript(&["new", name])).concat());
    assert_eq!(listing(), before);
}
