//! Readers of many integers: lists, orders, graphs, and rows and tables in bulk.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::graph::Graph;
use super::hooks::Layout;
use super::integer::{Integer, widened};
use super::step::Step;
use super::{Scanner, bulk};
use crate::memory::prefer_huge_pages;
use crate::{Error, Result};

impl Scanner<'_> {
    /// Reads how many of something there are. `stress` begins with small ones, and climbs.
    #[track_caller]
    pub fn size(&mut self, what: impl Display, range: RangeInclusive<usize>) -> Result<usize> {
        self.announce(&what, &Step::Size)?;
        self.int_in(what, range)
    }

    /// Reads `count` integers in `range`. They may be on any lines, unless this is inside
    /// [`Scanner::line`]; `stress` writes them on one.
    ///
    /// ```
    /// # use contest_io::Scanner;
    /// assert_eq!(Scanner::new("3 1 3".as_bytes()).list("a height", 3, 1..=9)?, [3, 1, 3]);
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    #[track_caller]
    pub fn list<T: Integer>(
        &mut self,
        what: impl Display,
        count: usize,
        range: RangeInclusive<T>,
    ) -> Result<Vec<T>> {
        self.announce(&what, &Step::List(count))?;
        let (least, most) = range.into_inner();
        let accept = |value| T::try_from(value).ok().filter(|value| (least..=most).contains(value));
        let mut values = room_for(count);
        while values.len() < count {
            match self.buffer.take_plain_integer(self.other_gap, accept) {
                Some(value) => {
                    self.line.values += 1;
                    values.push(value);
                }
                None => values.push(self.any_integer(&what, Some((least, most)))?),
            }
        }
        Ok(values)
    }

    /// Reads a [list](Scanner::list) in which no value is less than the one before it.
    #[track_caller]
    pub fn sorted<T: Integer>(
        &mut self,
        what: impl Display,
        count: usize,
        range: RangeInclusive<T>,
    ) -> Result<Vec<T>> {
        self.announce(&what, &Step::Sorted(count, widened(range.clone().into_inner())))?;
        let mut last = None;
        self.list_where(&what, count, range, &mut |value| {
            let before = last.replace(value).filter(|&before| before > value)?;
            Some(Error::new(format_args!("{what} of at least {before}, as they are sorted"), value))
        })
    }

    /// Reads a [list](Scanner::list) in which no value comes twice.
    #[track_caller]
    pub fn distinct<T: Integer>(
        &mut self,
        what: impl Display,
        count: usize,
        range: RangeInclusive<T>,
    ) -> Result<Vec<T>> {
        self.announce(&what, &Step::Distinct(count, widened(range.clone().into_inner())))?;
        let mut seen = BTreeSet::new();
        self.list_where(&what, count, range, &mut |value| {
            let expected = format_args!("{what} that has not come yet");
            (!seen.insert(value)).then(|| Error::new(expected, format_args!("a second {value}")))
        })
    }

    /// Reads the numbers from 1 to `count`, in any order.
    ///
    /// ```
    /// # use contest_io::Scanner;
    /// let error = Scanner::new("2 1 2".as_bytes()).permutation("a card", 3).unwrap_err();
    /// assert_eq!(error.to_string(), "1:5: expected a card that has not come yet, found a second 2");
    /// ```
    #[track_caller]
    pub fn permutation(&mut self, what: impl Display, count: usize) -> Result<Vec<usize>> {
        self.distinct(what, count, 1..=count)
    }

    #[track_caller]
    fn list_where<T: Integer>(
        &mut self,
        what: &dyn Display,
        count: usize,
        range: RangeInclusive<T>,
        objection: &mut dyn FnMut(T) -> Option<Error>,
    ) -> Result<Vec<T>> {
        if self.is_trusting {
            return self.list(what, count, range);
        }
        self.announce(what, &Step::List(count))?;
        let mut values = Vec::new();
        for _ in 0..count {
            let value = self.int_in(what, range.clone())?;
            if let Some(error) = objection(value) {
                return Err(self.locate(error));
            }
            values.push(value);
        }
        Ok(values)
    }

    /// Reads the `vertices - 1` edges of a tree, one to a line. Vertices are numbered from 1.
    ///
    /// ```
    /// # use contest_io::Scanner;
    /// assert_eq!(Scanner::new("1 2\n3 1".as_bytes()).tree(3)?, [(1, 2), (3, 1)]);
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn tree(&mut self, vertices: usize) -> Result<Vec<(usize, usize)>> {
        self.graph(vertices, vertices.saturating_sub(1), Graph::Connected)
    }

    /// Reads `edges` lines `a b`. The check takes O(n + m log m), and a submission skips it.
    pub fn graph(
        &mut self,
        vertices: usize,
        edges: usize,
        kind: Graph,
    ) -> Result<Vec<(usize, usize)>> {
        self.edges(vertices, edges, kind, 0, &mut |_| Ok(()))
    }

    /// Reads `edges` lines `a b weight`.
    pub fn weighted_graph<T: Integer>(
        &mut self,
        vertices: usize,
        edges: usize,
        kind: Graph,
        weights: RangeInclusive<T>,
    ) -> Result<Vec<(usize, usize, T)>> {
        let mut all = Vec::new();
        let mut weight = |s: &mut Self| s.int_in("a weight", weights.clone()).map(|w| all.push(w));
        let ends = self.edges(vertices, edges, kind, 1, &mut weight)?;
        Ok(ends.into_iter().zip(all).map(|((a, b), weight)| (a, b, weight)).collect())
    }

    /// `read_rest` reads the `extra` values that follow an edge's ends.
    fn edges(
        &mut self,
        vertices: usize,
        count: usize,
        kind: Graph,
        extra: usize,
        read_rest: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<Vec<(usize, usize)>> {
        self.announce(&"a graph", &Step::Edges(vertices, count, extra, kind.rules()))?;
        let mut edges = Vec::new();
        for number in 1..=count {
            edges.push(self.line_of(2 + extra, format_args!("edge {number} of {count}"), |s| {
                let ends =
                    (s.int_in("a vertex", 1..=vertices)?, s.int_in("a vertex", 1..=vertices)?);
                read_rest(s).map(|()| ends)
            })?);
        }
        if !self.is_trusting {
            kind.rules().check_edges(vertices, &edges)?;
        }
        Ok(edges)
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
                let run = bulk::digits(scanner.buffer.rest(), &usual, &mut cells[column + 1..last]);
                scanner.buffer.advance(run.bytes);
                scanner.line.values += run.items;
                column += 1 + run.items;
            }
            cells[last] = read_one(scanner, last)?;
            Ok(())
        };
        self.line_of(last + 1, what, read)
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
        self.table_part(noun, fields, rows, 0, rows.len())
    }

    /// Goes on with a [table](Scanner::table) of `count` lines, of which `done` are in `rows`.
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
            if self.line.layout == Layout::OwnLines && !self.line.is_open && self.buffer.is_fast {
                let run = bulk::lines(self.buffer.rest(), &ranges, &mut rows[done..]);
                self.buffer.advance(run.bytes);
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

/// An empty list. A count is only a promise, so not all of a huge one is reserved.
pub(crate) fn room_for<T>(count: usize) -> Vec<T> {
    const MOST_BYTES: usize = 1 << 27;
    let mut items = Vec::with_capacity(count.min(MOST_BYTES / size_of::<T>().max(1)));
    prefer_huge_pages(items.spare_capacity_mut());
    items
}
