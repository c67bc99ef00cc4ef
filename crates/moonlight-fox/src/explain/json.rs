//! The explanation as JSON. Routes are links to the stump before, as in full they can be quadratic.

use std::io::{self, Write};

use contest_kit::OrNull;
use itertools::Itertools;

use super::{Explanation, Winner, best_phase};
use crate::reference::Arrival;

pub(super) fn write(explanation: &Explanation, out: &mut dyn Write) -> io::Result<()> {
    let from = |way: Option<Arrival>| OrNull(way.map(|way| way.from).filter(|&from| from > 0));
    let stumps = explanation.stumps().format_with(",\n    ", |stump, write| {
        let (fox, wolf) = explanation.times(stump).unzip();
        let winner = match explanation.winner(stump) {
            Winner::Fox => r#""fox""#,
            Winner::Wolf => r#""wolf""#,
            Winner::Tie => r#""tie""#,
            Winner::Unreachable => "null",
        };
        let ([steady], [after_slow, after_fast]) =
            (explanation.fox[stump as usize], explanation.wolf[stump as usize]);
        let phase = best_phase(&[after_slow, after_fast]).filter(|_| stump > 1);
        let last_leg = phase.map(|phase| [r#""slow""#, r#""fast""#][phase]);
        write(&format_args!(
            r#"{{"stump":{stump},"fox":{},"wolf":{},"winner":{winner},"fox_from":{},"wolf_last_leg":{},"wolf_from":{{"fast":{},"slow":{}}}}}"#,
            OrNull(fox),
            OrNull(wolf),
            from(steady),
            OrNull(last_leg),
            from(after_fast),
            from(after_slow),
        ))
    });
    writeln!(out, "{{\n  \"answer\": {},", explanation.answer())?;
    writeln!(out, "  \"stumps\": [\n    {stumps}\n  ]\n}}")
}
