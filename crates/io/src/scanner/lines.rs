//! Values that belong on one line: a header, a row of a grid, an edge of a graph.

use std::fmt::Display;

use super::Scanner;
use crate::want::Want;
use crate::{Error, Result};

/// Whether each record has its own line. The end of the first record settles it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    /// No record has ended yet.
    Unknown,
    /// As a site gives it. A record that goes on, or ends early, is an error.
    OwnLines,
    /// Pasting has joined the lines, so only the number of values tells where a record ends.
    OneLine,
}

impl Scanner<'_> {
    /// Runs `read`, which must take all the values of one line and no others. This is what catches
    /// a missing or doubled value, where free reading would shift everything after it.
    ///
    /// If more data follows the first such line on the same line, then all the input must be on it.
    /// Inside another `line`, it is just a part of that one. A list of no values is a blank line,
    /// which may also be left out.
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
        if self.in_line {
            return read(self);
        }
        let missing = self.begin_line(&what)?;
        let result = read(self).map_err(|error| missing.unwrap_or(error));
        let result = result.and_then(|value| self.end_line(&what).map(|()| value));
        self.set_in_line(false);
        result
    }

    /// At the end of the input, returns the error for a line that is not meant to be empty.
    fn begin_line(&mut self, what: &dyn Display) -> Result<Option<Error>> {
        self.announce(what, Want::LineStart)?;
        let is_missing = self.peek(1)?.is_empty() && !self.is_trusting;
        let missing = is_missing.then(|| self.unexpected(what));
        self.set_in_line(true);
        self.values = 0;
        Ok(missing)
    }

    fn end_line(&mut self, what: &dyn Display) -> Result<()> {
        self.announce(what, Want::LineEnd)?;
        // A line without values is blank, and so the cursor is already on the next one.
        if self.values == 0 {
            return Ok(());
        }
        let goes_on = !self.is_trusting && !self.peek(1)?.is_empty();
        self.layout = match self.layout {
            Layout::OneLine => Layout::OneLine,
            _ if !goes_on => Layout::OwnLines,
            Layout::Unknown if !self.wants_site_form() => Layout::OneLine,
            _ => return Err(self.too_many_values(what)),
        };
        Ok(())
    }

    fn set_in_line(&mut self, in_line: bool) {
        self.in_line = in_line;
        let may_change_line = !in_line && self.layout != Layout::OneLine;
        self.other_gap = if may_change_line { b'\n' } else { b' ' };
    }
}
