//! A line of small numbers, such as a row of a grid.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::Scanner;
use crate::Result;
use crate::bulk;

impl Scanner<'_> {
    /// Fills `cells` from one [line](Scanner::line). One-digit values are read in bulk, with
    /// vector instructions where the processor has them.
    ///
    /// ```
    /// # use contest_io::Scanner;
    /// let mut cells = [0; 4];
    /// Scanner::new("0 -1 12 0".as_bytes()).row("row 1", -1..=20, &mut cells)?;
    /// assert_eq!(cells, [0, -1, 12, 0]);
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn row(
        &mut self,
        what: impl Display,
        range: RangeInclusive<i8>,
        cells: &mut [i8],
    ) -> Result<()> {
        self.row_with(what, range.clone(), cells, |s, _| s.int_in("a value", range.clone()))
    }

    /// Like [`Scanner::row`], but `read_one`, given the column, reads whatever the bulk reader
    /// leaves. That includes the first and last values, and all that lie outside `usual`.
    #[doc(hidden)]
    pub fn row_with(
        &mut self,
        what: impl Display,
        usual: RangeInclusive<i8>,
        cells: &mut [i8],
        mut read_one: impl FnMut(&mut Self, usize) -> Result<i8>,
    ) -> Result<()> {
        let Some(last) = cells.len().checked_sub(1) else { return Ok(()) };
        let read = |scanner: &mut Self| {
            let mut column = 0;
            while column < last {
                cells[column] = read_one(scanner, column)?;
                let run = bulk::digits(scanner.window.rest(), &usual, &mut cells[column + 1..last]);
                scanner.window.advance(run.bytes);
                scanner.values += run.items;
                column += 1 + run.items;
            }
            cells[last] = read_one(scanner, last)?;
            Ok(())
        };
        self.line_of(last + 1, what, read)
    }
}
