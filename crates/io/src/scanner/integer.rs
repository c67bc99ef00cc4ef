//! Integers of every width, from text.

use std::fmt::Display;
use std::ops::RangeInclusive;

mod sealed {
    pub trait Sealed: TryFrom<i64> + TryFrom<u128> + TryFrom<i128> + TryInto<i128> {
        const MIN: Self;
        const MAX: Self;
    }
}

/// The primitive integer types. No other type can implement this.
pub trait Integer: sealed::Sealed + Copy + Ord + Display {}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {}
        impl sealed::Sealed for $type {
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

/// The token's value, if it is a sign and digits that fit in `T`.
pub(super) fn parse<T: Integer>(token: &[u8]) -> Option<T> {
    let (negative, digits) = match token {
        // The second spelling is U+2212, the typographic minus.
        [b'-', digits @ ..] | [0xE2, 0x88, 0x92, digits @ ..] => (true, digits),
        [b'+', digits @ ..] | digits => (false, digits),
    };
    if digits.is_empty() {
        return None;
    }
    let size = digits.iter().try_fold(0u128, |size, &digit| {
        size.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into())
    })?;
    if negative {
        T::try_from(0i128.checked_sub_unsigned(size)?).ok()
    } else {
        T::try_from(size).ok()
    }
}
