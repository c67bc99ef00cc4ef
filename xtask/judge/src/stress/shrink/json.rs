//! Cuts in a function's arguments.

use std::ops::Range;

use itertools::{Itertools, chain, iproduct};
use serde_json::Value;

use super::{Series, without_characters};

/// So many arrays and strings are cut on their own.
const MOST_SEQUENCES: usize = 40;

/// The arguments as one array.
pub(super) struct Arguments(Value);

/// An array or a string.
#[derive(Clone)]
struct Sequence {
    /// As a JSON pointer.
    place: String,
    depth: usize,
    length: usize,
}

impl Arguments {
    pub(super) fn parse(text: &str) -> Self {
        Self(serde_json::from_str(&format!("[{text}]")).unwrap_or_default())
    }

    pub(super) fn cuts(&self, width: usize) -> Vec<Series<'_>> {
        let mut sequences = Vec::new();
        collect(&self.0, String::new(), 0, &mut sequences);
        sequences.sort_by_key(|sequence| sequence.depth);
        // Those of one length may be rows, columns, or lists that belong together.
        let with = |is_member: &dyn Fn(&Sequence) -> bool| {
            sequences.iter().filter(|sequence| is_member(sequence)).cloned().collect_vec()
        };
        let kinds = sequences.iter().map(|sequence| (sequence.length, sequence.depth)).unique();
        let together = kinds.take(MOST_SEQUENCES).flat_map(|(length, depth)| {
            [with(&|s| s.length == length), with(&|s| (s.length, s.depth) == (length, depth))]
        });
        let value = |sequence: &Sequence| self.0.pointer(&sequence.place);
        // Equal ones may have to stay equal.
        let equal = sequences.iter().take(MOST_SEQUENCES).unique_by(|sequence| value(sequence));
        let equal = equal.map(|first| with(&|other| value(other) == value(first)));
        let together = chain(together, equal);
        let alone = sequences.iter().take(MOST_SEQUENCES).map(|sequence| vec![sequence.clone()]);
        let groups = chain(together.filter(|group| group.len() > 1), alone).collect_vec();
        let of_sequences = iproduct!(groups, [false, true]).map(|(group, lowers_count)| {
            Series::of_stretches(group[0].length, width, move |cut| {
                self.without(&group, &cut, lowers_count)
            })
        });
        let counts = self.0.as_array().into_iter().flatten().enumerate();
        let counts = counts.filter_map(|(index, value)| Some((index, value.as_u64()? as usize)));
        let of_vertices = counts.filter(|&(_, count)| count < 1 << 20).map(|(index, count)| {
            Series::of_stretches(count, width, move |cut| self.without_vertices(index, count, &cut))
        });
        let lists = self.0.as_array().into_iter().flatten().filter_map(Value::as_array);
        let of_matches = lists.map(|list| {
            Series::of_stretches(list.len(), width, |cut| self.without_matches(&list[cut]))
        });
        chain!(of_sequences, of_matches, of_vertices).collect()
    }

    /// Takes each of `items` once out of every list that has it, as lists may have to match.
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

    fn without(
        &self,
        group: &[Sequence],
        cut: &Range<usize>,
        lowers_count: bool,
    ) -> Option<String> {
        let mut all = self.0.clone();
        // The innermost go first, while their places still hold.
        for sequence in group.iter().rev() {
            match all.pointer_mut(&sequence.place)? {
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
    fn without_vertices(&self, index: usize, count: usize, cut: &Range<usize>) -> Option<String> {
        let mut all = self.0.clone();
        let arguments = all.as_array_mut()?;
        arguments[index] = (count - cut.len()).into();
        let mut has_edges = false;
        for edges in arguments.iter_mut().filter_map(Value::as_array_mut) {
            let ends = |edge: &Value| Some([edge.get(0)?.as_u64()?, edge.get(1)?.as_u64()?]);
            let Some(least) = edges.iter().filter_map(ends).flatten().min() else { continue };
            let gone = cut.start as u64 + least.min(1)..cut.end as u64 + least.min(1);
            has_edges = true;
            edges.retain_mut(|edge| {
                let Some(ends) = ends(edge) else { return true };
                for (side, end) in ends.into_iter().enumerate().filter(|(_, end)| *end >= gone.end)
                {
                    edge[side] = (end - cut.len() as u64).into();
                }
                !ends.iter().any(|end| gone.contains(end))
            });
        }
        text(&all).filter(|_| has_edges)
    }
}

fn collect(value: &Value, place: String, depth: usize, all: &mut Vec<Sequence>) {
    let length = match value {
        Value::String(text) => text.chars().count(),
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                collect(item, format!("{place}/{index}"), depth + 1, all);
            }
            items.len()
        }
        _ => 0,
    };
    if depth > 0 && length > 0 {
        all.push(Sequence { place, depth, length });
    }
}

fn text(all: &Value) -> Option<String> {
    Some(all.as_array()?.iter().join(", ") + "\n")
}
