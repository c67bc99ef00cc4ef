//! The source of an `input!` block that checks it. It reads across lines, and only says where it
//! would draw them.

use std::any::{Any, type_name};
use std::fmt::{self, Display};
use std::str::FromStr;

use crate::scanner::hooks::LONGEST_NUMBER;
use crate::scanner::lists::room_for;
use crate::scanner::token::{self, integer};
use crate::step::Step;
use crate::{Error, Result, Scanner};

/// What an error calls a value.
#[derive(Clone, Copy)]
pub struct Field(pub(super) &'static str);

impl Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.0)
    }
}

/// A scanner, while it reads a block.
pub struct Checked<'s, 'a> {
    pub(super) scanner: &'s mut Scanner<'a>,
    /// How many lists are open. All of a list's item is drawn on one line.
    depth: usize,
    /// The total of each `sum(term) <= most` over the tests so far.
    sums: Vec<((&'static str, i128), i128)>,
}

impl<'s, 'a> Checked<'s, 'a> {
    /// Begins a block.
    pub fn new(scanner: &'s mut Scanner<'a>) -> Result<Self> {
        let mut source = Self { scanner, depth: 0, sums: Vec::new() };
        source.new_line().map(|()| source)
    }

    /// Reads one token. `name` is the field's, for an error.
    #[inline(always)]
    pub fn value<T: FromStr + Any>(&mut self, name: &'static str) -> Result<T> {
        if integer::<T>(0).is_none() {
            // Drawn as a word, a float would have every word drawn in digits.
            let is_float = matches!(type_name::<T>(), "f32" | "f64");
            let step = if is_float { Step::Integer(None) } else { Step::AnyWord };
            return self.parse(name, &step, usize::MAX);
        }
        match self.scanner.buffer.take_plain_integer(b'\n', integer) {
            Some(value) => Ok(value),
            None => self.any_integer(name),
        }
    }

    /// Reads `count` items, whose type the block spells as `kind`.
    ///
    /// A list of numbers is drawn on one line, and any other has a line for each item.
    #[inline(always)]
    pub fn list<T>(
        &mut self,
        count: usize,
        kind: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let is_drawing = self.scanner.hooks.supply.is_some();
        let has_many_lines = is_drawing && self.begin_list(count, kind)?;
        let mut items = room_for(count);
        while items.len() < count {
            items.push(item(self)?);
            if has_many_lines {
                self.end_item()?;
            }
        }
        if is_drawing {
            self.end_list(has_many_lines)?;
        }
        Ok(items)
    }

    /// Refuses the input unless a rule, which the block spells as `source`, holds.
    pub fn require(&mut self, holds: bool, source: &str) -> Result<()> {
        let refusal = || Error::new(format_args!("`{source}`"), "values that break it");
        if holds { Ok(()) } else { Err(self.scanner.locate(refusal())) }
    }

    /// Adds this test's `value` of `term` to those before it.
    pub fn add(&mut self, term: &'static str, value: i128, most: i128) -> Result<()> {
        let index =
            self.sums.iter().position(|&(known, _)| known == (term, most)).unwrap_or_else(|| {
                self.sums.push(((term, most), 0));
                self.sums.len() - 1
            });
        let sum = &mut self.sums[index].1;
        *sum = sum.saturating_add(value);
        let refusal = || Error::new(format_args!("a sum of `{term}` of at most {most}"), *sum);
        if *sum <= most { Ok(()) } else { Err(self.scanner.locate(refusal())) }
    }

    /// What is drawn next begins a line.
    #[inline]
    pub fn new_line(&mut self) -> Result<()> {
        self.scanner.announce(&"a line", &Step::NewLine)
    }

    #[cold]
    #[inline(never)]
    fn any_integer<T: FromStr>(&mut self, name: &'static str) -> Result<T> {
        self.parse(name, &Step::Integer(None), LONGEST_NUMBER)
    }

    #[inline(never)]
    fn parse<T: FromStr>(&mut self, name: &'static str, step: &Step, longest: usize) -> Result<T> {
        self.scanner.parse_next(&Field(name), step, longest, token::parse)?.ok_or_else(|| {
            let kind = type_name::<T>().trim_start_matches("alloc::string::");
            self.scanner.unexpected(format_args!("`{name}` ({kind})"))
        })
    }

    /// Says whether each item has its own line.
    pub(super) fn begin_list(&mut self, count: usize, kind: &str) -> Result<bool> {
        self.scanner.announce(&"a list", &Step::List(count))?;
        self.depth += 1;
        if self.depth > 1 {
            return Ok(false);
        }
        self.new_line()?;
        Ok(kind.starts_with(['[', '(']) || matches!(kind, "String" | "Chars" | "Bytes" | "char"))
    }

    /// Ends a line, even if it is empty.
    fn end_item(&mut self) -> Result<()> {
        self.scanner.announce(&"a line", &Step::LineEnd)?;
        self.new_line()
    }

    pub(super) fn end_list(&mut self, has_many_lines: bool) -> Result<()> {
        self.depth -= 1;
        if self.depth > 0 || has_many_lines { Ok(()) } else { self.end_item() }
    }
}
