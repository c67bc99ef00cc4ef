//! Whether the right solution has crashed within its reach, where size is no excuse.

use std::collections::BTreeMap;

use crate::shrink::tokens;

#[derive(Default)]
pub(super) struct Crashes {
    /// For a count of tokens, the largest number in an input that was answered.
    answered: BTreeMap<usize, u128>,
    /// An input for each size at which it has crashed.
    inputs: BTreeMap<(usize, u128), String>,
}

impl Crashes {
    pub(super) fn note_answer(&mut self, input: &str) {
        let (tokens, number) = size(input);
        let largest = self.answered.entry(tokens).or_default();
        *largest = number.max(*largest);
    }

    pub(super) fn note_crash(&mut self, input: &str) {
        self.inputs.entry(size(input)).or_insert_with(|| input.into());
    }

    /// The smallest input that it crashed on, though it answered a longer one with numbers as large.
    pub(super) fn within_reach(&self) -> Option<&str> {
        let is_outdone = |own @ (tokens, number)| {
            self.answered
                .range(tokens..)
                .any(|(&more, &larger)| larger >= number && (more, larger) != own)
        };
        self.inputs.iter().find(|(size, _)| is_outdone(**size)).map(|(_, input)| input.as_str())
    }
}

/// Its tokens, and its largest number. A brute force may give out on either.
fn size(input: &str) -> (usize, u128) {
    let numbers = input.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse);
    (tokens(input), numbers.max().unwrap_or(0))
}

#[cfg(test)]
#[rstest::rstest]
#[case::shorter("2 5 7", "1 1", true)]
#[case::lower("900", "1", true)]
#[case::longer("1 9", "2 1 1", false)]
#[case::higher("2 5 7", "1 1000000000", false)]
fn only_a_crash_below_an_answer_counts(
    #[case] answered: &str,
    #[case] crash: &str,
    #[case] counts: bool,
) {
    let mut crashes = Crashes::default();
    crashes.note_answer(answered);
    crashes.note_crash(crash);
    assert_eq!(crashes.within_reach(), counts.then_some(crash));
}
