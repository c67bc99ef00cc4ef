//! Edits that keep an input's form, and change its numbers and characters.

use std::ops::Range;

use fastrand::Rng;
use itertools::{Itertools, chain, iproduct};

use super::Format;
use super::series::Series;

/// Above this, a number is not lowered by one: that could take a run for every unit.
const EXACT_UP_TO: i128 = 200;

/// Ways to lower one number, the boldest first. Repeating them closes in on a threshold.
///
/// `160` → `0`, `1`, `80`, `150` or `159`
const LOWERINGS: [fn(i128) -> i128; 5] = [
    |_| 0,
    |_| 1,
    |value| value / 2,
    |value| value - value / 16,
    |value| if value.abs() <= EXACT_UP_TO { value - value.signum() } else { value },
];

/// A long input repeats many values by chance, so only the first few are tried.
const MOST_REPEATED: usize = 4;

/// Ways to lower many numbers that keep their order. Each is given the distinct values, sorted.
const RESCALINGS: [fn(i128, &[i128]) -> i128; 4] = [
    // Ranks: `70 95 80` → `1 3 2`
    |value, all| all[0].clamp(0, 1) + all.partition_point(|&other| other < value) as i128,
    // Differences: `70 95 80` → `1 26 11`
    |value, all| all[0].clamp(0, 1) + value - all[0],
    // Ratios: `70 95 80` → `7 10 8` or `35 48 40`
    |value, _| (value + 9 * value.signum()) / 10,
    |value, _| (value + value.signum()) / 2,
];
/// So many columns are also rescaled alone, as the weights in `u v w` need.
const RESCALED_COLUMNS: usize = 3;

/// A range of bytes in the input.
type Span = Range<usize>;

pub(super) struct Values<'a> {
    text: &'a str,
    numbers: Vec<Number>,
    /// The characters of all the other tokens.
    characters: Vec<Span>,
    /// How many of the numbers are on the first line, or before the first JSON array.
    header_length: usize,
}

struct Number {
    span: Span,
    value: i128,
    column: usize,
}

impl<'a> Values<'a> {
    pub(super) fn parse(text: &'a str, format: Format) -> Self {
        let is_json = format == Format::Json;
        let is_gap = |c: char| c == ' ' || c == '\n' || is_json && ",[]\"".contains(c);
        let row_ends = ['\n', '[', ']'];
        let (mut numbers, mut characters) = (Vec::new(), Vec::new());
        let (mut start, mut column) = (0, 0);

        for piece in text.split_inclusive(is_gap) {
            let token = piece.trim_end_matches(is_gap);
            // What has a leading zero is a string of digits.
            if let Some(value) = token.parse::<i64>().ok().filter(|n| n.to_string() == token) {
                let span = start..start + token.len();
                numbers.push(Number { span, value: value.into(), column });
            } else if !(is_json && matches!(token, "true" | "false")) {
                let span = |(at, c): (usize, char)| start + at..start + at + c.len_utf8();
                characters.extend(token.char_indices().map(span));
            }
            start += piece.len();
            column = if piece.ends_with(row_ends) { 0 } else { column + token.len().min(1) };
        }

        let header_end = text.find(row_ends).unwrap_or(text.len());
        let header_length = numbers.partition_point(|number| number.span.start < header_end);
        Self { text, numbers, characters, header_length }
    }

