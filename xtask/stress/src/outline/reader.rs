//! An input as a crate's reader takes it. The reader labels each token with the place in its code
//! that reads it, so a place that comes again is a loop.

use std::ops::Range;

use contest_io::draw::Label;
use contest_spec::{Outline, Value};
use fxhash::FxHashSet;
use itertools::Itertools;

use super::lines::{Line, items, lines};
use super::sizes::{Count, with_sizes};

/// `None` unless there is a label for each token.
pub(crate) fn outline(text: &str, labels: &[Label]) -> Option<Outline> {
    let lines = lines(text);
    if lines.iter().map(|line| line.tokens.len()).sum::<usize>() != labels.len() {
        return None;
    }
    let mut outline = Outline::default();
    let mut kinds = Vec::new();
    for line in &lines {
        let first = outline.values.len();
        let own = &labels[first..first + line.tokens.len()];
        kinds.push(own.first().map_or(0, |label| label.site));
        for (span, label) in line.tokens.iter().zip(own) {
            let number = text[span.clone()].parse().ok().filter(|_| label.most.is_some());
            outline.values.push(Value { span: span.clone(), field: label.site, number });
            if number.is_none() {
                outline.add_characters(text, outline.values.len() - 1);
            }
        }
        for (site, run) in &line.tokens.iter().zip(own).chunk_by(|(_, label)| label.site) {
            let spans = run.map(|(span, _)| span.clone()).collect_vec();
            if spans.len() > 1 {
                outline.add_list(site, spans);
            }
        }
    }
    add_loops(&mut outline, &lines, &kinds, 0..lines.len());

    // A count holds until it is read again.
    let count = |value: usize| {
        let Value { span, field, .. } = &outline.values[value];
        let next = outline.values[value + 1..].iter().find(|other| other.field == *field);
        Count { value, scope: span.end..next.map_or(text.len(), |next| next.span.start) }
    };
    let counts = labels.iter().positions(|label| label.is_size).map(count).collect_vec();
    Some(with_sizes(outline, &counts, &|value| labels[value].most))
}

/// A line's kind is the site of its first token. The kinds `a b c c b c d` are `a`, a loop of the
/// turns `b c c` and `b c`, and `d`.
fn add_loops(outline: &mut Outline, lines: &[Line], kinds: &[u64], mut rows: Range<usize>) {
    while let Some(first) = rows.clone().find(|&row| !lines[row].tokens.is_empty()) {
        let mut bounds = (first..rows.end).filter(|&row| kinds[row] == kinds[first]).collect_vec();
        let last = bounds[bounds.len() - 1];
        let inner: FxHashSet<_> = kinds[first..last].iter().collect();
        let end = (last + 1..rows.end).find(|&row| !inner.contains(&kinds[row]));
        rows.start = end.unwrap_or(rows.end);
        bounds.push(rows.start);
        for (&start, &end) in bounds.iter().tuple_windows() {
            add_loops(outline, lines, kinds, start + 1..end);
        }
        if bounds.len() > 2 {
            outline.add_list(kinds[first].rotate_left(1), items(lines, bounds));
        }
    }
}
