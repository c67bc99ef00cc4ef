//! The layout of a function's arguments, which their JSON shows without a search.

use itertools::Itertools;
use serde_json::Value;

use super::clause::Clause;
use super::layout::{Count, Field, Id, Item, Layout, Node};
use super::phrases::{regex, words};

/// Rows that always have so many values are records, such as edges, and not a table.
const RECORD: std::ops::RangeInclusive<usize> = 2..=4;

pub(super) fn layout(
    samples: &[&str],
    parameters: &[String],
    clauses: &[Clause],
) -> Option<Layout> {
    let parse = |sample| serde_json::from_str::<Vec<Value>>(&format!("[{sample}]")).ok();
    let calls: Vec<_> = samples.iter().map(parse).collect::<Option<_>>()?;
    let mut layout = Layout::default();
    for (index, name) in parameters.iter().enumerate() {
        let values: Vec<_> = calls.iter().map(|call| call.get(index)).collect::<Option<_>>()?;
        let node = layout.argument(name, &values)?;
        layout.nodes.push(node);
        // The page may name a record's columns, as in `[a, b, c]`.
        let record = regex(r"\[\w+(, ?\w+)+\]").find(&clauses[index].text);
        let names = words(record.map_or("", |record| record.as_str())).collect_vec();
        let are_free = layout.fields.iter().all(|field| !names.contains(&field.name));
        let mut names = names.into_iter().filter(|_| are_free);
        for field in layout.fields.iter_mut().filter(|field| field.clause.is_none()) {
            field.clause = Some(index);
            if let Some(name) = field.parameter.as_ref().and_then(|_| names.next()) {
                field.name = name;
            }
        }
    }
    Some(layout)
}

impl Layout {
    /// `values` has the argument from each sample.
    fn argument(&mut self, name: &str, values: &[&Value]) -> Option<Node> {
        let Some(lists) = arrays(values.iter().copied()) else {
            return Some(Node::Line(vec![Item::Value(
                self.add(name.into(), values.iter().copied())?,
            )]));
        };
        let length = Count::Hidden(self.add_count(format!("{name}_length"), &lists));
        let items = || lists.iter().copied().flatten();
        let Some(rows) = arrays(items()) else {
            return Some(Node::Line(vec![Item::List(self.add(name.into(), items())?, length)]));
        };

        let width = rows.iter().map(|row| row.len()).all_equal_value().ok();
        let is_square = lists.iter().all(|list| Some(list.len()) == width);
        if let Some(width) = width.filter(|width| RECORD.contains(width) && !is_square) {
            let mut columns = Vec::new();
            for column in 0..width {
                let id = self
                    .add(format!("{name}_{}", column + 1), rows.iter().map(|row| &row[column]))?;
                self.fields[id].parameter = Some(name.into());
                columns.push(Item::Value(id));
            }
            return Some(Node::Repeat(length, vec![Node::Line(columns)]));
        }
        let width = self.add_count(format!("{name}_width"), &rows);
        let is_table = lists
            .iter()
            .all(|list| list.iter().map(|row| row.as_array().map(Vec::len)).all_equal());
        let width = if is_table { Count::Read(width, 0) } else { Count::Hidden(width) };
        let cells = self.add(name.into(), rows.iter().copied().flatten())?;
        Some(Node::Repeat(length, vec![Node::Line(vec![Item::List(cells, width)])]))
    }

    /// Fails unless the values are numbers or strings.
    fn add<'a>(&mut self, name: String, values: impl Iterator<Item = &'a Value>) -> Option<Id> {
        let mut field = Field { name, ..Field::default() };
        for value in values {
            field.is_word |= value.is_string();
            field.values.push(
                value.as_str().map(String::from).or(value.as_number().map(ToString::to_string))?,
            );
        }
        self.fields.push(field);
        Some(self.fields.len() - 1)
    }

    fn add_count(&mut self, name: String, lists: &[&Vec<Value>]) -> Id {
        let values = lists.iter().map(|list| list.len().to_string()).collect();
        self.fields.push(Field { name, values, ..Field::default() });
        self.fields.len() - 1
    }
}

fn arrays<'a>(values: impl Iterator<Item = &'a Value>) -> Option<Vec<&'a Vec<Value>>> {
    values.map(Value::as_array).collect::<Option<Vec<_>>>().filter(|arrays| !arrays.is_empty())
}
