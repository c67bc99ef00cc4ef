//! What a statement says of how the problem is judged, and its title.

use super::{Page, regex};

const TIME: &str = "(?:시간 ?제한|time limit(?: per test)?|実行時間制限)";
const MEMORY: &str = "(?:메모리 ?제한|memory limit(?: per test)?|メモリ制限)";
/// Each unit's spellings, and its size in seconds or in megabytes.
const SECONDS: [(&str, f64); 2] = [(r"ms(?:ec)?\b|millisec", 0.001), (r"초|秒|sec|s\b", 1.0)];
const MEGABYTES: [(&str, f64); 3] = [
    (r"k(?:i?b)?\b|kilobyte", 1.0 / 1024.0),
    (r"m(?:i?b)?\b|me[gb][ai]byte", 1.0),
    (r"g(?:i?b)?\b|gigabyte", 1024.0),
];
/// What the sites put after a title.
const BADGES: &str = r"(?:\s*(?:성공|실패|다국어|스페셜 저지|서브태스크|언어 제한)|\s+(?:분류|출처|Editorial|解説))+$";

pub(super) fn read(page: &mut Page) {
    let statement = page.statement.clone();
    // A limit stands right after its label, or in a table whose header has both labels.
    let header = format!(r"{TIME}\s*\|?\s*{MEMORY}\D{{0,80}}");
    page.seconds = quantity(&statement, &format!(r"{header}|{TIME}[\s:：*]*"), &SECONDS);
    let before_memory = format!(r"{header}[\d.]+\D{{1,40}}|{MEMORY}[\s:：*]*");
    page.megabytes = quantity(&statement, &before_memory, &MEGABYTES);

    if regex(r"시간 제한[\s|]*메모리 제한|\d번[:：] |acmicpc\.net").is_match(&statement)
    {
        let lacks = |extra| statement.contains(&format!("추가 {extra} 없음"));
        page.allowances = Some(match (lacks("시간"), lacks("메모리")) {
            (true, true) => "none",
            (true, false) => "boj-memory",
            (false, _) => "boj",
        });
    }
    if statement.contains("(하단 참고)") {
        page.notes
            .push("the page has other limits for some languages, which were not taken".into());
    }

    let title = page.title.as_deref().or_else(|| line_above_limits(&statement));
    let title = title.map(|title| regex(BADGES).replace(title.trim(), "").into_owned());
    page.title = title.filter(|title| !title.is_empty());

    let on_error = regex(r"(?i)오차|誤差|(?:absolute|relative) (?:error|difference|precision)");
    let mut sentences = statement.lines().flat_map(|line| line.split(". "));
    page.tolerance = sentences.find_map(|text| tolerance(text).filter(|_| on_error.is_match(text)));
    let has_decimals = page.samples.iter().any(|sample| sample.output.contains('.'));
    if page.tolerance.is_none() && has_decimals && on_error.is_match(&statement) {
        let note = "the page allows an error, but its size could not be read: put it in \
                    problem.toml, as in `tolerance = 1e-6`";
        page.notes.push(note.into());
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
fn tolerance(sentence: &str) -> Option<f64> {
    let found = regex(r"\b(?:10[\s^{(]*|1[eE])[-−]\s*(\d\d?)\b|\b0\.0+1\b").captures(sentence)?;
    found.get(1).map_or(found[0].into(), |power| format!("1e-{}", power.as_str())).parse().ok()
}
