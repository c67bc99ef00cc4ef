//! Shrinking, on problems that are closures. No process starts.

mod planted;

use std::iter::repeat_with;

use planted::*;
use rstest::rstest;

use super::*;

fn shrunk(start: &str, rule: Rule, rng: Rng) -> String {
    let format = if start.starts_with('[') { Format::Json } else { Format::Lines };
    let check = |input: &str| {
        Ok(match rule(input) {
            None => Check::Illegal,
            Some(false) => Check::Passes,
            Some(true) => Check::Fails(input.to_owned()),
        })
    };
    let mut best = start.to_owned();
    Shrinker::new(format, &check, &|| true, rng).shrink(start, &mut |input| best = input).unwrap();
    best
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
    let found = shrunk(&start.unwrap(), rule, rng);
    assert_eq!((rule(&found), rule(least)), (Some(true), Some(true)));
    assert_eq!(tokens(&found), tokens(least), "{found}");
    assert!(found.chars().count() <= least.len() + 2, "{found}");
}
