//! Text of any kind: words, whole lines and tags.

use std::fmt::Display;

use super::Scanner;
use crate::Result;
use crate::want::Want;

impl Scanner<'_> {
    /// Reads the text up to the next space or line end. It must be UTF-8 without control codes.
    #[track_caller]
    pub fn word(&mut self, what: impl Display) -> Result<&str> {
        self.announce(&what, Want::AnyWord)?;
        let length = self.next_token(usize::MAX)?.len();
        self.take_text(&what, length)
    }

    /// Reads from the next token to the last one on its line, with the spaces between them.
    #[track_caller]
    pub fn text(&mut self, what: impl Display) -> Result<&str> {
        self.announce(&what, Want::Text)?;
        self.next_token(1)?;
        let length = self.tokens_to_line_end()?;
        self.take_text(&what, length)
    }

    /// Reads one of `tags`, such as the kind of a query.
    ///
    /// ```
    /// # use contest_io::Scanner;
    /// assert_eq!(Scanner::new("pop".as_bytes()).tag("a command", &["push", "pop"])?, "pop");
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    #[track_caller]
    pub fn tag<'t>(&mut self, what: impl Display, tags: &[&'t str]) -> Result<&'t str> {
        self.announce(&what, Want::Tag(tags))?;
        let token = self.next_token(usize::MAX)?;
        match tags.iter().find(|tag| tag.as_bytes() == token) {
            Some(tag) => {
                self.consume(tag.len());
                Ok(tag)
            }
            None => Err(self.unexpected(format_args!("{what} (one of {})", tags.join(", ")))),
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

    /// The length from the cursor to the end of the last token on its line.
    fn tokens_to_line_end(&mut self) -> Result<usize> {
        let mut offset = 0;
        let mut end = 0;
        loop {
            let token = self.token_length(offset, usize::MAX)?;
            if token > 0 {
                end = offset + token;
            }
            match self.space_length(offset + token)? {
                0 if token == 0 => return Ok(end),
                space => offset += token + space,
            }
        }
    }

    /// The length of the space at `offset`, or 0 if none stands there.
    pub(super) fn space_length(&mut self, offset: usize) -> Result<usize> {
        match self.window.byte(offset)? {
            Some(b' ' | b'\t' | b'\x0B' | b'\x0C') => Ok(1),
            _ => self.pasted_space_length(offset),
        }
    }
}
