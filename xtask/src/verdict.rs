//! Verdicts, and when two outputs count as the same.

use std::fmt;

use itertools::{EitherOrBoth, Itertools};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub(crate) enum Verdict {
    Ac,
    Wa,
    Tle,
    Mle,
    Re,
    Ole,
    Ce,
}

impl Verdict {
    pub(crate) const ALL: [Self; 7] =
        [Self::Ac, Self::Wa, Self::Tle, Self::Mle, Self::Re, Self::Ole, Self::Ce];

    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::Ac => "accepted",
            Self::Wa => "wrong answer",
            Self::Tle => "time limit exceeded",
            Self::Mle => "memory limit exceeded",
            Self::Re => "run-time error",
            Self::Ole => "output limit exceeded",
            Self::Ce => "compile error",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_uppercase())
    }
}

/// The first line, from 0, in which an output is wrong. Spaces at the end of a line, the kind of
/// line end and blank lines at the end do not matter.
pub(crate) fn first_difference(expected: &str, output: &[u8]) -> Option<usize> {
    let mut pairs = lines(expected.as_bytes()).zip_longest(lines(output));
    pairs.position(|pair| !matches!(pair, EitherOrBoth::Both(a, b) if a == b))
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
    let lines = lines.flat_map(|line| line.trim_ascii_end().split(|&byte| byte == b'\r'));
    lines.map(<[u8]>::trim_ascii_end)
}

#[cfg(test)]
#[rstest::rstest]
#[case(b"1 2\n3\n", None)]
#[case(b"1 2  \r\n3\t\r\n\r\n\n", None)]
#[case(b"1 2\r3", None)]
#[case(b"1\n2\n3\n", Some(0))]
#[case(b" 1 2\n3\n", Some(0))]
#[case(b"1 2\n\n3\n", Some(1))]
#[case(b"1 2\n3\xff\n", Some(1))]
#[case(b"1 2\n", Some(1))]
#[case(b"1 2\n3\n4\n", Some(2))]
#[case(b"", Some(0))]
fn only_trailing_space_is_forgiven(#[case] output: &[u8], #[case] line: Option<usize>) {
    assert_eq!(first_difference("1 2\n3\n", output), line);
}
