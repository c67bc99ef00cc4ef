//! `Usize1` and `Isize1`, which limits and rules see as the input writes them.
//!
//! So a checked block holds them that way, and takes one off at its end. A count sees them less one,
//! so the fields that it mentions are lowered while it is worked out.

use super::block::Checked;
use crate::input::tokens::{self, Tokens};
use crate::{Error, Integer, Result};

/// Adds `$by` to each number in `$place` that counts from 1.
#[doc(hidden)]
#[macro_export]
macro_rules! __shift {
    ($place:expr, $by:expr, Usize1) => { $place = $place.wrapping_add_signed($by) };
    ($place:expr, $by:expr, Isize1) => { $place = $place.wrapping_add($by) };
    ($place:expr, $by:expr, [$kind:tt $($rest:tt)*]) => {
        for _item in &mut $place {
            $crate::__shift!(*_item, $by, $kind);
        }
    };
    ($place:expr, $by:expr, ($($name:ident: $kind:tt $(in $limit:expr)?),+ $(; where $rule:expr)?)) => {
        $crate::__shift!($place, $by, @[0 1 2 3 4 5 6 7 8 9 10 11] $($kind)+)
    };
    ($place:expr, $by:expr, ($($kind:tt $(in $limit:expr)?),+ $(,)?)) => {
        $crate::__shift!($place, $by, @[0 1 2 3 4 5 6 7 8 9 10 11] $($kind)+)
    };
    ($place:expr, $by:expr, ($($parts:tt)*)) => {
        $crate::__join_types!(__shift [$place, $by,] [] $($parts)*)
    };
    ($place:expr, $by:expr, $other:tt) => { () };
    // The parts of a tuple, after the indices that are left.
    ($place:expr, $by:expr, @$indices:tt) => { () };
    ($place:expr, $by:expr, @[$index:tt $($next:tt)*] $kind:tt $($rest:tt)*) => {{
        $crate::__shift!($place.$index, $by, $kind);
        $crate::__shift!($place, $by, @[$($next)*] $($rest)*)
    }};
}

impl Checked<'_, '_> {
    /// By how much what it holds is above what the program gets.
    #[inline(always)]
    pub fn excess(&self) -> isize {
        1
    }

    /// What it holds for a `number` that counts from 1.
    #[inline(always)]
    pub fn hold<T: Integer>(&mut self, name: &str, number: T) -> Result<T> {
        if number > T::MIN { Ok(number) } else { Err(self.scanner.locate(too_low(name, number))) }
    }
}

/// `read!` has no limits, and takes one off at once.
impl<R> Tokens<R> {
    /// By how much what it holds is above what the program gets.
    #[inline(always)]
    pub fn excess(&self) -> isize {
        0
    }

    /// What it holds for a `number` that counts from 1.
    #[inline(always)]
    pub fn hold<T: Integer>(&mut self, name: &str, number: T) -> tokens::Result<T> {
        let less = number.try_into().ok().and_then(|number: i128| T::try_from(number - 1).ok());
        Ok(less.unwrap_or_else(|| panic!("{}", too_low(name, number))))
    }
}

#[cold]
fn too_low(name: &str, number: impl Integer) -> Error {
    let least = number.try_into().unwrap_or(0) + 1;
    Error::new(format_args!("`{name}` ({least} or more)"), format_args!("`{number}`"))
}

/// Whether `name` is a word of `source`.
pub const fn mentions(source: &str, name: &str) -> bool {
    let (source, name) = (source.as_bytes(), name.as_bytes());
    // How much of the name the current word has matched, or more than all if it differs.
    let mut matched = 0;
    let mut index = 0;
    while index < source.len() {
        matched = match source[index] {
            byte if matched < name.len() && byte == name[matched] => matched + 1,
            b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'_' | 0x80.. => name.len() + 1,
            _ if matched == name.len() => return true,
            _ => 0,
        };
        index += 1;
    }
    matched == name.len()
}
