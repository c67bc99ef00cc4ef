//! The scanner: tokens, integers and lines. `words` and `lists` add the readers built on those.

pub(crate) mod buffer;
mod bulk;
pub(crate) mod digits;
pub(crate) mod graph;
pub(crate) mod hooks;
pub(crate) mod integer;
pub(crate) mod lists;
pub mod step;
pub(crate) mod token;
pub(crate) mod words;

use std::fmt::Display;
use std::io::Read;
use std::ops::RangeInclusive;

use buffer::Buffer;
use hooks::{Hooks, LONGEST_NUMBER, Layout, LineState};
use integer::{Integer, widened};
use step::Step;

use crate::runtime::ScannerHooks;
use crate::{Error, Result};

/// Reads tokens from a stream, through a buffer that only a word of over 60 kB makes grow.
///
/// Each method takes `what`, a description such as `"the height"` for its error. It is formatted
/// only on failure, so `format_args!` costs nothing. After an error the position is unspecified.
///
/// The scanner never waits for more input than the token it returns and the character after it.
pub struct Scanner<'a> {
    pub(crate) buffer: Buffer<'a>,
    pub(crate) hooks: ScannerHooks<'a>,
    /// For a submission: a judge's data may break its own limits, and must still be solved.
    pub(crate) is_trusting: bool,
    /// At a terminal, the end of the last line is the end of the input.
    pub(crate) is_at_terminal: bool,
    line: LineState,
    /// What may stand before a token besides a space: a line feed, unless it must be on this line.
    other_gap: u8,
}

impl<'a> Scanner<'a> {
    /// A scanner for UTF-8, or for UTF-16 with a byte-order mark. It needs no `BufReader`.
    pub fn new(reader: impl Read + 'a) -> Self {
        Self {
            buffer: Buffer::new(Box::new(reader)),
            hooks: Default::default(),
            is_trusting: false,
            is_at_terminal: false,
            line: LineState { layout: Layout::Unknown, is_open: false, values: 0 },
            other_gap: b'\n',
        }
    }

    /// Declares that all the data are numbers, so that commas, semicolons, quotes, `#` comments,
    /// Markdown fences, titles above the data and a sample's output below it can be skipped.
    pub fn numbers_only(mut self) -> Self {
        self.hooks.expect_numbers_only();
        self
    }

    /// Whether only the site's own form of the input is wanted, for a reader that knows several.
    pub fn wants_site_form(&self) -> bool {
        self.hooks.wants_site_form()
    }

    /// Reads an integer of any width. One that `T` cannot hold is an error.
    #[inline(always)]
    #[track_caller]
    pub fn int<T: Integer>(&mut self, what: impl Display) -> Result<T> {
        self.integer(what, None)
    }

