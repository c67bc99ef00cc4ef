//! Errors in detail, for a person: what stands there, how many values a line has, and hints.

use std::fmt::Display;

use super::{LONGEST_NUMBER, Layout, Scanner};
use crate::words::{counted, printable, shortened};
use crate::{Error, Result};

/// A line that is too long is counted only so far, as it may never end.
const MOST_VALUES_COUNTED: usize = 100_000;

impl Scanner<'_> {
    pub(super) fn try_unexpected(&mut self, expected: &dyn Display) -> Result<Error> {
        self.window.mark();
        let length = self.token_length(0, LONGEST_NUMBER)?;
        if length == 0 {
            return self.missing(expected);
        }
        let token = &self.window.rest()[..length];
        let found = format!("`{}`", shortened(printable(token), 24));
        let hint = match str::from_utf8(token) {
            _ if token.contains(&0) => {
                Some("the input is binary, or UTF-16 without a byte-order mark; save it as UTF-8")
            }
            Err(_) if length < LONGEST_NUMBER => {
                Some("this is not UTF-8 text; save the input as UTF-8")
            }
            Ok(text) if text.contains(is_look_alike) => {
                Some("this has a dash or a full-width digit; retype it with plain `-` and digits")
            }
            _ => None,
        };
        let error = self.locate(Error::new(expected, found));
        Ok(hint.into_iter().fold(error, Error::with_hint))
    }

    fn missing(&mut self, expected: &dyn Display) -> Result<Error> {
        let found = match self.window.byte(0)? {
            None => "the end of the input",
            Some(b'#') => "a comment",
            Some(_) => "the end of the line",
        };
        let error = self.locate(Error::new(expected, found));
        Ok(match self.layout {
            Layout::OneLine => error.with_hint(
                "the first line goes on after its own values, so it has to hold the whole input",
            ),
            _ if self.in_line => error.with_values_on_line(self.values),
            _ => error,
        })
    }

    #[cold]
    pub(super) fn too_many_values(&mut self, line: &dyn Display) -> Error {
        let error = self.unexpected(format_args!("the end of {line}"));
        while self.values < MOST_VALUES_COUNTED {
            match self.peek(LONGEST_NUMBER) {
                Ok([]) => return error.with_values_on_line(self.values),
                Ok(token) if super::integer::parse::<i64>(token).is_some() => {
                    let length = token.len();
                    self.consume(length);
                }
                _ => break,
            }
        }
        error
    }

    /// A [line](Scanner::line) that is known to hold `count` values, and says so in its error.
    pub(super) fn line_of<T>(
        &mut self,
        count: usize,
        what: impl Display,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let is_whole_line = !self.in_line;
        self.line(&what, read).map_err(|error| match error.values_on_line() {
            Some(found) if is_whole_line => {
                error.reworded(format_args!("{} in {what}", counted(count, "value")), found)
            }
            _ => error,
        })
    }
}

/// Whether it passes on screen for a part of a number.
fn is_look_alike(character: char) -> bool {
    matches!(character, '\u{2010}'..='\u{2015}' | '－' | '０'..='９')
}
