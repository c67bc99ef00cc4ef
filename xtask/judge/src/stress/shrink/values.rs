//! Edits that keep an input's form, and change its numbers and characters.

use std::ops::Range;

use fastrand::Rng;
use itertools::{Itertools, chain};

use super::{Format, Series};

/// Ways to lower one number, the boldest first. Repeating them closes in on a threshold.
const LOWERINGS: [fn(i128) -> i128; 10] = [
    |_| 0,
    |_| 1,
    |_| 2,
    i128::abs,
    |value| value.signum() * 10i128.pow(value.abs().max(2).saturating_sub(1).ilog10()),
    |value| value / 2,
    |value| value - value / 4,
    |value| value - value / 16,
    |value| value - value % 10i128.pow(value.abs().max(1).ilog10()),
    |value| value - value.signum(),
];
/// Beyond this, a number's last digits are not worth a run each.
const EXACT_UP_TO: i128 = 200;

pub(super) struct Values<'a> {
    text: &'a str,
    numbers: Vec<Number>,
    /// The places of the characters of everything else.
    characters: Vec<Range<usize>>,
}

struct Number {
    place: Range<usize>,
    value: i128,
    row: usize,
    column: usize,
}

impl<'a> Values<'a> {
    pub(super) fn parse(text: &'a str, format: Format) -> Self {
        let is_gap =
            |c: char| c == ' ' || c == '\n' || format == Format::Json && ",[]\"".contains(c);
        let mut values = Self { text, numbers: Vec::new(), characters: Vec::new() };
        let mut start = 0;
        let mut row = 0;
        let mut column = 0;
        for piece in text.split_inclusive(is_gap) {
            let token = piece.trim_end_matches(is_gap);
            let place = start..start + token.len();
            // What has a leading zero is a string of digits.
            match token.parse::<i64>().ok().filter(|value| value.to_string() == token) {
                Some(value) => {
                    values.numbers.push(Number { place, value: value.into(), row, column })
                }
                None if format == Format::Json && matches!(token, "true" | "false") => {}
                None => {
                    let places =
                        token.char_indices().map(|(at, c)| start + at..start + at + c.len_utf8());
                    values.characters.extend(places);
                }
            }
            start += piece.len();
            column += usize::from(!token.is_empty());
            if piece.ends_with(['\n', '[', ']']) {
                row += 1;
                column = 0;
            }
        }
        values
    }

