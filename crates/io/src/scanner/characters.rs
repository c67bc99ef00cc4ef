//! Words over an alphabet, and grids of characters.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::Scanner;
use crate::want::Want;
use crate::words::counted;
use crate::{Error, Result, alphabet};

impl Scanner<'_> {
    /// Reads a word of `alphabet`, such as `"()"` or `"a-zA-Z"`, whose length is in `lengths`.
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
        alphabet: &str,
        lengths: RangeInclusive<usize>,
    ) -> Result<String> {
        self.word_in(&what, &alphabet::ranges(alphabet), alphabet, lengths)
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
        self.announce(what, Want::Word(allowed, lengths.clone()))?;
        let is_trusting = self.is_trusting;
        let token = self.next_token(usize::MAX)?;
        let word = String::from_utf8(token.to_vec()).unwrap_or_default();
        let is_allowed = |character: &char| allowed.iter().any(|range| range.contains(character));
        let stranger = word.char_indices().find(|(_, character)| !is_allowed(character));
        let length = word.chars().count();
        match (stranger, lengths.start(), lengths.end()) {
            _ if word.is_empty() => Err(self.unexpected(what)),
            (Some((offset, character)), ..) if !is_trusting => {
                self.window.advance(offset);
                self.window.mark();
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
        let mut allowed = alphabet::ranges(cells);
        self.announce(&"a grid", Want::Grid(rows, columns, &allowed, marks))?;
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
}
