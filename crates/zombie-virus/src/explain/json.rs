//! The explanation as JSON.

use std::io::{self, Write};

use contest_kit::json::{List, OrNull};

use super::Explanation;
use crate::Counts;

pub(super) fn write(explanation: &Explanation, out: &mut dyn Write) -> io::Result<()> {
    let Counts { virus1, virus2, virus3 } = explanation.answer();
    let (rows, columns) = explanation.size();
    let virus = List(explanation.outbreak.virus.iter().map(|row| List(row.iter())));
    let hour = |row, column| OrNull(explanation.village(row, column).and_then(|own| own.hour()));
    let hours = List((0..rows).map(|row| List((0..columns).map(move |column| hour(row, column)))));
    writeln!(out, r#"{{"answer":[{virus1},{virus2},{virus3}],"virus":{virus},"hour":{hours}}}"#)
}
