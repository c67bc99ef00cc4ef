//! The passes that take units out of a size, with all that counts, holds or names them.

use std::ops::Range;

use contest_spec::{Outline, Size, Span};
use fxhash::FxHashMap;
use itertools::Itertools;

use super::edit::{Edit, Input};
use super::series::{Pass, Series};
use crate::outline::sizes::grouped;

pub(super) const CUTS: &[Pass] = &[cut_units, drop_units, merge_units, cut_matches];

/// So many lists are searched for items that match.
const MOST_MATCHED: usize = 4;

/// By their places. An index of one that goes names the one before: `3 / a b c / 2 3` → `2 / a c / 1 2`
fn cut_units(input: &Input, width: usize) -> Vec<Series<'_>> {
    let series = |size| {
        over_units(size, width, move |cut| {
            let (mut edit, gone) = (input.edit(), cut.collect_vec());
            shorten(&mut edit, size, &gone, &[]);
            renumber(&mut edit, size, &gone, |unit| unit);
            Some(edit.text())
        })
    };
    sizes(input, width).map(series).collect()
}

/// With the records that name them. Without vertex 1, `3 2 / 1 2 / 2 3` → `2 1 / 1 2`
fn drop_units(input: &Input, width: usize) -> Vec<Series<'_>> {
    let series = |size| {
        over_units(size, width, move |cut| {
            Some(without(input, size, &cut.clone().collect_vec(), |unit| {
                (!cut.contains(&unit)).then_some(unit)
            }))
        })
    };
    sizes(input, width).filter(|size| !size.records.is_empty()).map(series).collect()
}

/// Makes the ends of edges one. For `2 3`, `4 / 1 2 / 2 3 / 3 4` → `3 / 1 2 / 2 3`
fn merge_units(input: &Input, width: usize) -> Vec<Series<'_>> {
    let mut all = Vec::new();
    for size in sizes(input, width) {
        let Some(&list) = size.records.first() else { continue };
        let edges = named_units(&input.outline, size, list);
        if edges.iter().all(|ends| ends.len() > 1) {
            let series = Series::of_ranges(edges.len(), width, move |merged| {
                let roots = roots(size.units, &edges[merged]);
                let gone = (0..size.units).filter(|&unit| roots[unit] != unit).collect_vec();
                Some(without(input, size, &gone, |unit| Some(roots[unit])))
            });
            all.push(series.guessed(size.is_guess));
        }
    }
    all
}

/// Takes the same items out of lists that may have to match: `[7,8,9], [9,7]` → `[8,9], [9]`
fn cut_matches(input: &Input, width: usize) -> Vec<Series<'_>> {
    let lists = &input.outline.lists;
    let fields = grouped(0..lists.len(), |&list| lists[list].field);
    let alone = fields.into_iter().filter(|field| field.len() == 1).flatten();
    let mut all = Vec::new();
    for [first, second] in alone.take(MOST_MATCHED).array_combinations() {
        let [a, b] = [first, second].map(|list| &lists[list]);
        let edit = move |cut: Range<usize>| {
            let mut left = a.items[cut.clone()].iter().map(|item| input.at(item)).counts();
            let is_match = |item: &Span| {
                let count = left.get_mut(input.at(item)).filter(|count| **count > 0);
                count.map(|count| *count -= 1).is_some()
            };
            let matches = b.items.iter().positions(is_match).collect_vec();
            let mut edit = input.edit();
            remove_counted(&mut edit, first, &cut.collect_vec(), None);
            remove_counted(&mut edit, second, &matches, None);
            (!matches.is_empty()).then(|| edit.text())
        };
        if a.span().end <= b.span().start {
            all.push(Series::of_ranges(a.items.len(), width, edit).guessed(true));
        }
    }
    all
}

/// A size with more units than the input has bytes is a mere limit, and is lowered as a value.
fn sizes(input: &Input, width: usize) -> impl Iterator<Item = &Size> {
    input.outline.sizes.iter().filter(move |size| (width..=input.text.len()).contains(&size.units))
}

fn over_units<'a>(
    size: &Size,
    width: usize,
    edit: impl Fn(Range<usize>) -> Option<String> + Sync + 'a,
) -> Series<'a> {
    Series::of_ranges(size.units, width, edit).guessed(size.is_guess)
}

