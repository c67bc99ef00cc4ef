//! An output as lines and values, without the differences that do not matter.

use itertools::{EitherOrBoth, Itertools};

/// The first line, from 0, in which an output differs. Spaces at the end of a line, the kind of
/// line end and blank lines at the end do not matter.
pub fn first_difference(expected: &str, output: &[u8]) -> Option<usize> {
    let mut pairs = lines(expected.as_bytes()).zip_longest(lines(output));
    pairs.position(|pair| !matches!(pair, EitherOrBoth::Both(a, b) if a == b))
}

/// An output without the differences that do not matter, on which a strict checker would trip.
pub(super) fn tidied(output: &[u8], has_line_end: bool) -> Vec<u8> {
    lines(output).chain(has_line_end.then_some(&b""[..])).collect_vec().join(&b'\n')
}

/// The lines as they are compared.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
    let lines = lines.flat_map(|line| line.trim_ascii_end().split(|&byte| byte == b'\r'));
    lines.map(<[u8]>::trim_ascii_end)
}

/// Of plain text or of JSON.
pub(super) fn values(input: &str) -> impl Iterator<Item = &str> {
    input.split(|c: char| c.is_whitespace() || "[],".contains(c)).filter(|value| !value.is_empty())
}

/// The same form with other numbers: 0 and 1 change places, as do 2 and 3, and so on.
pub fn garbled(output: &[u8]) -> Vec<u8> {
    output.iter().map(|&byte| byte ^ u8::from(byte.is_ascii_digit())).collect()
}
