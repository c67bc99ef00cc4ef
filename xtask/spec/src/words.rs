//! Words as numbers, so that equal words are equal values.
//!
//! A word of one character is its code. Any other is numbered above the last code.

use std::borrow::Cow;
use std::sync::Arc;

use fxhash::FxHashMap;
use itertools::Itertools;

const FIRST: i128 = char::MAX as i128 + 1;

#[derive(Clone, Default)]
pub(super) struct Words {
    /// Each with its length in characters.
    texts: Vec<(Arc<str>, usize)>,
    values: FxHashMap<Arc<str>, i128>,
}

impl Words {
    pub(super) fn value(&mut self, text: &str) -> i128 {
        if let Ok(character) = text.chars().exactly_one() {
            return character as i128;
        }
        *self.values.entry(text.into()).or_insert_with_key(|text| {
            self.texts.push((Arc::clone(text), text.chars().count()));
            FIRST + self.texts.len() as i128 - 1
        })
    }

    pub(super) fn text(&self, value: i128) -> Cow<'_, str> {
        match character(value) {
            Some(character) => character.to_string().into(),
            None => (*self.texts[(value - FIRST) as usize].0).into(),
        }
    }

    pub(super) fn length(&self, value: i128) -> i128 {
        if value < FIRST { 1 } else { self.texts[(value - FIRST) as usize].1 as i128 }
    }
}

/// The word, if it is one character.
pub(super) fn character(value: i128) -> Option<char> {
    char::from_u32(value.try_into().ok()?)
}
