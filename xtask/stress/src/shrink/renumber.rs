//! Guesses at which numbers refer to a count's items, and so must change when some are cut.

use std::ops::Range;

use itertools::Itertools;

use super::extent::Extent;
use super::lines::{Line, number};

pub(super) enum Renumbering {
    Nothing,
    /// These rows have indexes in these columns. Without the first item, the query `2 3` → `1 2`.
    Indexes(Vec<usize>, Range<usize>),
    /// These rows are permutations. Without its first item, `2 4 1 3` → `3 1 2`.
    Permutations(Vec<usize>),
}

impl Renumbering {
    pub(super) fn guesses(lines: &[Line], extent: &Extent) -> Vec<Self> {
        let count = extent.count;
        let mut all = vec![Self::Nothing];

        // A header such as `N K`, where K is at most N.
        let header_length = lines[count.row].len();
        if header_length > 1 {
            all.push(Self::Indexes(vec![count.row], 0..header_length));
        }

        // Queries such as `l r` and `kind l r`.
        let is_query = |&row: &usize| lines[row].len() > 1 && !extent.has_row(row);
        let queries = (count.row + 1..lines.len()).filter(is_query).collect_vec();
        if !queries.is_empty() {
            all.extend([0..2, 1..3].map(|columns| Self::Indexes(queries.clone(), columns)));
        }

        all.extend(Self::of_lists(lines, extent));
        all
    }

    /// Lists whose values are their own indexes, as parents and permutations are.
    fn of_lists(lines: &[Line], extent: &Extent) -> Option<Self> {
        let count = extent.count;
        let first = *extent.lists.first().filter(|&&row| row > count.row)?;
        let values: Vec<_> =
            lines[first].iter().map(|token| number(token)).collect::<Option<_>>()?;
        if !(2..=count.value).contains(values.iter().max()?) {
            return None;
        }
        let rows = extent.lists.clone();
        Some(match values.iter().all_unique() {
            true => Self::Permutations(rows),
            false => Self::Indexes(rows, 0..count.value),
        })
    }

    /// Renumbers for the loss of `cut`, out of `items`.
    pub(super) fn apply(&self, lines: &mut [Line], items: usize, cut: &Range<usize>) {
        match self {
            Self::Nothing => {}
            Self::Indexes(rows, columns) => {
                rows.iter().for_each(|&row| shift(&mut lines[row], columns, items, cut));
            }
            Self::Permutations(rows) => rows.iter().for_each(|&row| rank(&mut lines[row])),
        }
    }
}

/// Lowers each index by the number of items that were cut up to it.
fn shift(line: &mut Line, columns: &Range<usize>, items: usize, cut: &Range<usize>) {
    for token in line.iter_mut().take(columns.end).skip(columns.start) {
        if let Some(index) = number(token).filter(|index| (2..=items).contains(index)) {
            let gone = index.saturating_sub(cut.start).min(cut.len());
            *token = (index - gone).max(1).to_string().into();
        }
    }
}

/// Closes the gaps in what was a permutation.
fn rank(line: &mut Line) {
    let sorted = line.iter().filter_map(|token| number(token)).sorted().collect_vec();
    let base = usize::from(sorted.first() != Some(&0));
    for token in line {
        if let Some(Ok(rank)) = number(token).map(|value| sorted.binary_search(&value)) {
            *token = (base + rank).to_string().into();
        }
    }
}
