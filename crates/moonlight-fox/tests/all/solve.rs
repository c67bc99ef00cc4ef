//! Both solvers against the fixtures and each other.

use std::path::PathBuf;

use contest_kit::testing;
use itertools::Itertools;
use moonlight_fox::{Forest, Wins, reference, solve};
use proptest::prelude::*;
use rstest::rstest;

#[rstest]
fn fixtures(
    #[values(solve, reference)] solver: fn(&Forest) -> Wins,
    #[files("../../fixtures/moonlight-fox/*.in")] path: PathBuf,
) {
    let (lines, answer) = testing::plainly::<u32>(&path);
    let trails = lines[1..].iter().map(|line| [line[0], line[1], line[2]]).collect_vec();
    assert_eq!(solver(&Forest::new(lines[0][0], &trails).unwrap()).to_string(), answer);
}

#[test]
fn every_forest_of_four_stumps() {
    let pairs = (1..=4).array_combinations::<2>().collect_vec();
    for lengths in
        pairs.iter().map(|_| [None, Some(0), Some(1), Some(2), Some(7)]).multi_cartesian_product()
    {
        let trails =
            pairs.iter().zip(lengths).filter_map(|(&[a, b], length)| Some([a, b, length?]));
        let forest = Forest::new(4, &trails.collect_vec()).unwrap();
        assert_eq!(solve(&forest), reference(&forest), "{forest}");
    }
}

#[rstest]
fn times_need_64_bits(#[values(solve, reference)] solver: fn(&Forest) -> Wins) {
    let chain = (1..1000).map(|stump| [stump, stump + 1, 1_000_000_000]).collect_vec();
    // The wolf is first at stump 2, and the two are level at stump 4.
    assert_eq!(solver(&Forest::new(1000, &chain).unwrap()), Wins(997));
}

/// Short loops crowd the real trails out of the short ones, so that each check of the rest reaches
/// only one stump further. From some length on, the search has to take all the trails.
#[rstest]
fn long_trails_that_matter(#[values(2, 3, 5, 6, 7, 8, 40)] stumps: u32) {
    let loops = (0..20 * stumps).map(|_| [stumps, stumps, 1]);
    let line = (1..stumps).rev().map(|stump| [stump, stump + 1, 10 + stump * stump % 23]);
    let forest = Forest::new(stumps, &loops.chain(line).collect_vec()).unwrap();
    assert_eq!(solve(&forest), reference(&forest));
}

/// The short trails leave gaps in the chain, and parallel trails stand next to each other.
#[rstest]
fn a_chain_of_parallel_trails(#[values(3, 50, 400)] stumps: u32) {
    let trail = |(stump, copy): (u32, u32)| {
        [stump + copy % 2, stump + 1 - copy % 2, stump % 7 * 9 + copy * stump % 11]
    };
    let trails = (1..stumps).cartesian_product(0..25).map(trail).collect_vec();
    let forest = Forest::new(stumps, &trails).unwrap();
    assert_eq!(solve(&forest), reference(&forest));
}

proptest! {
    #![proptest_config(testing::seeded(2000))]

    #[test]
    fn tuned_agrees_with_reference(forest in testing::inputs::<Forest>()) {
        assert_eq!(solve(&forest), reference(&forest));
    }

    /// Dense, with loops and repeated pairs, and with most short trails among a few stumps.
    #[test]
    fn they_agree_when_short_trails_are_not_enough(
        trails in prop::collection::vec((1..=30u32, 0..3u32, 0..1_000_000_000u32, 0..30u32), 400..600),
    ) {
        let trail = |&(a, step, length, shift): &(u32, u32, u32, u32)| match shift {
            0..6 => [a, (a + step).min(30), length >> shift],
            _ => [a % 5 + 1, step + 1, length >> shift],
        };
        let forest = Forest::new(30, &trails.iter().map(trail).collect_vec()).unwrap();
        assert_eq!(solve(&forest), reference(&forest));
    }
}

#[test]
fn shapes_are_legal() {
    testing::check_shapes::<Forest>();
}