    pub(super) fn simplifications(&self, width: usize) -> Vec<Series<'_>> {
        let body = self.body();
        let in_bulk =
            [|_| 0, |value: i128| value.min(1), |value| value / 2].map(|lower: fn(_) -> _| {
                Series::of_stretches(body.len(), width, move |some| {
                    self.lowered(&body[some], lower)
                })
            });
        let plainest = self.alphabet().into_iter().take(2).chain(["a", "0"]).unique();
        let of_characters = plainest.map(|plain| {
            Series::of_stretches(self.characters.len(), width, move |some| {
                Some(self.spliced(self.characters[some].iter().map(|place| (place, plain.into()))))
            })
        });
        let singly = (width == 1).then(|| self.one_by_one(body));
        chain!(in_bulk, of_characters, singly.into_iter().flatten()).collect()
    }

    fn one_by_one<'s>(&'s self, body: &'s [Number]) -> [Series<'s>; 3] {
        // All of them, or one column: scaled, moved or ranked, they keep their order and pattern.
        let together = Series::new(4 * 4, move |index| {
            let is_member = |number: &&Number| index / 4 == 0 || number.column + 1 == index / 4;
            let group = body.iter().filter(is_member);
            let sorted = group.clone().map(|number| number.value).sorted().dedup().collect_vec();
            let least = *sorted.first()?;
            self.lowered(group, |value| match index % 4 {
                0 => least.clamp(0, 1) + sorted.partition_point(|&other| other < value) as i128,
                1 => value - least + least.clamp(0, 1),
                2 => (value + 9 * value.signum()) / 10,
                _ => (value + value.signum()) / 2,
            })
        });
        let ways = LOWERINGS.len();
        let lowering = move |index: usize| {
            let number = &self.numbers[index / ways];
            let lowered = LOWERINGS[index % ways](number.value);
            let is_fussy = number.value.abs() > EXACT_UP_TO && (number.value - lowered).abs() == 1;
            (!is_fussy).then_some((number, lowered))
        };
        let equals = Series::new(self.numbers.len() * ways, move |index| {
            let (number, lowered) = lowering(index).filter(|(number, _)| number.value.abs() > 2)?;
            let equal =
                self.numbers.iter().filter(|other| other.value == number.value).collect_vec();
            let is_first = equal.len() > 1 && equal[0].place == number.place;
            self.lowered(equal, |_| lowered).filter(|_| is_first)
        });
        let alone = Series::new(self.numbers.len() * ways, move |index| {
            let (number, lowered) = lowering(index)?;
            self.lowered([number], |_| lowered)
        });
        [together, equals, alone].map(Series::stubborn)
    }

    /// The input with one to three random changes, which mostly reuse what it already holds.
    pub(super) fn mutated(&self, rng: &mut Rng) -> String {
        let count = [1, 1, 2, 3][rng.usize(..4)];
        let changes = (0..count).filter_map(|_| self.mutation(rng)).flatten();
        let in_order = changes.sorted_by_key(|(place, _)| place.start);
        self.spliced(in_order.dedup_by(|a, b| a.0 == b.0))
    }

    /// A value changes a little, takes another's, or swaps with it.
    fn mutation(&self, rng: &mut Rng) -> Option<Vec<(&Range<usize>, String)>> {
        let pool = match self.body() {
            body if body.is_empty() || rng.usize(..16) == 0 => &self.numbers,
            body => body,
        };
        let lot = rng.usize(..(pool.len() + self.characters.len()).max(1));
        let (place, other) = match pool.get(lot) {
            Some(number) if rng.usize(..6) == 0 => {
                return Some(Self::swap_with_next(pool, number, rng.bool()));
            }
            Some(number) => {
                let is_beside = |other: &&Number| {
                    number.row.abs_diff(other.row) + number.column.abs_diff(other.column) == 1
                };
                let beside = rng.choice(pool.iter().filter(is_beside).collect_vec());
                let other = beside.filter(|_| rng.bool()).or(rng.choice(pool))?;
                if rng.usize(..4) == 0 {
                    let value = number.value;
                    let near =
                        rng.choice([value - 1, value + 1, 2 * value, value + other.value])?;
                    return Some(vec![(&number.place, near.to_string())]);
                }
                (&number.place, &other.place)
            }
            None => (self.characters.get(lot - pool.len())?, rng.choice(&self.characters)?),
        };
        let text = |place: &Range<usize>| self.text[place.clone()].to_owned();
        let swap = rng.bool().then(|| (other, text(place)));
        Some(chain([(place, text(other))], swap).collect())
    }

    /// Swaps the row or the column of `number` with the next.
    fn swap_with_next<'n>(
        pool: &'n [Number],
        number: &Number,
        is_row: bool,
    ) -> Vec<(&'n Range<usize>, String)> {
        let place = |n: &Number| if is_row { (n.row, n.column) } else { (n.column, n.row) };
        let line = |index| pool.iter().filter(move |other| place(other).0 == index);
        let pairs = line(place(number).0).zip(line(place(number).0 + 1));
        pairs
            .flat_map(|(a, b)| [(&a.place, b.value.to_string()), (&b.place, a.value.to_string())])
            .collect()
    }

    /// The numbers below the first line, which mostly holds counts. Those change only with a cut.
    fn body(&self) -> &[Number] {
        &self.numbers[self.numbers.partition_point(|number| number.row == 0)..]
    }

    /// The characters in use, the plainest first.
    fn alphabet(&self) -> Vec<&str> {
        let all = self.characters.iter().map(|place| &self.text[place.clone()]).unique();
        all.sorted_by_key(|&character| (character != ".", character)).collect()
    }

    fn lowered<'n>(
        &self,
        numbers: impl IntoIterator<Item = &'n Number>,
        lower: impl Fn(i128) -> i128,
    ) -> Option<String> {
        let changes =
            numbers.into_iter().map(|number| (&number.place, lower(number.value).to_string()));
        Some(self.spliced(changes))
    }

    /// The text with those places, which must be in order, replaced.
    fn spliced<'p>(&self, changes: impl Iterator<Item = (&'p Range<usize>, String)>) -> String {
        let mut text = String::with_capacity(self.text.len());
        let mut done = 0;
        for (place, new) in changes {
            text += &self.text[done..place.start];
            text += &new;
            done = place.end;
        }
        text + &self.text[done..]
    }
}
