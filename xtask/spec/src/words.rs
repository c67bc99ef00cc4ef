//! Words as numbers, so that equal words are equal values.
//!
//! A word of one character is its code. Any other is numbered above the last code.

use std::borrow::Cow;
use std::sync::Arc;

use fxhash::FxHashMap;
use itertools::Itertools;

const FIRST: i128 = char::MAX as i128 + 1;

/// The word that is being drawn letter by letter. It has a length and letters, but no text yet.
pub(super) const UNFINISHED: i128 = -1;

#[derive(Clone, Default)]
pub(super) struct Words {
    /// Each with its letters, unless it is ASCII.
    texts: Vec<(Arc<str>, Box<[char]>)>,
    values: FxHashMap<Arc<str>, i128>,
    /// Its letters so far, and its length in the end.
    pub unfinished: (Vec<char>, usize),
}

impl Words {
    pub(super) fn value(&mut self, text: &str) -> i128 {
        if let Ok(character) = text.chars().exactly_one() {
            return character as i128;
        }
        *self.values.entry(text.into()).or_insert_with_key(|text| {
            let letters = if text.is_ascii() { Box::default() } else { text.chars().collect() };
            self.texts.push((Arc::clone(text), letters));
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
        match value {
            UNFINISHED => self.unfinished.1 as i128,
            ..FIRST => 1,
            _ => match &self.texts[(value - FIRST) as usize] {
                (text, letters) if letters.is_empty() => text.len() as i128,
                (_, letters) => letters.len() as i128,
            },
        }
    }

    pub(super) fn letter(&self, value: i128, index: usize) -> Option<char> {
        match value {
            UNFINISHED => self.unfinished.0.get(index).copied(),
            ..FIRST => character(value).filter(|_| index == 0),
            _ => match &self.texts[(value - FIRST) as usize] {
                (text, letters) if letters.is_empty() => {
                    text.as_bytes().get(index).map(|&byte| byte.into())
                }
                (_, letters) => letters.get(index).copied(),
            },
        }
    }
}

/// The word, if it is one character.
pub(super) fn character(value: i128) -> Option<char> {
    char::from_u32(value.try_into().ok()?)
}
