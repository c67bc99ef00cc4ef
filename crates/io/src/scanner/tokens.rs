//! Where tokens begin and end.

use super::Scanner;
use crate::Result;

impl Scanner<'_> {
    /// Moves to the next token or, if the token has to be on this line, to the line's end.
    pub(super) fn skip(&mut self, across_lines: bool) -> Result<()> {
        self.skip_preamble()?;
        loop {
            self.window.mark();
            match self.window.byte(0)? {
                Some(b'0'..=b'9') | None => return Ok(()),
                Some(b' ' | b'\t' | b'\x0B' | b'\x0C') => self.window.advance(1),
                Some(b'\r' | b'\n') if across_lines => self.window.pass_line_end()?,
                Some(_) if self.skip_pasted(across_lines)? => {}
                Some(_) => return Ok(()),
            }
        }
    }

    /// The length of the token `start` past the cursor, or `most` if that is less.
    pub(super) fn token_length(&mut self, start: usize, most: usize) -> Result<usize> {
        for length in 0..most {
            match self.window.byte(start + length)? {
                Some(b'0'..=b'9') => {}
                None | Some(b' ' | b'\t'..=b'\r') => return Ok(length),
                // Text has no NUL, and a stream of them may never end.
                Some(0) => return Ok(length + 1),
                Some(_) => {
                    if let Some(length) = self.pasted_token_end(start, length)? {
                        return Ok(length);
                    }
                }
            }
        }
        Ok(most)
    }
}
