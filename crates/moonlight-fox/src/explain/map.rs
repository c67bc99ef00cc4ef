//! A small forest as a picture: the stumps on a circle, where no trail can run through one.

use std::f64::consts::TAU;

use contest_kit::{Anchor, Ink, Point, Svg};
use itertools::Itertools;

use super::Explanation;
use crate::Forest;

const WIDTH: f64 = 620.0;
const STUMP: f64 = 16.0;

type Pair = (u32, u32);

pub(super) fn fits(forest: &Forest) -> bool {
    forest.stumps <= 16 && forest.trails.len() <= 32
}

pub(super) fn draw(explanation: &Explanation, forest: &Forest) -> Svg {
    let by_pair = forest.trails.iter().map(|&[a, b, length]| ((a.min(b), a.max(b)), length));
    let trails = by_pair.into_group_map().into_iter().sorted().collect_vec();
    let seats = seats(forest.stumps, &trails.iter().map(|(pair, _)| *pair).collect_vec());
    let radius = 80.0 + 9.0 * f64::from(forest.stumps);
    let centre = (WIDTH / 2.0, radius + 52.0);
    let position = |stump: u32, radius: f64| {
        // The system's sine would make every run load the maths library, which outlasts a sample.
        let (y, x) = libm::sincos(TAU * seats[stump as usize] as f64 / f64::from(forest.stumps));
        (centre.0 - radius * x, centre.1 - radius * y)
    };
    let mut svg = Svg::new(&explanation.heading(), (WIDTH, 2.0 * centre.1));

    let mut labels: Vec<(Point, String)> = Vec::new();
    for &((a, b), ref lengths) in &trails {
        let (from, to) = (position(a, radius), position(b, radius));
        let place = if a == b {
            svg.disc(position(a, radius - 1.6 * STUMP), STUMP, Ink::Paper, Ink::Grey);
            position(a, radius - 2.6 * STUMP)
        } else {
            svg.line(&[from, to], 1.5, Ink::Grey, false);
            clear_place(from, to, centre, &labels)
        };
        labels.push((place, lengths.iter().join(", ")));
    }
    let shown_route = telling_route(explanation);
    for (index, (&from, &to)) in shown_route.iter().tuple_windows().enumerate() {
        let is_slow = index % 2 == 1;
        draw_leg(&mut svg, position(from, radius), position(to, radius), is_slow);
    }
    for ((x, y), text) in labels {
        let width = 7.5 * text.len() as f64 + 4.0;
        svg.rect((x - width / 2.0, y - 8.0), (width, 16.0), Ink::Paper);
        svg.label((x, y), Anchor::Middle, 13.0, Ink::Dark, text);
    }
    for stump in explanation.stumps() {
        svg.disc(position(stump, radius), STUMP, explanation.winner(stump).ink(), Ink::Paper);
        svg.label(position(stump, radius), Anchor::Middle, 15.0, Ink::Paper, stump);
        if let Some((fox, wolf)) = explanation.times(stump) {
            let (x, y) = position(stump, radius + 34.0);
            let (x, anchor) = match (x - centre.0) / radius {
                ..-0.3 => (x + 8.0, Anchor::End),
                0.3.. => (x - 8.0, Anchor::Start),
                _ => (x, Anchor::Middle),
            };
            svg.label((x, y - 7.0), anchor, 12.0, Ink::Orange, format_args!("fox {fox}"));
            svg.label((x, y + 7.0), anchor, 12.0, Ink::Blue, format_args!("wolf {wolf}"));
        }
    }

    for (ink, phrase) in explanation.tally() {
        svg.caption(Some(ink), &phrase);
    }
    if let Some(goal) = shown_route.last() {
        let key = format!("Arrows: the wolf's route to stump {goal}. Solid is fast, dotted slow.");
        svg.caption(Some(Ink::Purple), &key);
    }
    for stump in explanation.stumps().skip(1) {
        if let Some([fox, wolf]) = explanation.routes(stump) {
            svg.caption(None, &format!("Stump {stump}: {fox}; {wolf}"));
        }
    }
    svg
}