/// Lowers the count by the units that are `gone`, and cuts their items, except in the `spared` lists.
fn shorten(edit: &mut Edit, size: &Size, gone: &[usize], spared: &[usize]) {
    size.count.into_iter().for_each(|count| edit.set(count, size.units - gone.len()));
    for &(list, stride) in size.lists.iter().filter(|(list, _)| !spared.contains(list)) {
        // A list of parents has no item for the root.
        let items = edit.input.outline.lists[list].items.len();
        let missing = (size.units * stride).saturating_sub(items);
        edit.remove(list, |item| gone.binary_search(&((item + missing) / stride)).is_ok());
    }
}

/// Closes the gaps among the indexes, once each has become its `target`.
fn renumber(edit: &mut Edit, size: &Size, gone: &[usize], target: impl Fn(usize) -> usize) {
    let (base, indexes) = indexes(&edit.input.outline, size);
    for (value, unit) in indexes {
        let unit = target(unit);
        edit.set(value, base + unit.saturating_sub(gone.partition_point(|&other| other <= unit)));
    }
}

/// The input in which each unit has become its target. A record goes if a unit of it has none, or if
/// it has become a loop or a repeat, which are often illegal.
fn without(
    input: &Input,
    size: &Size,
    gone: &[usize],
    target: impl Fn(usize) -> Option<usize>,
) -> String {
    let mut edit = input.edit();
    for &list in &size.records {
        let mut seen = FxHashMap::default();
        let is_lost = |old: Vec<usize>| {
            let new: Option<Vec<_>> = old.iter().map(|&unit| target(unit)).collect();
            match (&old[..], new.as_deref()) {
                (&[a, b, ..], Some(&[c, d, ..])) => {
                    let (old, new) = ((a.min(b), a.max(b)), (c.min(d), c.max(d)));
                    (c == d && a != b) || *seen.entry(new).or_insert(old) != old
                }
                (_, new) => new.is_none(),
            }
        };
        let lost = named_units(&input.outline, size, list).into_iter().positions(is_lost);
        remove_counted(&mut edit, list, &lost.collect_vec(), Some(size));
    }
    shorten(&mut edit, size, gone, &size.records);
    renumber(&mut edit, size, gone, |unit| target(unit).unwrap_or(unit));
    edit.text()
}

/// Takes items out of one list, and lowers its count unless that is the one of `except`.
fn remove_counted(edit: &mut Edit, list: usize, gone: &[usize], except: Option<&Size>) {
    let Outline { lists, sizes, .. } = &edit.input.outline;
    let items = lists[list].items.len();
    let has_list = |size: &Size| size.lists.contains(&(list, 1));
    let owners = sizes.iter().filter(|size| size.units == items && has_list(size));
    let count = owners.filter_map(|size| size.count).find(|&count| {
        except.is_none_or(|except| except.count != Some(count) && !has_list(except))
    });
    count.into_iter().for_each(|count| edit.set(count, items - gone.len()));
    edit.remove(list, |item| gone.binary_search(&item).is_ok());
}

/// The index of the first unit, 0 or 1, and then each value that names a unit, with that unit.
fn indexes(outline: &Outline, size: &Size) -> (usize, Vec<(usize, usize)>) {
    let number = |value: usize| usize::try_from(outline.values[value].number?).ok();
    let base = usize::from(size.indexes.iter().all(|&value| number(value) != Some(0)));
    let units = size.indexes.iter().filter_map(|&value| Some((value, number(value)? - base)));
    (base, units.filter(|&(_, unit)| unit < size.units).collect())
}

/// For each item of a list, the units that it names.
fn named_units(outline: &Outline, size: &Size, list: usize) -> Vec<Vec<usize>> {
    let (_, indexes) = indexes(outline, size);
    let before = |at| indexes.partition_point(|&(value, _)| outline.values[value].span.start < at);
    let units = |item: &Span| {
        indexes[before(item.start)..before(item.end)].iter().map(|&(_, unit)| unit).collect()
    };
    outline.lists[list].items.iter().map(units).collect()
}

/// For each unit, the least one that the edges join it to.
fn roots(units: usize, edges: &[Vec<usize>]) -> Vec<usize> {
    let mut parents = (0..units).collect_vec();
    let root = |parents: &mut [usize], mut unit: usize| {
        while parents[unit] != unit {
            parents[unit] = parents[parents[unit]];
            unit = parents[unit];
        }
        unit
    };
    for ends in edges {
        let [a, b] = [ends[0], ends[1]].map(|end| root(&mut parents, end));
        parents[a.max(b)] = a.min(b);
    }
    (0..units).map(|unit| root(&mut parents, unit)).collect()
}
