//! Values that belong on one line: a header, a row of a grid, an edge of a graph.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::Scanner;
use crate::{Result, bulk};

/// Whether each record has its own line. The end of the first record settles it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    Unknown,
    Lines,
    OneLine,
}

impl Scanner<'_> {
    /// Runs `read`, which must take all the values of one line and no others. This is what catches
    /// a missing or doubled value, where free reading would shift everything after it.
    ///
    /// If more data follows the first such line on the same line, then all the input must be on it.
    ///
    /// ```
    /// # use contest_io::Scanner;
    /// let mut scanner = Scanner::new("3\n4\n".as_bytes());
    /// let size = scanner.line("the size", |s| Ok((s.int::<u8>("N")?, s.int::<u8>("M")?)));
    /// assert_eq!(size.unwrap_err().found(), "the end of the line");
    /// ```
    pub fn line<T>(
        &mut self,
        what: impl Display,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.at_end()? {
            return Err(self.unexpected(what));
        }
        (self.in_line, self.values) = (true, 0);
        let result = read(self).and_then(|value| self.end_line(&what).map(|()| value));
        self.in_line = false;
        result
    }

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
        self.line(&what, read).map_err(|error| error.counting(last + 1, what))
    }

    /// Fills `rows` from one [line](Scanner::line) each, in bulk. Each of the `K` fields has a
    /// description and a range, and `noun` is what one line is called.
    ///
    /// ```
    /// # use contest_io::Scanner;
    /// let mut edges = [[0; 2]; 2];
    /// let fields = [("a vertex", 1..=3), ("a vertex", 1..=3)];
    /// Scanner::new("1 2\n2 3\n".as_bytes()).table("edge", fields, &mut edges)?;
    /// assert_eq!(edges, [[1, 2], [2, 3]]);
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn table<const K: usize>(
        &mut self,
        noun: &str,
        fields: [(&str, RangeInclusive<u32>); K],
        rows: &mut [[u32; K]],
    ) -> Result<()> {
        let ranges = fields.clone().map(|(_, range)| range);
        let (mut done, count) = (0, rows.len());
        while done < count {
            rows[done] = self.record(format_args!("{noun} {} of {count}", done + 1), &fields)?;
            done += 1;
            if self.layout == Layout::Lines {
                let run = bulk::lines(self.window.rest(), &ranges, &mut rows[done..]);
                self.window.pass_lines(run.bytes, run.items);
                done += run.items;
            }
        }
        Ok(())
    }

    fn record<const K: usize>(
        &mut self,
        what: impl Display,
        fields: &[(&str, RangeInclusive<u32>); K],
    ) -> Result<[u32; K]> {
        let read = |scanner: &mut Self| {
            let mut record = [0; K];
            for (value, (name, range)) in record.iter_mut().zip(fields) {
                *value = scanner.int_in(name, range.clone())?;
            }
            Ok(record)
        };
        self.line(&what, read).map_err(|error| error.counting(K, what))
    }

    fn end_line(&mut self, what: &dyn Display) -> Result<()> {
        match (self.layout, self.at_end()?) {
            (Layout::Unknown, true) => self.layout = Layout::Lines,
            (Layout::Unknown, false) => self.layout = Layout::OneLine,
            (Layout::Lines, false) => return Err(self.too_many_values(what)),
            _ => {}
        }
        Ok(())
    }
}
