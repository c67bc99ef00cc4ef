//! Both solvers against the fixtures and each other.

use std::path::PathBuf;

use contest_kit::testing;
use itertools::Itertools;
use proptest::prelude::*;
use rstest::rstest;
use zombie_virus::{Counts, Grid, reference, solve};

#[rstest]
fn fixtures(
    #[values(solve, reference)] solver: fn(&Grid) -> Counts,
    #[files("../../fixtures/zombie-virus/*.in")] path: PathBuf,
) {
    let (lines, answer) = testing::plainly::<i8>(&path);
    assert_eq!(solver(&Grid::new(&lines[1..]).unwrap()).to_string(), answer);
}

#[rstest]
fn every_tiny_grid(#[values((1, 7), (7, 1), (2, 5), (3, 3), (3, 4), (4, 3))] size: (usize, usize)) {
    let cells = size.0 * size.1;
    for others in (2..cells).map(|_| [-1, 0]).multi_cartesian_product() {
        for (first, second) in (0..cells - 1).cartesian_product(0..cells) {
            let mut values = others.clone();
            values.insert(first, 1);
            values.insert(second, 2);
            let grid = Grid::new(&values.chunks(size.1).collect_vec()).unwrap();
            assert_eq!(solve(&grid), reference(&grid), "{grid}");
        }
    }
}

proptest! {
    #![proptest_config(testing::seeded(3000))]

    #[test]
    fn tuned_agrees_with_reference(grid in testing::inputs::<Grid>()) {
        assert_eq!(solve(&grid), reference(&grid));
    }
}

#[test]
fn shapes_are_legal() {
    testing::check_shapes::<Grid>();
}
