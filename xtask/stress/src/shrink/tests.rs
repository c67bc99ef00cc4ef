//! Shrinking, on problems that are closures. No process starts.

mod edits;
mod planted;
mod structure;

use std::iter::repeat_with;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use planted::*;
use rstest::rstest;

use super::*;
use crate::outline::{guess, json};

/// `a / b` is two lines.
fn text(lines: &str) -> String {
    lines.replace(" / ", "\n") + "\n"
}

fn guessed(input: &str) -> Option<Outline> {
    Some(if input.contains('[') { json::outline(input) } else { guess::outline(input) })
}

/// The rule is as in [`Rule`].
fn with_shrinker<T>(
    outline: impl Fn(&str) -> Option<Outline> + Sync,
    rule: impl Fn(&str) -> Option<bool> + Sync,
    rng: Rng,
    act: impl FnOnce(&mut Shrinker<String>) -> Result<T>,
) -> T {
    let outline = |input: &str| Ok(outline(input).expect("a legal input has an outline"));
    let check = |input: &str| {
        Ok(match rule(input) {
            None => Check::Illegal,
            Some(false) => Check::Passes,
            Some(true) => Check::Fails(input.to_owned()),
        })
    };
    let ask = Questions { outline: &outline, check: &check, go_on: &|| true };
    act(&mut Shrinker::new(ask, rng)).unwrap()
}

fn shrunk(
    outline: impl Fn(&str) -> Option<Outline> + Sync,
    start: &str,
    rule: impl Fn(&str) -> Option<bool> + Sync,
    rng: Rng,
) -> String {
    let mut best = start.to_owned();
    with_shrinker(outline, rule, rng, |shrinker| shrinker.shrink(start, &mut |input| best = input));
    best
}

/// Where a descent ends, and how many different inputs it has checked.
fn descent(start: &str, rule: impl Fn(&str) -> Option<bool> + Sync) -> (String, usize) {
    with_shrinker(guessed, rule, Rng::with_seed(1), |shrinker| {
        let end = shrinker.descend(start.into(), &mut drop)?;
        Ok((end, shrinker.checked.len()))
    })
}

#[rstest]
#[case::matching_lists(some_runners, runners, "[\"a\",\"a\"], [\"a\"]\n")]
#[case::array(list, array, "3\n2 1 2\n")]
#[case::tests(some_tests, tests, "1\n3\n2 1 2\n")]
#[case::grid(some_grid, grid, "2 2\n#.\n.#\n")]
#[case::tree(some_tree, tree, "4\n1 2\n1 3\n1 4\n")]
#[case::graph(some_graph, graph, "3 3\n1 2 1\n1 3 3\n2 3 1\n")]
#[case::queries(some_queries, queries, "2 2\n1 1\n1 2 1\n2 1 2\n")]
#[case::function(some_words, words, "[\"a\",\"aa\"], 2\n")]
fn mistakes_shrink_to_the_least_size(
    #[case] generate: fn(&mut Rng) -> String,
    #[case] rule: Rule,
    #[case] least: &str,
    #[values(1, 2, 3)] seed: u64,
) {
    let mut rng = Rng::with_seed(seed);
    let start = repeat_with(|| generate(&mut rng)).find(|input| rule(input) == Some(true));
    let found = shrunk(guessed, &start.unwrap(), rule, rng);
    assert_eq!((rule(&found), rule(least)), (Some(true), Some(true)));
    assert_eq!(tokens(&found), tokens(least), "{found}");
    assert!(found.chars().count() <= least.len() + 2, "{found}");
}

