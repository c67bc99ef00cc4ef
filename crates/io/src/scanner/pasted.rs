//! What pasted text has between its values: odd spaces, commas, comments and fences.

mod headings;
mod suspects;

use super::Scanner;
use crate::Result;

/// A longer line is not a title, a comment of walls or a fence.
const LONGEST_REMARK: usize = 1000;
const ZERO_WIDTH_SPACES: [char; 3] = ['\u{200B}', '\u{2060}', '\u{FEFF}'];
/// The ideographic space of CP949.
const CP949_SPACE: &[u8] = b"\xA1\xA1";

/// How much is forgiven, and what has been.
#[derive(Default)]
pub(crate) struct Pasted {
    pub numbers_only: bool,
    /// Whether the top of the input has been looked at.
    started: bool,
    /// Whether the first token has been found: titles stand only above it.
    past_titles: bool,
    /// What was skipped that a person should hear of.
    pub notes: Vec<Note>,
}

pub(crate) struct Note {
    pub line: usize,
    pub text: String,
}

impl Scanner<'_> {
    /// Declares that all the data are numbers, so that commas, semicolons, quotes, `#` comments,
    /// Markdown fences, titles above the data and a sample's output below it can be skipped.
    pub fn numbers_only(mut self) -> Self {
        self.tools.pasted.numbers_only = !self.wants_site_form();
        self
    }

    /// Skips one thing that is no data, and says whether there was one.
    pub(super) fn skip_pasted(&mut self, across_lines: bool) -> Result<bool> {
        if self.tools.pasted.numbers_only {
            match self.window.byte(0)? {
                Some(b',' | b';') => return self.skip_separators().map(|()| true),
                Some(b'#') if across_lines => {
                    self.refuse_walls()?;
                    return self.skip_to_line_end().map(|()| true);
                }
                Some(b'`' | b'~') if across_lines && self.at_fence()? => {
                    return self.skip_to_line_end().map(|()| true);
                }
                _ if across_lines && self.skip_sample_output()? => return Ok(true),
                _ => {}
            }
        }
        let length = self.pasted_space_length(0)?;
        self.window.advance(length);
        Ok(length > 0)
    }

    /// The length of the token at `start`, if pasted text ends it `length` bytes in.
    pub(super) fn pasted_token_end(
        &mut self,
        start: usize,
        length: usize,
    ) -> Result<Option<usize>> {
        let numbers_only = self.tools.pasted.numbers_only;
        Ok(match self.window.byte(start + length)? {
            Some(b'#') if numbers_only && length == 0 => Some(0),
            Some(b'[' | b']' | b'{' | b'}' | b'=') if numbers_only => Some(length.max(1)),
            _ => (self.pasted_space_length(start + length)? > 0).then_some(length),
        })
    }

    /// The length of the wide space or the separator at `offset`, or 0 if none stands there.
    pub(super) fn pasted_space_length(&mut self, offset: usize) -> Result<usize> {
        let numbers_only = self.tools.pasted.numbers_only;
        let length = match self.window.byte(offset)? {
            _ if self.wants_site_form() => return Ok(0),
            Some(b',' | b';' | b'"') if numbers_only => return Ok(1),
            Some(0xA1) if numbers_only && self.window.has(offset, CP949_SPACE)? => return Ok(2),
            // Every wide space takes two or three bytes of UTF-8.
            Some(0xC2) => 2,
            Some(0xE1..=0xE3 | 0xEF) => 3,
            _ => return Ok(0),
        };
        self.window.byte(offset + length - 1)?;
        let bytes = self.window.rest().get(offset..offset + length).unwrap_or_default();
        let is_space = |c: char| c.is_whitespace() || ZERO_WIDTH_SPACES.contains(&c);
        Ok(if str::from_utf8(bytes).is_ok_and(|text| text.starts_with(is_space)) {
            length
        } else {
            0
        })
    }

    fn skip_to_line_end(&mut self) -> Result<()> {
        while !matches!(self.window.byte(0)?, None | Some(b'\r' | b'\n')) {
            self.window.advance(1);
            self.window.mark();
        }
        Ok(())
    }

    /// A fence may name a language, but a line with data on it is no fence.
    fn at_fence(&mut self) -> Result<bool> {
        Ok(self.short_line()?.is_some_and(|line| {
            (line.starts_with(b"```") || line.starts_with(b"~~~"))
                && line
                    .split(|byte| b"`~ \t".contains(byte))
                    .all(|language| language.first().is_none_or(u8::is_ascii_alphabetic))
        }))
    }

    /// The rest of the line, unless it is too long to be a remark.
    fn short_line(&mut self) -> Result<Option<&[u8]>> {
        for length in 0..LONGEST_REMARK {
            if matches!(self.window.byte(length)?, None | Some(b'\r' | b'\n')) {
                return Ok(Some(&self.window.rest()[..length]));
            }
        }
        Ok(None)
    }
}
