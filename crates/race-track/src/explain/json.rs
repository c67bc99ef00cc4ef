//! The explanation as JSON.

use std::io::{self, Write};

use itertools::Itertools;

use super::{DearerArrival, Explanation};

pub(super) fn write(explanation: &Explanation, out: &mut dyn Write) -> io::Result<()> {
    let route = explanation.route.iter().map(|(row, column)| format!("[{row},{column}]"));
    let dearer = explanation.dearer.iter().map(|DearerArrival { cell, cost, cheapest }| {
        format!(r#"{{"cell":[{},{}],"cost":{cost},"cheapest":{cheapest}}}"#, cell.0, cell.1)
    });
    writeln!(out, "{{\n  \"answer\": {},", explanation.answer())?;
    writeln!(out, "  \"steps\": {},", explanation.steps())?;
    writeln!(out, "  \"corners\": {},", explanation.corners())?;
    writeln!(out, "  \"route\": [{}],", route.format(","))?;
    writeln!(out, "  \"dearer_arrivals\": [{}]\n}}", dearer.format(","))
}
