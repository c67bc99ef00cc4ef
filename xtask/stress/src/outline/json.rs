//! A function's arguments. Arrays and strings are lists, and a number on its own may count them.

use contest_spec::{Outline, Span, Value};
use serde_json::value::RawValue;

use super::sizes::{Count, with_sizes};

/// The fields of an array up to this long are told apart, as those of an edge have to be.
const LONGEST_RECORD: usize = 5;

pub(crate) fn outline(text: &str) -> Outline {
    let array = format!("[{text}]");
    let mut walk = Walk { text, array: &array, outline: Outline::default() };
    let mut counts = Vec::new();
    for (position, argument) in items(&array).into_iter().enumerate() {
        if argument.get().parse::<usize>().is_ok() {
            counts.push(Count { value: walk.outline.values.len(), scope: 0..text.len() });
        }
        walk.add(argument, position as u64, 0);
    }
    with_sizes(walk.outline, &counts, &|_| None)
}

fn items(array: &str) -> Vec<&RawValue> {
    serde_json::from_str(array).unwrap_or_default()
}

struct Walk<'a> {
    text: &'a str,
    /// The text in brackets.
    array: &'a str,
    outline: Outline,
}

impl Walk<'_> {
    fn add(&mut self, json: &RawValue, field: u64, depth: usize) {
        let (source, span) = (json.get(), self.span(json));
        if source.starts_with('[') {
            let items = items(source);
            let is_record = depth > 0 && items.len() <= LONGEST_RECORD;
            for (position, item) in items.iter().enumerate() {
                let is_part = is_record && !item.get().starts_with('[');
                let field = fxhash::hash64(&(field, depth + 1, is_part.then_some(position)));
                self.add(item, field, depth + 1);
            }
            self.outline.add_list(field, items.iter().map(|item| self.span(item)).collect());
        } else if let Ok(number) = source.parse() {
            self.outline.values.push(Value { span, field, number: Some(number) });
        } else if !matches!(source, "true" | "false") {
            let quote = usize::from(source.starts_with('"'));
            let span = span.start + quote..span.end - quote;
            self.outline.values.push(Value { span, field, number: None });
            self.outline.add_characters(self.text, self.outline.values.len() - 1);
        }
    }

    fn span(&self, json: &RawValue) -> Span {
        let start = json.get().as_ptr().addr() - self.array.as_ptr().addr() - 1;
        start..start + json.get().len()
    }
}
