//! What `input!` reads and refuses.

#![allow(dead_code)]

use contest_io::runtime::Reader;
use contest_io::{Result, Scanner};

type ReadTests<I> = fn(&mut Reader, &mut dyn FnMut(I)) -> Result<()>;

/// The tests in `text`, or the error.
fn read<I: std::fmt::Debug>(read_tests: ReadTests<I>, text: &str) -> String {
    let (mut scanner, mut tests) = (Scanner::new(text.as_bytes()), Vec::new());
    match read_tests(&mut Reader::new(&mut scanner).unwrap(), &mut |test| tests.push(test)) {
        Ok(()) => format!("{tests:?}"),
        Err(error) => error.to_string(),
    }
}

/// Shows what a block makes of each text.
macro_rules! cases {
    ($({ $($block:tt)* } $($text:literal)+)+) => {
        [$({
            contest_io::input! { $($block)* }
            [$(format!("{:?}: {}\n", $text, read(Input::read_tests, $text))),+].concat()
        }),+].join("\n")
    };
}

#[test]
fn proconios_blocks_read_whatever_the_lines() {
    type Big = u128;
    let shown = cases! {
        { n: usize, mut a: [i32; n], b: [[u8; 2]; n - 1], }
        "2\n-1 5\n3 4\n" "2 -1\n5 3\n\n4" "2\n-1 5\n3 256" "2\n-1" "-2"
        { s: String, c: Chars, b: Bytes, one: char, x: f64, y: f32, big: Big }
        "가 ab ab z 1e-3 2.5 340282366920938463463374607431768211455" "a b c de" "a b c d e"
        { pair: (Usize1, Isize1), lists: [[i8]; 2], items: [(String, [u8; 2]); 1] }
        "1 0 2 7 8 0 a 1 2" "0 0" "1 x"
    };
    insta::assert_snapshot!(shown);
}

#[test]
fn limits_are_checked_and_errors_name_the_field() {
    let shown = cases! {
        { n: usize in 1..=3, m: usize in 0..n; edges: [(Usize1 in 1..=n, i64 in -5..=5); m]; }
        "3 1\n3 -5" "4 0" "3 3" "3 1\n4 0" "3 1\n3 6"
        { x: f64 in 0.00..=1.00, turn: char in "LR", op: String in ["push", "pop"]; }
        "0.25 L pop" "1.5" "1 X" "1 LR" "1 L pull"
        { s: Bytes in ("a-c", 1..=3); t: Chars in ("01", s.len()); }
        "ab 01" "ad" "abca" "ab 0"
        { a: [i32; 2] in sorted(1..=9); p: [Usize1; 2] in distinct(1..=2); }
        "3 3 2 1" "3 2" "3 3 2 2"
        { maze: [Chars; 2] in grid(2, ".#", "S"); }
        "S.\n#." "S.\n#" "S.\n#S"
        { edges: [(Usize1, Usize1); 2] in tree(3); }
        "1 2 3 2" "1 2 2 1" "1 4"
        { arcs: [(usize, usize, u8 in 1..=9); 2] in graph(2, AcyclicMulti); }
        "1 2 9 1 2 1" "1 2 0" "1 2 1 2 1 1"
        { a: u8, b: u8; where a != b; spans: [(l: u8, r: u8 in l..=9; where r - l < 3); 1]; }
        "1 2 3 5" "1 1" "1 2 3 2" "1 2 3 6"
        { tests in 1..=3; n: usize in 1..=9; sum(n) <= 10; }
        "2 9 1" "4" "2 9 2"
        { tests; n: usize }
        "2 5 6"
    };
    insta::assert_snapshot!(shown);
}

#[test]
fn patterns_counts_and_types_are_proconios() {
    use std::net::Ipv4Addr;
    use std::num::NonZero;
    let shown = cases! {
        { _: u8, (mut a, (_, b)): (i8, (u8, Usize1)), list: [[bool; a]; b + 1], _: [u8] }
        "9 2 9 1 true false 1 9" "9 1 9 1 1"
        { host: std::net::Ipv4Addr, sizes: [NonZero<u8>; 1]; pair: (Usize1, NonZero<u8>, Ipv4Addr) }
        "1.2.3.4 5 6 7 0.0.0.0" "1.2.3.4 0"
        { a: i64, b: i64 in -9..=9, c: Isize1, x: f32, y: f64 in -9.0..=9.0, s: String }
        "−1 −2 −3 −4.5 −6e−1 −7"
    };
    insta::assert_snapshot!(shown);

    let mut tokens = contest_io::runtime::Tokens::new("2 1 ab 3 0.0.0.0 2 7 8 9".as_bytes());
    contest_io::__let! {
        tokens n: i8, (k, s): (Usize1, Chars), mut size: NonZero<u8>, _: std::net::Ipv4Addr,
        lists: [(m: Usize1, items: [u8; m]); k + 1], rest: [u8; n],
    }
    size = size.saturating_add(1);
    assert_eq!(format!("{:?}", (s, size, lists, rest)), "(['a', 'b'], 4, [(1, [7])], [8, 9])");
}

#[test]
fn limits_see_a_usize1_as_it_is_written_and_counts_less_one() {
    let shown = cases! {
        { l: Usize1, r: Usize1 in l..=3; a: [u8 in 0..=r as u8; l]; where l + r != 4; }
        "2 3 3" "2 1" "2 3 4" "2 2 0"
        { p: [(Usize1, Isize1); 1]; where p[0] == (2, 0); a: [[u8; p[0].0]; 2] }
        "2 0 5 6" "3 1"
        { spans: [(l: Usize1, r: Usize1 in l..=9, a: [u8; r - l + l]; where l > 1); 1] }
        "2 2 7" "2 1" "1 1"
        { tests; k: Usize1; sum(k) <= 3 }
        "2 1 2" "2 2 2"
    };
    insta::assert_snapshot!(shown);
}

#[test]
fn each_limit_on_a_sum_has_its_own_total() {
    contest_io::input! { tests; n: u8; sum(n) <= 10; sum(n) <= 20; }
    assert_eq!(read(Input::read_tests, "2 6 1"), "[Input { n: 6 }, Input { n: 1 }]");
}
