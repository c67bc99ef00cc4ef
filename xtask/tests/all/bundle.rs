//! `bundle`. Each run compiles its file in both editions, and judges it.

use std::process::Command;

use rstest::rstest;

use crate::checkout::{self, add_problem, transcript};

const LIBRARY: [(&str, &str); 4] = [
    ("Cargo.toml", "[package]\nname = 'my-tools'\nedition = '2021'\n"),
    ("src/lib.rs", "pub mod math;\npub mod unused;\npub use unused::Never;\n"),
    ("src/unused.rs", "pub struct Never;\n"),
    (
        "src/math/mod.rs",
        "/// Kept as written.\npub fn larger(a: i64, b: i64) -> i64 { a.max(b) }\n\
         #[macro_export]\nmacro_rules! most {\n    ($a:expr) => { $a };\n    \
         ($a:expr, $($rest:expr),+) => { $crate::math::larger($a, most!($($rest),+)) };\n}\n\
         #[cfg(test)]\nmod tests { use missing_crate::*; }\n",
    ),
];

const MAIN: &str = r#"use contest_io::{Limits, Problem, Result, Scanner};
use my_tools::most;

mod parts;

// 주석은 그대로: crate::x
struct Input(Vec<i64>);

impl Problem for Input {
    type Answer = i64;

    fn read(s: &mut Scanner, _: Limits) -> Result<Self> {
        let n = s.line("N", |s| s.size("N", 1..=3))?;
        s.line("the values", |s| s.list("a value", n, 1..=9)).map(Self)
    }

    fn answer(&self) -> Result<i64> {
        #[cfg(feature = "tools")]
        eprintln!("only at home");
        Ok(most!(0, 1, crate::parts::sum(&self.0)))
    }
}

fn main() -> std::process::ExitCode {
    contest_io::main::<Input>(env!("CARGO_PKG_NAME"), "", "")
}
"#;

/// Compiles a bundle as a judge would, and returns what it prints for `input`.
fn submit(file: &str, edition: &str, input: &str) -> String {
    let program = checkout::path(&format!("{file}-{edition}"));
    let mut rustc = checkout::command("rustc");
    let built = rustc
        .args([file, "-Dwarnings", "--edition", edition, "-o"])
        .arg(&program)
        .output()
        .unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let run =
        Command::new("sh").args(["-c", r#"printf "$1" | "$0""#]).arg(program).arg(input).output();
    String::from_utf8(run.unwrap().stdout).unwrap()
}

#[test]
fn a_problem_with_modules_macros_and_a_library() {
    checkout::add_crate("my-tools", &LIBRARY);
    add_problem("parts", MAIN, ["2\n4 5\n", "9"]);
    let manifest = checkout::read("crates/parts/Cargo.toml") + "my-tools.path = '../my-tools'\n";
    checkout::write("crates/parts/Cargo.toml", &manifest);
    let sum = "pub fn sum(all: &[i64]) -> i64 { my_tools::math::larger(0, all.iter().sum()) }";
    checkout::write("crates/parts/src/parts.rs", sum);
    let bundle = || transcript(&["bundle", "parts", "--output", "parts.rs"]);
    let said = bundle();
    assert!(said.ends_with("passed 1 case\n[exit status: 0]\n"), "{said}");

    let source = checkout::read("parts.rs");
    assert!(source.len() <= 32_000, "{} bytes", source.len());
    assert!(
        ["// 주석은 그대로: crate::x", sum, "/// Kept as written."]
            .iter()
            .all(|kept| source.contains(kept))
    );
    assert!(
        ["only at home", "Never", "missing_crate", "--strict"]
            .iter()
            .all(|cut| !source.contains(cut))
    );
    // Values beyond their ranges, on the wrong lines, with more after them.
    for edition in ["2021", "2024"] {
        assert_eq!(submit("parts.rs", edition, r"4 10\n20\n30 40 50\n"), "100\n");
    }

    checkout::write("fixtures/parts/sample.out", "10");
    let said = bundle();
    assert!(said.contains("expected  10") && said.ends_with("status: 1]\n"), "{said}");
    assert_eq!(checkout::read("parts.rs"), source);
    let said = transcript(&["bundle", "parts", "--output", "crates/parts/src/main.rs"]);
    assert!(
        said.contains("not replaced") && checkout::read("crates/parts/src/main.rs") == MAIN,
        "{said}"
    );
}

/// The bundle is compiled elsewhere and without features, so its assertions see what a judge would.
#[test]
fn files_and_conditions_are_settled() {
    let mut source = String::from(
        r#"fn main() {
            assert_eq!(include_str!("data/a.txt"), "가 \"\\\n");
            assert_eq!(include_bytes!("data/a.txt"), b"\xEA\xB0\x80 \"\\\n");
            #[cfg(any(test, feature = "tools"))] println!("only at home");
            #[cfg(all(unix, not(feature = "on")))] println!("only at home");
            #[cfg_attr(test, doc = "only at home")] const _: () = ();
        "#,
    );
    for (condition, holds) in [
        ("any(test, ON)", true),
        ("any(windows, ON)", true),
        ("any(test, unix)", true),
        ("any(test, windows)", false),
        ("all(ON, not(test))", true),
        ("all(ON, test)", false),
        ("all(ON, unix)", true),
        ("all(ON, windows)", false),
    ] {
        let condition = condition.replace("ON", r#"feature = "on""#);
        source += &format!(
            "#[cfg({condition})] let kept = true;
            #[cfg(not({condition}))] let kept = false;
            #[cfg_attr({condition}, cfg(any()))] let applied = false;
            #[cfg_attr(not({condition}), cfg(any()))] let applied = true;
            let said = cfg!({condition});
            assert_eq!([kept, applied, said], [{holds}; 3], {condition:?});\n"
        );
    }
    add_problem("settled", &(source + "}"), ["", ""]);
    checkout::write("crates/settled/src/data/a.txt", "가 \"\\\n");
    let manifest = checkout::read("crates/settled/Cargo.toml");
    let manifest = manifest.replace(r#"["tools"]"#, "['tools', 'on']\non = []");
    checkout::write("crates/settled/Cargo.toml", &manifest);
    let said = transcript(&["bundle", "settled"]);
    assert!(said.contains("passed 1 case") && !said.contains("only at home"), "{said}");
}

#[rstest]
#[case::edition(
    "chains",
    "",
    "if let Some(n) = Some(1) && n > 0 { println!(\"{n}\") }",
    "needs edition 2024"
)]
#[case::outside(
    "hashed",
    "fxhash.workspace = true",
    "println!(\"{}\", fxhash::hash(&0) + 1)",
    "needs fxhash from outside"
)]
fn what_a_judge_needs_is_said(
    #[case] name: &str,
    #[case] dependency: &str,
    #[case] body: &str,
    #[case] message: &str,
) {
    add_problem(name, &format!("fn main() {{ {body} }}"), ["", "1"]);
    let manifest = format!("crates/{name}/Cargo.toml");
    checkout::write(&manifest, &(checkout::read(&manifest) + dependency));
    let said = transcript(&["bundle", name]);
    assert!(said.contains(message) && said.ends_with("status: 0]\n"), "{said}");
}
