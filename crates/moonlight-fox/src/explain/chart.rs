//! A large forest as a picture: a dot for each stump, fox time against wolf time.

use contest_kit::{Anchor, Ink, Svg};
use itertools::Itertools;

use super::{Explanation, Time};

const SIDE: f64 = 520.0;
/// Where the axes meet.
const LEFT: f64 = 90.0;
const BOTTOM: f64 = SIDE + 24.0;
/// Stumps closer than this many pixels share a dot, which bounds the file's size.
const GRAIN: f64 = 3.0;

pub(super) fn draw(explanation: &Explanation) -> Svg {
    let races = explanation.stumps().filter_map(|stump| Some((stump, explanation.times(stump)?)));
    let latest = races.clone().map(|(_, (fox, wolf))| fox.0.max(wolf.0)).max().unwrap_or(0);
    let tick = round_step(latest.div_ceil(2).div_ceil(5).max(1));
    let ticks = latest.div_ceil(2 * tick).max(1);
    let pixels = |time: Time| SIDE * time.0 as f64 / (2 * tick * ticks) as f64;
    let mut svg = Svg::new(&explanation.heading(), (LEFT + SIDE + 40.0, BOTTOM + 44.0));

    for time in (0..=ticks).map(|index| Time(2 * tick * index)) {
        let (x, y) = (LEFT + pixels(time), BOTTOM - pixels(time));
        svg.line(&[(x, BOTTOM), (x, BOTTOM - SIDE)], 1.0, Ink::Pale, false);
        svg.line(&[(LEFT, y), (LEFT + SIDE, y)], 1.0, Ink::Pale, false);
        svg.label((x, BOTTOM + 14.0), Anchor::Middle, 11.0, Ink::Dark, time);
        svg.label((LEFT - 6.0, y), Anchor::End, 11.0, Ink::Dark, time);
    }
    svg.label(
        (LEFT + SIDE / 2.0, BOTTOM + 34.0),
        Anchor::Middle,
        13.0,
        Ink::Dark,
        "the fox's time",
    );
    svg.label((LEFT, 6.0), Anchor::Middle, 13.0, Ink::Dark, "the wolf's time");
    svg.line(&[(LEFT, BOTTOM), (LEFT + SIDE, BOTTOM - SIDE)], 1.0, Ink::Grey, false);

    let dots = races
        .map(|(stump, (fox, wolf))| (pixels(fox), pixels(wolf), explanation.winner(stump).ink()));
    for (x, y, ink) in
        dots.unique_by(|&(x, y, ink)| ((x / GRAIN) as u32, (y / GRAIN) as u32, ink as u8))
    {
        svg.disc((LEFT + x, BOTTOM - y), 2.0, ink, ink);
    }

    for (ink, phrase) in explanation.tally() {
        svg.caption(Some(ink), &phrase);
    }
    svg.caption(
        None,
        "The forest is too large to draw, so each dot is a stump, or several with nearly the same \
         times. The fox wins those above the diagonal.",
    );
    svg
}

/// The first of 1, 2, 5, 10, 20, … that is at least `least`.
fn round_step(least: u64) -> u64 {
    let power = 10u64.pow(least.ilog10());
    [1, 2, 5]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&step| step >= least)
        .unwrap_or(10 * power)
}
