//! Where the lines and the tokens of a text are.

use contest_spec::Span;
use itertools::Itertools;

pub(super) struct Line {
    /// With its end.
    pub span: Span,
    pub tokens: Vec<Span>,
}

pub(super) fn lines(text: &str) -> Vec<Line> {
    let span = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        start..start + part.len()
    };
    let line = |line: &str| Line {
        span: span(line),
        tokens: line.split_ascii_whitespace().map(span).collect(),
    };
    text.split_inclusive('\n').map(line).collect()
}

/// The items of a list in which each runs from one of the rows `bounds` to the next.
pub(super) fn items(lines: &[Line], bounds: impl IntoIterator<Item = usize>) -> Vec<Span> {
    let end = lines.last().map_or(0, |line| line.span.end);
    let start = |row: usize| lines.get(row).map_or(end, |line| line.span.start);
    bounds.into_iter().map(start).tuple_windows().map(|(start, end)| start..end).collect()
}
