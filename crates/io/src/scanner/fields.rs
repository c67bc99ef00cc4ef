//! What `input!` asks of the scanner. It reads across lines, and only says where it would draw them.

mod limit;
pub mod shapes;

use std::any::type_name;
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::str::FromStr;

use limit::Limit;
use shapes::Shape;

use super::{LONGEST_NUMBER, Scanner};
use crate::pages::prefer_huge_pages;
use crate::want::Want;
use crate::{Error, Result};

/// What an error calls a value: a field's name, and perhaps a place in its tuple.
#[derive(Clone, Copy)]
pub struct Field(&'static str, Option<u8>);

impl Field {
    /// The first part of a tuple, or the one after this.
    pub fn next_part(self) -> Self {
        Self(self.0, Some(self.1.map_or(0, |part| part + 1)))
    }

    /// Names it in an error that is about all of it.
    fn blame(self, error: Error) -> Error {
        error.clone().reworded(format_args!("{} in {self}", error.expected()), error.found())
    }
}

impl From<&'static str> for Field {
    fn from(name: &'static str) -> Self {
        Self(name, None)
    }
}

impl Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self(name, None) => write!(f, "`{name}`"),
            Self(name, Some(part)) => write!(f, "`{name}.{part}`"),
        }
    }
}

/// A scanner, while it reads the fields of a block.
pub struct Fields<'s, 'a> {
    scanner: &'s mut Scanner<'a>,
    /// All of a list's item is drawn on one line.
    is_in_item: bool,
    /// The total of each `sum(term)` over the tests so far.
    sums: BTreeMap<&'static str, i128>,
}

impl<'s, 'a> Fields<'s, 'a> {
    pub(crate) fn new(scanner: &'s mut Scanner<'a>) -> Self {
        Self { scanner, is_in_item: false, sums: BTreeMap::new() }
    }

    /// Reads an integer without limits, or whatever else can be made of one.
    #[inline(always)]
    pub fn int<T: TryFrom<i64> + FromStr>(&mut self, field: impl Into<Field>) -> Result<T> {
        match self.scanner.window.take_plain_integer(b'\n', |value| T::try_from(value).ok()) {
            Some(value) => Ok(value),
            None => self.parse(field.into(), Want::Integer(None), LONGEST_NUMBER),
        }
    }

    /// Reads any token without limits.
    pub fn word<T: FromStr>(&mut self, field: impl Into<Field>) -> Result<T> {
        self.parse(field.into(), Want::AnyWord, usize::MAX)
    }

    #[inline(never)]
    fn parse<T: FromStr>(&mut self, field: Field, want: Want, longest: usize) -> Result<T> {
        self.scanner.announce(&field, want)?;
        let token = self.scanner.peek(longest)?;
        let length = token.len();
        let text = str::from_utf8(token).ok().filter(|_| (1..longest).contains(&length));
        let Some(value) = text.and_then(|text| text.parse().ok()) else {
            let kind = type_name::<T>().trim_start_matches("alloc::string::");
            return Err(self.scanner.unexpected(format_args!("{field} ({kind})")));
        };
        self.scanner.consume(length);
        Ok(value)
    }

    /// Reads a value within `limit`, which the block spells as `source`.
    #[inline(always)]
    pub fn limited<T>(
        &mut self,
        field: impl Into<Field>,
        limit: impl Limit<T>,
        source: &str,
    ) -> Result<T> {
        limit.read(self.scanner, field.into(), source)
    }

    /// The index of something that the input counts from 1.
    #[inline]
    pub fn less_one(&mut self, field: impl Into<Field>, number: usize) -> Result<usize> {
        let refusal = || Error::new(format_args!("{} (1 or more)", field.into()), "`0`");
        number.checked_sub(1).ok_or_else(|| self.scanner.locate(refusal()))
    }

    /// Reads `count` items, whose type the block spells as `kind`.
    #[inline(always)]
    pub fn list<T>(
        &mut self,
        count: usize,
        kind: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.scanner.announce(&"a list", Want::List(count))?;
        if kind.starts_with(['[', '(']) || matches!(kind, "String" | "Chars" | "Bytes" | "char") {
            repeat(count, || self.own_line(&mut item))
        } else {
            self.own_line(|s| repeat(count, || item(s)))
        }
    }

    /// Reads a list whose items depend on each other.
    pub fn shaped<T>(
        &mut self,
        field: impl Into<Field>,
        shape: impl Shape<T>,
        count: usize,
    ) -> Result<Vec<T>> {
        shape.read(self, field.into(), count)
    }

    /// Reads `count` edges. Given the ends of one, `edge` reads the `extra` values after them.
    pub fn edges<T>(
        &mut self,
        field: impl Into<Field>,
        shapes::Edges(vertices, kind): shapes::Edges,
        count: usize,
        extra: usize,
        mut edge: impl FnMut(&mut Self, usize, usize) -> Result<T>,
    ) -> Result<Vec<T>> {
        let field = field.into();
        self.scanner.announce(&field, Want::Edges(vertices, count, extra, kind.rules()))?;
        let mut ends = Vec::new();
        let edges = self.list(count, "(usize, usize)", |s| {
            let mut end = || s.scanner.int_in(field, 1..=vertices);
            let (from, to) = (end()?, end()?);
            ends.push((from, to));
            edge(s, from, to)
        })?;
        kind.rules().check_edges(vertices, &ends).map_err(|error| field.blame(error))?;
        Ok(edges)
    }

    /// Refuses the input unless a rule, which the block spells as `source`, holds.
    pub fn require(&mut self, holds: bool, source: &str) -> Result<()> {
        let refusal = || Error::new(format_args!("`{source}`"), "values that break it");
        if holds { Ok(()) } else { Err(self.scanner.locate(refusal())) }
    }

    /// Adds this test's `value` of `term` to those before it.
    pub fn add(&mut self, term: &'static str, value: i128, most: i128) -> Result<()> {
        let sum = self.sums.entry(term).or_default();
        *sum = sum.saturating_add(value);
        let refusal = || Error::new(format_args!("a sum of `{term}` of at most {most}"), *sum);
        if *sum <= most { Ok(()) } else { Err(self.scanner.locate(refusal())) }
    }

    /// What is drawn next begins a line.
    #[inline]
    pub fn new_line(&mut self) -> Result<()> {
        self.scanner.announce(&"a line", Want::NewLine)
    }

    /// What `read` draws is a line, even if it is empty, unless it is a part of a list's item.
    #[inline(always)]
    fn own_line<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let is_whole_line = !std::mem::replace(&mut self.is_in_item, true);
        if is_whole_line {
            self.new_line()?;
        }
        let value = read(self)?;
        if is_whole_line {
            self.is_in_item = false;
            self.scanner.announce(&"a line", Want::LineEnd)?;
            self.new_line()?;
        }
        Ok(value)
    }
}

/// Collects `count` items. A count is only a promise, so not all of a huge one is reserved.
#[inline(always)]
fn repeat<T>(count: usize, mut item: impl FnMut() -> Result<T>) -> Result<Vec<T>> {
    let mut items = Vec::with_capacity(count.min(1 << 22));
    prefer_huge_pages(items.spare_capacity_mut());
    for _ in 0..count {
        items.push(item()?);
    }
    Ok(items)
}
