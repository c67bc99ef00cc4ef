//! `bundle`. Each run compiles its file in both editions, and judges it.

use std::process::Command;

use crate::checkout::{self, add_problem, transcript};
use crate::toolchains::has;

const LIBRARY: [(&str, &str); 4] = [
    ("Cargo.toml", "[package]\nname = 'my-tools'\nedition = '2021'\n"),
    (
        "src/lib.rs",
        "pub mod math;\npub mod spare;\npub use spare::Never;\n\
        mod own_heap { #[global_allocator] static OWN: std::alloc::System = std::alloc::System; }",
    ),
    (
        "src/spare.rs",
        "pub struct Never;\nimpl std::ops::Not for &Never { type Output = Never; fn not(self) -> Never { Never } }",
    ),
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

fn add_dependency(problem: &str, line: &str) {
    let manifest = format!("crates/{problem}/Cargo.toml");
    checkout::write(&manifest, &(checkout::read(&manifest) + line));
}

/// Bundles a problem as `NAME.rs`, and returns that file.
fn bundled(name: &str, flags: &[&str]) -> String {
    let file = format!("{name}.rs");
    // An empty file may be replaced, unlike what an earlier run may have left.
    checkout::write(&file, "");
    let said = transcript(&[&["bundle", name, "--output", &file], flags].concat());
    assert!(said.ends_with("passed 1 case\n[exit status: 0]\n"), "{said}");
    checkout::read(&file)
}

/// Compiles a bundle as a judge would, and returns what it prints for `input`.
fn submit(file: &str, flags: &[&str], input: &str) -> String {
    let program = checkout::path(file).with_extension("program");
    let mut rustc = checkout::command("rustc");
    let built = rustc.args(flags).args([file, "-Dwarnings", "-o"]).arg(&program).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let run =
        Command::new("sh").args(["-c", r#"printf "$1" | "$0""#]).arg(program).arg(input).output();
    String::from_utf8(run.unwrap().stdout).unwrap()
}

#[test]
fn a_problem_with_modules_macros_and_a_library() {
    checkout::add_crate("my-tools", &LIBRARY);
    add_problem("parts", MAIN, ["2\n4 5\n", "9"]);
    add_dependency("parts", "my-tools.path = '../my-tools'");
    let sum = "pub fn sum(all: &[i64]) -> i64 { my_tools::math::larger(0, all.iter().sum()) }";
    checkout::write("crates/parts/src/parts.rs", sum);
    let bundle = || transcript(&["bundle", "parts", "--output", "parts.rs"]);
    let said = bundle();
    assert!(said.ends_with("passed 1 case\n[exit status: 0]\n"), "{said}");

    let source = checkout::read("parts.rs");
    assert!(source.len() <= 28_000, "{} bytes", source.len());
    assert!(
        ["// 주석은 그대로: crate::x", sum, "global_allocator", "/// Kept as written."]
            .iter()
            .all(|kept| source.contains(kept))
    );
    assert!(
        ["only at home", "Never", "missing_crate", "--strict"]
            .iter()
            .all(|cut| !source.contains(cut))
    );
    // Values beyond their ranges, on the wrong lines, with more after them.
    for edition in ["--edition=2021", "--edition=2024"] {
        assert_eq!(submit("parts.rs", &[edition], r"4 10\n20\n30 40 50\n"), "100\n");
    }

    checkout::write("fixtures/parts/sample.out", "10");
    let said = bundle();
    assert!(said.contains("expected  10") && said.ends_with("status: 1]\n"), "{said}");
    assert_eq!(checkout::read("parts.rs"), source);
}

#[test]
fn a_small_problem_stays_within_twelve_kilobytes() {
    let source = "contest_io::input! { n: usize in 1..=100_000; values: [i64 in -9..=9; n]; }
        fn solve(Input { values, .. }: Input) -> i64 { values.iter().sum() }
        contest_io::main!(solve);";
    add_problem("small", source, ["2\n4 5\n", "9"]);
    let bundle = bundled("small", &[]);
    assert!(bundle.len() <= 12_000, "{} bytes", bundle.len());
}

/// Each assertion is about something that a careless cut would change.
const IN_USE: &str = r#"use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
fn price(kit: i64) -> i64 { kit * 2 }
trait Shrink { fn shrink(&self) -> u8 { 0 } fn idle_method(&self) {} }
impl Shrink for u8 { fn shrink(&self) -> u8 { self / 2 } fn idle_method(&self) {} }

static DROPS: AtomicBool = AtomicBool::new(false);
struct Guard;
struct Spare;
macro_rules! drops {
    ($($type:ty),*) => { $(impl Drop for $type { fn drop(&mut self) { DROPS.store(true, Relaxed) } })* };
    (@idle_arm) => {};
}
drops!(Guard, Spare);

enum Suit { Hearts, Spades }
enum Step<T> { Stay, Carry(T), IdleVariant(u8) }
struct IdleType;
impl Default for IdleType { fn default() -> Self { idle_function() } }
fn idle_function() -> IdleType { IdleType }

mod site { pub fn greeting() -> &'static str { "at the judge" } }
macro_rules! online { ($($code:tt)*) => { #[cfg(ONLINE_JUDGE)] { $($code)* } }; }

fn main() {
    assert_eq!((price(2), 8.shrink(), Suit::Spades as u8), (4, 4, 1));
    drop(Guard);
    assert!(DROPS.load(Relaxed));
    let _ = Step::<u8>::Stay;
    online!(print!("{}", site::greeting()));
}"#;

#[test]
fn only_what_is_unused_is_cut() {
    add_problem("in-use", IN_USE, ["", ""]);
    let bundle = bundled("in-use", &[]);
    assert!(!bundle.to_lowercase().contains("idle") && !bundle.contains("contest_io"), "{bundle}");
    let flags = ["--edition=2024", "--cfg=ONLINE_JUDGE"];
    assert_eq!(submit("in-use.rs", &flags, ""), "at the judge");
}

#[test]
fn a_library_goes_in_wherever_it_lies_and_whatever_it_is_called() {
    let manifest =
        "package = { name = 'far-away', edition = '2021' }\nlib.name = 'algo'\n[workspace]";
    checkout::write("../far-away/Cargo.toml", manifest);
    checkout::write("../far-away/src/primes.txt", "[2, 3, 5]");
    checkout::write(
        "../far-away/src/more.rs",
        "pub fn gen() -> [u8; 3] { include!(\"primes.txt\") }",
    );
    let library = "include!(\"more.rs\");
        #[macro_export(local_inner_macros)] macro_rules! last { () => { nth!(2) }; }
        #[macro_export] macro_rules! nth { ($n:expr) => { $crate::gen()[$n] }; }";
    checkout::write("../far-away/src/lib.rs", library);
    let source = r#"use algo; fn main() { println!("{} {}", algo::r#gen()[0], algo::last!()) }"#;
    add_problem("far", source, ["", "2 5"]);
    add_dependency("far", "far-away.path = '../../../far-away'");
    bundled("far", &[]);
    for edition in ["--edition=2021", "--edition=2024"] {
        assert_eq!(submit("far.rs", &[edition], ""), "2 5\n");
    }
}

#[test]
fn a_registry_crate_goes_in_with_its_licence() {
    let source = r#"fn main() { println!("{}", fastrand::Rng::with_seed(1).u8(7..8)) }"#;
    add_problem("inlined", source, ["", "7"]);
    add_dependency("inlined", "fastrand.workspace = true");
    let bundle = bundled("inlined", &["--inline", "fastrand"]);
    assert!(bundle.contains("// Permission is hereby granted") && !bundle.contains("fn shuffle"));
    assert_eq!(submit("inlined.rs", &["--edition=2021"], ""), "7\n");
    add_dependency("inlined", "\nfxhash.workspace = true");
    let said = transcript(&["bundle", "inlined", "--inline", "fxhash"]);
    assert!(said.contains("cannot bundle fxhash, of edition 2015"), "{said}");
    let said = transcript(&["bundle", "inlined", "--inline", "slowrand"]);
    assert_eq!(said, "error: inlined has no dependency called `slowrand`\n[exit status: 2]\n");
}

#[test]
fn nothing_that_somebody_wrote_is_replaced() {
    add_problem("careful", "fn main() {}", ["", ""]);
    let bundle = bundled("careful", &[]);
    for (old, is_replaced) in [
        (bundle.replace('\n', "\r\n"), true),
        (bundle.replace("{}", "{ /* mine */ }"), false),
        ("fn main() {}\n".into(), false),
    ] {
        checkout::write("careful.rs", &old);
        let said = transcript(&["bundle", "careful", "--output", "careful.rs"]);
        assert_eq!(said.contains("is not replaced"), !is_replaced, "{said}");
        assert_eq!(&checkout::read("careful.rs"), if is_replaced { &bundle } else { &old });
    }
}

/// The bundle is compiled elsewhere and without features, so its assertions see what a judge would.
#[test]
fn files_and_conditions_are_settled() {
    let mut source = String::from(
        r#"fn main() {
            assert_eq!(std::include_str!("data/a.txt"), "가 \"\\\n");
            assert_eq!(include_bytes!("data/a.txt"), b"\xEA\xB0\x80 \"\\\n");
            #[cfg(any(test, feature = "tools"))] println!("only at home");
            #[cfg(all(unix, not(feature = "on")))] println!("only at home");
            #[cfg_attr(test, doc = "only at home")] const _: () = ();
            macro_rules! under { ($condition:meta) => { #[$condition] fn handed() {} } }
            under!(cfg(feature = "on"));
            handed();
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
            assert_eq!([kept, applied, said, cfg!({condition})], [{holds}; 4], {condition:?});\n"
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

#[test]
fn all_that_a_judge_needs_is_said() {
    let knows_versions = has("Clippy 1.91");
    let one = if knows_versions { "0u8.strict_add(1)" } else { "1" };
    let body =
        format!("if let Some(n) = Some({one}) && fxhash::hash(&0) == 0 {{ print!(\"{{n}}\") }}");
    add_problem("needy", &format!("fn main() {{ {body} }}"), ["", "1"]);
    add_dependency("needy", "fxhash.workspace = true");
    let said = transcript(&["bundle", "needy"]);
    for part in ["needs edition 2024", "try `--inline fxhash`", "status: 0]"] {
        assert!(said.contains(part), "{said}");
    }
    assert_eq!(said.contains("`strict_add(1)` is from 1.91"), knows_versions, "{said}");
}
