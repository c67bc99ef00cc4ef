//! Many integers, and how many there are.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Integer, Scanner};
use crate::Result;
use crate::pages::prefer_huge_pages;
use crate::want::Want;

/// A count is only a promise, so room for more is made as the values come.
const MOST_RESERVED: usize = 1 << 24;

impl Scanner<'_> {
    /// Reads how many of something there are. `stress` begins with small ones, and climbs.
    #[track_caller]
    pub fn size(&mut self, what: impl Display, range: RangeInclusive<usize>) -> Result<usize> {
        self.announce(&what, Want::Size)?;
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
        self.announce(&what, Want::List(count))?;
        let (least, most) = range.into_inner();
        let accept = |value| T::try_from(value).ok().filter(|value| (least..=most).contains(value));
        let mut values = Vec::with_capacity(count.min(MOST_RESERVED));
        prefer_huge_pages(values.spare_capacity_mut());
        while values.len() < count {
            match self.window.take_plain_integer(self.other_gap, accept) {
                Some(value) => {
                    self.values += 1;
                    values.push(value);
                }
                None => values.push(self.any_integer(&what, Some((least, most)))?),
            }
        }
        Ok(values)
    }
}
