//! The explanation: its three forms, and that it really accounts for the answer.

use contest_kit::{Generate, Rng, testing};
use itertools::iproduct;
use proptest::prelude::*;
use rstest::rstest;
use serde_json::{Value, json};
use zombie_virus::{Grid, Village, explain, solve};

#[rstest]
fn snapshots(#[values("sample-1", "sample-2", "virus-3-shields", "side-by-side")] name: &str) {
    let input = testing::load::<Grid>(name);
    for (form, text) in ["text", "svg", "json"].iter().zip(testing::forms(&explain(&input))) {
        insta::assert_snapshot!(format!("{name}_{form}"), text);
    }
}

#[test]
fn the_readmes_picture_is_current() {
    let input = testing::load::<Grid>("sample-2");
    testing::check_readme_picture("sample-2", &explain(&input));
}

#[rstest]
fn full_size_pictures_stay_small(
    #[values("open", "walls", "maze", "corridor", "tall")] name: &str,
) {
    let shape = Grid::SHAPES.iter().find(|shape| shape.name == name).unwrap();
    testing::check_pictures(&explain(&(shape.make)(&mut Rng::with_seed(1), 1000)));
}

proptest! {
    #![proptest_config(testing::seeded(200))]

    #[test]
    fn every_village_follows_from_its_neighbours(grid in testing::inputs::<Grid>()) {
        let explanation = explain(&grid);
        let json: Value = serde_json::from_str(&testing::forms(&explanation)[2]).unwrap();
        let mut counts = [0; 4];
        for (row, column) in iproduct!(0..70usize, 0..70usize) {
            let Some(village) = explanation.village(row, column) else { continue };
            let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
            let around = [(up, column), (row + 1, column), (row, left), (row, column + 1)];
            let arrivals = around.into_iter().filter_map(|(r, c)| match explanation.village(r, c)? {
                Village::Infected { virus: virus @ (1 | 2), hour } => Some((hour + 1, virus)),
                _ => None,
            });
            let first = arrivals.clone().min().map(|(hour, _)| hour);
            let mixed = arrivals.filter(|&(hour, _)| Some(hour) == first).fold(0, |all, (_, v)| all | v);
            let (virus, hour) = match village {
                Village::Cure => (-1, None),
                Village::Infected { virus, hour: 0 } => (virus as i8, Some(0)),
                _ => (mixed as i8, first),
            };
            assert_eq!((&json["virus"][row][column], &json["hour"][row][column]), (&json!(virus), &json!(hour)));
            counts[virus.max(0) as usize] += 1;
        }
        assert_eq!(json["answer"], json!(counts[1..]));
        assert_eq!(format!("{} {} {}", counts[1], counts[2], counts[3]), solve(&grid).to_string());
        testing::check_pictures(&explanation);
    }
}
