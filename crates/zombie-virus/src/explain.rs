//! Why the counts are what they are: the fate of every village.

mod json;
mod svg;
mod text;

use std::io::{self, Write};

use contest_io::Explain;
use contest_kit::{Cell, Ink, Scale, counted};

use crate::input::CURE;
use crate::reference::Outbreak;
use crate::{Counts, Grid};

/// What became of a village.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Village {
    /// It holds the cure.
    Cure,
    /// No virus can reach it.
    OutOfReach,
    /// A virus took it.
    Infected {
        /// 1, 2 or 3.
        virus: u8,
        /// When it fell. The two sources have 0.
        hour: u32,
    },
}

/// The final map. [`Explain`] draws it.
#[derive(Clone, Debug)]
pub struct Explanation {
    outbreak: Outbreak,
    sources: [Cell; 2],
}

/// Works out the fate of every village, in O(NM) time.
pub fn explain(grid: &Grid) -> Explanation {
    Explanation { outbreak: Outbreak::simulate(grid), sources: grid.sources }
}

impl Explanation {
    /// The three counts.
    pub fn answer(&self) -> Counts {
        self.outbreak.counts()
    }

    /// The village in that row and column, counted from 0, if there is one.
    pub fn village(&self, row: usize, column: usize) -> Option<Village> {
        Some(match *self.outbreak.virus.get(row)?.get(column)? {
            CURE => Village::Cure,
            0 => Village::OutOfReach,
            virus => {
                Village::Infected { virus: virus as u8, hour: self.outbreak.hour[row][column] }
            }
        })
    }

    fn size(&self) -> Cell {
        (self.outbreak.virus.len(), self.outbreak.virus[0].len())
    }

    fn last_hour(&self) -> u32 {
        self.outbreak.hour.iter().flatten().copied().max().unwrap_or(0)
    }

    /// The village that stands for a block: a source or a clash if it has one, as they are easy to
    /// lose, and otherwise one of its commonest kind, with the cure only if there is no other.
    fn typical(&self, scale: Scale, block: Cell) -> Village {
        let villages = scale.cells(block).filter_map(|(row, column)| self.village(row, column));
        let mut counts = [0; 5];
        villages.clone().for_each(|village| counts[village.kind()] += 1);
        let rank = |village: &Village| match *village {
            Village::Infected { hour: 0, .. } => usize::MAX,
            Village::Infected { virus: 3, .. } => usize::MAX - 1,
            Village::Cure => 0,
            _ => counts[village.kind()],
        };
        villages.max_by_key(rank).expect("a block has a cell")
    }

    fn heading(&self) -> String {
        format!("Answer: {}, after {}", self.answer(), counted(self.last_hour(), "hour"))
    }

    /// A sentence for each kind of village, in the order of [`KINDS`].
    fn legend(&self) -> [String; 5] {
        let villages = |value| counted(self.outbreak.count(value), "village");
        let [first, second] = self.sources.map(|(row, column)| (row + 1, column + 1));
        let from = |(row, column): Cell| format!("from row {row}, column {column}");
        [
            format!("Virus 1: {}, {}", villages(1), from(first)),
            format!("Virus 2: {}, {}", villages(2), from(second)),
            format!("Virus 3: {}, reached by both in one hour; it never spreads", villages(3)),
            format!("Cure: {}", villages(CURE)),
            format!("Out of reach: {}", villages(0)),
        ]
    }

    fn overview_note(scale: Scale) -> Option<String> {
        let rule = "It shows a source or a clash if it has one, or else its commonest fate.";
        scale.note().map(|note| format!("{note} {rule}"))
    }
}

/// The symbol and the colour of each kind of village.
const KINDS: [(char, Ink); 5] =
    [('1', Ink::Blue), ('2', Ink::Orange), ('3', Ink::Purple), ('#', Ink::Dark), ('.', Ink::Pale)];

impl Village {
    fn kind(self) -> usize {
        match self {
            Self::Infected { virus, .. } => usize::from(virus) - 1,
            Self::Cure => 3,
            Self::OutOfReach => 4,
        }
    }

    fn hour(self) -> Option<u32> {
        if let Self::Infected { hour, .. } = self { Some(hour) } else { None }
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
