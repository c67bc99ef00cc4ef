//! Where a wrong output first differs, and what may be missing from the problem's folder.

use contest_run::text;
use itertools::{EitherOrBoth, Itertools};
use serde_json::Value;

use super::output::{lines, values};

/// In outputs of one line, and no longer than this, the difference is plain to see.
const SHORT: usize = 40;
const ADVICE_ON_ORDER: &str = "the same values stand in another order; if the site takes any, \
                               write a checker.py in the problem's folder";

/// For texts that differ in the line with that index.
pub(super) fn in_lines(expected: &str, output: &str, index: usize) -> Option<String> {
    let texts = [expected, output].map(str::trim_ascii_end);
    if texts.iter().all(|text| text.len() <= SHORT && !text.contains('\n')) {
        return None;
    }
    let number = index + 1;
    let [wanted, got] = match texts.map(|text| lines(text.as_bytes()).nth(index)) {
        [Some(wanted), Some(got)] if !texts[1].is_empty() => [wanted, got].map(words),
        [None, _] => return Some(format!("the output should end before line {number}")),
        _ => return Some(format!("the output ends before line {number}")),
    };
    let is_unlike = |pair: &EitherOrBoth<_>| !matches!(pair, EitherOrBoth::Both(a, b) if a == b);
    let Some((token, pair)) = wanted.iter().zip_longest(&got).find_position(is_unlike) else {
        return Some(format!("line {number} differs only in its spaces"));
    };
    let token = if wanted.len() > 1 { format!(", token {}", token + 1) } else { String::new() };
    let (wanted, got) = pair.left_and_right();
    let [wanted, got] =
        [wanted, got].map(|word| word.map_or("no more".into(), |word| quoted(word)));
    Some(format!("line {number}{token}: expected {wanted}, got {got}"))
}

/// For values that are not `alike`, as in ``answer[7][2]: expected `5`, got `6` ``.
pub(super) fn in_json<'a>(
    mut wanted: &'a Value,
    mut got: &'a Value,
    alike: impl Fn(&Value, &Value) -> bool,
) -> Option<String> {
    if [wanted, got].iter().all(|value| value.to_string().len() <= SHORT) {
        return None;
    }
    let mut path = String::new();
    while let (Value::Array(left), Value::Array(right)) = (wanted, got) {
        let Some(index) = left.iter().zip(right).position(|(a, b)| !alike(a, b)) else {
            let (wanted, got) = (text::counted(left.len(), "item"), right.len());
            return Some(format!("answer{path}: expected {wanted}, got {got}"));
        };
        path += &format!("[{index}]");
        (wanted, got) = (&left[index], &right[index]);
    }
    let [wanted, got] = [wanted, got].map(|value| quoted(value.to_string().as_bytes()));
    (!path.is_empty()).then(|| format!("answer{path}: expected {wanted}, got {got}"))
}

pub(super) fn advice_on_order(expected: &str, output: &str) -> Option<String> {
    let sorted = |text| values(text).sorted_unstable();
    let is_reordered = values(expected).ne(values(output)) && sorted(expected).eq(sorted(output));
    is_reordered.then(|| ADVICE_ON_ORDER.into())
}

fn words(line: &[u8]) -> Vec<&[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).collect()
}

fn quoted(word: &[u8]) -> String {
    format!("`{}`", contest_run::text::shortened(text::excerpt(word, 0, 1), SHORT))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::ADVICE_ON_ORDER;
    use crate::compare::{Comparison, Unit};

    #[rstest]
    #[case("1 2", "1 3", "")]
    #[case("1\n2\n3", "1\n5\n4", "line 2: expected `2`, got `5`")]
    #[case("1\n2 3 4", "1\n2 3 \x1b", r"line 2, token 3: expected `4`, got `\u{1b}`")]
    #[case("1\n2 3", "1\n2", "line 2, token 2: expected `3`, got no more")]
    #[case("1\n2 3", "1\n2  3", "line 2 differs only in its spaces")]
    #[case("1\n2", "1\n", "the output ends before line 2")]
    #[case("1\n2", "", "the output ends before line 1")]
    #[case("1", "1\n2", "the output should end before line 2")]
    #[case("1 2", "2 1", ADVICE_ON_ORDER)]
    fn lines_are_pointed_at(#[case] expected: &str, #[case] output: &str, #[case] why: &str) {
        assert_eq!(Comparison::default().mistake(expected, output.as_bytes()).unwrap(), why);
    }

    #[rstest]
    #[case("[1, 3]", "answer[20][1]: expected `2`, got `3`")]
    #[case("[1]", "answer[20]: expected 2 items, got 1")]
    fn items_are_pointed_at(#[case] last: &str, #[case] why: &str) {
        let [expected, output] =
            ["[1, 2]", last].map(|last| format!("[{}{last}]", "0,".repeat(20)));
        let comparison = Comparison { unit: Unit::Json, ..Comparison::default() };
        assert_eq!(comparison.mistake(&expected, output.as_bytes()).unwrap(), why);
    }
}
