//! When an output counts as the expected one.

use std::fmt;

use itertools::{EitherOrBoth, Itertools, chain};
use serde::Deserialize;
use serde_json::Value;

use crate::difference;
use crate::output::{first_difference, lines};

/// What doubles may differ by when the problem names no tolerance: rounding alone.
const ROUNDING: Tolerance = Tolerance::either(1e-9);

/// An error that a site may well allow.
const NEAR: Tolerance = Tolerance::either(1e-2);
const ADVICE_ON_TOLERANCE: &str =
    "the numbers are close; if the site allows an error, set `tolerance` in problem.toml";

#[derive(Clone, Copy, Default)]
pub(crate) struct Comparison {
    pub unit: Unit,
    pub tolerance: Option<Tolerance>,
    pub ignore_case: bool,
}

/// What is compared with what.
#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Unit {
    #[default]
    Lines,
    Tokens,
    /// A space is as good as a line end, as BOJ's accepted solutions show and testcase-ac has it.
    Joined,
    #[serde(skip)]
    Json,
}

/// A number passes if it is within one of the two errors.
#[derive(Clone, Copy)]
pub(crate) struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl Comparison {
    /// `None` if `output` is right. Otherwise the reason, which is empty if it is plain to see.
    pub(crate) fn mistake(&self, expected: &str, output: &[u8]) -> Option<String> {
        let Ok(output) = str::from_utf8(output) else {
            return Some("the output is not UTF-8".into());
        };
        if expected.trim_ascii_end() == output.trim_ascii_end() {
            return None;
        }
        if !self.ignore_case {
            return self.mistake_as_written(expected, output);
        }
        let (expected, output) = (expected.to_ascii_lowercase(), output.to_ascii_lowercase());
        let why = self.mistake_as_written(&expected, &output)?;
        match first_difference(&expected, output.as_bytes()) {
            // The lines that a report shows may differ in case alone.
            Some(line) if why.is_empty() && self.unit != Unit::Json => {
                Some(format!("line {} differs", line + 1))
            }
            _ => Some(why),
        }
    }

    fn mistake_as_written(&self, expected: &str, output: &str) -> Option<String> {
        let joined = |text: &str| lines(text.as_bytes()).collect_vec().join(&b' ');
        let place = match self.unit {
            Unit::Joined if joined(expected) == joined(output) => return None,
            Unit::Lines | Unit::Joined => difference::in_lines(
                expected,
                output,
                first_difference(expected, output.as_bytes())?,
            ),
            Unit::Tokens => Some(token_mistake(expected, output, self.tolerance)?),
            Unit::Json => match [expected, output].map(serde_json::from_str::<Value>) {
                [Ok(expected), Ok(got)] if is_same(&expected, &got, self.tolerance) => return None,
                [Ok(expected), Ok(got)] => {
                    difference::in_json(&expected, &got, |a, b| is_same(a, b, self.tolerance))
                }
                _ => Some("the answer is not one JSON value".into()),
            },
        };
        let is_near = self.tolerance.is_none() && is_near(expected, output);
        let on_tolerance = is_near.then(|| ADVICE_ON_TOLERANCE.into());
        Some(chain!(place, on_tolerance, difference::advice_on_order(expected, output)).join("\n"))
    }

    /// How it differs from the usual one, for the first line of a report.
    pub(crate) fn rules(&self) -> impl Iterator<Item = String> {
        let unit = match self.unit {
            Unit::Tokens => Some("by tokens"),
            Unit::Joined => Some("a space as a line end"),
            Unit::Lines | Unit::Json => None,
        };
        let words = chain(unit, self.ignore_case.then_some("in any letter case")).map_into();
        words.chain(self.tolerance.map(|tolerance| format!("within {tolerance}")))
    }
}

impl Tolerance {
    const fn either(error: f64) -> Self {
        Self { absolute: error, relative: error }
    }

