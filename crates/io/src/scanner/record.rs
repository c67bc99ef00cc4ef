//! A line of a known number of values.

use std::fmt::Display;

use super::Scanner;
use crate::Result;
use crate::words::counted;

impl Scanner<'_> {
    /// A [line](Scanner::line) that is known to hold `count` values, and says so in its error.
    pub(super) fn line_of<T>(
        &mut self,
        count: usize,
        what: impl Display,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let is_whole_line = !self.in_line;
        self.line(&what, read).map_err(|error| match error.values_on_line() {
            Some(found) if is_whole_line => {
                error.reworded(format_args!("{} in {what}", counted(count, "value")), found)
            }
            _ => error,
        })
    }
}
