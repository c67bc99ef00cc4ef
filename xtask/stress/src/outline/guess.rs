//! An input of which nothing is known but its text. A wrong guess costs a few illegal edits.

use std::iter::repeat_n;

use contest_spec::{Outline, Size, Value};
use itertools::{Itertools, chain, iproduct};

use super::lines::{Line, items, lines};
use super::sizes::{Count, MOST_COUNTS, with_sizes};

/// A longer line is a list, and a shorter one may be a header or a record.
const LONGEST_RECORD: usize = 5;
/// A longer number may be a word of digits.
const LONGEST_NUMBER: usize = 10;
const MOST_ENDS_OF_FIRST_TEST: usize = 20;

pub(crate) fn outline(text: &str) -> Outline {
    let lines = lines(text);
    let mut outline = Outline::default();
    let (mut counts, mut blocks) = (Vec::new(), vec![(0..=lines.len()).collect_vec()]);
    for (row, line) in lines.iter().enumerate() {
        let tokens = &line.tokens;
        let is_record = tokens.len() <= LONGEST_RECORD;
        let is_command = text[line.span.clone()].starts_with(char::is_alphabetic);
        let kind = (row == 0, tokens.len(), is_command);
        for (column, span) in tokens.iter().enumerate() {
            let (token, value) = (&text[span.clone()], outline.values.len());
            let number = token.parse().ok().filter(|number: &i128| number.to_string() == token);
            let field = fxhash::hash64(&(kind, is_record.then_some(column)));
            outline.values.push(Value { span: span.clone(), field, number });
            let is_alone = tokens.len() == 1 && row > 0 && token.len() > 1;
            if number.is_none() || token.len() > LONGEST_NUMBER || is_alone {
                outline.add_characters(text, value);
            }

            let Ok(units @ 1..) = token.parse::<usize>() else { continue };
            let counts_own_line = column < LONGEST_RECORD && tokens.len() - column - 1 == units;
            let is_count = counts_own_line || is_record && is_header(&lines, row);
            if is_count && counts.len() < MOST_COUNTS {
                counts.push(Count { value, scope: span.end..text.len() });
                blocks.extend(tests(text, &lines, row, units));
                blocks.extend(records(&lines, row, units));
                blocks.extend(records(&lines, row, units - 1));
                if counts_own_line {
                    outline.add_list(field, tokens[column + 1..].into());
                }
            }
        }
        if tokens.len() > 1 {
            outline.add_list(tokens.len() as u64, tokens.clone());
        }
    }
    for bounds in blocks.into_iter().unique() {
        outline.add_list(fxhash::hash64(&bounds), items(&lines, bounds));
    }
    let mut outline = with_sizes(outline, &counts, &|_| None);
    add_uneven_tests(&mut outline, text, &lines);
    outline
}

/// A header is not one of many lines alike, though N and M often have a line each.
fn is_header(lines: &[Line], row: usize) -> bool {
    let is_lone = |row: usize| lines[row].tokens.len() == 1;
    let stands_out = || differs(lines, row) && (is_lone(row) || differs(lines, row + 1));
    row == 0 || stands_out() || row < 3 && is_lone(row - 1)
}

/// Whether a line has another length than the one above.
fn differs(lines: &[Line], row: usize) -> bool {
    lines.get(row).is_none_or(|line| line.tokens.len() != lines[row - 1].tokens.len())
}

/// The bounds of `count` lines below a header: at once, at the end, or after a list.
fn records(lines: &[Line], header: usize, count: usize) -> impl Iterator<Item = Vec<usize>> {
    let (first, last) = (header + 1, lines.len().saturating_sub(count));
    let changes = (first + 1..last).filter(|&row| differs(lines, row)).take(2);
    let starts = chain([first, last], changes).filter(move |start| (first..=last).contains(start));
    starts.map(move |start| (start..=start + count).collect())
}

/// The bounds of `count` tests that fill the rest of the input.
fn tests(text: &str, lines: &[Line], header: usize, count: usize) -> Vec<Vec<usize>> {
    let bounds = |length_at: &dyn Fn(usize) -> Option<usize>| {
        let mut bounds = vec![header + 1];
        while let Some(&row) = bounds.last().filter(|&&row| row < lines.len()) {
            bounds.push(row.checked_add(length_at(row).filter(|&length| length > 0)?)?);
        }
        (bounds.len() - 1 == count && bounds[count] == lines.len()).then_some(bounds)
    };
    let equal = bounds(&|_| Some((lines.len() - header - 1) / count));
    // A test `n m` with m edges has one fixed line, and as many more as its column 1 says.
    let sized = iproduct!(0..=3, 0..3).filter_map(|(fixed, column)| {
        let number = |row: usize| text[lines[row].tokens.get(column)?.clone()].parse().ok();
        bounds(&|row| usize::checked_add(number(row)?, fixed))
    });
    chain(equal, sized).collect()
}

/// For tests of no known form: the first may end wherever a line like its own first one comes.
/// All the others stand in the second item, so the first can be cut, or kept alone.
fn add_uneven_tests(outline: &mut Outline, text: &str, lines: &[Line]) {
    let count = lines.first().and_then(|line| text[line.span.clone()].trim().parse().ok());
    let is_uneven = |&count: &usize| tests(text, lines, 0, count).is_empty();
    let Some(units) = count.filter(|count| (2..lines.len()).contains(count) && is_uneven(count))
    else {
        return;
    };
    let ends = (2..lines.len()).filter(|&row| lines[row].tokens.len() == lines[1].tokens.len());
    for end in ends.take(MOST_ENDS_OF_FIRST_TEST) {
        let bounds = chain([1, end], repeat_n(lines.len(), units - 1));
        let lists = Vec::from_iter(outline.add_list(0, items(lines, bounds)).zip(Some(1)));
        outline.sizes.push(Size {
            units,
            count: Some(0),
            lists,
            is_guess: true,
            ..Size::default()
        });
    }
}
