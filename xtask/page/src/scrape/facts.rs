//! What a statement says of how the problem is judged, and its title.

use itertools::Itertools;

use super::{Page, regex};
use contest_grade::problem::is_on_boj;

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

pub(super) fn read(page: &mut Page) {
    limits(page);
    title(page);
    allowances(page);
    tolerance(page);
}

/// A limit stands right after its label, or in a table whose header has both labels.
fn limits(page: &mut Page) {
    let header = format!(r"{TIME}\s*\|?\s*{MEMORY}\D{{0,80}}");
    let before_time = format!(r"{header}|{TIME}[\s:：*]*");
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
    let statement = &page.statement;
    if !is_on_boj(&page.url)
        && !regex(r"시간 제한[\s|]*메모리 제한|acmicpc\.net").is_match(statement)
    {
        return;
    }
    let lacks = |extra| statement.contains(&format!("추가 {extra} 없음"));
    page.allowances = Some(match (lacks("시간"), lacks("메모리")) {
        (true, true) => "none",
        (true, false) => "boj-memory",
        (false, _) => "boj",
    });
    if statement.contains("(하단 참고)") || lacks("메모리") && !lacks("시간") {
        page.notes
            .push("the page has other limits for some languages, which were not taken".into());
    }
}

/// A tolerance lets wrong integers pass, so it is taken only if a sample's answer has decimals.
fn tolerance(page: &mut Page) {
    let on_error = regex(r"(?i)오차|誤差|\berror\b|(?:absolute|relative) (?:difference|precision)");
    let sentences = page.statement.lines().flat_map(|line| line.split(". "));
    let sentences = sentences.filter(|sentence| on_error.is_match(sentence)).collect_vec();
    let has_decimals = page.samples.iter().any(|sample| regex(r"\d\.\d").is_match(&sample.output));
    match (sentences.iter().copied().find_map(power_of_ten), has_decimals) {
        (Some(tolerance), true) => page.tolerance = Some(tolerance),
        (None, _) if sentences.is_empty() || !has_decimals => {}
        _ => page.notes.push(
            "the page may allow an error in the answer. If so, put it in problem.toml, as in \
             `tolerance = 1e-6`"
                .into(),
        ),
    }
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
    let limits = regex(&format!(r"(?im)^[#*| ]*{TIME}")).find(statement)?;
    let line = statement[..limits.start()].lines().next_back()?.trim_start_matches('#');
    (line.chars().count() <= 80 && !line.ends_with('.')).then_some(line)
}

/// Reads `10^{-6}`, `1e-6`, `0.000001`, and `10-6`, which is how a raised `-6` is copied.
fn power_of_ten(sentence: &str) -> Option<f64> {
    let found = regex(r"\b(?:10[\s^{(]*|1[eE])[-−]\s*(\d\d?)\b|\b0\.0+1\b").captures(sentence)?;
    found.get(1).map_or(found[0].into(), |power| format!("1e-{}", power.as_str())).parse().ok()
}
