//! An input as lines of tokens, and the cuts that need no count.

use std::borrow::Cow;
use std::ops::Range;

use itertools::{Itertools, chain};

use super::{Series, counts, graph, without_characters};

/// Edits within a line are tried on so many lines, and within a token on so many tokens.
const MOST_PLACES: usize = 24;

pub(super) type Line<'a> = Vec<Cow<'a, str>>;

#[derive(Clone)]
pub(super) struct Lines<'a>(pub Vec<Line<'a>>);

impl<'a> Lines<'a> {
    pub(super) fn parse(text: &'a str) -> Self {
        let tokens = |line: &'a str| match line {
            "" => Vec::new(),
            _ => line.split(' ').map(Cow::from).collect(),
        };
        Self(text.lines().map(tokens).collect())
    }

    pub(super) fn text(&self) -> String {
        self.0.iter().map(|line| line.join(" ") + "\n").collect()
    }

    pub(super) fn cuts(&self, width: usize) -> Vec<Series<'_>> {
        let counts = counts::find(self);
        let counted = counts::cuts(self, &counts, width);
        chain!(counted, graph::cuts(self, &counts, width), self.plain_cuts(width)).collect()
    }

    pub(super) fn edited(&self, edit: impl FnOnce(&mut Vec<Line<'a>>)) -> Option<String> {
        let mut copy = self.clone();
        edit(&mut copy.0);
        Some(copy.text())
    }

    fn plain_cuts(&self, width: usize) -> Vec<Series<'_>> {
        let of_lines = Series::of_stretches(self.0.len(), width, |cut| {
            self.edited(|lines| drop(lines.drain(cut)))
        });
        let long_lines = self.0.iter().enumerate().filter(|(_, line)| line.len() > 1);
        let of_tokens = long_lines.take(MOST_PLACES).map(|(row, line)| {
            Series::of_stretches(line.len(), width, move |cut| {
                let is_all = cut.len() == line.len();
                self.edited(|lines| drop(lines[row].drain(cut))).filter(|_| !is_all)
            })
        });
        let words = self.0.iter().enumerate().flat_map(|(row, line)| {
            line.iter().positions(|token| is_word(token)).map(move |column| (row, column))
        });
        let words = words.collect_vec();
        let length = |&(row, column): &(usize, usize)| self.0[row][column].chars().count();
        // Words of one length may be the rows of a grid.
        let grids = words.iter().copied().into_group_map_by(length).into_iter().sorted();
        let grids = grids.map(|(_, group)| group).filter(|group| group.len() > 1);
        let groups = grids.chain(words.iter().map(|&word| vec![word])).take(MOST_PLACES);
        let of_characters = groups.map(|group| {
            let characters = length(&group[0]);
            Series::of_stretches(characters, width, move |cut: Range<usize>| {
                let edited = self.edited(|lines| {
                    for &(row, column) in &group {
                        lines[row][column] = without_characters(&lines[row][column], &cut).into();
                    }
                });
                edited.filter(|_| cut.len() < characters)
            })
        });
        chain!([of_lines], of_tokens, of_characters).collect()
    }
}

/// Whether a token has characters to cut. Digits may be a word too, unless they are few.
fn is_word(token: &str) -> bool {
    token.len() > 1 && (token.len() > 10 || token.starts_with('0') || token.parse::<i64>().is_err())
}

/// A token as a count or a name.
pub(super) fn number(token: &str) -> Option<usize> {
    token.parse().ok()
}
