//! Integers of every width, from text.

use std::fmt::Display;

use crate::bulk::leading_digits;

mod sealed {
    pub trait Sealed: TryFrom<i64> + TryFrom<u128> + TryFrom<i128> {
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

/// The value and the length of the number that `text` begins with, eight digits at a time, in the
/// usual case: it fits in 64 bits, a space or a line end follows, and it is not near the text's end.
#[inline]
pub(super) fn plain(text: &[u8]) -> Option<(i64, usize)> {
    const TENS: [i64; 9] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];
    let text = text.first_chunk::<25>()?;
    let negative = text[0] == b'-';
    let start = usize::from(negative);
    let (mut size, mut end) = (0i64, start);
    for eight in text[start..].first_chunk::<24>()?.as_chunks().0 {
        let (digits, length) = leading_digits(eight);
        size = size.checked_mul(TENS[length])?.checked_add(digits.into())?;
        end += length;
        if let Some(next) = eight.get(length) {
            let whole = end > start && matches!(next, b' ' | b'\r' | b'\n');
            return whole.then_some((if negative { -size } else { size }, end));
        }
    }
    None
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
