//! How large a part of the input is sure to be, before it is drawn.

use crate::tree::{Count, Id, Item, Line, Statement, Type};
use crate::values::Values;

/// A word counts as one more value for so many characters.
pub(super) const CHARACTERS_PER_VALUE: usize = 8;

/// The fewest values that `statements` can come to, given those drawn so far.
pub(crate) fn least_size(values: &Values, statements: &[Statement]) -> usize {
    let of_statement = |statement: &Statement| match statement {
        Statement::Line(line) => of_line(values, line),
        Statement::OneOf(_, lines) => {
            lines.iter().map(|line| of_line(values, line)).min().unwrap_or(0)
        }
        Statement::Table(_, id, [rows, columns]) => least(values, rows)
            .saturating_mul(least(values, columns).max(1))
            .saturating_mul(of_value(values, *id)),
        Statement::Repeat(repeat) => {
            least(values, &repeat.count).saturating_mul(least_size(values, &repeat.body))
        }
    };
    statements.iter().map(of_statement).fold(0, usize::saturating_add)
}

fn of_line(values: &Values, line: &Line) -> usize {
    let of_item = |item: &Item| match item {
        Item::Literal(..) => 0,
        Item::Value(id) => of_value(values, *id),
        Item::List(id, count) => least(values, count).saturating_mul(of_value(values, *id)),
    };
    line.items.iter().map(of_item).fold(of_literals(line), usize::saturating_add).max(1)
}

pub(super) fn of_literals(line: &Line) -> usize {
    let length = |item: &Item| if let Item::Literal(text, _) = item { text.len() } else { 0 };
    line.items.iter().map(length).sum::<usize>() / CHARACTERS_PER_VALUE
}

pub(super) fn of_value(values: &Values, id: Id) -> usize {
    let name = &values.tree.names[id];
    let length =
        if name.kind == Type::Word { values.range(id).unwrap_or(name.range).least } else { 0 };
    1 + as_count(length) / CHARACTERS_PER_VALUE
}

fn least(values: &Values, count: &Count) -> usize {
    as_count(values.evaluate(&count.value, 0).unwrap_or_else(|_| values.any(&count.value).least))
}

pub(super) fn as_count(value: i128) -> usize {
    value.max(0).try_into().unwrap_or(usize::MAX)
}
