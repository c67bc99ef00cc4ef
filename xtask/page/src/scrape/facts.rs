//! What a statement says of how the problem is judged, and its title.

use std::iter::repeat;

use contest_grade::problem::is_on_boj;
use itertools::Itertools;
use regex_lite::Captures;

use super::regex;
use crate::page::{Page, key};

const TIME: &str = "(?:시간 ?제한|time limit(?: per test)?|実行時間制限)";
const MEMORY: &str = "(?:메모리 ?제한|memory limit(?: per test)?|メモリ制限)";
/// Each unit's spellings, and its size in seconds or in megabytes.
const SECONDS: [(&str, f64); 2] = [(r"ms(?:ec)?\b|millisec", 0.001), (r"초|秒|sec|s\b", 1.0)];
const MEGABYTES: [(&str, f64); 3] = [
    (r"k(?:i?b)?\b|kilobyte", 1.0 / 1024.0),
    (r"m(?:i?b)?\b|me[gb][ai]byte", 1.0),
    (r"g(?:i?b)?\b|gigabyte", 1024.0),
];
/// What BOJ, solved.ac and AtCoder put after a title.
const BADGES: &str = r"(?:\s*(?:성공|실패|다국어|스페셜 저지|서브태스크|언어 제한)|\s+(?:분류|출처|- [A-Z][a-z]+ [IV]+|Editorial|解説))+$";

const SEVERAL: &str = r"(?i)아무\s?(?:거나|것이나|순서|\S+나 (?:하나를? )?출력)|(?:print|output) any\b|any (?:one )?of them|any [^.]*(?:is|be) (?:accepted|considered correct)|in any order|(?:どれ|いずれ)を出力";
const ANY_CASE: &str = r"(?i)\bin (?:any|either) (?:letter )?(?:case|register)|case-insensitive|\byes\W+(?:또는|or)\W+yes\b";
const INTERACTIVE: &str =
    r"(?i)(?:this|problem) is (?:an )?interactive|인터랙티브|インタラクティブ";
const ERROR: &str =
    r"(?i)오차|誤差|error of|(?:absolute|relative) (?:error|difference|precision|tolerance)";

pub(super) fn read(page: &mut Page) {
    limits(page);
    title(page);
    let on_boj = regex(r"시간 제한[\s|]*메모리 제한|acmicpc\.net");
    if is_on_boj(&page.url) || on_boj.is_match(&page.statement) {
        allowances(page);
        page.keys.push(key("compare", "joined"));
    } else if page.statement.contains("time limit per test") {
        page.keys.push(key("compare", "tokens"));
    }
    let statement = page.statement.clone();
    if let Some(sentence) = sentences(&statement, INTERACTIVE).next() {
        page.is_interactive = true;
        page.notes.push(format!("the samples are dialogues, as the page says: {sentence}"));
    }
    // The story has such words in other senses.
    let heading = regex(r"(?m)^(?:출력|Output|出力)").find(&statement);
    let on_output = &statement[heading.map_or(0, |heading| heading.start())..];
    let has_tolerance = tolerance(page, on_output);
    // BOJ also has this badge where it only allows an error.
    let badge = sentences(&statement, "스페셜 저지").filter(|_| !has_tolerance);
    if let Some(sentence) = sentences(on_output, SEVERAL).chain(badge).next() {
        set(page, "several_answers = true", sentence);
    }
    if let Some(sentence) = sentences(on_output, ANY_CASE).next() {
        set(page, "ignore_case = true", sentence);
    }
}

/// The pattern of a line that begins with the time limit.
pub(super) fn limit_line() -> String {
    format!(r"(?im)^[#*| ]*{TIME}")
}

fn sentences<'a>(text: &'a str, pattern: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let pattern = regex(pattern);
    let all = text.lines().flat_map(|line| line.split_inclusive(". ")).map(str::trim);
    all.filter(move |sentence| pattern.is_match(sentence))
}

fn set(page: &mut Page, line: &str, sentence: &str) {
    page.keys.push(line.into());
    page.notes.push(format!("set `{line}`, as the page says: {sentence}"));
}

/// A limit stands right after its label, or in a table whose header has both labels.
fn limits(page: &mut Page) {
    let header = format!(r"{TIME}\s*\|?\s*{MEMORY}\D{{0,80}}");
    let before_time = format!(r"{header}|{TIME}[\s:：*]*(?:1ケース )?");
    let before_memory = format!(r"{header}[\d.]+\D{{1,40}}|{MEMORY}[\s:：*]*");
    page.seconds = quantity(&page.statement, &before_time, &SECONDS);
    page.megabytes = quantity(&page.statement, &before_memory, &MEGABYTES);
}

