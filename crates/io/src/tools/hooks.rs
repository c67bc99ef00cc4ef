//! What the tools add to the scanner.
//!
//! Each reader announces what it is about to read. While an input is being drawn, the token is then
//! made up and put in the buffer. While one is being validated, its spelling is checked.

use std::fmt::Display;
use std::mem;
use std::panic::Location;

use super::diagnosis;
use super::draw::Site;
use super::drawer::request::{Request, Supply};
use super::pasted::Pasted;
use crate::error::counted;
use crate::scanner::buffer::Buffer;
use crate::scanner::hooks::{Hooks, LONGEST_NUMBER, LineState};
use crate::scanner::integer;
use crate::step::Step;
use crate::{Error, Result};

/// A line that is too long is counted only so far, as it may never end.
const MOST_VALUES_COUNTED: usize = 100_000;

/// How much a scanner insists on, besides what the reader states.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Strictness {
    /// It skips what pasting adds.
    #[default]
    Lenient,
    /// It skips nothing but plain spaces and line ends.
    Plain,
    /// It also takes each number in its usual spelling only.
    Exact,
}

#[derive(Default)]
pub(crate) struct ScannerHooks<'a> {
    pub(super) pasted: Pasted,
    pub(super) strictness: Strictness,
    /// While an input is being drawn, it makes each token.
    pub(super) supply: Option<Box<Supply<'a>>>,
    is_started: bool,
}

impl ScannerHooks<'_> {
    fn draw(
        &mut self,
        buffer: &mut Buffer,
        place: &Location,
        what: &dyn Display,
        step: &Step,
    ) -> Result<()> {
        let name = what.to_string();
        // A block's field is known by its name. Elsewhere a helper function may read many things,
        // but "row 1" and "row 2" are the same thing.
        let site = if name.starts_with('`') {
            Site::named(&name)
        } else {
            Site::named((
                place.line(),
                place.column(),
                name.replace(|c: char| c.is_ascii_digit(), ""),
            ))
        };
        if let Some(supply) = &mut self.supply {
            buffer.supply(&supply(Request { site, name: &name, step })?);
        }
        Ok(())
    }

    /// Refuses an integer that is easily misread, or that no site would write.
    fn check_integer(
        &mut self,
        buffer: &mut Buffer,
        what: &dyn Display,
        line: LineState,
    ) -> Result<()> {
        let length = self.peek(buffer, line, LONGEST_NUMBER)?;
        let token = &buffer.rest()[..length];
        let is_odd = match self.strictness {
            Strictness::Lenient => {
                return self.pasted.refuse_digit_groups(buffer, what, length, line.layout);
            }
            Strictness::Plain => !token.is_ascii(),
            Strictness::Exact => !is_usual(token),
        };
        // For what is no integer at all, the caller has a better message.
        if is_odd && is_integer(token) { Err(self.unexpected(buffer, what, line)?) } else { Ok(()) }
    }

    /// Holds a validator to the spelling that would be drawn.
    fn check_float(
        &mut self,
        buffer: &mut Buffer,
        what: &dyn Display,
        decimals: usize,
        line: LineState,
    ) -> Result<()> {
        let length = self.peek(buffer, line, usize::MAX)?;
        if is_usual_float(&buffer.rest()[..length], decimals) {
            return Ok(());
        }
        Err(self.unexpected(
            buffer,
            &format_args!("{what}, with up to {decimals} decimals"),
            line,
        )?)
    }

    #[cold]
    fn start(&mut self, buffer: &mut Buffer) -> Result<()> {
        buffer.honour_byte_order_mark()?;
        self.skip(buffer, true)?;
        while self.pasted.numbers_only && self.pasted.skip_title(buffer)? {
            self.skip(buffer, true)?;
        }
        self.pasted.is_past_titles = true;
        Ok(())
    }

    /// How many integers are left on the line, if nothing else is.
    fn integers_left(&mut self, buffer: &mut Buffer) -> Option<usize> {
        for count in 0..MOST_VALUES_COUNTED {
            self.skip(buffer, false).ok()?;
            let length = self.token_length(buffer, 0, LONGEST_NUMBER).ok()?;
            if length == 0 {
                return Some(count);
            }
            is_integer(&buffer.rest()[..length]).then(|| buffer.advance(length))?;
        }
        None
    }
}

