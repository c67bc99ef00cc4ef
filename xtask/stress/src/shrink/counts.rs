//! Cuts that lower a count, and take out as many of its items.
//!
//! Each takes three guesses: which token is a count, where its items are (an [`Extent`]), and
//! which other numbers refer to them (a [`Renumbering`]). A wrong guess costs a few illegal inputs.

use std::ops::Range;

use itertools::Itertools;

use super::extent::Extent;
use super::lines::{Line, edited, number, text};
use super::renumber::Renumbering;
use super::series::Series;

const MOST_COUNTS: usize = 12;
const LONGEST_HEADER: usize = 5;
const MOST_ENDS_OF_FIRST_TEST: usize = 40;

/// A token that may say how many of something follow.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Count {
    pub row: usize,
    pub column: usize,
    pub value: usize,
}

impl Count {
    pub(super) fn set(self, lines: &mut [Line], value: usize) {
        lines[self.row][self.column] = value.to_string().into();
    }
}

/// The numbers in headers, and those that count the rest of their line, as in `3 7 8 9`.
pub(super) fn find(lines: &[Line]) -> Vec<Count> {
    let numbers = lines.iter().enumerate().flat_map(|(row, line)| {
        let tokens = line.iter().take(LONGEST_HEADER).enumerate();
        tokens.filter_map(move |(column, token)| Some(Count { row, column, value: number(token)? }))
    });
    let counts_own_line = |count: &Count| lines[count.row].len() - count.column - 1 == count.value;
    numbers
        .filter(|count| count.value > 0 && (is_header(lines, count.row) || counts_own_line(count)))
        .take(MOST_COUNTS)
        .collect()
}

/// A header is short, and is not one of many lines alike.
fn is_header(lines: &[Line], row: usize) -> bool {
    let length = |row: usize| lines.get(row).map(Vec::len);
    let stands_out = row == 0 || length(row - 1) != length(row) || length(row + 1) != length(row);
    // N and M often have a line each.
    let follows_lone_number = (1..3).contains(&row) && lines[row - 1].len() == 1;
    lines[row].len() <= LONGEST_HEADER && (stands_out || follows_lone_number)
}

pub(super) fn cuts<'a>(lines: &'a [Line], counts: &[Count], width: usize) -> Vec<Series<'a>> {
    let mut all = Vec::new();
    for &count in counts.iter().filter(|count| count.value >= width) {
        for extent in Extent::guesses(lines, count) {
            for renumbering in Renumbering::guesses(lines, &extent) {
                let extent = extent.clone();
                let edit = move |items| without_items(lines, &extent, &renumbering, items);
                all.push(Series::of_ranges(count.value, width, edit));
            }
        }
    }
    if width == 1 {
        all.extend(counts.first().and_then(|&tests| first_test_cuts(lines, tests)));
    }
    all
}

/// `3 / 7 8 9` → `2 / 7 9`
fn without_items(
    lines: &[Line],
    extent: &Extent,
    renumbering: &Renumbering,
    items: Range<usize>,
) -> Option<String> {
    let count = extent.count;
    let mut lines = lines.to_vec();
    // Lines go last, since that moves the rows which the guesses name.
    extent.cut_columns(&mut lines, &items)?;
    renumbering.apply(&mut lines, count.value, &items);
    count.set(&mut lines, count.value - items.len());
    extent.cut_lines(&mut lines, &items);
    Some(text(&lines))
}

/// For tests whose extent is unknown: keeps only the first, or drops it, wherever it may end.
///
/// `3 / a / b b / c / d` → `1 / a / b b` or `2 / c / d`
fn first_test_cuts<'a>(lines: &'a [Line], tests: Count) -> Option<Series<'a>> {
    if tests.row > 0 || lines[0].len() > 1 || !(2..lines.len()).contains(&tests.value) {
        return None;
    }
    // The second test begins with a line like the first's.
    let ends = (2..lines.len()).filter(|&row| lines[row].len() == lines[1].len());
    let ends = ends.take(MOST_ENDS_OF_FIRST_TEST);
    let keep = ends.clone().map(|end| (1, end..lines.len()));
    let drop = ends.map(|end| (tests.value - 1, 1..end));
    let cuts = keep.chain(drop).collect_vec();
    let series = Series::new(cuts.len(), move |index| {
        let (tests_left, rows) = cuts[index].clone();
        Some(edited(lines, |lines| {
            tests.set(lines, tests_left);
            lines.drain(rows);
        }))
    });
    Some(series.exhaustive())
}
