//! Values that belong on one line: a header, a row of a grid, an edge of a graph.

use std::fmt::Display;

use super::Scanner;
use crate::Result;
use crate::want::Want;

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
        self.begin_line(&what)?;
        let result = read(self).and_then(|value| self.end_line(&what).map(|()| value));
        self.set_in_line(false);
        result.map_err(|error| if self.is_line_missing() { self.unexpected(what) } else { error })
    }

    fn begin_line(&mut self, what: &dyn Display) -> Result<()> {
        self.announce(what, Want::LineStart)?;
        // The line may be blank, so only the reading of a value may wait for one.
        if !self.window.rest().trim_ascii_start().is_empty() {
            self.peek(1)?;
        }
        self.set_in_line(true);
        self.values = 0;
        Ok(())
    }

    fn is_line_missing(&mut self) -> bool {
        self.values == 0 && !self.is_trusting && self.peek(1).is_ok_and(<[u8]>::is_empty)
    }

    fn end_line(&mut self, what: &dyn Display) -> Result<()> {
        self.announce(what, Want::LineEnd)?;
        // A line without values is blank, and the next value passes over it.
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
