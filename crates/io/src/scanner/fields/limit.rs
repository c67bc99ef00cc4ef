//! What may follow `in` after the type of one value.

use std::ops::{Range, RangeInclusive};

use super::Field;
use crate::{Integer, Result, Scanner};

/// For limits that are written without a point.
const USUAL_DECIMALS: usize = 6;

/// Limits on a `T`.
#[diagnostic::on_unimplemented(
    message = "input! cannot limit a `{T}` by a `{Self}`",
    note = "write `i64 in 1..=9` (both ends of that type), `f64 in 0.00..=1.00`, `char in \"LR\"`, \
            `String in (\"a-z\", 1..=9)`, `String in (\"a-z\", n)` or `String in [\"push\", \"pop\"]`"
)]
pub trait Limit<T> {
    /// Reads a value that keeps them. `source` is how the block spells them.
    fn read(self, scanner: &mut Scanner, field: Field, source: &str) -> Result<T>;
}

impl<T: Integer> Limit<T> for RangeInclusive<T> {
    #[inline(always)]
    fn read(self, scanner: &mut Scanner, field: Field, _: &str) -> Result<T> {
        scanner.int_in(field, self)
    }
}

impl<T: Integer> Limit<T> for Range<T>
where
    Self: DoubleEndedIterator<Item = T>,
{
    #[inline(always)]
    fn read(mut self, scanner: &mut Scanner, field: Field, _: &str) -> Result<T> {
        let least = self.start;
        scanner.int_in(field, self.next_back().map_or(T::MAX..=T::MIN, |most| least..=most))
    }
}

/// `0.00..=9.99` has two decimals.
impl Limit<f64> for RangeInclusive<f64> {
    fn read(self, scanner: &mut Scanner, field: Field, source: &str) -> Result<f64> {
        let fractions = source.split("..").filter_map(|end| Some(end.split_once('.')?.1));
        let decimals = fractions.map(|text| text.bytes().take_while(u8::is_ascii_digit).count());
        scanner.float(field, self, decimals.max().unwrap_or(USUAL_DECIMALS))
    }
}

impl Limit<char> for &str {
    fn read(self, scanner: &mut Scanner, field: Field, _: &str) -> Result<char> {
        Ok(scanner.word_of(field, self, 1..=1)?.parse()?)
    }
}

impl Limit<String> for (&str, RangeInclusive<usize>) {
    fn read(self, scanner: &mut Scanner, field: Field, _: &str) -> Result<String> {
        scanner.word_of(field, self.0, self.1)
    }
}

impl Limit<String> for (&str, usize) {
    fn read(self, scanner: &mut Scanner, field: Field, _: &str) -> Result<String> {
        scanner.word_of(field, self.0, self.1..=self.1)
    }
}

impl<const N: usize> Limit<String> for [&str; N] {
    fn read(self, scanner: &mut Scanner, field: Field, _: &str) -> Result<String> {
        scanner.tag(field, &self).map(String::from)
    }
}