    pub(super) fn simplifications(&self, width: usize) -> Vec<Series<'_>> {
        let mut all = vec![self.fills(width, 0), self.fills(width, 1), self.character_fills(width)];
        // These know no width, so they wait for the last round.
        if width == 1 {
            let whole = [self.rescalings(), self.lowerings(), self.lowerings_of_equals()];
            all.extend(whole.map(Series::exhaustive));
        }
        all
    }

    /// `7 8 9 6` → `7 8 0 0`
    fn fills(&self, width: usize, value: i128) -> Series<'_> {
        let body = self.body();
        Series::of_ranges(body.len(), width, move |range| {
            Some(self.mapped(&body[range], |_| value))
        })
    }

    /// With the plainest character in use, `dbca` → `dbaa` and `#.##` → `#...`
    fn character_fills(&self, width: usize) -> Series<'_> {
        let in_use = self.characters.iter().map(|span| self.at(span));
        let plainest = in_use.min_by_key(|&character| (character != ".", character));
        Series::of_ranges(self.characters.len(), width, move |range| {
            let plainest = plainest?;
            Some(self.replaced(self.characters[range].iter().map(|span| (span, plainest))))
        })
    }

    /// Each of [`RESCALINGS`] on the whole body, and then on single columns.
    fn rescalings(&self) -> Series<'_> {
        let columns = chain([None], (0..RESCALED_COLUMNS).map(Some));
        let edits = iproduct!(columns, RESCALINGS).collect_vec();
        Series::new(edits.len(), move |index| {
            let (column, rescale) = edits[index];
            let group = self.body().iter().filter(|n| column.is_none_or(|only| n.column == only));
            let sorted = group.clone().map(|number| number.value).sorted().dedup().collect_vec();
            Some(self.mapped(group, |value| rescale(value, &sorted)))
        })
    }

    /// Each of [`LOWERINGS`] on each number.
    fn lowerings(&self) -> Series<'_> {
        let ways = LOWERINGS.len();
        Series::new(self.numbers.len() * ways, move |index| {
            Some(self.mapped([&self.numbers[index / ways]], LOWERINGS[index % ways]))
        })
    }

    /// The same on each value that comes again, in all its places: `80 / 80 95` → `1 / 1 95`
    fn lowerings_of_equals(&self) -> Series<'_> {
        let values = self.numbers.iter().map(|number| number.value);
        let repeated = values.duplicates().take(MOST_REPEATED).collect_vec();
        let ways = LOWERINGS.len();
        Series::new(repeated.len() * ways, move |index| {
            let equals = self.numbers.iter().filter(|n| n.value == repeated[index / ways]);
            Some(self.mapped(equals, LOWERINGS[index % ways]))
        })
    }

    /// A random neighbour of the input, which need not be simpler.
    pub(super) fn mutated(&self, rng: &mut Rng) -> Option<String> {
        let numbers = if self.body().is_empty() { &self.numbers } else { self.body() };
        let pick = rng.choice(0..numbers.len() + self.characters.len())?;
        let (to, from) = match numbers.get(pick) {
            Some(number) if rng.usize(..3) == 0 => {
                // `7 8 9` → `6 8 9`, `8 8 9` or `16 8 9`
                let other = rng.choice(numbers)?.value;
                let change = rng.choice([-1, 1, other])?;
                return Some(self.mapped([number], |value| value + change));
            }
            Some(number) => (&number.span, &rng.choice(numbers)?.span),
            None => (&self.characters[pick - numbers.len()], rng.choice(&self.characters)?),
        };
        // A copy or a swap: `7 8 9` → `9 8 9` or `9 8 7`
        let swap = (from != to && rng.bool()).then(|| (from, self.at(to)));
        let changes = chain([(to, self.at(from))], swap);
        Some(self.replaced(changes.sorted_by_key(|(span, _)| span.start)))
    }

    /// The numbers after the header. That mostly holds counts, which change only with a cut.
    fn body(&self) -> &[Number] {
        &self.numbers[self.header_length..]
    }

    fn at(&self, span: &Span) -> &'a str {
        &self.text[span.clone()]
    }

    fn mapped<'n>(
        &self,
        numbers: impl IntoIterator<Item = &'n Number>,
        map: impl Fn(i128) -> i128,
    ) -> String {
        self.replaced(numbers.into_iter().map(|n| (&n.span, map(n.value).to_string())))
    }

    /// The text with those spans, which must be in order, replaced.
    fn replaced<'s>(&self, changes: impl Iterator<Item = (&'s Span, impl AsRef<str>)>) -> String {
        let mut text = String::with_capacity(self.text.len());
        let mut done = 0;
        for (span, new) in changes {
            text += &self.text[done..span.start];
            text += new.as_ref();
            done = span.end;
        }
        text + &self.text[done..]
    }
}
