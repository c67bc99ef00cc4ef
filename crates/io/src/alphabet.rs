//! Sets of characters.

use std::ops::RangeInclusive;

/// The characters that `text`, such as `"a-z0-9_"`, stands for.
pub fn ranges(text: &str) -> Vec<RangeInclusive<char>> {
    let characters: Vec<char> = text.chars().collect();
    let mut rest = &characters[..];
    let mut ranges = Vec::new();
    loop {
        let (range, length) = match *rest {
            [a, '-', z, ..] if a < z && a.is_alphanumeric() && z.is_alphanumeric() => (a..=z, 3),
            [single, ..] => (single..=single, 1),
            [] => return ranges,
        };
        ranges.push(range);
        rest = &rest[length..];
    }
}
