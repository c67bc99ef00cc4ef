//! The scanner. This file reads single values; its submodules add lines, lists and refusals.

mod characters;
mod float;
mod graph;
mod integer;
mod lines;
mod list;
mod orders;
mod refusals;
mod row;
mod table;
mod tokens;
mod window;
mod word;

// The seam: all that the feature `tools` adds comes in through these.
#[cfg(not(feature = "tools"))]
mod bare;
#[cfg(feature = "tools")]
mod diagnosis;
#[cfg(feature = "tools")]
pub(crate) mod fields;
#[cfg(feature = "tools")]
mod pasted;
#[cfg(feature = "tools")]
mod seam;

use std::fmt::{self, Display};
use std::io::Read;
use std::ops::RangeInclusive;

pub use graph::Graph;
pub use integer::Integer;
use lines::Layout;
#[cfg(feature = "tools")]
pub(crate) use seam::Manner;
use window::Window;

use crate::Result;
use crate::want::Want;

/// No number is this long, so a longer token is refused without being read to its end.
const LONGEST_NUMBER: usize = 64;

/// Reads tokens from a stream, through a buffer that only a word of over 60 kB makes grow.
///
/// Each method takes `what`, a description such as `"the height"` for its error. It is formatted
/// only on failure, so `format_args!` costs nothing. After an error the position is unspecified.
///
/// The scanner never waits for more input than the token it returns and the character after it.
pub struct Scanner<'a> {
    window: Window<'a>,
    #[cfg(feature = "tools")]
    pub(crate) tools: seam::Tools<'a>,
    /// For a submission: a judge's data may break its own limits, and must still be solved.
    pub(crate) is_trusting: bool,
    /// At a terminal, the end of the last line is the end of the input.
    pub(crate) interactive: bool,
    layout: Layout,
    /// Whether a call of [`Scanner::line`] is under way.
    in_line: bool,
    /// What may stand before a token besides a space: a line feed, unless it must be on this line.
    other_gap: u8,
    /// How many values that call has read.
    values: usize,
}

impl<'a> Scanner<'a> {
    /// A scanner for UTF-8, or for UTF-16 with a byte-order mark. It needs no `BufReader`.
    pub fn new(reader: impl Read + 'a) -> Self {
        Self {
            window: Window::new(Box::new(reader)),
            #[cfg(feature = "tools")]
            tools: seam::Tools::default(),
            is_trusting: false,
            interactive: false,
            layout: Layout::Unknown,
            in_line: false,
            other_gap: b'\n',
            values: 0,
        }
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

    /// Whether no token is left: in the input or, inside [`Scanner::line`], on the line.
    pub fn at_end(&mut self) -> Result<bool> {
        self.announce(&"", Want::More)?;
        let is_end = self.peek(1)?.is_empty();
        // Otherwise an input that is cut short would pass for one with empty lines.
        if is_end && self.in_line && self.values == 0 && !self.is_trusting {
            return Err(self.unexpected("a value"));
        }
        Ok(is_end)
    }

    /// Checks that no data is left.
    pub fn finish(&mut self) -> Result<()> {
        if self.is_trusting {
            return Ok(());
        }
        self.skip(!self.interactive)?;
        if self.token_length(0, 1)? == 0 {
            return Ok(());
        }
        Err(self.unexpected("the end of the input"))
    }

    /// The next token, cut off after `most` bytes, without consuming it. Empty if there is none.
    #[doc(hidden)]
    pub fn peek(&mut self, most: usize) -> Result<&[u8]> {
        let begins_line = self.in_line && self.values == 0 && self.layout != Layout::OneLine;
        self.skip(self.other_gap == b'\n' || begins_line)?;
        let length = self.token_length(0, most)?;
        Ok(&self.window.rest()[..length])
    }

    /// Consumes the first `length` bytes of what [`Scanner::peek`] returned.
    #[doc(hidden)]
    #[inline]
    pub fn consume(&mut self, length: usize) {
        self.values += 1;
        self.window.advance(length);
    }

    /// Like [`Scanner::peek`], for a token that has to come, and so may be on the wrong line.
    fn next_token(&mut self, most: usize) -> Result<&[u8]> {
        if self.is_trusting {
            self.skip(true)?;
        }
        self.peek(most)
    }

    #[inline(always)]
    #[track_caller]
    fn integer<T: Integer>(&mut self, what: impl Display, ends: Option<(T, T)>) -> Result<T> {
        let (least, most) = ends.unwrap_or((T::MIN, T::MAX));
        let accept = |value| T::try_from(value).ok().filter(|value| (least..=most).contains(value));
        match self.window.take_plain_integer(self.other_gap, accept) {
            Some(value) => {
                self.values += 1;
                Ok(value)
            }
            None => self.any_integer(&what, ends),
        }
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn any_integer<T: Integer>(&mut self, what: &dyn Display, ends: Option<(T, T)>) -> Result<T> {
        self.announce(what, Want::Integer(ends.map(integer::widened)))?;
        let (least, most) = ends.unwrap_or((T::MIN, T::MAX));
        let is_trusting = self.is_trusting;
        let token = self.next_token(LONGEST_NUMBER)?;
        let length = token.len();
        let is_allowed = |value: &T| is_trusting || (least..=most).contains(value);
        match integer::parse(token).filter(|value| length < LONGEST_NUMBER && is_allowed(value)) {
            Some(value) => {
                self.consume(length);
                Ok(value)
            }
            None => Err(self.unexpected(format_args!("{what} ({least} to {most})"))),
        }
    }
}

impl fmt::Debug for Scanner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scanner").field("line", &self.window.line()).finish_non_exhaustive()
    }
}
