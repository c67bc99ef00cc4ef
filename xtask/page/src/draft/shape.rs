//! The pattern of words that have several parts, such as `A -5`, `R 1` or `09:30`.

use itertools::Itertools;

use super::phrases::regex;

const MOST_SHAPES: usize = 4;

/// A regular expression for `values`, if a few shapes keep coming back.
pub(super) fn pattern(values: &[String]) -> Option<String> {
    code(values).or_else(|| shapes(values))
}

/// For words such as `L+` or `7H`, in which each place has characters of its own.
fn code(values: &[String]) -> Option<String> {
    let length = values.iter().map(|value| value.chars().count()).all_equal_value().ok()?;
    let place =
        |at| values.iter().flat_map(|value| value.chars().nth(at)).sorted().dedup().collect_vec();
    let places = (0..length).map(place).collect_vec();
    let is_code = length > 1 && values.len() >= 4 * length && places.concat().iter().all_unique();
    let class = |own: &Vec<char>| format!("[{}]", literal(&String::from_iter(own)));
    is_code.then(|| places.iter().map(class).collect())
}

fn shapes(values: &[String]) -> Option<String> {
    let run = regex(r"(?:\B-)?\d+|[A-Za-z]+|.");
    let runs =
        values.iter().map(|value| run.find_iter(value).map(|run| run.as_str()).collect_vec());
    let runs = runs.collect_vec();
    // A first word that recurs, as a command does, is part of the shape.
    let recurs = 2 * runs.iter().map(|runs| runs.first()).unique().count() <= runs.len();
    let shape = |runs: &Vec<&str>| {
        let is_kept = |at, run: &str| at == 0 && recurs && !run.ends_with(char::is_numeric);
        let kind = |(at, run): (usize, &&str)| match run.chars().last() {
            Some('0'..='9') => "0".to_owned(),
            Some('A'..='Z' | 'a'..='z') if !is_kept(at, run) => "a".into(),
            _ => run.to_string(),
        };
        runs.iter().enumerate().map(kind).collect_vec()
    };
    let groups = runs.iter().into_group_map_by(|runs| shape(runs)).into_iter().sorted();
    let has_parts = runs.iter().any(|runs| runs.len() > 1);
    if !has_parts || groups.len() > MOST_SHAPES || 2 * groups.len() > runs.len() {
        return None;
    }
    let branch = |(shape, group): (Vec<_>, Vec<&Vec<&str>>)| {
        (0..shape.len()).map(|at| column(&group.iter().map(|runs| runs[at]).collect_vec())).join("")
    };
    Some(groups.map(branch).join("|"))
}

/// For the runs in one place of one shape.
fn column(runs: &[&str]) -> String {
    if runs.iter().all_equal() {
        return literal(runs[0]);
    }
    let lengths = runs.iter().map(|run| run.trim_start_matches('-').len());
    let (least, most) = lengths.minmax().into_option().unwrap_or_default();
    let has = |test: fn(char) -> bool| runs.iter().any(|run| run.contains(test));
    if !has(char::is_numeric) {
        let [lower, upper] = [char::is_lowercase, char::is_uppercase].map(has);
        let class = ["a-z".repeat(lower.into()), "A-Z".repeat(upper.into())].concat();
        return format!("[{class}]{{{least},{most}}}");
    }
    let sign = if has(|c| c == '-') { "-?" } else { "" };
    if least < most || !sign.is_empty() {
        let number = format!("{sign}[1-9][0-9]{{0,{}}}", most - 1);
        return if runs.contains(&"0") { format!("({number}|0)") } else { number };
    }
    // Digits of one width, as in a time, stay within those that the samples have in each place.
    let place = |at: usize| {
        let digits = runs.iter().map(|run| run.as_bytes()[at] as char);
        let (low, high) = digits.minmax().into_option().unwrap_or_default();
        format!("[{low}-{high}]")
    };
    (0..most).map(place).collect()
}

fn literal(text: &str) -> String {
    regex_lite::escape(text).replace('"', r"\x22")
}
