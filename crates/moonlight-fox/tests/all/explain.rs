//! The explanation: its three forms, and that it really accounts for the answer.

use std::collections::HashMap;

use contest_kit::{Generate, Rng, testing};
use itertools::Itertools;
use moonlight_fox::{Forest, Route, explain, solve};
use proptest::prelude::*;
use rstest::rstest;
use serde_json::Value;

#[rstest]
fn snapshots(#[values("sample-1", "wolf-circles-back", "half-a-unit", "unreachable")] name: &str) {
    let input = testing::load::<Forest>(name);
    for (form, text) in ["text", "svg", "json"].iter().zip(testing::forms(&explain(&input))) {
        insta::assert_snapshot!(format!("{name}_{form}"), text);
    }
}

#[test]
fn the_readmes_picture_is_current() {
    let input = testing::load::<Forest>("wolf-circles-back");
    testing::check_readme_picture("wolf-circles-back", &explain(&input));
}

#[rstest]
fn full_size_pictures_stay_small(#[values("random", "band", "chain", "islands")] name: &str) {
    let shape = Forest::SHAPES.iter().find(|shape| shape.name == name).unwrap();
    testing::check_pictures(&explain(&(shape.make)(&mut Rng::with_seed(1), 4000)));
}

proptest! {
    #![proptest_config(testing::seeded(300))]

    #[test]
    fn every_route_takes_the_stated_time(forest in testing::inputs::<Forest>()) {
        let (explanation, text) = (explain(&forest), forest.to_string());
        let numbers = text.split_whitespace().skip(2).map(|word| word.parse::<u32>().unwrap());
        let lengths: HashMap<_, _> = numbers.tuples().flat_map(|(a, b, d)| [((a, b), d), ((b, a), d)]).collect();
        let json: Value = serde_json::from_str(&testing::forms(&explanation)[2]).unwrap();
        let stumps = json["stumps"].as_array().unwrap();

        let mut wins = 0;
        for (facts, stump) in stumps.iter().zip(1..) {
            let time = |route: Option<Route>, paces: [f64; 2]| {
                let Route { stumps, doubled_time, .. } = route?;
                assert_eq!((stumps[0], stumps[stumps.len() - 1]), (1, stump));
                let legs = stumps.into_iter().tuple_windows().map(|leg| f64::from(lengths[&leg]));
                let time: f64 = legs.zip(paces.iter().cycle()).map(|(length, pace)| length * pace).sum();
                assert_eq!(2.0 * time, doubled_time as f64);
                Some(time)
            };
            let fox = time(explanation.fox_route(stump), [1.0, 1.0]);
            let wolf = time(explanation.wolf_route(stump), [0.5, 2.0]);
            assert_eq!((facts["fox"].as_f64(), facts["wolf"].as_f64()), (fox, wolf));
            wins += u64::from(fox < wolf);

            if let Some(mut leg) = facts["wolf_last_leg"].as_str() {
                let mut back = vec![stump];
                while let Some(from) = stumps[back[back.len() - 1] as usize - 1]["wolf_from"][leg].as_u64() {
                    back.push(from as u32);
                    leg = if leg == "fast" { "slow" } else { "fast" };
                }
                assert_eq!(back.into_iter().rev().collect_vec(), explanation.wolf_route(stump).unwrap().stumps);
            }
        }
        assert_eq!((json["answer"].as_u64(), solve(&forest).0), (Some(wins), wins));
        testing::check_pictures(&explanation);
    }
}
