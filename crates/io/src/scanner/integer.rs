//! The integer types, and the slow way to read one.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::token;

/// The primitive integer types.
pub trait Integer:
    Copy + Ord + Display + FromStr + TryFrom<i64> + TryFrom<i128> + TryInto<i128>
{
    /// The least value.
    const MIN: Self;
    /// The greatest value.
    const MAX: Self;
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {
            const MIN: Self = Self::MIN;
            const MAX: Self = Self::MAX;
        }
    )*};
}
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// The part of a range that an `i128` holds.
pub(super) fn widened<T: Integer>((least, most): (T, T)) -> RangeInclusive<i128> {
    least.try_into().unwrap_or(i128::MAX)..=most.try_into().unwrap_or(i128::MAX)
}

/// It takes `-0` for an unsigned type too, as the fast path does.
pub(crate) fn parse<T: Integer>(text: &str) -> Option<T> {
    token::parse(text).or_else(|| T::try_from(token::parse::<i128>(text)?).ok())
}
