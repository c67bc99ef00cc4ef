//! The explanation as JSON.

use std::io::{self, Write};

use contest_kit::{JsonList, JsonObject};
use serde_json::json;

use super::{DearerArrival, Explanation};

pub(super) fn write(explanation: &Explanation, out: &mut dyn Write) -> io::Result<()> {
    let dearer = explanation.dearer.iter().map(|DearerArrival { cell, cost, cheapest }| {
        json!({ "cell": cell, "cost": cost.0, "cheapest": cheapest.0 })
    });
    JsonObject::write(out, |object| {
        object.field("answer", explanation.answer().0)?;
        object.field("steps", explanation.steps())?;
        object.field("corners", explanation.corners())?;
        object.field("route", &explanation.route)?;
        object.field("dearer_arrivals", JsonList(dearer))
    })
}
