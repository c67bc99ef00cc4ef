//! The explanation as JSON.

use std::io::{self, Write};

use contest_kit::json::List;

use super::{DearerArrival, Explanation};

pub(super) fn write(explanation: &Explanation, out: &mut dyn Write) -> io::Result<()> {
    let arrival = |DearerArrival { cell: (row, column), cost, cheapest }: &DearerArrival| {
        format!(r#"{{"cell":[{row},{column}],"cheapest":{},"cost":{}}}"#, cheapest.0, cost.0)
    };
    writeln!(
        out,
        r#"{{"answer":{},"steps":{},"corners":{},"route":{},"dearer_arrivals":{}}}"#,
        explanation.answer().0,
        explanation.steps(),
        explanation.corners(),
        List(explanation.route.iter().map(|(row, column)| format!("[{row},{column}]"))),
        List(explanation.dearer.iter().map(arrival)),
    )
}