impl Hooks for ScannerHooks<'_> {
    #[inline]
    fn skip_preamble(&mut self, buffer: &mut Buffer) -> Result<()> {
        let is_done = mem::replace(&mut self.is_started, true) || self.wants_site_form();
        if is_done { Ok(()) } else { self.start(buffer) }
    }

    fn skip_pasted(&mut self, buffer: &mut Buffer, across_lines: bool) -> Result<bool> {
        Ok(!self.wants_site_form() && self.pasted.skip(buffer, across_lines)?)
    }

    fn token_end(&self, buffer: &mut Buffer, start: usize, length: usize) -> Result<Option<usize>> {
        if self.wants_site_form() { Ok(None) } else { self.pasted.token_end(buffer, start, length) }
    }

    fn space_length(&self, buffer: &mut Buffer, offset: usize) -> Result<usize> {
        if self.wants_site_form() { Ok(0) } else { self.pasted.space_length(buffer, offset) }
    }

    fn expect_numbers_only(&mut self) {
        self.pasted.numbers_only = true;
    }

    #[inline]
    fn wants_site_form(&self) -> bool {
        self.strictness != Strictness::Lenient
    }

    #[inline]
    #[track_caller]
    fn announce(
        &mut self,
        buffer: &mut Buffer,
        what: &dyn Display,
        step: &Step,
        line: LineState,
    ) -> Result<()> {
        match *step {
            _ if self.supply.is_some() => self.draw(buffer, Location::caller(), what, step),
            Step::Integer(_) => self.check_integer(buffer, what, line),
            Step::Float(_, decimals) if self.strictness == Strictness::Exact => {
                self.check_float(buffer, what, decimals, line)
            }
            _ => Ok(()),
        }
    }

    fn locate(&self, buffer: &mut Buffer, error: Error) -> Error {
        diagnosis::locate(buffer, error)
    }

    fn unexpected(
        &mut self,
        buffer: &mut Buffer,
        expected: &dyn Display,
        line: LineState,
    ) -> Result<Error> {
        buffer.mark();
        match self.token_length(buffer, 0, LONGEST_NUMBER)? {
            0 => diagnosis::missing(buffer, expected, line),
            length => Ok(diagnosis::unexpected(buffer, expected, length)),
        }
    }

    fn count_extra_values(
        &mut self,
        buffer: &mut Buffer,
        mut error: Error,
        line: LineState,
    ) -> Error {
        error.0.values_on_line = self.integers_left(buffer).map(|left| line.values + left);
        error
    }

    fn miscounted(&self, mut error: Error, count: usize, what: &dyn Display) -> Error {
        if let Some(found) = error.values_on_line() {
            error.0.expected = format!("{} in {what}", counted(count, "value"));
            error.0.found = found.to_string();
        }
        error
    }
}

pub(super) fn is_integer(token: &[u8]) -> bool {
    str::from_utf8(token).is_ok_and(|text| integer::parse::<i128>(text).is_some())
}

/// Whether it has no plus sign and no leading zero.
fn is_usual(integer: &[u8]) -> bool {
    matches!(integer, b"0" | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..])
        && integer[1..].iter().all(u8::is_ascii_digit)
}

fn is_usual_float(token: &[u8], decimals: usize) -> bool {
    let mut parts = token.splitn(2, |&byte| byte == b'.');
    let is_fraction =
        |part: &[u8]| (1..=decimals).contains(&part.len()) && part.iter().all(u8::is_ascii_digit);
    parts.next().is_some_and(|whole| whole == b"-0" || is_usual(whole)) && parts.all(is_fraction)
}
