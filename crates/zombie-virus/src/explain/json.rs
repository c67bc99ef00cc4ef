//! The explanation as JSON.

use std::io::{self, Write};

use contest_kit::OrNull;
use itertools::Itertools;

use super::Explanation;
use crate::Counts;

pub(super) fn write(explanation: &Explanation, out: &mut dyn Write) -> io::Result<()> {
    let Counts { virus1, virus2, virus3 } = explanation.answer();
    let (rows, columns) = explanation.size();
    let viruses = explanation.outbreak.virus.iter().map(|row| row.iter().format(","));
    let hours = (0..rows).map(|row| {
        (0..columns)
            .map(move |column| explanation.village(row, column)?.hour())
            .map(OrNull)
            .format(",")
    });
    writeln!(out, "{{\n  \"answer\": [{virus1},{virus2},{virus3}],")?;
    writeln!(out, "  \"virus\": [\n    [{}]\n  ],", viruses.format("],\n    ["))?;
    writeln!(out, "  \"hour\": [\n    [{}]\n  ]\n}}", hours.format("],\n    ["))
}
