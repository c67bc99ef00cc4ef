//! The explanation as JSON. Routes are links to the stump before, as in full they can be quadratic.

use std::io::{self, Write};

use contest_kit::json::{List, OrNull};

use super::{Explanation, Winner, best_phase};
use crate::reference::Arrival;

pub(super) fn write(explanation: &Explanation, out: &mut dyn Write) -> io::Result<()> {
    let races = List(explanation.stumps().map(|stump| race(explanation, stump)));
    writeln!(out, r#"{{"answer":{},"stumps":{races}}}"#, explanation.answer())
}

fn race(explanation: &Explanation, stump: u32) -> String {
    let [fox, wolf] = <[_; 2]>::from(explanation.times(stump).unzip()).map(OrNull);
    let winner = match explanation.winner(stump) {
        Winner::Fox => r#""fox""#,
        Winner::Wolf => r#""wolf""#,
        Winner::Tie => r#""tie""#,
        Winner::Unreachable => "null",
    };
    let [steady] = explanation.fox[stump as usize].map(stump_before);
    let phases = explanation.wolf[stump as usize];
    let [slow, fast] = phases.map(stump_before);
    let last_leg = best_phase(&phases).filter(|_| stump > 1);
    let last_leg = OrNull(last_leg.map(|phase| [r#""slow""#, r#""fast""#][phase]));
    let result = format!(r#""stump":{stump},"fox":{fox},"wolf":{wolf},"winner":{winner}"#);
    let wolf_from = format!(r#"{{"fast":{fast},"slow":{slow}}}"#);
    format!(
        r#"{{{result},"fox_from":{steady},"wolf_last_leg":{last_leg},"wolf_from":{wolf_from}}}"#
    )
}

fn stump_before(arrival: Option<Arrival>) -> OrNull<u32> {
    OrNull(arrival.map(|arrival| arrival.from).filter(|&from| from > 0))
}
