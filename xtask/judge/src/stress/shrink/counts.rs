//! Cuts that lower a count, and take out as many lines, columns or characters.

use std::ops::Range;

use itertools::{Itertools, chain, iproduct};

use super::lines::{Line, Lines, number};
use super::{Series, without_characters};

const MOST_COUNTS: usize = 12;
/// Up to this side, a square loses any row with any column, and not only the same.
const SMALL_SQUARE: usize = 10;

/// A token that may say how many of something follow.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Count {
    pub row: usize,
    pub column: usize,
    pub value: usize,
}

impl Count {
    pub(super) fn lower(self, lines: &mut [Line], by: usize) {
        lines[self.row][self.column] = (self.value - by).to_string().into();
    }
}

/// A guess at what a count counts.
#[derive(Clone)]
struct Reach {
    /// The rows at which its items begin, and then the row after the last. It may be empty.
    starts: Vec<usize>,
    /// The rows that have as many tokens, or a token of as many characters.
    wide_rows: Vec<usize>,
}

/// What happens to the numbers that may name the items, once some items are gone.
#[derive(Clone, Copy, PartialEq)]
enum Renaming {
    None,
    /// Others in the header stay at most the count.
    Header,
    /// These columns of the other rows hold indexes, as in queries.
    Columns(usize, usize),
    /// The wide rows hold indexes, as a list of parents does.
    Indexes,
    /// The wide rows are permutations.
    Ranks,
}

/// The numbers in short lines that do not look like records, and those that count their own line.
pub(super) fn find(lines: &Lines) -> Vec<Count> {
    let rows = &lines.0;
    let width = |row: usize| rows.get(row).map(Vec::len);
    let is_header = |row: usize| {
        let stands_out = row == 0 || width(row - 1) != width(row) || width(row + 1) != width(row);
        rows[row].len() <= 5 && (stands_out || row < 3 && rows[row - 1].len() == 1)
    };
    let counts = (0..rows.len()).flat_map(|row| {
        let tokens = rows[row].iter().take(5).enumerate();
        tokens.filter_map(move |(column, token)| {
            let value = number(token).filter(|&value| value > 0)?;
            let counts_own_line = column + 1 + value == rows[row].len();
            (counts_own_line || is_header(row)).then_some(Count { row, column, value })
        })
    });
    let longest = rows.iter().flatten().map(|token| token.len()).sum::<usize>();
    counts.filter(|count| count.row == 0 || count.value <= longest).take(MOST_COUNTS).collect()
}

pub(super) fn cuts<'a>(lines: &'a Lines, counts: &[Count], width: usize) -> Vec<Series<'a>> {
    let mut all = Vec::new();
    for &count in counts.iter().filter(|count| count.value >= width) {
        for reach in reaches(lines, counts, count) {
            let is_square = !reach.starts.is_empty() && !reach.wide_rows.is_empty();
            for renaming in renamings(lines, count, &reach) {
                let reach = reach.clone();
                let edit = move |down, across| cut(lines, count, &reach, down, across, renaming);
                let side = count.value;
                all.push(if is_square && width == 1 && side <= SMALL_SQUARE {
                    Series::new(side * side, move |index| {
                        let row = index % side;
                        let column = (row + index / side) % side;
                        edit(row..row + 1, column..column + 1)
                    })
                } else {
                    Series::of_stretches(side, width, move |items| edit(items.clone(), items))
                });
            }
        }
    }
    if let (Some(&tests), 1) = (counts.first(), width) {
        all.extend(first_test_cuts(lines, tests));
    }
    all
}

fn reaches(lines: &Lines, counts: &[Count], count: Count) -> Vec<Reach> {
    let wide = (count.row..lines.0.len()).filter(|&row| is_wide(lines, count, row)).collect_vec();
    let runs = wide.chunk_by(|a, b| a + 1 == *b).take(3).map(<[_]>::to_vec);
    let first = wide.iter().take(1).copied().collect();
    let across = chain!([wide.clone()], runs, [first, Vec::new()]).unique().collect_vec();
    let down = chain(tilings(lines, counts, count), [Vec::new()]).unique().collect_vec();
    let pairs = iproduct!(down, across).map(|(starts, wide_rows)| Reach { starts, wide_rows });
    pairs.filter(|reach| !reach.starts.is_empty() || !reach.wide_rows.is_empty()).collect()
}

fn is_wide(lines: &Lines, count: Count, row: usize) -> bool {
    let line = &lines.0[row];
    let items = if row == count.row { &line[count.column + 1..] } else { line };
    items.len() == count.value
        || row > count.row && items.len() > 1 && items.len() + 1 == count.value
        || matches!(items, [word] if word.chars().count() == count.value)
}

/// The rows at which a block of `length` like lines might begin, below a count.
pub(super) fn block_starts(
    lines: &Lines,
    counts: &[Count],
    below: usize,
    length: usize,
) -> Vec<usize> {
    let rows = &lines.0;
    let first = below + 1;
    let changes = (first + 1..rows.len()).filter(|&row| rows[row].len() != rows[row - 1].len());
    let after_others = counts.iter().filter(|other| other.row == below);
    let after_others = after_others.map(|other| first.saturating_add(other.value));
    let starts = chain!([first, rows.len().saturating_sub(length)], changes.take(2), after_others);
    starts
        .filter(|&start| start >= first && start.saturating_add(length) <= rows.len())
        .unique()
        .collect()
}

