//! Why the count is what it is: both animals' times and routes to every stump.

mod chart;
mod json;
mod map;
mod text;

use std::cmp::Ordering;
use std::fmt;
use std::io::{self, Write};

use contest_io::Explain;
use contest_kit::{Ink, counted};
use itertools::Itertools;

use crate::reference::{Arrival, Arrivals, earliest, race};
use crate::{Forest, Wins};

/// A route with more legs is shown with its middle left out.
const MOST_LEGS: usize = 10;

/// An animal's fastest way to a stump.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The stumps on it, from stump 1. The wolf's first leg is fast, its second slow, and so on.
    pub stumps: Vec<u32>,
    /// Twice the time that it takes, which is a whole number.
    pub doubled_time: u64,
}

/// The race to every stump. [`Explain`] draws it.
#[derive(Clone, Debug)]
pub struct Explanation {
    fox: Arrivals<1>,
    wolf: Arrivals<2>,
    /// The forest, if it is small enough to draw.
    map: Option<Forest>,
}

/// Finds both animals' fastest ways to every stump, in O(M log M) time.
pub fn explain(forest: &Forest) -> Explanation {
    let (fox, wolf) = race(forest);
    Explanation { fox, wolf, map: map::fits(forest).then(|| forest.clone()) }
}

#[derive(Clone, Copy, PartialEq)]
enum Winner {
    Fox,
    Wolf,
    Tie,
    Unreachable,
}

/// A doubled time, which prints in the problem's own units.
#[derive(Clone, Copy)]
struct Time(u64);

impl Explanation {
    /// The number of stumps that the fox wins.
    pub fn answer(&self) -> Wins {
        Wins(self.stumps().filter(|&stump| self.winner(stump) == Winner::Fox).count() as u64)
    }

    /// The fox's way to a stump, or `None` if there is none.
    pub fn fox_route(&self, stump: u32) -> Option<Route> {
        route(&self.fox, stump)
    }

    /// The wolf's way to a stump, or `None` if there is none. It may pass a stump twice.
    pub fn wolf_route(&self, stump: u32) -> Option<Route> {
        route(&self.wolf, stump)
    }

    fn stumps(&self) -> std::ops::Range<u32> {
        1..self.fox.len() as u32
    }

    /// The fox's time and the wolf's.
    fn times(&self, stump: u32) -> Option<(Time, Time)> {
        let index = stump as usize;
        Some((Time(earliest(&self.fox[index])?), Time(earliest(&self.wolf[index])?)))
    }

    fn winner(&self, stump: u32) -> Winner {
        match self.times(stump).map(|(fox, wolf)| fox.0.cmp(&wolf.0)) {
            Some(Ordering::Less) => Winner::Fox,
            Some(Ordering::Greater) => Winner::Wolf,
            Some(Ordering::Equal) => Winner::Tie,
            None => Winner::Unreachable,
        }
    }

    fn heading(&self) -> String {
        let (wins, stumps) = (self.answer(), counted(self.stumps().len(), "stump"));
        format!("Answer: {wins}. The fox is first at {wins} of {stumps}.")
    }

    /// How many stumps have each outcome, as a phrase with its colour.
    fn tally(&self) -> [(Ink, String); 4] {
        [Winner::Fox, Winner::Wolf, Winner::Tie, Winner::Unreachable].map(|winner| {
            let count = self.stumps().filter(|&stump| self.winner(stump) == winner).count();
            (winner.ink(), format!("{}: {count}", winner.phrase()))
        })
    }

    /// A line for each animal's time and route to a stump that they can reach.
    fn routes(&self, stump: u32) -> Option<[String; 2]> {
        let (fox, wolf) = (self.fox_route(stump)?, self.wolf_route(stump)?);
        let detour = if wolf.stumps.iter().all_unique() { "" } else { " (circles to change pace)" };
        Some([
            format!("fox {}: {}", Time(fox.doubled_time), fox.spell(["-"; 2])),
            format!(
                "wolf {}: {}{detour}",
                Time(wolf.doubled_time),
                wolf.spell(["=fast=", "~slow~"])
            ),
        ])
    }
}

/// The phase in which an animal's route to a stump ends.
fn best_phase<const PHASES: usize>(phases: &[Option<Arrival>; PHASES]) -> Option<usize> {
    phases.iter().position(|way| way.is_some_and(|way| Some(way.time) == earliest(phases)))
}

fn route<const PHASES: usize>(arrivals: &Arrivals<PHASES>, stump: u32) -> Option<Route> {
    let phases = arrivals.get(stump as usize)?;
    let (doubled_time, mut phase) = (earliest(phases)?, best_phase(phases)?);
    let mut stumps = vec![stump];
    while let from @ 1.. = arrivals[*stumps.last()? as usize][phase]?.from {
        stumps.push(from);
        phase = (phase + PHASES - 1) % PHASES;
    }
    stumps.reverse();
    Some(Route { stumps, doubled_time })
}

impl Route {
    /// The stumps, with the two `marks` between them in turn.
    fn spell(&self, marks: [&str; 2]) -> String {
        let legs = self.stumps.len() - 1;
        let spell = |from: usize, to: usize| {
            let onwards =
                (from..to).map(|leg| format!(" {} {}", marks[leg % 2], self.stumps[leg + 1]));
            format!("{}{}", self.stumps[from], onwards.format(""))
        };
        if legs <= MOST_LEGS {
            return spell(0, legs);
        }
        format!("{} … {} more legs … {}", spell(0, 3), legs - 6, spell(legs - 3, legs))
    }
}

impl Winner {
    fn phrase(self) -> &'static str {
        match self {
            Self::Fox => "fox first",
            Self::Wolf => "wolf first",
            Self::Tie => "a tie",
            Self::Unreachable => "out of reach",
        }
    }

    fn ink(self) -> Ink {
        match self {
            Self::Fox => Ink::Orange,
            Self::Wolf => Ink::Blue,
            Self::Tie => Ink::Dark,
            Self::Unreachable => Ink::Grey,
        }
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.0 / 2, if self.0 % 2 == 1 { ".5" } else { "" })
    }
}

impl Explain for Explanation {
    fn write_text(&self, out: &mut dyn Write, colour: bool) -> io::Result<()> {
        text::write(self, out, colour)
    }

    fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.map {
            Some(forest) => map::draw(self, forest).write(out),
            None => chart::draw(self).write(out),
        }
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write(self, out)
    }
}
