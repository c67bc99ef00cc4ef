//! Guesses at what a count counts: lines, tests, columns or characters.

use std::ops::Range;

use itertools::{Itertools, chain, iproduct};

use super::counts::Count;
use super::lines::{Line, blocks, number};
use super::without_characters;

/// Where the items of a count are. The side of a square counts both lines and columns.
#[derive(Clone)]
pub(super) struct Extent {
    pub count: Count,
    /// Item `i` is the rows `bounds[i]..bounds[i + 1]`. Empty if the items are not lines.
    bounds: Vec<usize>,
    /// The rows that have a token, or a character, for each item.
    pub lists: Vec<usize>,
}

impl Extent {
    pub(super) fn guesses(lines: &[Line], count: Count) -> Vec<Self> {
        let bounds = chain(divisions(lines, count), [Vec::new()]).unique();
        let every_list = (count.row..lines.len()).filter(|&row| is_list(lines, count, row));
        // The later ones may have that length by chance.
        let first_list = every_list.clone().take(1);
        let lists = [every_list.collect(), first_list.collect(), Vec::new()].into_iter().unique();
        iproduct!(bounds, lists)
            .map(|(bounds, lists)| Self { count, bounds, lists })
            .filter(|extent| !extent.bounds.is_empty() || !extent.lists.is_empty())
            .collect()
    }

    pub(super) fn has_row(&self, row: usize) -> bool {
        let is_item = matches!(self.bounds[..], [first, .., end] if (first..end).contains(&row));
        is_item || self.lists.binary_search(&row).is_ok()
    }

    /// `3 / a b / c d / e f` → `2 / a b / e f`
    pub(super) fn cut_lines(&self, lines: &mut Vec<Line>, items: &Range<usize>) {
        if !self.bounds.is_empty() {
            lines.drain(self.bounds[items.start]..self.bounds[items.end]);
        }
    }

    /// `3 / 7 8 9 / abc` → `2 / 7 9 / ac`
    pub(super) fn cut_columns(&self, lines: &mut [Line], items: &Range<usize>) -> Option<()> {
        for &row in &self.lists {
            let first = first_column(self.count, row);
            match &mut lines[row][first..] {
                [word] if self.count.value > 1 => *word = without_characters(word, items).into(),
                tokens => {
                    // A list of parents has no token for the root, which so cannot be cut.
                    let missing = self.count.value - tokens.len();
                    let start = first + items.start.checked_sub(missing)?;
                    lines[row].drain(start..start + items.len());
                }
            }
        }
        Some(())
    }
}

/// A list on the count's own line begins after it.
fn first_column(count: Count, row: usize) -> usize {
    if row == count.row { count.column + 1 } else { 0 }
}

fn is_list(lines: &[Line], count: Count, row: usize) -> bool {
    let tokens = &lines[row][first_column(count, row)..];
    let lacks_root = row > count.row && tokens.len() > 1 && tokens.len() + 1 == count.value;
    let is_word = matches!(tokens, [word] if word.chars().count() == count.value);
    tokens.len() == count.value || lacks_root || is_word
}

/// Ways to divide lines below a count into that many items, each as the items' bounds.
fn divisions(lines: &[Line], count: Count) -> Vec<Vec<usize>> {
    let lines_below = lines.len() - count.row - 1;
    if count.value > lines_below {
        return Vec::new();
    }
    let equal_tests = tests(lines, count, |_| Some(lines_below / count.value));
    // A test `n m` with m edges has one fixed line, and as many more as its column 1 says.
    let sized_tests = iproduct!(0..=3, 0..3).filter_map(|(fixed, column)| {
        tests(lines, count, |start| number(lines[start].get(column)?)?.checked_add(fixed))
    });
    let single_lines = blocks(lines, count.row, count.value);
    let single_lines = single_lines.map(|block| (block.start..=block.end).collect());
    chain!(equal_tests, sized_tests, single_lines).collect()
}

/// The bounds of `count` tests, if they fill the rest of the input. `length_at` takes a first row.
fn tests(
    lines: &[Line],
    count: Count,
    length_at: impl Fn(usize) -> Option<usize>,
) -> Option<Vec<usize>> {
    let mut row = count.row + 1;
    let mut bounds = vec![row];
    while row < lines.len() {
        row = row.checked_add(length_at(row).filter(|&length| length > 0)?)?;
        bounds.push(row);
    }
    (row == lines.len() && bounds.len() == count.value + 1).then_some(bounds)
}
