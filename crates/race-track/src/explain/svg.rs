//! The explanation as a picture.

use contest_kit::{Anchor, Cell, Ink, Point, Scale, Svg};
use itertools::{Itertools, iproduct};

use super::{DearerArrival, Explanation};
use crate::input::START;

/// The longest side that is drawn without scaling.
const MOST_CELLS: usize = 200;
pub(super) fn draw(explanation: &Explanation) -> Svg {
    let scale = explanation.scale(MOST_CELLS);
    let pitch = scale.pitch();
    let mut svg = Svg::new(&explanation.heading(), scale.size());
    let (walls, free): (Vec<_>, Vec<_>) = iproduct!(0..scale.rows, 0..scale.columns)
        .partition(|&block| explanation.is_walled(scale, block));
    svg.squares(free, pitch, Ink::Pale);
    svg.squares(walls, pitch, if scale.block == 1 { Ink::Dark } else { Ink::Grey });

    let width = (pitch as f64 / 6.0).max(2.5);
    let points = |way: &[Cell]| way.iter().map(|&cell| scale.centre(cell)).dedup().collect_vec();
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

    if let Some(rival) = explanation.rival.as_ref().filter(|_| pitch >= 30) {
        tag(&mut svg, scale, rival.arrival);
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

/// Both costs of an arrival, to the right of its cell if there is room.
fn tag(svg: &mut Svg, scale: Scale, arrival: DearerArrival) {
    const SIZE: Point = (92.0, 36.0);
    let (x, y) = scale.centre(arrival.cell);
    let clearance = scale.pitch() as f64 * 0.45;
    let fits_right = x + clearance + SIZE.0 < scale.size().0 + 20.0;
    let left = if fits_right { x + clearance } else { x - clearance - SIZE.0 };
    svg.rect((left, y - SIZE.1 / 2.0), SIZE, Ink::Paper);
    let costs =
        [(-8.0, Ink::Blue, "track", arrival.cost), (8.0, Ink::Orange, "dotted", arrival.cheapest)];
    for (down, ink, way, cost) in costs {
        svg.label(
            (left + SIZE.0 - 5.0, y + down),
            Anchor::End,
            13.0,
            ink,
            format_args!("{way} {cost}"),
        );
    }
}
