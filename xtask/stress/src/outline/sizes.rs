//! Matches counts with the lists that are as long, and with the values that may name their items.
//!
//! Where several match, as with `3 3` above a grid, each way becomes a size: the validator rules.

use std::cmp::Reverse;
use std::hash::Hash;

use contest_spec::{List, Outline, Size, Span};
use fxhash::{FxHashMap, FxHashSet};
use itertools::{Itertools, chain, iproduct};

/// Later ones get their turn once earlier tests have gone.
pub(super) const MOST_COUNTS: usize = 12;
/// For one count: so many fields of lists, and of indexes.
const MOST_LIST_FIELDS: usize = 4;
const MOST_INDEX_FIELDS: usize = 6;
/// So many lists are cut without a count, and so many sets of them.
const MOST_UNCOUNTED: usize = 24;

/// A value that may say how many there are of something within `scope`.
pub(super) struct Count {
    pub value: usize,
    pub scope: Span,
}

/// The top of a value's range, if it is known.
type Most<'a> = &'a dyn Fn(usize) -> Option<i128>;

pub(super) fn with_sizes(mut outline: Outline, counts: &[Count], most: Most) -> Outline {
    outline.lists.sort_by_key(|list| (list.span().start, Reverse(list.span().end)));
    let sizes = counts.iter().take(MOST_COUNTS).flat_map(|count| sizes(&outline, count, most));
    outline.sizes = sizes.collect();
    outline
}

/// Sizes that no value holds, for the lists that no spec gives one: all that are equally long, those
/// of one field among them, all that are equal, and then each alone.
pub(crate) fn uncounted(outline: &Outline, text: &str) -> Vec<Size> {
    let known = outline.sizes.iter().filter(|size| !size.is_guess);
    let counted: FxHashSet<_> = known.flat_map(|size| &size.lists).map(|&(list, _)| list).collect();
    let free = (0..outline.lists.len()).filter(|list| !counted.contains(list));
    let units = |list: usize| outline.lists[list].items.len();
    let free = free.sorted_by_key(|&list| Reverse(units(list))).collect_vec();
    let sets = chain!(
        grouped(free.clone(), |&list| units(list)),
        grouped(free.clone(), |&list| (units(list), outline.lists[list].field)),
        grouped(free.clone(), |&list| (units(list), &text[outline.lists[list].span()])),
    );
    let sets = sets.filter(|set| set.len() > 1).unique().take(MOST_UNCOUNTED);
    let size = |set: Vec<usize>| Size {
        units: units(set[0]),
        lists: set.into_iter().map(|list| (list, 1)).collect(),
        is_guess: true,
        ..Size::default()
    };
    chain(sets, free.iter().take(MOST_UNCOUNTED).map(|&list| vec![list])).map(size).collect()
}

fn sizes(outline: &Outline, count: &Count, most: Most) -> Vec<Size> {
    let units = outline.values[count.value].number.and_then(|units| units.try_into().ok());
    let Some(units @ 1..) = units else { return Vec::new() };
    let size = |lists: &[(usize, usize)], indexes: &[usize]| Size {
        units,
        count: Some(count.value),
        lists: lists.into(),
        indexes: indexes.into(),
        records: records(outline, count, indexes),
        is_guess: true,
    };
    let fields = index_fields(outline, count, units, most);
    let merged = |fields: &[Vec<usize>]| fields.iter().flatten().copied().sorted().collect_vec();
    let every_index = merged(&fields);
    let list_sets = list_sets(outline, count, units);

    let mut sizes = Vec::new();
    for lists in &list_sets {
        sizes.extend([size(lists, &[]), size(lists, &every_index)]);
    }
    // The ends of an edge or of a range, beside a weight or a kind that is small by chance.
    for pair in fields.windows(2).filter(|_| fields.len() > 2).map(merged) {
        sizes.extend([size(&list_sets[0], &pair), size(&[], &pair)]);
    }
    sizes.retain(|size| !size.lists.is_empty() || !size.indexes.is_empty());
    sizes.retain(|size| {
        let lists = size.lists.iter().map(|&(list, _)| list);
        !iproduct!(lists, &size.records).any(|(list, &records)| clash(outline, list, records))
    });
    sizes.into_iter().unique().collect()
}

