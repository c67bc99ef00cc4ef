//! Both solvers against the fixtures and each other, and the fixtures against the usual mistake.

use std::fs;
use std::path::PathBuf;

use contest_kit::testing;
use itertools::Itertools;
use proptest::prelude::*;
use race_track::{Board, Cost, reference, solution, solve};
use rstest::rstest;

use crate::family;

#[rstest]
fn fixtures(
    #[values(solve, reference)] solver: fn(&Board) -> Option<Cost>,
    #[files("../../fixtures/race-track/*.in")] path: PathBuf,
) {
    let (lines, answer) = testing::plainly::<i8>(&path);
    assert_eq!(solver(&Board::new(&lines[1..]).unwrap()).unwrap().to_string(), answer);
}

#[rstest]
fn every_tiny_board(#[values(2, 3, 4)] side: usize) {
    for inner in (2..side * side).map(|_| [0, 1]).multi_cartesian_product() {
        let cells = [&[0][..], &inner, &[0]].concat();
        let board = Board::new(&cells.chunks(side).collect_vec()).unwrap();
        assert_eq!(solve(&board), reference(&board), "{board}");
    }
}

proptest! {
    #![proptest_config(testing::seeded(2000))]

    #[test]
    fn tuned_agrees_with_reference(board in testing::inputs::<Board>()) {
        assert_eq!(solve(&board), reference(&board));
    }

    /// Generated boards all have a track, and many of these do not.
    #[test]
    fn they_agree_on_blocked_boards(side in 2..20usize, walls in prop::collection::vec(prop::bool::weighted(0.35), 400)) {
        let cells = (0..side * side).map(|i| i8::from(walls[i] && i % (side * side - 1) != 0)).collect_vec();
        let board = Board::new(&cells.chunks(side).collect_vec()).unwrap();
        assert_eq!(solve(&board), reference(&board));
    }
}

#[test]
fn the_sites_function() {
    assert_eq!(solution(vec![vec![0]]), Some(0));
    assert_eq!(solution(vec![vec![0; 25]; 25]), Some(5300));
    assert_eq!(solution(vec![vec![0, 1], vec![1, 0]]), None);
    assert_eq!(solution(vec![vec![0, 256], vec![0, 0]]), None);
}

#[test]
fn shapes_are_legal() {
    testing::check_shapes::<Board>();
}

#[test]
fn the_fixtures_catch_every_search_with_one_cost_per_cell() {
    let files = fs::read_dir(testing::fixture("any").parent().unwrap()).unwrap();
    let paths = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|e| e == "in"));
    let cases = paths
        .map(|path| testing::plainly::<i8>(&path))
        .sorted_by_key(|case| case.0.len())
        .collect_vec();
    for search in family::all() {
        assert_eq!(search.cost(&vec![vec![0; 3]; 3]), 900, "{search:?} is not even nearly right");
        let caught =
            cases.iter().any(|(lines, answer)| search.cost(&lines[1..]).to_string() != *answer);
        assert!(caught, "{search:?} passes every fixture");
    }
}
