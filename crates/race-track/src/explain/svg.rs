//! The explanation as a picture.

use contest_io::kit::{Anchor, Cell, Ink, Svg};
use itertools::{Itertools, iproduct};

use super::Explanation;
use crate::input::START;

/// The longest side that is drawn without scaling.
const MOST_CELLS: usize = 200;
/// The most points in a line, which keeps the file small when a track winds through every block.
const MOST_POINTS: usize = 100_000;

pub(super) fn draw(explanation: &Explanation) -> Svg {
    let scale = explanation.scale(MOST_CELLS);
    let pitch = scale.pitch();
    let mut svg = Svg::new(&explanation.heading(), scale.size());
    let (walls, free): (Vec<_>, Vec<_>) = iproduct!(0..scale.rows, 0..scale.columns)
        .partition(|&block| explanation.is_walled(scale, block));
    svg.squares(free, pitch, Ink::Pale);
    svg.squares(walls, pitch, if scale.block == 1 { Ink::Dark } else { Ink::Grey });

    let width = (pitch as f64 / 6.0).max(2.5);
    let points = |way: &[Cell]| {
        let centres = way.iter().map(|&cell| scale.centre(cell)).dedup().collect_vec();
        centres.iter().copied().step_by(centres.len().div_ceil(MOST_POINTS)).collect_vec()
    };
    if let Some(rival) = &explanation.rival {
        svg.line(&points(&rival.way), width * 0.8, Ink::Orange, true);
    }
    svg.line(&points(&explanation.route), width, Ink::Blue, false);

    let marks = explanation.marks();
    let ends = [('S', START, Ink::Blue), ('G', explanation.board.goal(), Ink::Blue)];
    let letters = marks.iter().map(|&(letter, arrival)| (letter, arrival.cell, Ink::Purple));
    for (letter, cell, ink) in letters.chain(ends) {
        let radius = (pitch as f64 * 0.32).max(8.0);
        svg.disc(scale.centre(cell), radius, ink, Ink::Paper);
        svg.label(scale.centre(cell), Anchor::Middle, radius * 1.25, Ink::Paper, letter);
    }

    svg.caption(Some(Ink::Blue), &format!("The cheapest track: {}", explanation.answer()));
    if let Some(rival) = &explanation.rival {
        let caption = format!("The dotted way, and then the rest of the track: {}", rival.total);
        svg.caption(Some(Ink::Orange), &caption);
    }
    for (letter, arrival) in marks {
        svg.caption(Some(Ink::Purple), &format!("{letter}, {}", Explanation::describe(arrival)));
    }
    for remark in explanation.remarks(scale) {
        svg.caption(None, &remark);
    }
    svg
}