    fn allows(self, wanted: f64, got: f64) -> bool {
        let allowed = self.absolute.max(self.relative * wanted.abs());
        // As doubles, 0.300001 and 0.3 are a little over 1e-6 apart. A tolerance of 0 stays 0.
        let rounding = (f64::EPSILON * (wanted.abs() + got.abs())).min(allowed / 100.0);
        (wanted - got).abs() <= allowed + rounding
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { absolute, relative: 0.0 } => write!(f, "{absolute:e} absolute"),
            Self { absolute: 0.0, relative } => write!(f, "{relative:e} relative"),
            Self { absolute, relative } => {
                write!(f, "{absolute:e} absolute or {relative:e} relative")
            }
        }
    }
}

/// Whether they differ only in fractions that are close.
fn is_near(expected: &str, output: &str) -> bool {
    expected.split_ascii_whitespace().ne(output.split_ascii_whitespace())
        && token_mistake(expected, output, Some(NEAR)).is_none()
}

fn token_mistake(expected: &str, output: &str, tolerance: Option<Tolerance>) -> Option<String> {
    let number = |token: &str| token.parse::<f64>().ok().filter(|number| number.is_finite());
    let pairs = expected.split_ascii_whitespace().zip_longest(output.split_ascii_whitespace());
    pairs.zip(1..).find_map(|(pair, place)| match pair {
        EitherOrBoth::Both(wanted, got) if wanted == got => None,
        EitherOrBoth::Both(wanted, got) => match (tolerance, number(wanted).zip(number(got))) {
            // A fraction that is rounded to nothing may keep its sign.
            (Some(_), Some((0.0, 0.0))) => None,
            (Some(tolerance), Some((a, b))) if !(is_integer(wanted) && is_integer(got)) => {
                (!tolerance.allows(a, b))
                    .then(|| format!("token {place} is not within {tolerance}"))
            }
            _ => Some(format!("token {place} differs")),
        },
        EitherOrBoth::Left(_) => Some(format!("the output ends before token {place}")),
        EitherOrBoth::Right(_) => Some(format!("the output should end before token {place}")),
    })
}

/// For the text of a number.
fn is_integer(number: &str) -> bool {
    !number.contains(['.', 'e', 'E'])
}

fn is_same(wanted: &Value, got: &Value, tolerance: Option<Tolerance>) -> bool {
    match (wanted, got) {
        (Value::Array(wanted), Value::Array(got)) => {
            wanted.len() == got.len()
                && wanted.iter().zip(got).all(|(a, b)| is_same(a, b, tolerance))
        }
        (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => {
            let [x, y] = [a, b].map(|number| number.as_f64().unwrap_or(f64::NAN));
            match tolerance.or(a.is_f64().then_some(ROUNDING)) {
                Some(tolerance) => tolerance.allows(x, y),
                // A double cannot tell large integers apart.
                None => y.fract() == 0.0 && a.as_i128() == Some(y as i128),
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
    #[case("2000000 0.5", "2000001 0.5", false)]
    #[case("2000000", "2000001.0", true)]
    #[case("0", "-0", true)]
    fn tolerance_is_absolute_or_relative(#[case] a: &str, #[case] b: &str, #[case] passes: bool) {
        assert_eq!(token_mistake(a, b, Some(NEAR)).is_none(), passes);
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
        assert_eq!(token_mistake(a, b, Some(Tolerance::either(tolerance))).is_none(), passes);
    }

    #[rstest]
    #[case("0.005000001", "0.005", true)]
    #[case("0.5", "0.6", false)]
    #[case("1000", "1001", false)]
    fn close_fractions_get_advice(#[case] a: &str, #[case] b: &str, #[case] is_advised: bool) {
        assert_eq!(
            Comparison::default().mistake(a, b.as_bytes()).unwrap().contains("tolerance"),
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
        let json = Comparison { unit: Unit::Json, ..Comparison::default() };
        assert_eq!(json.mistake(a, b.as_bytes()).is_none(), passes);
    }
}
