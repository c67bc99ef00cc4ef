//! Pasted text that could be skipped, but probably means something else.

use std::fmt::Display;

use crate::scanner::Layout;
use crate::words::printable;
use crate::{Error, Result, Scanner};

impl Scanner<'_> {
    /// Skips the comma at the cursor. More may follow it only as padding at the end of a row.
    pub(super) fn skip_separators(&mut self) -> Result<()> {
        self.window.advance(1);
        let mut empty_cell = None;
        loop {
            self.window.mark();
            let length = self.space_length(0)?;
            match self.window.byte(0)? {
                Some(b',' | b';') if empty_cell.is_none() => {
                    let error = Error::new("a value in every cell", "an empty cell");
                    empty_cell = Some(self.locate(error));
                }
                None | Some(b'\r' | b'\n' | b'#') => return Ok(()),
                _ if length == 0 => return empty_cell.map_or(Ok(()), Err),
                _ => {}
            }
            self.window.advance(length);
        }
    }

    /// Refuses the `#` at the cursor if it reads as walls in a row of a picture.
    pub(super) fn refuse_walls(&mut self) -> Result<()> {
        let is_drawing = |rest: &[u8]| rest.iter().all(|byte| b"#0.,;\" \t".contains(byte));
        if !self.follows_data() || !self.short_line()?.is_some_and(is_drawing) {
            return Ok(());
        }
        let error = Error::new("a number", "a bare `#`");
        Err(self.locate(error).with_hint("write a wall as its number; `#` begins a comment"))
    }

    /// Whether something stands before the mark on its line.
    pub(super) fn follows_data(&self) -> bool {
        self.window.before_mark().iter().any(|byte| byte.is_ascii_digit() || b"]}".contains(byte))
    }

    /// Refuses the number at the cursor if the comma after it probably groups digits: `,ddd`
    /// follows, and that begins with a zero, is in quotes, or a value beside it is set off by a
    /// space alone.
    pub(in crate::scanner) fn refuse_digit_groups(
        &mut self,
        what: &dyn Display,
        length: usize,
    ) -> Result<()> {
        if !self.tools.pasted.numbers_only || length > 3 || self.window.byte(length)? != Some(b',')
        {
            return Ok(());
        }
        let mut digits = 0;
        while digits < 4 && matches!(self.window.byte(length + 1 + digits)?, Some(b'0'..=b'9')) {
            digits += 1;
        }
        if digits != 3 {
            return Ok(());
        }
        // On a single line, a space may be all that is left of a line end.
        let spaced_after = self.layout == Layout::OwnLines
            && self.window.byte(length + 4)? == Some(b' ')
            && matches!(self.window.byte(length + 5)?, Some(b'0'..=b'9'));
        let before = self.window.before_mark();
        let spaced_before = before.trim_ascii_end().last().is_some_and(u8::is_ascii_digit);
        let quoted = before.ends_with(b"\"");
        if !spaced_before && !spaced_after && !quoted && self.window.rest()[length + 1] != b'0' {
            return Ok(());
        }
        let found = format!("`{}`", printable(&self.window.rest()[..length + 4]));
        Err(self
            .locate(Error::new(what, found))
            .with_hint("a comma separates values; write numbers without one"))
    }
}
