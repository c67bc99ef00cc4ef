//! The explanation as JSON. Routes are links to the stump before, as in full they can be quadratic.

use std::io::{self, Write};

use contest_io::kit::OrNull;
use itertools::Itertools;

use super::{Explanation, Winner};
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
        let ends_fast = after_fast.is_some_and(|way| Some(way.time) == wolf.map(|time| time.0));
        let last_leg = wolf.filter(|_| stump > 1).map(|_| if ends_fast { r#""fast""# } else { r#""slow""# });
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
