//! The explanation for a terminal.

use std::io::{self, Write};

use contest_kit::{Cell, Ink, Scale, wrapped};
use itertools::{Itertools, iproduct};

use super::Explanation;
use crate::input::START;

/// The longest side that is drawn without scaling.
const MOST_CELLS: usize = 38;

/// Line characters, indexed by their arms: 1 is up, 2 down, 4 left and 8 right.
const SOLID: &str = "•╹╻┃╸┛┓┫╺┗┏┣━┻┳╋";
const DOTTED: &str = "•┆┆┆┄╯╮┤┄╰╭├┄┴┬┼";

/// A cell is two characters wide. The second joins it to the cell on its right.
type Canvas = Vec<Vec<[(char, Ink); 2]>>;

pub(super) fn write(
    explanation: &Explanation,
    out: &mut dyn Write,
    colour: bool,
) -> io::Result<()> {
    let scale = explanation.scale(MOST_CELLS);
    let mut canvas = vec![vec![[('·', Ink::Grey), (' ', Ink::Dark)]; scale.columns]; scale.rows];
    for (row, column) in iproduct!(0..scale.rows, 0..scale.columns) {
        if explanation.is_walled(scale, (row, column)) {
            canvas[row][column][0] = ('#', Ink::Dark);
        }
    }
    if let Some(rival) = &explanation.rival {
        trace(&mut canvas, scale, &rival.way, DOTTED, Ink::Orange);
    }
    trace(&mut canvas, scale, &explanation.route, SOLID, Ink::Blue);
    let ends = [('S', START, Ink::Blue), ('G', explanation.board.goal(), Ink::Blue)];
    let marks = explanation.marks();
    let letters = marks.iter().map(|&(letter, arrival)| (letter, arrival.cell, Ink::Purple));
    for (letter, cell, ink) in letters.chain(ends) {
        let (row, column) = scale.block_of(cell);
        canvas[row][column][0] = (letter, ink);
    }

    writeln!(out, "{}\n", explanation.heading())?;
    for row in canvas {
        let line = row.iter().flatten().map(|&(symbol, ink)| ink.paint(symbol, colour)).join("");
        writeln!(out, "  {}", line.trim_end())?;
    }
    writeln!(out, "\n  S start   G goal   # wall   ━ the cheapest track")?;
    for (letter, arrival) in marks {
        writeln!(
            out,
            "  {} {}",
            Ink::Purple.paint(letter, colour),
            Explanation::describe(arrival)
        )?;
    }
    for remark in explanation.remarks(scale) {
        writeln!(out, "\n{}", wrapped(&remark, 80))?;
    }
    Ok(())
}

fn trace(canvas: &mut Canvas, scale: Scale, way: &[Cell], symbols: &str, ink: Ink) {
    let symbols = symbols.chars().collect_vec();
    let blocks = way.iter().map(|&cell| scale.block_of(cell)).dedup();
    let mut arms = vec![vec![0; scale.columns]; scale.rows];
    for (from, to) in blocks.clone().tuple_windows() {
        let (first, second) = (from.min(to), from.max(to));
        let (onwards, back) = if first.0 == second.0 { (8, 4) } else { (2, 1) };
        arms[first.0][first.1] |= onwards;
        arms[second.0][second.1] |= back;
    }
    for (row, column) in blocks {
        canvas[row][column][0] = (symbols[arms[row][column]], ink);
        if arms[row][column] & 8 != 0 {
            canvas[row][column][1] = (symbols[4 | 8], ink);
        }
    }
}
