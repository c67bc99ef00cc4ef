//! Readers of tokens that are no integers: floats, words, whole lines and grids of characters.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::hooks::Hooks;
use super::step::{Step, alphabet};
use super::{Scanner, token};
use crate::error::counted;
use crate::{Error, Result};

/// No double needs more characters, however it is written.
const LONGEST_FLOAT: usize = 1100;

impl Scanner<'_> {
    /// Reads a number in `range`. The site writes it with up to `decimals` digits after the point,
    /// and so does `stress`; more are taken all the same.
    ///
    /// ```
    /// # use contest_io::Scanner;
    /// assert_eq!(Scanner::new("2.50".as_bytes()).float("x", 0.0..=1000.0, 2)?, 2.5);
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    #[track_caller]
    pub fn float(
        &mut self,
        what: impl Display,
        range: RangeInclusive<f64>,
        decimals: usize,
    ) -> Result<f64> {
        let allowed = if self.is_trusting { f64::MIN..=f64::MAX } else { range.clone() };
        let parse = |text: &str| {
            token::parse(text).filter(|value: &f64| value.is_finite() && allowed.contains(value))
        };
        let (least, most) = (*range.start(), *range.end());
        self.parse_next(&what, &Step::Float(range, decimals), LONGEST_FLOAT, parse)?
            .ok_or_else(|| self.unexpected(format_args!("{what} ({least} to {most})")))
    }

    /// Reads the text up to the next space or line end. It must be UTF-8 without control codes.
    #[track_caller]
    pub fn word(&mut self, what: impl Display) -> Result<&str> {
        let length = self.next_token(&what, &Step::AnyWord, usize::MAX)?.len();
        self.take_text(&what, length)
    }

    /// Reads from the next token to the last one on its line, with the spaces between them.
    #[track_caller]
    pub fn text(&mut self, what: impl Display) -> Result<&str> {
        self.next_token(&what, &Step::Text, 1)?;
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
        let find = |text: &str| tags.iter().copied().find(|&tag| tag == text);
        self.parse_next(&what, &Step::Tag(tags), usize::MAX, find)?
            .ok_or_else(|| self.unexpected(format_args!("{what} (one of {})", tags.join(", "))))
    }

    /// Reads a word of `characters`, such as `"()"` or `"a-zA-Z"`, whose length is in `lengths`.
    ///
    /// ```
    /// # use contest_io::Scanner;
    /// assert_eq!(Scanner::new("abba".as_bytes()).word_of("S", "a-z", 1..=100)?, "abba");
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    #[track_caller]
    pub fn word_of(
        &mut self,
        what: impl Display,
        characters: &str,
        lengths: RangeInclusive<usize>,
    ) -> Result<String> {
        self.word_in(&what, &alphabet(characters), characters, lengths)
    }

    /// `alphabet` is what an error calls the `allowed` characters.
    #[track_caller]
    fn word_in(
        &mut self,
        what: &dyn Display,
        allowed: &[RangeInclusive<char>],
        alphabet: &str,
        lengths: RangeInclusive<usize>,
    ) -> Result<String> {
        let is_trusting = self.is_trusting;
        let token = self.next_token(what, &Step::Word(allowed, lengths.clone()), usize::MAX)?;
        let word = String::from_utf8(token.to_vec()).unwrap_or_default();
        let is_allowed = |character: &char| allowed.iter().any(|range| range.contains(character));
        let stranger = word.char_indices().find(|(_, character)| !is_allowed(character));
        let length = word.chars().count();
        match (stranger, lengths.start(), lengths.end()) {
            _ if word.is_empty() => Err(self.unexpected(what)),
            (Some((offset, character)), ..) if !is_trusting => {
                self.buffer.advance(offset);
                self.buffer.mark();
                let expected = format_args!("one of `{alphabet}` in {what}");
                Err(self
                    .locate(Error::new(expected, format_args!("`{}`", character.escape_debug()))))
            }
            (_, least, most) if !is_trusting && !lengths.contains(&length) => {
                let from = if least == most { String::new() } else { format!("{least} to ") };
                let expected = format_args!("{from}{} in {what}", counted(most, "character"));
                Err(self.locate(Error::new(expected, length)))
            }
            _ => {
                self.consume(word.len());
                Ok(word)
            }
        }
    }

    /// Reads `rows` lines of `columns` ASCII characters. Any cell may be one of `cells`, the
    /// plainest first. Those of `marks` stand exactly as often as they do there.
    ///
    /// ```
    /// # use contest_io::Scanner;
    /// let maze = Scanner::new("S.#\n..E".as_bytes()).grid(2, 3, ".#", "SE")?;
    /// assert_eq!(maze[1][2], b'E');
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn grid(
        &mut self,
        rows: usize,
        columns: usize,
        cells: &str,
        marks: &str,
    ) -> Result<Vec<Vec<u8>>> {
        let mut allowed = alphabet(cells);
        self.announce(&"a grid", &Step::Grid(rows, columns, &allowed, marks))?;
        allowed.extend(marks.chars().map(|mark| mark..=mark));
        let alphabet =
            if marks.is_empty() { cells.into() } else { format!("{cells}` or `{marks}") };
        let mut grid = Vec::new();
        for row in 1..=rows {
            let what = format_args!("row {row} of {rows}");
            let read = |s: &mut Self| s.word_in(&what, &allowed, &alphabet, columns..=columns);
            grid.push(self.line(what, read)?.into_bytes());
        }
        for mark in marks.bytes().filter(|_| !self.is_trusting) {
            let wanted = marks.bytes().filter(|&other| other == mark).count();
            let found = grid.iter().flatten().filter(|&&cell| cell == mark).count();
            if found != wanted {
                return Err(Error::new(
                    format_args!("{wanted} `{}` in the grid", char::from(mark)),
                    found,
                ));
            }
        }
        Ok(grid)
    }

    fn take_text(&mut self, what: &dyn Display, length: usize) -> Result<&str> {
        let is_text = |text: &str| !text.contains(|c: char| c.is_control() && !c.is_whitespace());
        if length == 0 || !str::from_utf8(&self.buffer.rest()[..length]).is_ok_and(is_text) {
            return Err(self.unexpected(what));
        }
        self.consume(length);
        Ok(str::from_utf8(self.buffer.marked()).expect("it was just checked"))
    }

    /// The length from the cursor to the end of the last token on its line.
    fn tokens_to_line_end(&mut self) -> Result<usize> {
        let mut offset = 0;
        let mut end = 0;
        loop {
            let token = self.hooks.token_length(&mut self.buffer, offset, usize::MAX)?;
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
    fn space_length(&mut self, offset: usize) -> Result<usize> {
        match self.buffer.byte(offset)? {
            Some(b' ' | b'\t' | b'\x0B' | b'\x0C') => Ok(1),
            _ => self.hooks.space_length(&mut self.buffer, offset),
        }
    }
}
