//! A series is a list of edits that rest on one guess about the format. Each is made on demand.

use std::ops::Range;

pub(super) struct Series<'a> {
    pub length: usize,
    /// The edited input, or `None` where that edit does not apply.
    pub edit: Box<dyn Fn(usize) -> Option<String> + Sync + 'a>,
    /// Whether to try every edit, even if the first few are all illegal.
    pub is_exhaustive: bool,
}

impl<'a> Series<'a> {
    pub(super) fn new(length: usize, edit: impl Fn(usize) -> Option<String> + Sync + 'a) -> Self {
        Self { length, edit: Box::new(edit), is_exhaustive: false }
    }

    /// An edit for each range of `width` items: of 10 by 4, they are `0..4`, `4..8` and `8..10`.
    pub(super) fn of_ranges(
        items: usize,
        width: usize,
        edit: impl Fn(Range<usize>) -> Option<String> + Sync + 'a,
    ) -> Self {
        // Pairs, such as brackets, may begin anywhere.
        let step = if width == 2 { 1 } else { width };
        let length = if width <= items { items.div_ceil(step) } else { 0 };
        Self::new(length, move |index| edit(index * step..items.min(index * step + width)))
    }

    pub(super) fn exhaustive(self) -> Self {
        Self { is_exhaustive: true, ..self }
    }
}
