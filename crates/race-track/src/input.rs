//! The input, valid by construction.

use contest_io::{Error, Result};
use contest_kit::{Cell, Tiles};

pub(crate) const WALL: i8 = 1;
pub(crate) const LONGEST_SIDE: usize = 10_000;
pub(crate) const START: Cell = (0, 0);

/// A square board whose start and goal are free. It prints as `N`, then N rows of spaced digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(crate) free: Tiles,
}

impl Board {
    /// Builds a board from rows of 0 (free) and 1 (a wall).
    ///
    /// # Errors
    /// Unless it is a square of 1 to 10,000 a side, with its top left and bottom right cells free.
    pub fn new(rows: &[impl AsRef<[i8]>]) -> Result<Self> {
        let side = rows.len();
        if !(1..=LONGEST_SIDE).contains(&side) {
            return Err(Error::new(format!("1 to {LONGEST_SIDE} rows"), side));
        }
        let mut free = Tiles::new(side);
        for (row, cells) in rows.iter().map(AsRef::as_ref).enumerate() {
            let number = row + 1;
            if cells.len() != side {
                let expected = format!("a square board, with {side} values in row {number}");
                return Err(Error::new(expected, cells.len()));
            }
            for (column, &value) in cells.iter().enumerate() {
                check_cell(value, (row, column), side)?;
            }
            free.push_row(cells);
        }
        Ok(Self { free })
    }

    pub(crate) fn side(&self) -> usize {
        self.free.columns()
    }

    pub(crate) fn goal(&self) -> Cell {
        (self.side() - 1, self.side() - 1)
    }
}

pub(crate) fn check_cell(value: i8, cell: Cell, side: usize) -> Result<()> {
    match value {
        WALL if cell == START => Err(Error::new("a free start cell", "a wall")),
        WALL if cell == (side - 1, side - 1) => Err(Error::new("a free goal cell", "a wall")),
        0 | WALL => Ok(()),
        _ => {
            let found = format!("{value} in row {}, column {}", cell.0 + 1, cell.1 + 1);
            Err(Error::new("a cell (0 to 1)", found))
        }
    }
}
