//! The scanner. This file reads single values; its submodules add lines, lists and refusals.

mod integer;
mod lines;
#[cfg(feature = "tools")]
mod pasted;
mod refusals;
mod row;
mod table;
mod tokens;
mod window;

use std::fmt::{self, Display};
use std::io::Read;
use std::ops::RangeInclusive;

pub use integer::Integer;
use lines::Layout;
use window::Window;

use crate::Result;

/// No integer is this long, so a longer token is refused without being read to its end.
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
    pub(crate) pasted: pasted::Pasted,
    /// At a terminal, the end of the last line is the end of the input.
    pub(crate) interactive: bool,
    layout: Layout,
    /// Whether a call of [`Scanner::line`] is under way.
    in_line: bool,
    /// How many values that call has read.
    values: usize,
}

impl<'a> Scanner<'a> {
    /// A scanner for UTF-8, or for UTF-16 with a byte-order mark. It needs no `BufReader`.
    pub fn new(reader: impl Read + 'a) -> Self {
        Self {
            window: Window::new(Box::new(reader)),
            #[cfg(feature = "tools")]
            pasted: pasted::Pasted::default(),
            interactive: false,
            layout: Layout::Unknown,
            in_line: false,
            values: 0,
        }
    }

    /// Reads an integer of any width. One that `T` cannot hold is an error.
    #[inline]
    pub fn int<T: Integer>(&mut self, what: impl Display) -> Result<T> {
        self.int_in(what, T::MIN..=T::MAX)
    }

    /// Reads an integer that lies in `range`.
    #[inline]
    pub fn int_in<T: Integer>(
        &mut self,
        what: impl Display,
        range: RangeInclusive<T>,
    ) -> Result<T> {
        let gap = match self.window.rest() {
            [b' ', ..] => 1,
            [b'\n', ..] if self.may_leave_line() => 1,
            [b'\r', b'\n', ..] if self.may_leave_line() => 2,
            _ => 0,
        };
        self.window.advance(gap);
        self.window.mark();
        if let Some((value, length)) = integer::plain(self.window.rest()) {
            if let Some(value) = T::try_from(value).ok().filter(|value| range.contains(value)) {
                self.consume(length);
                return Ok(value);
            }
        }
        self.any_number(&what, range)
    }

    /// Reads the text up to the next space or line end. It must be UTF-8 without control codes.
    pub fn word(&mut self, what: impl Display) -> Result<&str> {
        self.skip_gap()?;
        let length = self.token_length(0, usize::MAX)?;
        self.take_text(&what, length)
    }

    /// Reads from the next token to the last one on its line, with the spaces between them.
    pub fn text(&mut self, what: impl Display) -> Result<&str> {
        self.skip_gap()?;
        let length = self.tokens_to_line_end()?;
        self.take_text(&what, length)
    }

    /// Whether no token is left: in the input or, inside [`Scanner::line`], on the line.
    pub fn at_end(&mut self) -> Result<bool> {
        Ok(self.peek(1)?.is_empty())
    }

    /// Checks that no data is left.
    pub fn finish(&mut self) -> Result<()> {
        self.skip(!self.interactive)?;
        if self.token_length(0, 1)? == 0 {
            return Ok(());
        }
        Err(self.unexpected("the end of the input"))
    }

    /// The next token, cut off after `most` bytes, without consuming it. Empty if there is none.
    #[doc(hidden)]
    pub fn peek(&mut self, most: usize) -> Result<&[u8]> {
        self.skip_gap()?;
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

    #[inline(never)]
    fn any_number<T: Integer>(
        &mut self,
        what: &dyn Display,
        range: RangeInclusive<T>,
    ) -> Result<T> {
        let token = self.peek(LONGEST_NUMBER)?;
        let length = token.len();
        match integer::parse(token).filter(|value| length < LONGEST_NUMBER && range.contains(value))
        {
            Some(value) => {
                #[cfg(feature = "tools")]
                self.refuse_digit_groups(what, length)?;
                self.consume(length);
                Ok(value)
            }
            None => {
                let (least, most) = range.into_inner();
                Err(self.unexpected(format_args!("{what} ({least} to {most})")))
            }
        }
    }

    fn take_text(&mut self, what: &dyn Display, length: usize) -> Result<&str> {
        let is_text = |text: &str| !text.contains(|c: char| c.is_control() && !c.is_whitespace());
        if length == 0 || !str::from_utf8(&self.window.rest()[..length]).is_ok_and(is_text) {
            return Err(self.unexpected(what));
        }
        self.consume(length);
        Ok(str::from_utf8(self.window.marked()).expect("it was just checked"))
    }
}

impl fmt::Debug for Scanner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scanner").field("line", &self.window.line()).finish_non_exhaustive()
    }
}
