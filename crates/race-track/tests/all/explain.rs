//! The explanation: its three forms, and that it really accounts for the answer.

use contest_kit::{Generate, Rng, testing};
use itertools::Itertools;
use proptest::prelude::*;
use race_track::{Board, explain, solve};
use rstest::rstest;
use serde_json::{Value, json};

#[rstest]
fn snapshots(
    #[values(
        "sample-1",
        "sample-2",
        "sample-3",
        "sample-4",
        "dearer-arrival",
        "dearer-arrival-smallest",
        "dearer-arrival-depth-first"
    )]
    name: &str,
) {
    let input = testing::load::<Board>(name);
    for (form, text) in
        ["text", "svg", "json"].iter().zip(testing::forms(&explain(&input).unwrap()))
    {
        insta::assert_snapshot!(format!("{name}_{form}"), text);
    }
}

#[test]
fn the_readmes_picture_is_current() {
    let input = testing::load::<Board>("dearer-arrival");
    testing::check_readme_picture("dearer-arrival", &explain(&input).unwrap());
}

#[rstest]
fn full_size_pictures_stay_small(#[values("open", "walls", "maze", "corridor")] name: &str) {
    let shape = Board::SHAPES.iter().find(|shape| shape.name == name).unwrap();
    testing::check_pictures(&explain(&(shape.make)(&mut Rng::with_seed(1), 1000)).unwrap());
}

proptest! {
    #![proptest_config(testing::seeded(400))]

    #[test]
    fn the_route_is_legal_and_costs_what_it_says(board in testing::inputs::<Board>()) {
        let (explanation, text) = (explain(&board).unwrap(), board.to_string());
        let cells = text.lines().skip(1).map(|row| row.split(' ').collect_vec()).collect_vec();
        let route = explanation.route();
        assert_eq!([route[0], route[route.len() - 1]], [(0, 0), (cells.len() - 1, cells.len() - 1)]);

        let (mut cost, mut facing) = (0, None);
        let mut dearer = explanation.dearer_arrivals().iter().peekable();
        for (&from, &to) in route.iter().tuple_windows() {
            assert_eq!((from.0.abs_diff(to.0) + from.1.abs_diff(to.1), cells[to.0][to.1]), (1, "0"));
            let across = from.0 == to.0;
            cost += if facing.replace(across) == Some(!across) { 600 } else { 100 };
            if let Some(arrival) = dearer.next_if(|arrival| arrival.cell == to) {
                assert!(arrival.cost.0 == cost && (cost - 500..cost).contains(&arrival.cheapest.0));
            }
        }
        assert_eq!((dearer.next(), solve(&board).unwrap().0), (None, cost));
        let json: Value = serde_json::from_str(&testing::forms(&explanation)[2]).unwrap();
        assert_eq!((&json["answer"], &json["route"]), (&json!(cost), &json!(route)));
        testing::check_pictures(&explanation);
    }
}

#[test]
fn a_huge_board_is_refused_with_the_limit() {
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("huge-board.in");
    std::fs::write(&file, ("0".repeat(2201) + "\n").repeat(2201)).unwrap();
    let run = testing::program().arg("--explain").arg(file).output().unwrap();
    assert_eq!(run.status.code(), Some(2));
    assert!(run.stderr.starts_with(b"error: --explain takes boards of up to 2200 a side"));
}
