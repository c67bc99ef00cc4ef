//! Shrinking where a spec or a reader gives the structure.

use contest_io::draw::{Label, Scale};
use contest_spec::Spec;
use rstest::rstest;

use super::*;
use crate::outline::reader;

/// Any legal input with the token 77 fails.
#[rstest]
#[case::formula("N / A[2 * N] / 1 <= N <= 50 / 1 <= A <= 99", 3)]
#[case::product("N M / A[N * M] / 1 <= N, M <= 50 / 1 <= A <= 99", 3)]
#[case::pairs("N / A[N * (N - 1)/2] / 2 <= N <= 50 / 1 <= A <= 99", 2)]
#[case::late_on_its_line(
    "a b c d e f N / repeat N + 1: x / 1 <= a, b, c, d, e, f <= 9 / 1 <= N <= 50 / 1 <= x <= 99",
    9
)]
#[case::table("N M / B[N][M] / 1 <= N, M <= 50 / 1 <= B <= 99", 3)]
#[case::end_marker("repeat T: n h[n] / 0 / 1 <= T, n <= 50 / 1 <= h <= 99", 3)]
#[case::grid(
    "N M / repeat N: x row / 1 <= N, M <= 50 / 1 <= x <= 99 / row in \"a-z\" / len(row) = M",
    4
)]
#[case::tree(
    "N / repeat N - 1: u v w / 2 <= N <= 50 / 1 <= u, v <= N / 1 <= w <= 99 / tree(N, u, v)",
    4
)]
#[case::graph(
    "N M / repeat M: u v w / 2 <= N, M <= 50 / 1 <= u < v <= N / 1 <= w <= 99 / connected(N, u, v)",
    8
)]
#[case::permutation("N / P[N] / A[N] / 1 <= P <= N <= 50 / distinct(P) / 1 <= A <= 99", 3)]
#[case::matching_lists(
    "N / A[N] / B[N] / 1 <= N <= 50 / 1 <= A <= 99 / B in A / distinct(B) / distinct(A)",
    3
)]
#[case::numbered("N / repeat N as i: k x / 1 <= N <= 50 / k = i / 1 <= x <= 99", 3)]
#[case::commands(
    "N Q / A[N] / repeat Q: /  one of: /   \"p\" l r /   \"u\" l x / 1 <= N, Q <= 50 / 1 <= l <= r <= N / 1 <= A <= 9 / 1 <= x <= 99",
    6
)]
#[case::uneven_tests(
    "T / repeat T: /  n /  A[n] /  q /  repeat q: x / 1 <= T, n, q <= 20 / 1 <= A <= 9 / 1 <= x <= 99",
    5
)]
fn what_a_spec_counts_is_cut(#[case] spec: &str, #[case] least_tokens: usize) {
    let spec = Spec::parse("input.spec", &text(spec), false).unwrap();
    let fails = |input: &str| input.split_whitespace().contains(&"77");
    let rule = |input: &str| spec.objection(input).is_none().then(|| fails(input));
    let plant = |seed| {
        let drawn = spec.draw(seed, Scale::UpTo(12)).unwrap().text;
        let large =
            drawn.split_whitespace().filter(|token| token.parse().is_ok_and(|n: u8| n > 50));
        let planted = drawn.replace(large.rev().nth(1)?, "77");
        (tokens(&planted) > 12 && rule(&planted) == Some(true)).then_some(planted)
    };
    let start = (0..100).find_map(plant).unwrap();
    let end = shrunk(|input| spec.outline(input), &start, rule, Rng::with_seed(1));
    assert_eq!(tokens(&end), least_tokens, "{start}\n{end}");
}

/// For tests of `n q`, a list of n and q indexes into it. Each size and index is labelled.
fn labelled(input: &str) -> Option<Outline> {
    let mut numbers = input.split_whitespace().map(|token| token.parse::<i128>().ok());
    let mut labels = Vec::new();
    let mut read = |site, is_size, most| {
        labels.push(Label { site, is_size, most: Some(most) });
        numbers.next()?.filter(|number| (1..=most).contains(number))
    };
    for _ in 0..read(1, true, 9)? {
        let (n, q) = (read(2, true, 9)?, read(3, true, 9)?);
        (0..n).try_for_each(|_| read(4, false, 99).map(drop))?;
        (0..q).try_for_each(|_| read(5, false, n).map(drop))?;
    }
    reader::outline(input, &labels)
}

#[test]
fn what_a_reader_repeats_is_cut() {
    let start = text("3 / 2 2 / 5 6 / 1 / 2 / 3 3 / 8 9 77 / 1 / 3 / 2 / 1 1 / 4 / 1");
    let asks_for_77 = |(list, indexes): (&str, &str)| {
        let place = list.split(' ').position(|token| token == "77");
        place.is_some_and(|place| indexes.lines().take(3).contains(&&*(place + 1).to_string()))
    };
    let rule = |input: &str| {
        let from_list =
            input.find("77").map(|at| &input[input[..at].rfind('\n').unwrap_or(0) + 1..]);
        labelled(input)
            .map(|_| from_list.and_then(|rest| rest.split_once('\n')).is_some_and(asks_for_77))
    };
    assert_eq!(shrunk(labelled, &start, rule, Rng::with_seed(1)), text("1 / 1 1 / 77 / 1"));
}
