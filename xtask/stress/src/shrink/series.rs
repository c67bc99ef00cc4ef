//! A series is a list of edits of one kind, on one part of an input. Each is made on demand.

use std::ops::Range;

use super::edit::Input;

/// One way of shrinking. It gives its edits of so many items at a time.
pub(super) type Pass = for<'a> fn(&'a Input, usize) -> Vec<Series<'a>>;

pub(super) struct Series<'a> {
    pub length: usize,
    /// The edited input, or `None` where that edit does not apply.
    pub edit: Box<dyn Fn(usize) -> Option<String> + Sync + 'a>,
    /// Whether to give it up if its first few edits are all illegal.
    pub is_guess: bool,
    /// Whether each edit merely stands in for the one before, where that is illegal.
    pub ends_at_legal: bool,
}

impl<'a> Series<'a> {
    pub(super) fn new(length: usize, edit: impl Fn(usize) -> Option<String> + Sync + 'a) -> Self {
        Self { length, edit: Box::new(edit), is_guess: false, ends_at_legal: false }
    }

    /// An edit for each range of `width` items: of 10 by 4, they are `0..4`, `4..8` and `8..10`. The
    /// widest ranges come after one of all items but the first.
    pub(super) fn of_ranges(
        items: usize,
        width: usize,
        edit: impl Fn(Range<usize>) -> Option<String> + Sync + 'a,
    ) -> Self {
        // Pairs, such as brackets, may begin anywhere.
        let step = if width == 2 { 1 } else { width };
        let length = if width <= items { items.div_ceil(step) } else { 0 };
        let extra = usize::from(width > 1 && items / width == 1);
        Self::new(extra + length, move |index| match index.checked_sub(extra) {
            Some(index) => edit(index * step..items.min(index * step + width)),
            None => edit(1..items),
        })
    }

    pub(super) fn guessed(self, is_guess: bool) -> Self {
        Self { is_guess, ..self }
    }
}
