//! The explanation for a terminal.

use std::io::{self, Write};

use contest_kit::{Scale, wrapped};
use itertools::Itertools;

use super::{Explanation, KINDS, Village};

/// The longest side that is drawn without scaling.
const MOST_CELLS: usize = 65;
/// The widest grid that has room for the hours.
const MOST_WITH_HOURS: usize = 20;

pub(super) fn write(
    explanation: &Explanation,
    out: &mut dyn Write,
    colour: bool,
) -> io::Result<()> {
    let scale = Scale::fit(explanation.size(), MOST_CELLS);
    let with_hours = scale.block == 1 && scale.columns <= MOST_WITH_HOURS;
    let width = if with_hours { explanation.last_hour().to_string().len() + 3 } else { 1 };
    let draw = |village: Village| {
        let (symbol, ink) = KINDS[village.kind()];
        let text = match village.hour() {
            Some(0) if with_hours => format!("[{symbol}]"),
            Some(0) => "*".into(),
            Some(hour) if with_hours => format!("{symbol}@{hour}"),
            None if with_hours => format!(" {symbol}"),
            _ => symbol.into(),
        };
        ink.paint(&text, colour) + &" ".repeat(width - text.len())
    };

    writeln!(out, "{}\n", explanation.heading())?;
    for row in 0..scale.rows {
        let line = (0..scale.columns).map(|c| draw(explanation.typical(scale, (row, c)))).join("");
        writeln!(out, "  {}", line.trim_end())?;
    }
    writeln!(out)?;
    for ((symbol, ink), meaning) in KINDS.into_iter().zip(explanation.legend()) {
        writeln!(out, "  {}  {meaning}", ink.paint(symbol, colour))?;
    }
    let key = if with_hours {
        "[1] and [2] are the sources, and 2@5 means that virus 2 arrived in hour 5."
    } else {
        "* is a source. The grid is too large to show the hours; --explain=json has them all."
    };
    let notes = Explanation::overview_note(scale).into_iter().chain([key.into()]).join(" ");
    writeln!(out, "\n{}", wrapped(&notes, 80))
}
