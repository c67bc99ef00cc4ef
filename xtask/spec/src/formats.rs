//! The two ways in which an input is written: as lines, or as a function's arguments in JSON.
//!
//! In JSON, a `repeat` is an array. So is a line or a turn, unless it holds just one thing.

use std::borrow::Cow;
use std::fmt::{Display, Write};

use serde_json::Value;

/// Its whole state is its text, so that cutting that back undoes a turn.
pub(super) struct Writer {
    pub text: String,
    pub is_json: bool,
}

impl Writer {
    pub(super) fn number(&mut self, number: impl Display) {
        self.separate();
        write!(self.text, "{number}").expect("a string takes any text");
    }

    pub(super) fn word(&mut self, word: &str) {
        if self.is_json {
            self.number(Value::from(word));
        } else if !word.is_empty() {
            self.number(word);
        }
    }

    pub(super) fn open(&mut self, is_array: bool) {
        if self.is_json && is_array {
            self.number('[');
        }
    }

    pub(super) fn close(&mut self, is_array: bool) {
        if self.is_json && is_array {
            self.text.push(']');
        }
    }

    pub(super) fn end_line(&mut self, is_array: bool) {
        self.close(is_array);
        if !self.is_json {
            self.text.push('\n');
        }
    }

    fn separate(&mut self) {
        match (self.text.as_bytes().last(), self.is_json) {
            (None, _) | (Some(b'\n'), false) | (Some(b'['), true) => {}
            (_, false) => self.text.push(' '),
            (_, true) => self.text.push_str(", "),
        }
    }
}

/// What a cursor found in place of what was asked for.
pub(super) type Found = String;

/// A position in an input. A copy of it is a way back.
pub(super) trait Cursor: Clone {
    fn open(&mut self, is_array: bool) -> Result<(), Found>;
    fn close(&mut self, is_array: bool) -> Result<(), Found>;
    fn begin_line(&mut self, is_array: bool) -> Result<(), Found>;
    fn end_line(&mut self, is_array: bool) -> Result<(), Found>;
    /// Says whether there was one.
    fn skip_line(&mut self) -> bool;
    /// In lines, a word that `has_spaces` takes the rest of its line, and a missing one is empty.
    fn token(&mut self, is_word: bool, has_spaces: bool) -> Result<Cow<'_, str>, Found>;
    /// How many are left on the line.
    fn tokens_left(&self) -> usize;
    /// Whether there is another turn or row, which is not the `end_marker`.
    fn has_more(&self, end_marker: Option<&str>) -> bool;
    /// As a message gives it.
    fn place(&self) -> String;
}

#[derive(Clone)]
pub(super) struct Lines<'a> {
    below: std::str::Lines<'a>,
    /// What is left of the current line.
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { below: text.lines(), rest: "", number: 0 }
    }
}

impl Cursor for Lines<'_> {
    fn open(&mut self, _: bool) -> Result<(), Found> {
        Ok(())
    }

    fn close(&mut self, _: bool) -> Result<(), Found> {
        Ok(())
    }

    fn begin_line(&mut self, _: bool) -> Result<(), Found> {
        self.number += 1;
        self.rest = self.below.next().ok_or("the end of the input")?.trim_end();
        Ok(())
    }

    fn end_line(&mut self, _: bool) -> Result<(), Found> {
        self.rest.split_whitespace().next().map_or(Ok(()), |token| Err(format!("`{token}`")))
    }

    fn skip_line(&mut self) -> bool {
        self.begin_line(true).is_ok()
    }

    fn token(&mut self, is_word: bool, has_spaces: bool) -> Result<Cow<'_, str>, Found> {
        let rest = if has_spaces { self.rest } else { self.rest.trim_ascii_start() };
        let (token, rest) =
            rest.split_once([' ', '\t']).filter(|_| !has_spaces).unwrap_or((rest, ""));
        self.rest = rest;
        if token.is_empty() && !is_word {
            Err("the end of the line".into())
        } else {
            Ok(token.into())
        }
    }

    fn tokens_left(&self) -> usize {
        self.rest.split_ascii_whitespace().count()
    }

    fn has_more(&self, end_marker: Option<&str>) -> bool {
        let is_marker = |line: &str| {
            end_marker.is_some_and(|marker| line.split_whitespace().eq(marker.split_whitespace()))
        };
        self.below.clone().next().is_some_and(|line| !is_marker(line))
    }

    fn place(&self) -> String {
        format!("line {}", self.number.max(1))
    }
}

/// What is left of the arguments, and of each array that is open.
#[derive(Clone)]
pub(super) struct Arguments<'a> {
    left: Vec<&'a [Value]>,
    count: usize,
}

impl<'a> Arguments<'a> {
    pub(super) fn new(arguments: &'a [Value]) -> Self {
        Self { left: vec![arguments], count: arguments.len() }
    }

    fn next(&mut self) -> Result<&'a Value, Found> {
        self.left.last_mut().and_then(|left| left.split_off_first()).ok_or("nothing".into())
    }
}

impl Cursor for Arguments<'_> {
    fn open(&mut self, is_array: bool) -> Result<(), Found> {
        if is_array {
            let next = self.next()?;
            self.left.push(next.as_array().ok_or_else(|| format!("`{next}`, which is no array"))?);
        }
        Ok(())
    }

    fn close(&mut self, is_array: bool) -> Result<(), Found> {
        match is_array.then(|| self.left.pop()).flatten() {
            Some([extra, ..]) => Err(format!("`{extra}`")),
            _ => Ok(()),
        }
    }

    fn begin_line(&mut self, is_array: bool) -> Result<(), Found> {
        self.open(is_array)
    }

    fn end_line(&mut self, is_array: bool) -> Result<(), Found> {
        self.close(is_array)
    }

    fn skip_line(&mut self) -> bool {
        self.next().is_ok()
    }

    fn token(&mut self, is_word: bool, _: bool) -> Result<Cow<'_, str>, Found> {
        match self.next()? {
            Value::String(word) if is_word => Ok(word.into()),
            // Unlike serde_json, std writes no exponent.
            Value::Number(number) if !is_word => Ok(match number.as_f64() {
                Some(float) if number.is_f64() => float.to_string().into(),
                _ => number.to_string().into(),
            }),
            other => Err(format!("`{other}`")),
        }
    }

    fn tokens_left(&self) -> usize {
        self.left.last().map_or(0, |left| left.len())
    }

    fn has_more(&self, _: Option<&str>) -> bool {
        self.tokens_left() > 0
    }

    fn place(&self) -> String {
        format!("argument {}", (self.count - self.left[0].len()).max(1))
    }
}