/// The sets of lists that it may count: those of all fields, of two, of one, a field's first, and none.
fn list_sets(outline: &Outline, count: &Count, units: usize) -> Vec<Vec<(usize, usize)>> {
    let stride = |list: &List| match list.items.len() {
        _ if !count.scope.contains(&list.span().start) => None,
        // A tree has no edge for its root.
        items if items == units || items + 1 == units => Some(1),
        items => (units > 1 && items % units == 0).then(|| items / units),
    };
    let fitting =
        outline.lists.iter().enumerate().filter_map(|(at, list)| Some((at, stride(list)?)));
    let fitting = fitting.sorted_by_key(|&(list, _)| outline.lists[list].items.len() != units);
    let mut fields = grouped(fitting, |&(list, _)| outline.lists[list].field);
    fields.truncate(MOST_LIST_FIELDS);
    let pairs = fields.iter().array_combinations().filter(|[a, b]| !clash(outline, a[0].0, b[0].0));
    let pairs = pairs.map(|[a, b]| [&a[..], b].concat());
    let firsts = fields.iter().map(|field| field[..1].to_vec());
    chain!([fields.concat()], fields.clone(), pairs, firsts, [Vec::new()]).unique().collect()
}

/// Whether two lists are rival guesses: they overlap, and neither is within an item of the other.
fn clash(outline: &Outline, a: usize, b: usize) -> bool {
    let items_met = |a: usize, b: usize| {
        let (span, items) = (outline.lists[a].span(), &outline.lists[b].items);
        items
            .partition_point(|item| item.start < span.end)
            .saturating_sub(items.partition_point(|item| item.end <= span.start))
    };
    a != b && items_met(a, b) > 1 && items_met(b, a) > 1
}

/// The values of each field that may be indexes. Its first may be a header that looks like the rest.
fn index_fields(outline: &Outline, count: &Count, units: usize, most: Most) -> Vec<Vec<usize>> {
    let is_other = |&value: &usize| {
        let own = &outline.values[value];
        value != count.value && own.number.is_some() && count.scope.contains(&own.span.start)
    };
    let units = units as i128;
    let fits = |&value: &usize| match most(value) {
        Some(most) => (units - 1..=units).contains(&most),
        None => outline.values[value].number.is_some_and(|number| (0..=units).contains(&number)),
    };
    let others = (0..outline.values.len()).filter(is_other);
    let mut fields = grouped(others, |&value| outline.values[value].field);
    fields.retain(|values| values.iter().skip(usize::from(values.len() > 1)).all(fits));
    fields.truncate(MOST_INDEX_FIELDS);
    fields
}

/// The outermost lists in which every item holds an index.
fn records(outline: &Outline, count: &Count, indexes: &[usize]) -> Vec<usize> {
    let before =
        |at: usize| indexes.partition_point(|&index| outline.values[index].span.start < at);
    let mut done = count.scope.start;
    let is_record_list = |list: &List| {
        let has_index = |item: &Span| before(item.start) < before(item.end);
        let is_one = list.span().start >= done && list.items.iter().all(has_index);
        if is_one {
            done = list.span().end;
        }
        is_one
    };
    outline.lists.iter().positions(is_record_list).collect()
}

/// In the order of their first members.
pub(crate) fn grouped<T, K: Hash + Eq>(
    all: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let (mut groups, mut places) = (Vec::new(), FxHashMap::default());
    for one in all {
        let place = *places.entry(key(&one)).or_insert_with(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        groups[place].push(one);
    }
    groups
}
