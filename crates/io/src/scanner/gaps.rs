//! What stands between tokens: spaces, line ends, comments, fences and titles.

use super::{Layout, Scanner};
use crate::Result;
use crate::words::{printable, shortened};

/// No-break, narrow no-break, figure, thin, ideographic and three zero-width spaces.
const WIDE_SPACES: [&str; 8] =
    ["\u{A0}", "\u{202F}", "\u{2007}", "\u{2009}", "\u{3000}", "\u{200B}", "\u{2060}", "\u{FEFF}"];
/// A longer line is not a title or a fence.
const LONGEST_TITLE: usize = 1000;

impl Scanner<'_> {
    /// Moves to the next token or, if the token has to be on this line, to the line's end.
    pub(super) fn skip_gap(&mut self) -> Result<()> {
        self.skip(self.may_leave_line())
    }

    /// The quick part of [`Scanner::skip_gap`]: one space or line end that has already arrived.
    #[inline]
    pub(super) fn skip_plain_gap(&mut self) {
        match self.window.rest() {
            [b' ', ..] => self.window.advance(1),
            [b'\n', ..] if self.may_leave_line() => self.pass_line_end(1),
            [b'\r', b'\n', ..] if self.may_leave_line() => self.pass_line_end(2),
            _ => {}
        }
        self.window.mark();
    }

    #[inline]
    fn may_leave_line(&self) -> bool {
        !self.in_line && self.layout != Layout::OneLine
    }

    pub(super) fn skip(&mut self, across_lines: bool) -> Result<()> {
        if !self.started {
            return self.skip_preamble();
        }
        loop {
            self.window.mark();
            match self.window.byte(0)? {
                Some(b'0'..=b'9') | None => return Ok(()),
                Some(b'\r' | b'\n') if across_lines => self.skip_line_end()?,
                Some(b'#') if self.numbers_only && across_lines => self.skip_to_line_end()?,
                Some(b'`' | b'~') if self.numbers_only && across_lines && self.at_fence()? => {
                    self.skip_to_line_end()?;
                }
                Some(_) => match self.space_length(0)? {
                    0 => return Ok(()),
                    length => self.window.advance(length),
                },
            }
        }
    }

    /// The length of the token at the cursor, or `most` if that is less. It is 0 at a line's end.
    pub(super) fn token_length(&mut self, most: usize) -> Result<usize> {
        self.length_from(0, most)
    }

    /// The length from the cursor to the end of the last token on its line.
    pub(super) fn tokens_to_line_end(&mut self) -> Result<usize> {
        let (mut offset, mut end) = (0, 0);
        loop {
            match (self.space_length(offset)?, self.length_from(offset, usize::MAX)?) {
                (0, 0) => return Ok(end),
                (0, token) => (offset, end) = (offset + token, offset + token),
                (space, _) => offset += space,
            }
        }
    }

    fn length_from(&mut self, start: usize, most: usize) -> Result<usize> {
        for length in 0..most {
            match self.window.byte(start + length)? {
                Some(b'0'..=b'9') => {}
                None | Some(b'\r' | b'\n') => return Ok(length),
                Some(b'#') if self.numbers_only && length == 0 => return Ok(0),
                Some(b'[' | b']' | b'{' | b'}' | b'=') if self.numbers_only => {
                    return Ok(length.max(1));
                }
                // Text has no NUL, and a stream of them may never end.
                Some(0) => return Ok(length + 1),
                Some(_) if self.space_length(start + length)? > 0 => return Ok(length),
                Some(_) => {}
            }
        }
        Ok(most)
    }

    /// The length of the space or separator at `offset`, or 0 if none stands there.
    fn space_length(&mut self, offset: usize) -> Result<usize> {
        match self.window.byte(offset)? {
            Some(b' ' | b'\t' | b'\x0B' | b'\x0C') => return Ok(1),
            Some(b',' | b';') if self.numbers_only => return Ok(1),
            // The ideographic space of CP949.
            Some(0xA1) if self.numbers_only && self.window.has(offset, b"\xA1\xA1")? => {
                return Ok(2);
            }
            Some(0xC2..) => {
                for space in WIDE_SPACES {
                    if self.window.has(offset, space.as_bytes())? {
                        return Ok(space.len());
                    }
                }
            }
            _ => {}
        }
        Ok(0)
    }

    fn skip_line_end(&mut self) -> Result<()> {
        let length = if self.window.has(0, b"\r\n")? { 2 } else { 1 };
        self.pass_line_end(length);
        Ok(())
    }

    #[inline]
    fn pass_line_end(&mut self, length: usize) {
        self.window.advance(length);
        self.window.begin_lines(1);
    }

    fn skip_to_line_end(&mut self) -> Result<()> {
        while !matches!(self.window.byte(0)?, None | Some(b'\r' | b'\n')) {
            self.window.advance(1);
            self.window.mark();
        }
        Ok(())
    }

    /// Skips everything above the data.
    #[cold]
    fn skip_preamble(&mut self) -> Result<()> {
        self.started = true;
        self.window.honour_byte_order_mark()?;
        self.skip(true)?;
        while self.numbers_only
            && let Some(title) = self.short_line()?.filter(|line| is_title(line))
        {
            let title = match str::from_utf8(title) {
                Ok(_) => format!(" `{}`", shortened(printable(title), 40)),
                Err(_) => String::new(),
            };
            self.titles.get_or_insert((self.window.line(), title, 0)).2 += 1;
            self.skip_to_line_end()?;
            self.skip(true)?;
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

    /// The rest of the line, unless it is too long to be a title.
    fn short_line(&mut self) -> Result<Option<&[u8]>> {
        for length in 0..LONGEST_TITLE {
            if matches!(self.window.byte(length)?, None | Some(b'\r' | b'\n')) {
                return Ok(Some(&self.window.rest()[..length]));
            }
        }
        Ok(None)
    }
}

fn is_title(line: &[u8]) -> bool {
    let unsigned = match line {
        [b'-' | b'+', rest @ ..] | [0xE2, 0x88, 0x92, rest @ ..] | rest => rest,
    };
    let starts_like_number = matches!(unsigned, [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]);
    let is_code = |byte: &u8| b"[{=".contains(byte) || byte.is_ascii_control() && *byte != b'\t';
    let has_letter = match str::from_utf8(line) {
        Ok(text) => text.contains(char::is_alphabetic),
        // In CP949, a byte from 0xB0 to 0xC8 begins a Hangul syllable.
        Err(_) => {
            line.iter().any(|byte| byte.is_ascii_alphabetic() || (0xB0..=0xC8).contains(byte))
        }
    };
    has_letter && !starts_like_number && !line.iter().any(is_code)
}
