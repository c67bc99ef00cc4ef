//! The explanation as a picture that plays the spread.

use contest_kit::{Anchor, Cell, Ink, Scale, Svg};
use itertools::{Itertools, iproduct};

use super::{Explanation, KINDS, Village};

/// The longest side that is drawn without scaling.
const MOST_CELLS: usize = 200;
/// A longer spread is played several hours at a time.
const MOST_FRAMES: u32 = 400;
/// The smallest cell, in pixels, that has room for its hour.
const LABELLED: usize = 22;

pub(super) fn draw(explanation: &Explanation) -> Svg {
    let scale = Scale::fit(explanation.size(), MOST_CELLS);
    let (pitch, size) = (scale.pitch(), scale.size());
    let mut svg = Svg::new(&explanation.heading(), size);
    let blocks = iproduct!(0..scale.rows, 0..scale.columns);
    let villages = blocks.clone().map(|block| (block, explanation.typical(scale, block)));
    svg.squares(blocks, pitch, Ink::Pale);

    let hours_per_frame = explanation.last_hour() / MOST_FRAMES + 1;
    let frame = |hour: u32| hour.div_ceil(hours_per_frame) as usize;
    let frames = villages.into_group_map_by(|(_, village)| village.hour().map_or(0, frame));
    for (step, villages) in frames.iter().sorted_by_key(|(step, _)| **step) {
        let paint = |svg: &mut Svg| paint(svg, scale, villages);
        match step {
            0 => paint(&mut svg),
            _ => svg.appear(*step, frame(explanation.last_hour()), paint),
        }
    }
    for (source, (symbol, ink)) in explanation.sources.into_iter().zip(KINDS) {
        let (centre, radius) = (scale.centre(source), (pitch as f64 * 0.38).max(7.0));
        svg.disc(centre, radius, Ink::Paper, ink);
        svg.label(centre, Anchor::Middle, radius * 1.3, ink, symbol);
    }

    for ((_, ink), meaning) in KINDS.into_iter().zip(explanation.legend()) {
        svg.caption(Some(ink), &meaning);
    }
    let hours =
        if pitch >= LABELLED { " A number is the hour in which a village fell." } else { "" };
    svg.caption(None, &format!("The discs are the sources.{hours}"));
    if let Some(note) = Explanation::overview_note(scale) {
        svg.caption(None, &note);
    }
    svg
}

fn paint(svg: &mut Svg, scale: Scale, villages: &[(Cell, Village)]) {
    for (kind, (_, ink)) in KINDS.into_iter().enumerate().filter(|(_, kind)| kind.1 != Ink::Pale) {
        let cells = villages.iter().filter(|(_, village)| village.kind() == kind);
        svg.squares(cells.map(|&(cell, _)| cell), scale.pitch(), ink);
    }
    for &(cell, village) in villages {
        if let Some(hour @ 1..) = village.hour().filter(|_| scale.pitch() >= LABELLED) {
            let size = scale.pitch() as f64 * 0.42;
            svg.label(scale.centre(cell), Anchor::Middle, size, Ink::Paper, hour);
        }
    }
}