/// Ways to divide lines below a count into that many items.
fn tilings(lines: &Lines, counts: &[Count], count: Count) -> Vec<Vec<usize>> {
    let rows = &lines.0;
    let first = count.row + 1;
    if count.value > rows.len() - first {
        return Vec::new();
    }
    let blocks = block_starts(lines, counts, count.row, count.value).into_iter();
    let blocks = blocks.map(|start| (start..=start + count.value).collect());
    // Tests that fill the input: some lines each, and perhaps as many more as their header says.
    let tests = |fixed: usize, columns: &[usize]| {
        let mut starts = vec![first];
        for _ in 0..count.value {
            let start = *starts.last()?;
            let header = rows.get(start)?;
            let mut told = columns.iter().map(|&column| number(header.get(column)?));
            starts
                .push(told.fold_options(start + fixed, usize::saturating_add)?.min(rows.len() + 1));
        }
        (starts.last() == Some(&rows.len()) && starts.iter().all_unique()).then_some(starts)
    };
    let even = tests((rows.len() - first) / count.value, &[]);
    let told = iproduct!(0..=3, [&[0][..], &[1], &[2], &[0, 1]]).filter_map(|(a, b)| tests(a, b));
    chain!(even, told, blocks).collect()
}

/// For tests of any other form: keeps or drops the first, wherever it may end.
fn first_test_cuts<'a>(lines: &'a Lines, tests: Count) -> Vec<Series<'a>> {
    let rows = &lines.0;
    if tests.row > 0 || rows[0].len() > 1 || !(2..rows.len()).contains(&tests.value) {
        return Vec::new();
    }
    let ends =
        (2..rows.len()).filter(|&row| rows[row].len() == rows[1].len()).take(40).collect_vec();
    let series = [true, false].map(|keeps| {
        let ends = ends.clone();
        let series = Series::new(ends.len(), move |index| {
            lines.edited(|lines| {
                tests.lower(lines, if keeps { tests.value - 1 } else { 1 });
                lines.drain(if keeps { ends[index]..rows.len() } else { 1..ends[index] });
            })
        });
        series.stubborn()
    });
    series.into()
}

fn renamings(lines: &Lines, count: Count, reach: &Reach) -> Vec<Renaming> {
    let rows = &lines.0;
    let mut all = vec![Renaming::None];
    if rows[count.row].len() > 1 {
        all.push(Renaming::Header);
    }
    if other_rows(lines, count, reach).next().is_some() {
        all.extend([(0, 2), (1, 3), (1, 2)].map(|(from, to)| Renaming::Columns(from, to)));
    }
    if let Some(&row) = reach.wide_rows.first().filter(|&&row| row > count.row) {
        let values: Option<Vec<_>> = rows[row].iter().map(|token| number(token)).collect();
        let values = values.unwrap_or_default();
        if values.iter().max().is_some_and(|most| (2..=count.value).contains(most)) {
            all.push(if values.iter().all_unique() { Renaming::Ranks } else { Renaming::Indexes });
        }
    }
    all
}

/// The rows of several tokens, below a count, that are not among what it counts.
fn other_rows(lines: &Lines, count: Count, reach: &Reach) -> impl Iterator<Item = usize> {
    let block = reach.starts.first().zip(reach.starts.last()).map_or(0..0, |(&a, &b)| a..b);
    (count.row + 1..lines.0.len()).filter(move |row| {
        lines.0[*row].len() > 1
            && !block.contains(row)
            && reach.wide_rows.binary_search(row).is_err()
    })
}

fn cut(
    lines: &Lines,
    count: Count,
    reach: &Reach,
    down: Range<usize>,
    across: Range<usize>,
    renaming: Renaming,
) -> Option<String> {
    let mut copy = lines.clone();
    let rows = &mut copy.0;
    let left = count.value - down.len();
    for &row in &reach.wide_rows {
        let skipped = if row == count.row { count.column + 1 } else { 0 };
        cut_across(&mut rows[row], skipped, count.value, &across)?;
    }
    let rename = |tokens: &mut [std::borrow::Cow<str>]| {
        for token in tokens {
            if let Some(index) = number(token).filter(|index| (2..=count.value).contains(index)) {
                let gone = index.saturating_sub(across.start).min(across.len());
                *token = (index - gone).max(1).to_string().into();
            }
        }
    };
    match renaming {
        Renaming::None => {}
        Renaming::Header => rename(&mut rows[count.row]),
        Renaming::Columns(from, to) => other_rows(lines, count, reach).for_each(|row| {
            let to = to.min(rows[row].len());
            rename(&mut rows[row][from..to]);
        }),
        Renaming::Indexes => reach.wide_rows.iter().for_each(|&row| rename(&mut rows[row])),
        Renaming::Ranks => reach.wide_rows.iter().for_each(|&row| rank(&mut rows[row])),
    }
    count.lower(rows, count.value - left);
    if !reach.starts.is_empty() {
        rows.drain(reach.starts[down.start]..reach.starts[down.end]);
    }
    Some(copy.text())
}

/// Takes `items` out of a line that has `count` of them after `skipped` tokens, or all but the first.
fn cut_across(line: &mut Line, skipped: usize, count: usize, items: &Range<usize>) -> Option<()> {
    match &mut line[skipped..] {
        [word] if count > 1 => *word = without_characters(word, items).into(),
        tokens => {
            let start = skipped + items.start.checked_sub(count - tokens.len())?;
            line.drain(start..start + items.len());
        }
    }
    Some(())
}

/// Closes the gaps in what was a permutation.
fn rank(line: &mut Line) {
    let sorted = line.iter().filter_map(|token| number(token)).sorted().collect_vec();
    let first = usize::from(sorted.first() != Some(&0));
    for token in line {
        if let Some(Ok(rank)) = number(token).map(|value| sorted.binary_search(&value)) {
            *token = (first + rank).to_string().into();
        }
    }
}
