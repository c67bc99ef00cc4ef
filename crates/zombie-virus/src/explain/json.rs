//! The explanation as JSON.

use std::io::{self, Write};

use contest_kit::{JsonList, JsonObject};

use super::Explanation;
use crate::Counts;

pub(super) fn write(explanation: &Explanation, out: &mut dyn Write) -> io::Result<()> {
    let Counts { virus1, virus2, virus3 } = explanation.answer();
    let (rows, columns) = explanation.size();
    let hours_in =
        |row| JsonList((0..columns).map(move |column| explanation.village(row, column)?.hour()));
    JsonObject::write(out, |object| {
        object.field("answer", [virus1, virus2, virus3])?;
        object.field("virus", &explanation.outbreak.virus)?;
        object.field("hour", JsonList((0..rows).map(hours_in)))
    })
}