/// The wolf's route that shows most: one with a loop if any has one, and the longest.
fn telling_route(explanation: &Explanation) -> Vec<u32> {
    let routes = explanation.stumps().skip(1).filter_map(|stump| explanation.wolf_route(stump));
    let stumps = routes.map(|route| route.stumps);
    stumps.max_by_key(|stumps| (!stumps.iter().all_unique(), stumps.len())).unwrap_or_default()
}

/// An arrow beside a trail. It keeps to the right, so that a way there and back shows as two.
fn draw_leg(svg: &mut Svg, from: Point, to: Point, is_slow: bool) {
    const ASIDE: f64 = 9.0;
    let run = to.0 - from.0;
    let rise = to.1 - from.1;
    let length = (run * run + rise * rise).sqrt();
    if length == 0.0 {
        return svg.line(&loop_around(from), 3.0, Ink::Purple, is_slow);
    }
    let point = |along: f64, aside: f64| {
        let x = from.0 + (along * run - aside * rise) / length;
        let y = from.1 + (along * rise + aside * run) / length;
        (x, y)
    };
    let tip = length - STUMP - 2.0;
    svg.line(&[point(STUMP, ASIDE), point(tip, ASIDE)], 3.0, Ink::Purple, is_slow);
    let head = [point(tip - 9.0, ASIDE - 5.0), point(tip, ASIDE), point(tip - 9.0, ASIDE + 5.0)];
    svg.line(&head, 3.0, Ink::Purple, false);
}

/// A ring, for a leg from a stump to itself.
fn loop_around((x, y): Point) -> Vec<Point> {
    let turns = (0..=24).map(|step| libm::sincos(TAU * f64::from(step) / 24.0));
    turns.map(|(sine, cosine)| (x + 1.3 * STUMP * cosine, y + 1.3 * STUMP * sine)).collect()
}

/// Each stump's seat on the circle, moved about for as long as that untangles the trails.
fn seats(stumps: u32, pairs: &[Pair]) -> Vec<usize> {
    let seats_of = |order: &[u32]| {
        (0..=stumps).map(|s| order.iter().position(|&other| other == s).unwrap_or(0)).collect_vec()
    };
    let tangle = |order: &Vec<u32>| {
        let seats = seats_of(order);
        let chords = pairs.iter().map(|&(a, b)| (seats[a as usize], seats[b as usize]));
        let chords = chords.map(|(a, b)| (a.min(b), a.max(b))).sorted().collect_vec();
        let cross = |[p, q]: &[&(usize, usize); 2]| p.0 < q.0 && q.0 < p.1 && p.1 < q.1;
        let span: usize = chords.iter().map(|(a, b)| (b - a).min(order.len() - (b - a))).sum();
        (chords.iter().array_combinations().filter(cross).count(), span)
    };
    let mut order = (1..=stumps).collect_vec();
    loop {
        let moves = (1..order.len()).cartesian_product(1..order.len()).map(|(from, to)| {
            let mut order = order.clone();
            let stump = order.remove(from);
            order.insert(to, stump);
            order
        });
        match moves.min_by_key(tangle) {
            Some(better) if tangle(&better) < tangle(&order) => order = better,
            _ => return seats_of(&order),
        }
    }
}

/// A place on a trail for its length, away from other labels and the centre, where trails cross.
fn clear_place(from: Point, to: Point, centre: Point, labels: &[(Point, String)]) -> Point {
    let along = |part: f64| (from.0 + part * (to.0 - from.0), from.1 + part * (to.1 - from.1));
    let is_clear = |&(x, y): &Point| {
        let mut taken = labels.iter().map(|&(place, _)| place).chain([centre]);
        taken.all(|other| (x - other.0).abs() > 44.0 || (y - other.1).abs() > 18.0)
    };
    [0.5, 0.38, 0.62, 0.27, 0.73].map(along).into_iter().find(is_clear).unwrap_or(along(0.2))
}
