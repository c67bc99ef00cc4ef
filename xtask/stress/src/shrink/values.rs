//! The passes that keep an input's form, and change its numbers and characters.

use contest_spec::{Size, Span};
use fastrand::Rng;
use fxhash::FxHashSet;
use itertools::{Itertools, chain, iproduct};

use super::edit::Input;
use super::series::{Pass, Series};
use crate::outline::sizes::grouped;

pub(super) const SIMPLIFICATIONS: &[Pass] =
    &[fill_numbers, fill_characters, rescale, lower_equals, lower_each, lower_largest];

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
    |value| if value.saturating_abs() <= EXACT_UP_TO { value - value.signum() } else { value },
];

/// So many numbers stand in for an illegal half. Near 10^9, about one in 20 is a prime.
const MOST_BELOW_HALF: usize = 64;

/// A long input repeats many values by chance, so only the first few are tried.
const MOST_REPEATED: usize = 4;

/// Ways to lower many numbers that keep their order. Each is given the distinct values, sorted.
const RESCALINGS: [fn(i128, &[i128]) -> i128; 4] = [
    // Ranks: `70 95 80` → `1 3 2`
    |value, all| all[0].clamp(0, 1) + all.partition_point(|&other| other < value) as i128,
    // Differences: `70 95 80` → `1 26 11`
    |value, all| value.saturating_sub(all[0] - all[0].clamp(0, 1)),
    // Ratios: `70 95 80` → `7 10 8` or `35 48 40`
    |value, _| value.saturating_add(9 * value.signum()) / 10,
    |value, _| value.saturating_add(value.signum()) / 2,
];
/// So many fields are also rescaled alone, as the weights in `u v w` need.
const MOST_RESCALED: usize = 6;

/// A value's position in the outline, and what it is.
type Number = (usize, i128);

/// `7 8 9 6` → `7 8 0 0`, `7 8 1 1` or, with the least in use, `7 8 6 6`
fn fill_numbers(input: &Input, width: usize) -> Vec<Series<'_>> {
    let series = |plain| {
        let data = data(input);
        Series::of_ranges(data.len(), width, move |range| mapped(input, &data[range], |_| plain))
    };
    let least = data(input).into_iter().map(|(_, number)| number).min().unwrap_or(0);
    [0, 1, least.max(1)].map(|plain| series(plain).guessed(true)).into()
}

/// With the plainest character in use, `dbca` → `dbaa` and `#.##` → `#...`
fn fill_characters(input: &Input, width: usize) -> Vec<Series<'_>> {
    let characters = characters(input);
    let in_use = characters.iter().map(|span| input.at(span));
    let plainest = in_use.min_by_key(|&character| (character != ".", character));
    let series = Series::of_ranges(characters.len(), width, move |range| {
        let (mut edit, plainest) = (input.edit(), plainest?);
        characters[range].iter().for_each(|span| edit.replace(span, plainest));
        Some(edit.text())
    });
    vec![series.guessed(true)]
}

/// Each of [`RESCALINGS`] on all the data, on all that names the units of a size, and on each field.
fn rescale(input: &Input, width: usize) -> Vec<Series<'_>> {
    let outline = &input.outline;
    one_by_one(width, || {
        let of_sizes = outline.sizes.iter().filter(|size| !size.indexes.is_empty()).map(|size| {
            let is_index = |(value, _): &Number| size.indexes.binary_search(value).is_ok();
            numbers(input).into_iter().filter(is_index).collect()
        });
        let fields = grouped(data(input), |&(value, _)| outline.values[value].field);
        let fields = fields.into_iter().filter(|field| field.len() > 1).take(MOST_RESCALED);
        let groups = chain!([data(input)], of_sizes.take(2), fields).collect_vec();
        let edits = iproduct!(0..groups.len(), RESCALINGS).collect_vec();
        Series::new(edits.len(), move |index| {
            let (group, rescale) = edits[index];
            let sorted = groups[group].iter().map(|number| number.1).sorted().dedup().collect_vec();
            mapped(input, &groups[group], |number| rescale(number, &sorted))
        })
    })
}

