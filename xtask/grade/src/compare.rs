//! When an output counts as the expected one.

use itertools::{EitherOrBoth, Itertools, chain};
use serde_json::Value;

use super::difference;
use super::output::first_difference;

/// What doubles may differ by when the problem names no tolerance: rounding alone.
const ROUNDING: f64 = 1e-9;

/// An error that a site may well allow.
const NEAR: f64 = 1e-2;
const ADVICE_ON_TOLERANCE: &str =
    "the numbers are close; if the site allows an error, set `tolerance` in problem.toml";

pub(super) enum Comparison {
    Lines,
    Tokens { tolerance: f64 },
    Json { tolerance: Option<f64> },
}

impl Comparison {
    /// Like [`Comparison::mistake`], but `YES` passes for `Yes`.
    pub(super) fn mistake_in_any_case(&self, expected: &str, output: &[u8]) -> Option<String> {
        let (expected, output) = (expected.to_ascii_lowercase(), output.to_ascii_lowercase());
        let why = self.mistake(&expected, &output)?;
        match (self, first_difference(&expected, &output)) {
            // The lines that a report shows may differ in case alone.
            (Self::Lines, Some(line)) if why.is_empty() => {
                Some(format!("line {} differs", line + 1))
            }
            _ => Some(why),
        }
    }

    /// `None` if `output` is right. Otherwise the reason, which is empty if it is plain to see.
    pub(super) fn mistake(&self, expected: &str, output: &[u8]) -> Option<String> {
        let Ok(text) = str::from_utf8(output) else {
            return Some("the output is not UTF-8".into());
        };
        let place = match *self {
            Self::Lines => {
                difference::in_lines(expected, text, first_difference(expected, output)?)
            }
            Self::Tokens { tolerance } => Some(token_mistake(expected, text, tolerance)?),
            Self::Json { tolerance } => match [expected, text].map(serde_json::from_str::<Value>) {
                [Ok(expected), Ok(got)] if is_same(&expected, &got, tolerance) => return None,
                [Ok(expected), Ok(got)] => {
                    difference::in_json(&expected, &got, |a, b| is_same(a, b, tolerance))
                }
                _ => Some("the answer is not one JSON value".into()),
            },
        };
        let on_tolerance = (matches!(self, Self::Lines) && is_near(expected, text))
            .then(|| ADVICE_ON_TOLERANCE.into());
        Some(chain!(place, on_tolerance, difference::advice_on_order(expected, text)).join("\n"))
    }
}

/// Whether they differ only in fractions that are close.
fn is_near(expected: &str, output: &str) -> bool {
    [expected, output].iter().any(|all| all.contains('.'))
        && expected.split_ascii_whitespace().ne(output.split_ascii_whitespace())
        && token_mistake(expected, output, NEAR).is_none()
}

fn token_mistake(expected: &str, output: &str, tolerance: f64) -> Option<String> {
    let number = |token: &str| token.parse::<f64>().ok().filter(|number| number.is_finite());
    let pairs = expected.split_ascii_whitespace().zip_longest(output.split_ascii_whitespace());
    pairs.zip(1..).find_map(|(pair, place)| match pair {
        EitherOrBoth::Both(wanted, got) if wanted == got => None,
        EitherOrBoth::Both(wanted, got) => match (number(wanted), number(got)) {
            (Some(wanted), Some(got)) if is_close(wanted, got, tolerance) => None,
            (Some(_), Some(_)) => Some(format!("token {place} is off by more than {tolerance:e}")),
            _ => Some(format!("token {place} differs")),
        },
        EitherOrBoth::Left(_) => Some(format!("the output ends before token {place}")),
        EitherOrBoth::Right(_) => Some(format!("the output should end before token {place}")),
    })
}

/// Within that absolute or relative error.
fn is_close(wanted: f64, got: f64, tolerance: f64) -> bool {
    let allowed = tolerance * wanted.abs().max(1.0);
    // As doubles, 0.300001 and 0.3 are a little over 1e-6 apart. A tolerance of 0 stays 0.
    let rounding = (f64::EPSILON * (wanted.abs() + got.abs())).min(allowed / 100.0);
    (wanted - got).abs() <= allowed + rounding
}

fn is_same(wanted: &Value, got: &Value, tolerance: Option<f64>) -> bool {
    match (wanted, got) {
        (Value::Array(wanted), Value::Array(got)) => {
            wanted.len() == got.len()
                && wanted.iter().zip(got).all(|(a, b)| is_same(a, b, tolerance))
        }
        (Value::Number(a), Value::Number(b)) => {
            let [x, y] = [a, b].map(|number| number.as_f64().unwrap_or(f64::NAN));
            match tolerance {
                Some(tolerance) => is_close(x, y, tolerance),
                None if a.is_f64() => is_close(x, y, ROUNDING),
                // A double cannot tell large integers apart.
                None if b.is_f64() => y.fract() == 0.0 && a.as_i128() == Some(y as i128),
                None => a == b,
            }
        }
        _ => wanted == got,
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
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

    #[rstest]
    #[case("3.41", "3.414213562", true)]
    #[case("3.41", "3.5", false)]
    #[case("1000", "1.009e3", true)]
    #[case("0", "-0.009", true)]
    #[case("0", "nan", false)]
    #[case("0", "inf", false)]
    #[case("1.4", "1.4x", false)]
    #[case("yes 1", "yes\n1.0", true)]
    #[case("yes", "no", false)]
    #[case("1 2", "1", false)]
    #[case("1", "1 2", false)]
    fn tolerance_is_absolute_or_relative(#[case] a: &str, #[case] b: &str, #[case] passes: bool) {
        let mistake = Comparison::Tokens { tolerance: 0.01 }.mistake(a, b.as_bytes());
        assert_eq!(mistake.is_none(), passes);
    }

    #[rstest]
    #[case(1e-6, "0.3", "0.300001", true)]
    #[case(1e-6, "0.3", "0.30000100001", false)]
    #[case(1e-9, "7000", "7000.000007", true)]
    #[case(0.0, "4000000000000000", "4000000000000001", false)]
    fn the_boundary_is_within_the_tolerance(
        #[case] tolerance: f64,
        #[case] a: &str,
        #[case] b: &str,
        #[case] passes: bool,
    ) {
        assert_eq!(token_mistake(a, b, tolerance).is_none(), passes);
    }

    #[rstest]
    #[case("0.005000001", "0.005", true)]
    #[case("0.5", "0.6", false)]
    #[case("1000", "1001", false)]
    fn close_fractions_get_advice(#[case] a: &str, #[case] b: &str, #[case] is_advised: bool) {
        assert_eq!(
            Comparison::Lines.mistake(a, b.as_bytes()).unwrap().contains("tolerance"),
            is_advised
        );
    }

    #[rstest]
    #[case("[1, [2.0]]", "[1.0,[2]]", true)]
    #[case("0.3", "0.30000000000000004", true)]
    #[case("9007199254740993", "9007199254740992", false)]
    #[case("9007199254740993", "9007199254740992.0", false)]
    #[case("\"가\"", "\"\\uac00\"", true)]
    #[case("\"a b\"", "\"a  b\"", false)]
    #[case("\"1\"", "1", false)]
    #[case("true", "1", false)]
    #[case("[1]", "[1,1]", false)]
    fn json_is_compared_by_value(#[case] a: &str, #[case] b: &str, #[case] passes: bool) {
        assert_eq!(Comparison::Json { tolerance: None }.mistake(a, b.as_bytes()).is_none(), passes);
    }
}
