//! Where tokens begin and end, and the points at which the tools extend the scanner.
//!
//! The defaults are all that a submission has: no text is pasted, nothing is drawn, and errors are
//! brief.

use std::fmt::Display;
use std::marker::PhantomData;

use super::buffer::Buffer;
use super::step::Step;
use crate::{Error, Result};

/// No number is this long, so a longer token is refused without being read to its end.
pub(crate) const LONGEST_NUMBER: usize = 64;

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

#[derive(Clone, Copy)]
pub(crate) struct LineState {
    pub layout: Layout,
    /// Whether a call of `Scanner::line` is under way, and how many values it has read.
    pub is_open: bool,
    pub values: usize,
}

/// Hooks that hold nothing, and keep every default.
impl Hooks for PhantomData<&()> {}

pub(crate) trait Hooks {
    /// Moves to the next token that `line` allows, and returns its length, up to `most`.
    fn peek(&mut self, buffer: &mut Buffer, line: LineState, most: usize) -> Result<usize> {
        self.skip(buffer, line.layout != Layout::OneLine && (!line.is_open || line.values == 0))?;
        self.token_length(buffer, 0, most)
    }

    /// Moves to the next token or, if the token has to be on this line, to the line's end.
    fn skip(&mut self, buffer: &mut Buffer, across_lines: bool) -> Result<()> {
        self.skip_preamble(buffer)?;
        loop {
            buffer.mark();
            match buffer.byte(0)? {
                Some(b' ' | b'\t' | b'\x0B' | b'\x0C') => buffer.advance(1),
                Some(b'\r' | b'\n') if across_lines => buffer.pass_line_end()?,
                Some(b'0'..=b'9' | b'-' | b'\r' | b'\n') | None => return Ok(()),
                Some(_) if self.skip_pasted(buffer, across_lines)? => {}
                Some(_) => return Ok(()),
            }
        }
    }

    /// The length of the token `start` past the cursor, or `most` if that is less.
    fn token_length(&mut self, buffer: &mut Buffer, start: usize, most: usize) -> Result<usize> {
        for length in 0..most {
            match buffer.byte(start + length)? {
                Some(b'0'..=b'9' | b'-') => {}
                None | Some(b' ' | b'\t'..=b'\r') => return Ok(length),
                // Text has no NUL, and a stream of them may never end.
                Some(0) => return Ok(length + 1),
                Some(_) => {
                    if let Some(length) = self.token_end(buffer, start, length)? {
                        return Ok(length);
                    }
                }
            }
        }
        Ok(most)
    }

    /// Skips what stands above the data.
    fn skip_preamble(&mut self, _: &mut Buffer) -> Result<()> {
        Ok(())
    }

    /// Skips one thing that is no data, and says whether there was one.
    fn skip_pasted(&mut self, _: &mut Buffer, _across_lines: bool) -> Result<bool> {
        Ok(false)
    }

    /// The length of the token at `start`, if pasted text ends it `length` bytes in.
    fn token_end(&self, _: &mut Buffer, _start: usize, _length: usize) -> Result<Option<usize>> {
        Ok(None)
    }

    /// The length of the wide space or the separator at `offset`, or 0 if none stands there.
    fn space_length(&self, _: &mut Buffer, _offset: usize) -> Result<usize> {
        Ok(0)
    }

    fn expect_numbers_only(&mut self) {}

    fn wants_site_form(&self) -> bool {
        false
    }

    /// Hears what is about to be read, and may put it in the buffer, or refuse its spelling.
    fn announce(&mut self, _: &mut Buffer, _: &dyn Display, _: &Step, _: LineState) -> Result<()> {
        Ok(())
    }

    /// Makes `error` point at the mark.
    fn locate(&self, buffer: &mut Buffer, mut error: Error) -> Error {
        error.0.place = Some(buffer.place());
        error
    }

    /// An error that names the token at the cursor.
    fn unexpected(
        &mut self,
        buffer: &mut Buffer,
        expected: &dyn Display,
        _: LineState,
    ) -> Result<Error> {
        buffer.mark();
        let found = match self.token_length(buffer, 0, LONGEST_NUMBER)? {
            0 => "nothing".into(),
            length => format!("`{}`", buffer.rest()[..length].escape_ascii()),
        };
        Ok(self.locate(buffer, Error::new(expected, found)))
    }

    /// Adds to `error` how many values a line that goes on too long has.
    fn count_extra_values(&mut self, _: &mut Buffer, error: Error, _: LineState) -> Error {
        error
    }

    /// Rewords an error about a line that should have had `count` values.
    fn miscounted(&self, error: Error, _count: usize, _: &dyn Display) -> Error {
        error
    }
}
