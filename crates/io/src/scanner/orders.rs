//! Lists whose values depend on each other.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::integer::widened;
use super::{Integer, Scanner};
use crate::want::Want;
use crate::{Error, Result};

impl Scanner<'_> {
    /// Reads a [list](Scanner::list) in which no value is less than the one before it.
    #[track_caller]
    pub fn sorted<T: Integer>(
        &mut self,
        what: impl Display,
        count: usize,
        range: RangeInclusive<T>,
    ) -> Result<Vec<T>> {
        self.announce(&what, Want::Sorted(count, widened(range.clone().into_inner())))?;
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
        self.announce(&what, Want::Distinct(count, widened(range.clone().into_inner())))?;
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
        self.announce(what, Want::List(count))?;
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
}
