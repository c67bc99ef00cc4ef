//! The explanation for a terminal.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Explanation, Winner};

/// With more stumps than this, only the closest races are shown.
const MOST_STUMPS: usize = 65;
/// How many of those, for each outcome.
const CLOSEST: usize = 5;

pub(super) fn write(
    explanation: &Explanation,
    out: &mut dyn Write,
    colour: bool,
) -> io::Result<()> {
    let others = explanation.stumps().skip(1);
    let margin =
        |&stump: &u32| (explanation.times(stump).map(|(fox, wolf)| fox.0.abs_diff(wolf.0)), stump);
    let closest = |winner| {
        let alike = others.clone().filter(move |&stump| explanation.winner(stump) == winner);
        alike.k_smallest_by_key(CLOSEST, margin)
    };
    let abridged = explanation.stumps().len() > MOST_STUMPS;
    let shown = if abridged {
        [Winner::Fox, Winner::Tie, Winner::Wolf].into_iter().flat_map(closest).collect_vec()
    } else {
        others.clone().collect_vec()
    };

    writeln!(out, "{}\n\n  stump 1: a tie, as both start here", explanation.heading())?;
    for &stump in &shown {
        let winner = explanation.winner(stump);
        writeln!(out, "  stump {stump}: {}", winner.ink().paint(winner.phrase(), colour))?;
        for line in explanation.routes(stump).into_iter().flatten() {
            writeln!(out, "      {line}")?;
        }
    }
    let tally = explanation.tally().map(|(ink, phrase)| ink.paint(phrase, colour));
    writeln!(out, "\n{}", tally.join(", "))?;
    writeln!(out, "A fast leg takes the wolf half the trail's length, and a slow leg twice.")?;
    if abridged {
        writeln!(out, "Only the closest races are shown; --explain=json has every stump.")?;
    }
    Ok(())
}
