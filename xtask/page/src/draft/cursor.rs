//! Reads a sample by a layout that has no names or rules yet.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::layout::{Count, Id, Item, Node};

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    /// Those that are left.
    pub lines: &'a [&'a str],
    /// The last value of each field, where that is an integer.
    pub latest: BTreeMap<Id, i64>,
}

/// What has been read.
#[derive(Default)]
pub(super) struct Notes<'a> {
    pub values: Vec<(Id, String)>,
    /// The lines under a `one of`, which takes any line until its kinds are known.
    pub commands: Vec<&'a str>,
}

impl<'a> Cursor<'a> {
    /// Fails if the sample does not fit.
    pub(super) fn read(&mut self, nodes: &[Node], notes: &mut Notes<'a>) -> Option<()> {
        for (index, node) in nodes.iter().enumerate() {
            match node {
                Node::Line(items) => self.line(items, notes)?,
                Node::OneOf(_) => notes.commands.push(self.lines.split_off_first()?),
                Node::Repeat(Count::Hidden(id), body) => {
                    // Only an end marker follows such a repeat, and the first one ends it.
                    let marker = self.lines.last().filter(|_| index + 1 < nodes.len());
                    let mut turns = 0;
                    while self.lines.first().is_some_and(|line| Some(line) != marker) {
                        self.read(body, notes)?;
                        turns += 1;
                    }
                    notes.values.push((*id, turns.to_string()));
                }
                Node::Repeat(count, body) => {
                    let turns = self.count(*count).filter(|&turns| turns <= self.lines.len())?;
                    (0..turns).try_for_each(|_| self.read(body, notes))?;
                }
            }
        }
        Some(())
    }

    fn line(&mut self, items: &[Item], notes: &mut Notes) -> Option<()> {
        // An empty list at the very end has often lost its line.
        let line = match (self.lines.split_off_first(), items) {
            (None, [Item::List(_, Count::Read(..))]) => "",
            (line, _) => line?,
        };
        let tokens = line.split_whitespace().collect_vec();
        let mut rest = &tokens[..];
        for item in items {
            let length = match item {
                Item::Fixed(_) | Item::Value(_) => 1,
                Item::Text(id) => {
                    notes.values.push((*id, line.into()));
                    return (!line.is_empty()).then_some(());
                }
                Item::List(_, Count::Hidden(id)) => {
                    notes.values.push((*id, rest.len().to_string()));
                    rest.len()
                }
                Item::List(_, count) => self.count(*count)?,
            };
            let tokens = rest.split_off(..length)?;
            if let Item::Value(id) = item {
                self.latest.remove(id);
                self.latest.extend(tokens[0].parse::<i32>().map(|value| (*id, value.into())));
            }
            if let Some(id) = item.id() {
                notes.values.extend(tokens.iter().map(|&token| (id, token.into())));
            }
        }
        rest.is_empty().then_some(())
    }

    pub(super) fn count(&self, count: Count) -> Option<usize> {
        let value = |id| self.latest.get(&id);
        match count {
            Count::Fixed(count) => Some(count),
            Count::Read(id, offset) => (value(id)? + offset).try_into().ok(),
            Count::Sum([a, b]) => (value(a)? + value(b)?).try_into().ok(),
            Count::Product([a, b]) => (value(a)? * value(b)?).try_into().ok(),
            Count::Hidden(_) => None,
        }
    }
}
