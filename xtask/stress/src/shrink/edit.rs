//! An input with its structure, and changes to that as a new text.

use std::cmp::Reverse;

use contest_spec::{Outline, Span};

pub(super) struct Input {
    pub text: String,
    pub outline: Outline,
}

impl Input {
    pub(super) fn edit(&self) -> Edit<'_> {
        Edit { input: self, changes: Vec::new() }
    }

    pub(super) fn at(&self, span: &Span) -> &str {
        &self.text[span.clone()]
    }
}

/// A change within another is void. So is the second at one place.
pub(super) struct Edit<'a> {
    pub input: &'a Input,
    changes: Vec<(Span, String)>,
}

impl Edit<'_> {
    pub(super) fn replace(&mut self, span: &Span, new: impl ToString) {
        self.changes.push((span.clone(), new.to_string()));
    }

    pub(super) fn set(&mut self, value: usize, new: impl ToString) {
        self.replace(&self.input.outline.values[value].span, new);
    }

    /// Takes items out of a list, each with what separates it from the others.
    pub(super) fn remove(&mut self, list: usize, is_gone: impl Fn(usize) -> bool) {
        let list = &self.input.outline.lists[list];
        let items = &list.items;
        let Some(last_kept) = (0..items.len()).rfind(|&item| !is_gone(item)) else {
            let (Span { start, end }, text) = (list.span(), &self.input.text);
            let space_before = usize::from(text[..start].ends_with(' '));
            let space_after = usize::from(space_before == 0 && text[end..].starts_with(' '));
            return self.replace(&(start - space_before..end + space_after), "");
        };
        for item in (0..last_kept).filter(|&item| is_gone(item)) {
            self.replace(&(items[item].start..items[item + 1].start), "");
        }
        self.replace(&(items[last_kept].end..list.span().end), "");
    }

    pub(super) fn text(mut self) -> String {
        self.changes.sort_by_key(|(span, _)| (span.start, Reverse(span.end)));
        let old = &self.input.text;
        let mut text = String::with_capacity(old.len());
        let mut done = 0;
        for (span, new) in self.changes {
            if span.start >= done {
                text.extend([&old[done..span.start], &new]);
            }
            done = done.max(span.end);
        }
        text + &old[done..]
    }
}