    /// Reads an integer that lies in `range`.
    #[inline(always)]
    #[track_caller]
    pub fn int_in<T: Integer>(
        &mut self,
        what: impl Display,
        range: RangeInclusive<T>,
    ) -> Result<T> {
        self.integer(what, Some(range.into_inner()))
    }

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
        if self.line.is_open {
            return read(self);
        }
        self.begin_line(&what)?;
        let result = read(self).and_then(|value| self.end_line(&what).map(|()| value));
        self.set_in_line(false);
        result.map_err(|error| if self.is_line_missing() { self.unexpected(what) } else { error })
    }

    /// Whether no token is left: in the input or, inside [`Scanner::line`], on the line.
    pub fn at_end(&mut self) -> Result<bool> {
        self.announce(&"", &Step::More)?;
        let is_end = self.peek(1)?.is_empty();
        // Otherwise an input that is cut short would pass for one with empty lines.
        if is_end && self.line.is_open && self.line.values == 0 && !self.is_trusting {
            return Err(self.unexpected("a value"));
        }
        Ok(is_end)
    }

    /// Checks that no data is left.
    pub fn finish(&mut self) -> Result<()> {
        if self.is_trusting {
            return Ok(());
        }
        self.hooks.skip(&mut self.buffer, !self.is_at_terminal)?;
        if self.hooks.token_length(&mut self.buffer, 0, 1)? == 0 {
            return Ok(());
        }
        Err(self.unexpected("the end of the input"))
    }

    /// The next token, cut off after `most` bytes, without consuming it. Empty if there is none.
    pub fn peek(&mut self, most: usize) -> Result<&[u8]> {
        let length = self.hooks.peek(&mut self.buffer, self.line, most)?;
        Ok(&self.buffer.rest()[..length])
    }

    /// Consumes the first `length` bytes of what [`Scanner::peek`] returned.
    #[inline]
    pub fn consume(&mut self, length: usize) {
        self.line.values += 1;
        self.buffer.advance(length);
    }

    /// Makes `error` point at the value just read, for a rule that the caller checks itself.
    ///
    /// ```
    /// # use contest_io::{Error, Scanner};
    /// let mut scanner = Scanner::new("4 7".as_bytes());
    /// let (_, odd) = (scanner.int::<u8>("a")?, scanner.int::<u8>("b")?);
    /// let error = scanner.locate(Error::new("an even number", odd));
    /// assert_eq!(error.to_string(), "1:3: expected an even number, found 7");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn locate(&mut self, error: Error) -> Error {
        self.hooks.locate(&mut self.buffer, error)
    }

    /// An error that points at what [`Scanner::peek`] saw, and names it.
    #[cold]
    pub fn unexpected(&mut self, expected: impl Display) -> Error {
        let error = self.hooks.unexpected(&mut self.buffer, &expected, self.line);
        error.unwrap_or_else(|unreadable| unreadable)
    }

    #[inline]
    #[track_caller]
    pub(crate) fn announce(&mut self, what: &dyn Display, step: &Step) -> Result<()> {
        self.hooks.announce(&mut self.buffer, what, step, self.line)
    }

    /// Like [`Scanner::peek`], for a token that has to come, and so may be on the wrong line.
    #[track_caller]
    fn next_token(&mut self, what: &dyn Display, step: &Step, most: usize) -> Result<&[u8]> {
        self.announce(what, step)?;
        if self.is_trusting {
            self.hooks.skip(&mut self.buffer, true)?;
        }
        self.peek(most)
    }

    /// Consumes the next token if it is shorter than `longest`, and `parse` takes it.
    #[track_caller]
    pub(crate) fn parse_next<T>(
        &mut self,
        what: &dyn Display,
        step: &Step,
        longest: usize,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let token = self.next_token(what, step, longest)?;
        let length = token.len();
        let text = str::from_utf8(token).ok().filter(|_| (1..longest).contains(&length));
        Ok(text.and_then(parse).inspect(|_| self.consume(length)))
    }

    #[inline(always)]
    #[track_caller]
    fn integer<T: Integer>(&mut self, what: impl Display, ends: Option<(T, T)>) -> Result<T> {
        let (least, most) = ends.unwrap_or((T::MIN, T::MAX));
        let accept = |value| T::try_from(value).ok().filter(|value| (least..=most).contains(value));
        match self.buffer.take_plain_integer(self.other_gap, accept) {
            Some(value) => {
                self.line.values += 1;
                Ok(value)
            }
            // Moving `what` here keeps the fast path from storing it.
            None => self.any_integer(&{ what }, ends),
        }
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn any_integer<T: Integer>(&mut self, what: &dyn Display, ends: Option<(T, T)>) -> Result<T> {
        let (least, most) = ends.unwrap_or((T::MIN, T::MAX));
        let allowed = if self.is_trusting { T::MIN..=T::MAX } else { least..=most };
        let parse = |text: &str| integer::parse(text).filter(|value| allowed.contains(value));
        self.parse_next(what, &Step::Integer(ends.map(widened)), LONGEST_NUMBER, parse)?
            .ok_or_else(|| self.unexpected(format_args!("{what} ({least} to {most})")))
    }

    /// A [line](Scanner::line) that is known to hold `count` values, and says so in its error.
    fn line_of<T>(
        &mut self,
        count: usize,
        what: impl Display,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        match self.line(&what, read) {
            Err(error) if !self.line.is_open => Err(self.hooks.miscounted(error, count, &what)),
            result => result,
        }
    }

    fn begin_line(&mut self, what: &dyn Display) -> Result<()> {
        self.announce(what, &Step::LineStart)?;
        // The line may be blank, so only the reading of a value may wait for one.
        if !self.buffer.rest().trim_ascii_start().is_empty() {
            self.peek(1)?;
        }
        self.set_in_line(true);
        self.line.values = 0;
        Ok(())
    }

    fn is_line_missing(&mut self) -> bool {
        self.line.values == 0 && !self.is_trusting && self.peek(1).is_ok_and(<[u8]>::is_empty)
    }

    fn end_line(&mut self, what: &dyn Display) -> Result<()> {
        self.announce(what, &Step::LineEnd)?;
        // A line without values is blank, and the next value passes over it.
        if self.line.values == 0 {
            return Ok(());
        }
        let goes_on = !self.is_trusting && !self.peek(1)?.is_empty();
        self.line.layout = match self.line.layout {
            Layout::OneLine => Layout::OneLine,
            _ if !goes_on => Layout::OwnLines,
            Layout::Unknown if !self.wants_site_form() => Layout::OneLine,
            _ => {
                let error = self.unexpected(format_args!("the end of {what}"));
                return Err(self.hooks.count_extra_values(&mut self.buffer, error, self.line));
            }
        };
        Ok(())
    }

    fn set_in_line(&mut self, in_line: bool) {
        self.line.is_open = in_line;
        let may_change_line = !in_line && self.line.layout != Layout::OneLine;
        self.other_gap = if may_change_line { b'\n' } else { b' ' };
    }
}
