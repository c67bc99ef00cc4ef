//! Many lines of a few numbers each, such as the edges of a graph.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Layout, Scanner};
use crate::Result;
use crate::bulk;

impl Scanner<'_> {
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
        self.table_part(noun, fields, rows, 0, rows.len())
    }

    /// Goes on with a [table](Scanner::table) of `count` lines, of which `done` are in `rows`.
    #[doc(hidden)]
    pub fn table_part<const K: usize>(
        &mut self,
        noun: &str,
        fields: [(&str, RangeInclusive<u32>); K],
        rows: &mut [[u32; K]],
        mut done: usize,
        count: usize,
    ) -> Result<()> {
        let ranges = fields.clone().map(|(_, range)| range);
        while done < rows.len() {
            rows[done] = self.record(format_args!("{noun} {} of {count}", done + 1), &fields)?;
            done += 1;
            if self.layout == Layout::OwnLines && !self.in_line {
                let run = bulk::lines(self.window.rest(), &ranges, &mut rows[done..]);
                self.window.advance(run.bytes);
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
        self.line_of(K, what, read)
    }
}