/// Each value that comes again, in all its places: `80 / 80 95` → `1 / 1 95`
fn lower_equals(input: &Input, width: usize) -> Vec<Series<'_>> {
    one_by_one(width, || {
        let mut equals = grouped(data(input), |&(_, number)| number);
        equals.retain(|group| group.len() > 1 && !(0..=1).contains(&group[0].1));
        equals.truncate(MOST_REPEATED);
        lowerings(input, equals)
    })
}

fn lower_each(input: &Input, width: usize) -> Vec<Series<'_>> {
    let alone = || numbers(input).into_iter().map(|number| vec![number]).collect();
    one_by_one(width, || lowerings(input, alone()))
}

/// Where few numbers are legal, as for a prime: `1009` → any digit, or `503`
fn lower_largest(input: &Input, width: usize) -> Vec<Series<'_>> {
    let largest = data(input).into_iter().max_by_key(|&(_, number)| number);
    let is_due = |&(_, number): &Number| width == 1 && number > EXACT_UP_TO;
    let Some(largest) = largest.filter(is_due) else { return Vec::new() };
    let digit = move |index| mapped(input, &[largest], |_| 2 + index as i128);
    let below_half = move |index| mapped(input, &[largest], |number| number / 2 - index as i128);
    let halves = Series { ends_at_legal: true, ..Series::new(MOST_BELOW_HALF, below_half) };
    vec![Series::new(8, digit), halves]
}

/// A random neighbour of the input, which need not be simpler.
pub(super) fn mutated(input: &Input, rng: &mut Rng) -> Option<String> {
    let (data, characters) = (data(input), characters(input));
    let span = |&(value, _): &Number| &input.outline.values[value].span;
    let pick = rng.choice(0..data.len() + characters.len())?;
    let (to, from) = match data.get(pick) {
        Some(&number) if rng.usize(..3) == 0 => {
            // `7 8 9` → `6 8 9`, `8 8 9` or `16 8 9`
            let (_, other) = *rng.choice(&data)?;
            let change = rng.choice([-1, 1, other])?;
            return mapped(input, &[number], |number| number.saturating_add(change));
        }
        Some(number) => (span(number), span(rng.choice(&data)?)),
        None => (&characters[pick - data.len()], rng.choice(&characters)?),
    };
    // A copy or a swap: `7 8 9` → `9 8 9` or `9 8 7`
    let mut edit = input.edit();
    edit.replace(to, input.at(from));
    if rng.bool() {
        edit.replace(from, input.at(to));
    }
    Some(edit.text())
}

/// A series that knows no width waits for the last round.
fn one_by_one<'a>(width: usize, series: impl FnOnce() -> Series<'a>) -> Vec<Series<'a>> {
    Vec::from_iter((width == 1).then(series))
}

/// Each of [`LOWERINGS`] on each group.
fn lowerings(input: &Input, groups: Vec<Vec<Number>>) -> Series<'_> {
    let ways = LOWERINGS.len();
    Series::new(groups.len() * ways, move |index| {
        mapped(input, &groups[index / ways], LOWERINGS[index % ways])
    })
}

/// `None` if that changes nothing.
fn mapped(input: &Input, numbers: &[Number], map: impl Fn(i128) -> i128) -> Option<String> {
    let mut edit = input.edit();
    numbers.iter().for_each(|&(value, number)| edit.set(value, map(number)));
    numbers.iter().any(|&(_, number)| map(number) != number).then(|| edit.text())
}

fn numbers(input: &Input) -> Vec<Number> {
    let values = input.outline.values.iter().enumerate();
    values.filter_map(|(position, value)| Some((position, value.number?))).collect()
}

/// The numbers but for the counts of lists, which change only with a cut.
fn data(input: &Input) -> Vec<Number> {
    let sizes = input.outline.sizes.iter().filter(|size| !size.lists.is_empty());
    // Of guesses, only those on the first line are likely.
    let header = input.text.find(['\n', '[']).unwrap_or(0);
    let is_sure = |size: &&Size| {
        !size.is_guess
            || size.count.is_some_and(|count| input.outline.values[count].span.end <= header)
    };
    let counts: FxHashSet<_> = sizes.filter(is_sure).filter_map(|size| size.count).collect();
    numbers(input).into_iter().filter(|(value, _)| !counts.contains(value)).collect()
}

fn characters(input: &Input) -> Vec<Span> {
    let words = input.outline.values.iter().filter(|value| value.number.is_none());
    words.flat_map(|word| word.characters(&input.text)).collect()
}