/// Only the three inputs fail, and the last is no edit of the first.
#[rstest]
#[case::copy("3 / 5 7 9", "3 / 9 7 9", "2 / 9 9")]
#[case::swap("3 / 5 7 9", "3 / 9 7 5", "2 / 9 5")]
#[case::step("3 / 5 7 9", "3 / 5 7 10", "2 / 5 10")]
#[case::sum("3 / 5 7 9", "3 / 5 7 16", "2 / 5 16")]
#[case::characters("abc", "cba", "ca")]
fn wandering_leaves_a_local_minimum(#[case] start: &str, #[case] via: &str, #[case] end: &str) {
    let failing = [start, via, end].map(text);
    let rule = |input: &str| Some(failing.iter().any(|other| other == input));
    assert_eq!(descent(&failing[0], rule).0, failing[0]);
    assert!(
        (0..8).any(|seed| shrunk(guessed, &failing[0], rule, Rng::with_seed(seed)) == failing[2])
    );
}

fn has_many_large(input: &str) -> Option<bool> {
    Some(input.split_whitespace().filter(|token| token.parse::<i64>().unwrap() > 300).count() >= 30)
}

fn long_list(length: usize) -> String {
    format!("{length}\n{}\n", (0..length).map(|index| 1000 + index * 7919 % 1000).join(" "))
}

fn long_path(vertices: usize) -> String {
    format!("{vertices}\n{}", (1..vertices).map(|from| format!("{from} {}\n", from + 1)).join(""))
}

/// Each bound is about a tenth above what it takes.
#[rstest]
#[case::no_edit_is_legal(long_path(100), |_: &str| None, 1020)]
#[case::many_values_matter(long_list(60), has_many_large, 770)]
#[case::graph(some_graph(&mut Rng::with_seed(1)), graph, 590)]
fn a_descent_takes_few_checks(#[case] start: String, #[case] rule: Rule, #[case] most: usize) {
    let (_, checks) = descent(&start, rule);
    assert!(checks <= most, "{checks} checks");
}

#[test]
fn cuts_are_used_up_before_values_are_lowered() {
    // The 6 can go only after the 8, so in a second round.
    let failing = ["a / 6 7 8 9", "a / 6 7 9", "a / 7 9", "a / 6 7 0"].map(text);
    assert_eq!(descent(&failing[0], |input| Some(failing.contains(&input.into()))).0, failing[2]);
}

#[rstest]
fn no_input_is_checked_in_two_descents(#[values(None, Some(false))] answer: Option<bool>) {
    let (start, checks) = (long_list(5), AtomicUsize::new(0));
    let rule = |_: &str| {
        checks.fetch_add(1, Relaxed);
        answer
    };
    let second_time = with_shrinker(guessed, rule, Rng::with_seed(1), |shrinker| {
        shrinker.descend(start.clone(), &mut drop)?;
        checks.store(0, Relaxed);
        shrinker.descend(start.clone(), &mut drop)?;
        assert_eq!(shrinker.is_at_floor, answer.is_none());
        Ok(checks.load(Relaxed))
    });
    assert_eq!(second_time, 0);
}

/// As when a solution has `>` for `>=`: the key must stay equal to a value, and below another.
#[test]
fn equal_numbers_fall_together() {
    let rule = |input: &str| {
        let numbers: Vec<i64> = input.split_whitespace().flat_map(str::parse).collect();
        let [key, first, second] = numbers[..] else { return None };
        (key > 0).then_some(key == first && first < second)
    };
    assert_eq!(descent("417\n417 433\n", rule).0, "1\n1 2\n");
}

#[rstest]
#[case::a_threshold(|prime| prime > 30_000, 60_000)]
#[case::a_few(|prime| prime == 7 || prime == 889_312_129, 7)]
fn a_prime_falls(#[case] fails: fn(u32) -> bool, #[case] most: u32) {
    let is_prime = |&number: &u32| number > 1 && (2..=number.isqrt()).all(|by| number % by > 0);
    let prime = |input: &str| input.strip_prefix("x ")?.trim().parse().ok().filter(is_prime);
    let (end, _) = descent("x 889312129\n", |input| prime(input).map(fails));
    assert!(prime(&end).is_some_and(|prime| prime <= most), "{end}");
}