fn title(page: &mut Page) {
    let line = page.title.as_deref().or_else(|| line_above_limits(&page.statement));
    let mut title = regex(BADGES).replace(line.unwrap_or_default().trim(), "").into_owned();
    if let Some(on_boj) = regex(r"^(\d+)번[:：]\s*(.*)").captures(&title) {
        page.url = format!("https://www.acmicpc.net/problem/{}", &on_boj[1]);
        title = on_boj[2].into();
    }
    page.title = Some(title).filter(|title| !title.is_empty());
}

fn allowances(page: &mut Page) {
    let lacks = |extra| page.statement.contains(&format!("추가 {extra} 없음"));
    let allowances = match (lacks("시간"), lacks("메모리")) {
        (true, true) => "none",
        (true, false) => "boj-memory",
        (false, _) => "boj",
    };
    page.keys.push(key("allowances", allowances));
    if page.statement.contains("(하단 참고)") || lacks("메모리") && !lacks("시간") {
        page.notes
            .push("the page has other limits for some languages, which were not taken".into());
    }
}

/// Says whether it set one. That takes one size, and a sample's answer with decimals.
fn tolerance(page: &mut Page, text: &str) -> bool {
    let has_decimals = page.samples.iter().any(|sample| regex(r"\d\.\d").is_match(&sample.output));
    let sized = sentences(text, ERROR).flat_map(|sentence| sizes(sentence).zip(repeat(sentence)));
    match (&sized.unique_by(|(size, _)| size.to_bits()).collect_vec()[..], has_decimals) {
        (&[(size, sentence)], true) => {
            let says = |pattern| regex(pattern).is_match(sentence);
            let kind = match (says("(?i)absolute|절대|絶対"), says("(?i)relative|상대|相対|%"))
            {
                (true, false) => "absolute_",
                (false, true) => "relative_",
                _ => "",
            };
            set(page, &format!("{kind}tolerance = {size:e}"), sentence);
            return true;
        }
        ([], false) => {}
        _ => page.notes.extend(sentences(text, ERROR).take(1).map(|sentence| {
            format!(
                "the page may allow an error in the answer. If so, put it in problem.toml, as in \
                 `tolerance = 1e-6`. It says: {sentence}"
            )
        })),
    }
    false
}

/// The first number that stands between `before` and one of the `units`.
fn quantity(text: &str, before: &str, units: &[(&str, f64)]) -> Option<f64> {
    let in_unit = |&(unit, size): &(&str, f64)| {
        let pattern = format!(r"(?i)(?:{before})(\d+(?:,\d{{3}})*(?:\.\d+)?) *(?:{unit})");
        let number = regex(&pattern).captures(text)?.get(1)?;
        let value = number.as_str().replace(',', "").parse::<f64>().ok()? * size;
        // To three decimals, or 700 ms would be 0.7000000000000001 s.
        Some((number.start(), (value * 1000.0).round() / 1000.0))
    };
    units.iter().filter_map(in_unit).min_by_key(|&(place, _)| place).map(|(_, value)| value)
}

/// That is where the sites put the title.
fn line_above_limits(statement: &str) -> Option<&str> {
    let limits = regex(&limit_line()).find(statement)?;
    let line = statement[..limits.start()].lines().next_back()?.trim_start_matches('#');
    (line.chars().count() <= 80 && !line.ends_with('.')).then_some(line)
}

/// Reads `5 \cdot 10^{-7}`, `1e-6`, `0.001`, `0.01%`, and `10-6`, which is how a raised `-6` is copied.
fn sizes(sentence: &str) -> impl Iterator<Item = f64> + use<> {
    let power = r"(?:([\d.]+) ?(?:[*×·⋅]|\\times|\\cdot) ?)?10[\s^{(]*|([\d.]+)[eE]";
    let size = regex(&format!(r"\b(?:{power})[-−]\s*(\d\d?)\b|\b(0\.\d+)(\s?\\?%)?"));
    let value = |found: Captures| {
        let part = |index| found.get(index).map(|part| part.as_str());
        let digits = part(1).or(part(2)).or(part(4)).unwrap_or("1");
        let power = part(3).or(part(5).and(Some("2"))).unwrap_or("0");
        format!("{digits}e-{power}").parse().ok()
    };
    size.captures_iter(sentence).filter_map(value).collect_vec().into_iter()
}
