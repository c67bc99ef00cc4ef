//! The parts of an explanation's JSON, which holds only numbers and fixed words.
//!
//! It is written as it is made, since there may be millions of values.

use std::fmt::{self, Display};

/// An iterator, as a list.
pub struct List<I>(pub I);

impl<I: Iterator<Item: Display> + Clone> Display for List<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[")?;
        for (index, item) in self.0.clone().enumerate() {
            f.write_str(if index > 0 { "," } else { "" })?;
            item.fmt(f)?;
        }
        f.write_str("]")
    }
}

/// A value, or `null`.
pub struct OrNull<T>(pub Option<T>);

impl<T: Display> Display for OrNull<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(f),
            None => f.write_str("null"),
        }
    }
}
