//! The forms that are read, and those that are refused.

use contest_kit::testing;
use insta::assert_snapshot;
use moonlight_fox::{Forest, Limits, Problem};
use proptest::prelude::*;
use rstest::rstest;

#[rstest]
#[case::no_trails("1 0", 1, &[])]
#[case::loops_and_repeats("2 3\n1 1 0\n1 2 5\n2 1 1000000000\n", 2, &[[1, 1, 0], [1, 2, 5], [2, 1, 1_000_000_000]])]
#[case::commas_between_three_digits("300,1\n100,200,500", 300, &[[100, 200, 500]])]
fn forms(#[case] text: &str, #[case] stumps: u32, #[case] trails: &[[u32; 3]]) {
    assert_eq!(Forest::parse(text.as_bytes(), Limits::Relaxed), Forest::new(stumps, trails));
}

proptest! {
    #![proptest_config(testing::seeded(2000))]

    #[test]
    fn respelling_changes_nothing(forest in testing::inputs::<Forest>(), seed: u64, strict: bool) {
        let text = testing::respelled(&forest.to_string(), seed);
        let limits = if strict { Limits::Judge } else { Limits::Relaxed };
        assert_eq!(Forest::parse(&text[..], limits), Ok(forest));
    }

    #[test]
    fn no_bytes_panic(bytes in testing::mangled("3 3\n1 2 100\n2 3 7\n3 1 100000\n")) {
        testing::check_bytes::<Forest>(&bytes);
    }
}

#[test]
fn refusals() {
    let messages = testing::refusals(
        &[],
        &[
            ("a thousands separator", b"2 1\n1 2 100,000\n"),
            ("one that hides a missing value", b"2 1\n1 2,500\n"),
            ("one that hides a missing stump", b"300 1\n1,200 5\n"),
            ("one in the sizes", b"4,000 1\n1 2 3\n"),
            ("one in quotes", b"300,1\n\"1,200\",5\n"),
            ("a decimal comma", b"2 1\n1 2 3,5\n"),
            ("a decimal", b"2 1\n1 2 1.5\n"),
            ("stump 0", b"2 1\n0 1 3\n"),
            ("a stump past N", b"2 1\n1 3 3\n"),
            ("a negative length", b"2 1\n1 2 -3\n"),
            ("too long a trail", b"2 1\n1 2 1000000001\n"),
            ("too big for its type", b"2 1\n1 2 99999999999999999999999\n"),
            ("a trail on two lines", b"3 2\n1 2\n3 2 3 1\n"),
            ("a missing trail", b"3 2\n1 2 3\n"),
            ("an extra trail", b"3 1\n1 2 3\n2 3 4\n"),
            ("too many stumps", b"1000001 1\n"),
            ("too many trails", b"5 10000001\n"),
            ("a large promise", b"1000000 10000000\n1 2 3\n"),
        ],
    );
    assert_snapshot!(messages);
}

#[test]
fn strict_refusals() {
    let messages = testing::refusals(
        &["--strict"],
        &[
            ("a loop", b"2 1\n2 2 3\n"),
            ("a repeated pair", b"2 2\n1 2 3\n2 1 4\n"),
            ("length 0", b"2 1\n1 2 0\n"),
            ("too long a trail", b"2 1\n1 2 100001\n"),
            ("too many stumps", b"4001 1\n1 2 3\n"),
        ],
    );
    assert_snapshot!(messages);
}

#[test]
fn built_forests_are_checked() {
    let refusal = |stumps, trail| Forest::new(stumps, &[trail]).unwrap_err().to_string();
    assert_eq!(refusal(0, [1, 1, 1]), "expected 1 to 1000000 stumps, found 0");
    assert_eq!(refusal(2, [1, 3, 1]), "expected a stump (1 to 2), found 3 in trail 1");
}

#[cfg(target_os = "linux")]
#[test]
fn a_promise_of_trails_reserves_nothing() {
    let script = r"ulimit -v 60000; printf '9 10000000\n1 2 3\n' | $0";
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", script]).arg(testing::program().get_program()).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("expected trail 2 of 10000000"));
}
