//! An input as lines of tokens, and the cuts that need no count.

use std::borrow::Cow;
use std::ops::Range;

use itertools::{Itertools, chain};

use super::series::Series;
use super::{counts, graph, without_characters};

/// Tokens are cut from so many lines, and characters from so many words.
const MOST_PLACES: usize = 24;

pub(super) type Line<'a> = Vec<Cow<'a, str>>;

pub(super) fn parse<'a>(text: &'a str) -> Vec<Line<'a>> {
    let tokens = |line: &'a str| match line {
        "" => Vec::new(),
        _ => line.split(' ').map(Cow::from).collect(),
    };
    text.lines().map(tokens).collect()
}

pub(super) fn edited<'a>(lines: &[Line<'a>], edit: impl FnOnce(&mut Vec<Line<'a>>)) -> String {
    let mut copy = lines.to_vec();
    edit(&mut copy);
    text(&copy)
}

pub(super) fn text(lines: &[Line]) -> String {
    lines.iter().map(|line| line.join(" ") + "\n").collect()
}

/// Where `length` records might lie below a header: at once, at the end, or after a list.
pub(super) fn blocks(
    lines: &[Line],
    header: usize,
    length: usize,
) -> impl Iterator<Item = Range<usize>> {
    let first = header + 1;
    let last = lines.len().saturating_sub(length);
    let changes = (first + 1..last).filter(|&row| lines[row].len() != lines[row - 1].len());
    chain([first, last], changes.take(2))
        .filter(move |start| (first..=last).contains(start))
        .unique()
        .map(move |start| start..start + length)
}

pub(super) fn cuts<'a>(lines: &'a [Line], width: usize) -> Vec<Series<'a>> {
    let counts = counts::find(lines);
    chain!(
        counts::cuts(lines, &counts, width),
        graph::cuts(lines, &counts, width),
        [line_cuts(lines, width)],
        token_cuts(lines, width),
        character_cuts(lines, width),
    )
    .collect()
}

/// `a / b / c` → `a / c`
fn line_cuts<'a>(lines: &'a [Line], width: usize) -> Series<'a> {
    Series::of_ranges(lines.len(), width, |cut| Some(edited(lines, |copy| _ = copy.drain(cut))))
}

/// `7 8 9` → `7 9`
fn token_cuts<'a>(lines: &'a [Line], width: usize) -> impl Iterator<Item = Series<'a>> {
    lines.iter().positions(|line| line.len() > 1).take(MOST_PLACES).map(move |row| {
        let length = lines[row].len();
        Series::of_ranges(length, width, move |cut| {
            (cut.len() < length).then(|| edited(lines, |copy| _ = copy[row].drain(cut)))
        })
    })
}

/// In all the words of one length, `abc / xyz` → `ac / xz`, and then in each alone.
fn character_cuts<'a>(lines: &'a [Line], width: usize) -> impl Iterator<Item = Series<'a>> {
    let words = lines.iter().enumerate().flat_map(|(row, line)| {
        line.iter().positions(|token| is_word(token)).map(move |column| (row, column))
    });
    let length_of = |&(row, column): &(usize, usize)| lines[row][column].chars().count();
    let by_length = words.clone().into_group_map_by(length_of).into_iter().sorted();
    let together = by_length.filter(|(_, group)| group.len() > 1);
    let alone = words.map(move |word| (length_of(&word), vec![word]));

    chain(together, alone).take(MOST_PLACES).map(move |(length, group)| {
        Series::of_ranges(length, width, move |cut| {
            let edit = |copy: &mut Vec<Line>| {
                for &(row, column) in &group {
                    copy[row][column] = without_characters(&lines[row][column], &cut).into();
                }
            };
            (cut.len() < length).then(|| edited(lines, edit))
        })
    })
}

/// Whether a token has characters to cut. Digits may be a word too, unless they are few.
fn is_word(token: &str) -> bool {
    token.len() > 1 && (token.len() > 10 || token.starts_with('0') || token.parse::<i64>().is_err())
}

/// A token as a count or an index.
pub(super) fn number(token: &str) -> Option<usize> {
    token.parse().ok()
}
