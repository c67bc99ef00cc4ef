//! Cuts in a function's arguments.

use std::ops::Range;

use itertools::{Itertools, chain, iproduct};
use serde_json::Value;

use super::series::Series;
use super::without_characters;

/// So many arrays and strings are cut on their own.
const MOST_SEQUENCES: usize = 40;
/// A larger argument is not taken for a number of vertices.
const MOST_VERTICES: usize = 1 << 20;

/// The arguments as one array, or `null` if they do not parse.
pub(super) struct Arguments(Value);

/// An array or a string.
#[derive(Clone)]
struct Sequence {
    pointer: String,
    depth: usize,
    length: usize,
}

impl Arguments {
    pub(super) fn parse(text: &str) -> Self {
        Self(serde_json::from_str(&format!("[{text}]")).unwrap_or_default())
    }

    pub(super) fn cuts(&self, width: usize) -> Vec<Series<'_>> {
        let mut all = Vec::new();
        for (group, lowers_count) in iproduct!(self.groups(), [false, true]) {
            let length = group[0].length;
            let edit = move |cut| self.without_items(&group, &cut, lowers_count);
            all.push(Series::of_ranges(length, width, edit));
        }
        let arguments = self.0.as_array().into_iter().flatten();
        for list in arguments.clone().filter_map(Value::as_array) {
            all.push(Series::of_ranges(list.len(), width, |cut| self.without_matches(&list[cut])));
        }
        for (index, argument) in arguments.enumerate() {
            if let Some(count @ ..MOST_VERTICES) = argument.as_u64().map(|count| count as usize) {
                let edit = move |cut| self.without_vertices(index, count, &cut);
                all.push(Series::of_ranges(count, width, edit));
            }
        }
        all
    }

    /// The sets of sequences that may have to lose the same items, and then each sequence alone.
    fn groups(&self) -> Vec<Vec<Sequence>> {
        let mut sequences = Vec::new();
        collect(&self.0, String::new(), 0, &mut sequences);
        sequences.sort_by_key(|sequence| sequence.depth);
        let all_that = |is_member: &dyn Fn(&Sequence) -> bool| {
            sequences.iter().filter(|sequence| is_member(sequence)).cloned().collect_vec()
        };

        let mut groups = Vec::new();
        for first in sequences.iter().unique_by(|s| (s.length, s.depth)).take(MOST_SEQUENCES) {
            // Parallel lists, or both sides of a square; and then its columns only.
            groups.push(all_that(&|other| other.length == first.length));
            groups.push(all_that(&|other| {
                (other.length, other.depth) == (first.length, first.depth)
            }));
        }
        // Equal ones, such as two mentions of a name, may have to stay equal.
        let value = |sequence: &Sequence| self.0.pointer(&sequence.pointer);
        for first in sequences.iter().take(MOST_SEQUENCES).unique_by(|sequence| value(sequence)) {
            groups.push(all_that(&|other| value(other) == value(first)));
        }
        groups.retain(|group| group.len() > 1);

        let alone = sequences.iter().take(MOST_SEQUENCES).map(|sequence| vec![sequence.clone()]);
        chain(groups, alone).collect()
    }

    /// Takes each of `items` once out of every list that has it, as lists may have to match.
    ///
    /// `[7,8,9], [9,7]` → `[8,9], [9]`
    fn without_matches(&self, items: &[Value]) -> Option<String> {
        let mut all = self.0.clone();
        for list in all.as_array_mut()?.iter_mut().filter_map(Value::as_array_mut) {
            let mut left = items.iter().cloned().counts();
            list.retain(|item| {
                let count = left.get_mut(item).filter(|count| **count > 0);
                count.map(|count| *count -= 1).is_none()
            });
        }
        text(&all)
    }

    /// `[7,8,9], "abc", 3` → `[7,9], "ac", 3`, or with `lowers_count`, `[7,9], "ac", 2`
    fn without_items(
        &self,
        group: &[Sequence],
        cut: &Range<usize>,
        lowers_count: bool,
    ) -> Option<String> {
        let mut all = self.0.clone();
        // The innermost go first, while their pointers still hold.
        for sequence in group.iter().rev() {
            match all.pointer_mut(&sequence.pointer)? {
                Value::Array(items) => drop(items.drain(cut.clone())),
                Value::String(text) => *text = without_characters(text, cut),
                _ => {}
            }
        }
        if lowers_count {
            let length = group[0].length;
            *all.as_array_mut()?.iter_mut().find(|value| **value == length)? =
                (length - cut.len()).into();
        }
        text(&all)
    }

    /// Takes argument `index` for a number of vertices, and short arrays for edges.
    ///
    /// Without vertex 1, `3, [[1,2],[2,3]]` → `2, [[1,2]]`
    fn without_vertices(&self, index: usize, count: usize, cut: &Range<usize>) -> Option<String> {
        let mut all = self.0.clone();
        let arguments = all.as_array_mut()?;
        arguments[index] = (count - cut.len()).into();
        let mut has_edges = false;
        for edges in arguments.iter_mut().filter_map(Value::as_array_mut) {
            let ends = |edge: &Value| Some([edge.get(0)?.as_u64()?, edge.get(1)?.as_u64()?]);
            let Some(least) = edges.iter().filter_map(ends).flatten().min() else { continue };
            let base = least.min(1);
            let gone = base + cut.start as u64..base + cut.end as u64;
            has_edges = true;
            edges.retain_mut(|edge| {
                let Some(ends) = ends(edge) else { return true };
                for side in (0..2).filter(|&side| ends[side] >= gone.end) {
                    edge[side] = (ends[side] - cut.len() as u64).into();
                }
                !ends.iter().any(|end| gone.contains(end))
            });
        }
        text(&all).filter(|_| has_edges)
    }
}

/// Adds the sequences within `value`, but not the array of all the arguments.
fn collect(value: &Value, pointer: String, depth: usize, all: &mut Vec<Sequence>) {
    let length = match value {
        Value::String(text) => text.chars().count(),
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                collect(item, format!("{pointer}/{index}"), depth + 1, all);
            }
            items.len()
        }
        _ => 0,
    };
    if depth > 0 && length > 0 {
        all.push(Sequence { pointer, depth, length });
    }
}

fn text(all: &Value) -> Option<String> {
    Some(all.as_array()?.iter().join(", ") + "\n")
}
