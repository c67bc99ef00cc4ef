//! A token as a value of any type.

use std::any::Any;
use std::str::FromStr;

/// As `str::parse`, but what it refuses is tried again with `-` for the typographic minus.
pub(crate) fn parse<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok().or_else(|| text.replace('\u{2212}', "-").parse().ok())
}

/// `value` as a `T`, if that is an integer type that holds it, under whatever alias. The compiler
/// leaves only the one conversion.
#[inline(always)]
pub(crate) fn integer<T: Any>(value: i64) -> Option<T> {
    let mut result = None;
    macro_rules! convert {
        ($($type:ty)*) => {$(
            if let Some(slot) = <dyn Any>::downcast_mut(&mut result) {
                *slot = <$type>::try_from(value).ok();
            }
        )*};
    }
    convert!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
    result
}
