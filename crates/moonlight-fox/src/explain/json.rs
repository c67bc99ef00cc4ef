//! The explanation as JSON. Routes are links to the stump before, as in full they can be quadratic.

use std::io::{self, Write};

use contest_kit::{JsonList, JsonObject};
use serde_core::ser::{Serialize, SerializeMap, Serializer};

use super::{Explanation, Time, Winner, best_phase};
use crate::reference::Arrival;

/// The race to one stump.
struct Race<'a> {
    explanation: &'a Explanation,
    stump: u32,
}

/// The stump before, on the wolf's best routes that end with a fast and with a slow leg.
struct WolfFrom([Option<Arrival>; 2]);

pub(super) fn write(explanation: &Explanation, out: &mut dyn Write) -> io::Result<()> {
    let races = explanation.stumps().map(|stump| Race { explanation, stump });
    JsonObject::write(out, |object| {
        object.field("answer", explanation.answer().0)?;
        object.field("stumps", JsonList(races))
    })
}

impl Serialize for Race<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { explanation, stump } = *self;
        let (fox, wolf) = explanation.times(stump).unzip();
        let winner = match explanation.winner(stump) {
            Winner::Fox => Some("fox"),
            Winner::Wolf => Some("wolf"),
            Winner::Tie => Some("tie"),
            Winner::Unreachable => None,
        };
        let [steady] = explanation.fox[stump as usize];
        let phases = explanation.wolf[stump as usize];
        let last_leg = best_phase(&phases).filter(|_| stump > 1);

        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("stump", &stump)?;
        object.serialize_entry("fox", &fox)?;
        object.serialize_entry("wolf", &wolf)?;
        object.serialize_entry("winner", &winner)?;
        object.serialize_entry("fox_from", &stump_before(steady))?;
        object.serialize_entry("wolf_last_leg", &last_leg.map(|phase| ["slow", "fast"][phase]))?;
        object.serialize_entry("wolf_from", &WolfFrom(phases))?;
        object.end()
    }
}

impl Serialize for WolfFrom {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [after_slow, after_fast] = self.0.map(stump_before);
        serializer.collect_map([("fast", after_fast), ("slow", after_slow)])
    }
}

/// A whole time has no `.0`.
impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_multiple_of(2) {
            serializer.serialize_u64(self.0 / 2)
        } else {
            serializer.serialize_f64(self.0 as f64 / 2.0)
        }
    }
}

fn stump_before(arrival: Option<Arrival>) -> Option<u32> {
    arrival.map(|arrival| arrival.from).filter(|&from| from > 0)
}
