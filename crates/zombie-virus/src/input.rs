//! The input, valid by construction.

use contest_io::{Error, Result};
use contest_kit::{Cell, Tiles};

pub(crate) const CURE: i8 = -1;
pub(crate) const LONGEST_SIDE: usize = 10_000;

/// A grid of villages with one source of each virus. It prints as the judge's input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(crate) healthy: Tiles,
    pub(crate) sources: [Cell; 2],
}

impl Grid {
    /// Builds a grid from rows of -1 (the cure), 0 (healthy), 1 and 2 (the sources).
    ///
    /// # Errors
    /// Unless it is a rectangle of 1 to 10,000 a side, with exactly one 1 and one 2.
    pub fn new(rows: &[impl AsRef<[i8]>]) -> Result<Self> {
        let (height, width) = (rows.len(), rows.first().map_or(0, |row| row.as_ref().len()));
        if height.min(width) == 0 || height.max(width) > LONGEST_SIDE {
            let expected = format!("a grid of 1 to {LONGEST_SIDE} a side");
            return Err(Error::new(expected, format!("{height} × {width}")));
        }
        let (mut healthy, mut sources) = (Tiles::new(width), Sources::default());
        for (row, cells) in rows.iter().map(AsRef::as_ref).enumerate() {
            if cells.len() != width {
                return Err(Error::new(format!("{width} values in row {}", row + 1), cells.len()));
            }
            for (column, &value) in cells.iter().enumerate() {
                if !(CURE..=2).contains(&value) {
                    let found = format!("{value} in {}", place((row, column)));
                    return Err(Error::new("a village (-1 to 2)", found));
                }
                sources.note(value, (row, column))?;
            }
            healthy.push_row(cells);
        }
        Ok(Self { healthy, sources: sources.both()? })
    }

    #[cfg(feature = "tools")]
    pub(crate) fn size(&self) -> Cell {
        (self.healthy.rows(), self.healthy.columns())
    }
}

/// The sources seen so far.
#[derive(Default)]
pub(crate) struct Sources([Option<Cell>; 2]);

impl Sources {
    pub(crate) fn note(&mut self, value: i8, cell: Cell) -> Result<()> {
        let 1..=2 = value else { return Ok(()) };
        if let Some(first) = self.0[value as usize - 1].replace(cell) {
            let found = format!("a second one (the first is in {})", place(first));
            return Err(Error::new(format!("one source of virus {value}"), found));
        }
        Ok(())
    }

    pub(crate) fn both(self) -> Result<[Cell; 2]> {
        let source = |virus: usize| {
            self.0[virus - 1]
                .ok_or_else(|| Error::new(format!("a source of virus {virus}"), "none"))
        };
        Ok([source(1)?, source(2)?])
    }
}

fn place((row, column): Cell) -> String {
    format!("row {}, column {}", row + 1, column + 1)
}
