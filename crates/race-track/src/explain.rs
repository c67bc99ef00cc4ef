//! Why the cost is what it is: the track, its bill, and where a cheaper arrival would mislead.

mod json;
mod svg;
mod text;

use std::cmp::Reverse;
use std::io::{self, Write};

use contest_io::Explain;
use contest_kit::{Cell, Scale, counted};
use itertools::Itertools;

use crate::reference::Arrivals;
use crate::{Board, CORNER, Cost, STEP};

/// How many dearer arrivals a picture marks.
const MOST_MARKS: usize = 12;

/// A cell that the cheapest track enters at a higher cost than is possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DearerArrival {
    /// Its row and column, counted from 0.
    pub cell: (usize, usize),
    /// What the track has cost when it arrives.
    pub cost: Cost,
    /// What the cheapest way into the cell costs.
    pub cheapest: Cost,
}

/// A cheapest track. [`Explain`] draws it.
#[derive(Clone, Debug)]
pub struct Explanation {
    board: Board,
    route: Vec<Cell>,
    dearer: Vec<DearerArrival>,
    rival: Option<Rival>,
}

/// The cheapest way into the cell where taking it would cost most in the end.
#[derive(Clone, Debug)]
struct Rival {
    arrival: DearerArrival,
    way: Vec<Cell>,
    /// The cost of that way followed by the rest of the track.
    total: u64,
}

/// Finds a cheapest track, or `None` if walls block every way. It takes O(N² log N) time.
pub fn explain(board: &Board) -> Option<Explanation> {
    let arrivals = Arrivals::search(board);
    let track = arrivals.way_into(board.goal())?;
    let (mut dearer, mut sideways) = (Vec::new(), Vec::new());
    for (&(cell, cost), &(next, _)) in track.iter().tuple_windows() {
        let (cheapest, direction) = arrivals.cheapest(cell)?;
        if cheapest < cost {
            let arrival = DearerArrival { cell, cost: Cost(cost), cheapest: Cost(cheapest) };
            dearer.push(arrival);
            // Otherwise the cheapest way meets the track head-on, having crossed it further along.
            if (direction % 2 == 0) != (next.0 == cell.0) {
                sideways.push(arrival);
            }
        }
    }
    let cost = track.last()?.1;
    let rival = sideways.into_iter().min_by_key(DearerArrival::extra).and_then(|arrival| {
        let way = arrivals.way_into(arrival.cell)?.into_iter().map(|(cell, _)| cell).collect();
        Some(Rival { arrival, way, total: cost - arrival.extra() + CORNER })
    });
    let route = track.into_iter().map(|(cell, _)| cell).collect();
    Some(Explanation { board: board.clone(), route, dearer, rival })
}

impl DearerArrival {
    fn extra(&self) -> u64 {
        self.cost.0 - self.cheapest.0
    }
}

impl Explanation {
    /// The track's cost.
    pub fn answer(&self) -> Cost {
        Cost(self.steps() * STEP + self.corners() * CORNER)
    }

    /// The track's cells from start to goal, as rows and columns counted from 0.
    pub fn route(&self) -> &[(usize, usize)] {
        &self.route
    }

    /// The cells that it enters at a higher cost than is possible, in its own order.
    pub fn dearer_arrivals(&self) -> &[DearerArrival] {
        &self.dearer
    }

    /// Whether taking the cheapest way into some cell of the track makes the whole dearer.
    pub(crate) fn has_costly_rival(&self) -> bool {
        self.rival.as_ref().is_some_and(|rival| rival.total > self.answer().0)
    }

    fn steps(&self) -> u64 {
        self.route.len() as u64 - 1
    }

    fn corners(&self) -> u64 {
        let cells = self.route.iter().tuple_windows();
        cells.filter(|(before, _, after)| before.0 != after.0 && before.1 != after.1).count() as u64
    }

    fn heading(&self) -> String {
        let (steps, corners) = (counted(self.steps(), "step"), counted(self.corners(), "corner"));
        format!("Answer: {} = {steps} × {STEP} + {corners} × {CORNER}", self.answer())
    }

    fn scale(&self, most: usize) -> Scale {
        Scale::fit((self.board.side(), self.board.side()), most)
    }

    /// Whether walls fill at least half of a block.
    fn is_walled(&self, scale: Scale, block: Cell) -> bool {
        let free = scale.cells(block).filter(|&cell| self.board.free.is_open(cell)).count();
        2 * free <= scale.cells(block).count()
    }

    /// The most telling dearer arrivals, lettered in the track's order.
    fn marks(&self) -> Vec<(char, DearerArrival)> {
        let is_rival = |arrival| self.rival.as_ref().is_some_and(|rival| rival.arrival == arrival);
        let rank = |&&arrival: &&DearerArrival| {
            (Reverse(is_rival(arrival)), arrival.extra(), arrival.cost)
        };
        let telling = self.dearer.iter().k_smallest_by_key(MOST_MARKS, rank);
        ('a'..).zip(telling.copied().sorted_by_key(|arrival| arrival.cost)).collect()
    }

    fn describe(arrival: DearerArrival) -> String {
        let DearerArrival { cell: (row, column), cost, cheapest } = arrival;
        let (row, column) = (row + 1, column + 1);
        format!(
            "row {row}, column {column}: arrives at {cost}; the cheapest way in costs {cheapest}"
        )
    }

    /// The paragraphs below the marks.
    fn remarks(&self, scale: Scale) -> Vec<String> {
        let walls = |note| format!("{note} It is drawn as a wall if at least half of them are.");
        let mut remarks = Vec::from_iter(scale.note().map(walls));
        if self.dearer.len() > MOST_MARKS {
            let all = self.dearer.len();
            remarks.push(format!("These are the {MOST_MARKS} most telling of {all} such cells."));
        }
        let Some(Rival { arrival, total, .. }) = &self.rival else {
            remarks.push("The track enters each of its cells as cheaply as possible.".into());
            return remarks;
        };
        let letter = self.marks().iter().find(|mark| mark.1 == *arrival).map_or('a', |mark| mark.0);
        let (cheapest, rest) = (arrival.cheapest, self.answer().0 - arrival.cost.0);
        remarks.push(format!(
            "The dotted way into {letter} is cheaper, but must turn there: {cheapest} + {CORNER} \
             for the corner + {rest} for the rest = {total}."
        ));
        remarks
    }
}

impl Explain for Explanation {
    fn write_text(&self, out: &mut dyn Write, colour: bool) -> io::Result<()> {
        text::write(self, out, colour)
    }

    fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        svg::draw(self).write(out)
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write(self, out)
    }
}
