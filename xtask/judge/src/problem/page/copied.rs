//! Samples and limits in text that was copied off a page.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use regex_lite::Regex;
use serde_json::Value;

use super::{Page, Sample};

/// A heading, with whatever Markdown and the page's copy button have left around it.
const HEADING: &str = r"(?i)^[#*\[ ]*(?:(?:예제|sample|example)\s*(입력|출력|input|output)|(입력|출력)\s*예[시제]?|(入力|出力)例)[ #]*\d*[\]*: ]*(?:복사|copy)?$";
/// What follows the last sample.
const AFTERWORD: &str = r"(?i)^[#* ]*(?:힌트|노트|출처|알고리즘 분류|메모|채점 및 기타 정보|비슷한 문제|시간 제한|메모리 제한|hints?|notes?|source|explanation.*|language|source code|rule(?: glossary.*)?|\d{4}-\d\d-\d\d \(\w+\))[*: ]*$";

pub(super) fn parse(text: &str) -> Result<Page> {
    let text = text.replace('\u{A0}', " ");
    let mut page = Page { samples: samples(&text)?, ..Page::default() };
    if page.samples.is_empty() {
        (page.parameters, page.samples) = table(&text)?;
        // Programmers states no limit. This is its usual time-out.
        page.seconds = Some(10.0);
    }
    ensure!(
        !page.samples.is_empty(),
        "found no sample: expected headings such as `예제 입력 1` or `Sample Input 1`, or a table of \
         arguments that ends in a `result` column. For other pages, try `listen`"
    );
    let heading = Regex::new(HEADING)?;
    let prose = text.lines().map(str::trim).take_while(|line| !heading.is_match(line));
    page.statement = prose.filter(|line| !line.is_empty()).join("\n");
    let number_after = |label: &str, unit: &str| -> Result<Option<f64>> {
        let pattern = format!(r"(?is)(?:{label}).{{0,120}}?(\d+(?:\.\d+)?)\s*(?:{unit})");
        Ok(Regex::new(&pattern)?.captures(&text).and_then(|found| found[1].parse().ok()))
    };
    let seconds = number_after("시간 제한|time limit|実行時間制限", r"초|sec|s\b")?;
    page.seconds = seconds.or(page.seconds);
    page.megabytes = number_after("메모리 제한|memory limit|メモリ制限", "MB|MiB|megabytes")?;
    Ok(page)
}

fn samples(text: &str) -> Result<Vec<Sample>> {
    let heading = Regex::new(HEADING)?;
    let afterword = Regex::new(AFTERWORD)?;
    let lines = text.lines().map(str::trim_end).collect_vec();
    let starts = lines.iter().positions(|line| heading.is_match(line.trim())).collect_vec();
    let is_input = |start: usize| {
        ["입력", "入力", "input"].iter().any(|word| lines[start].to_lowercase().contains(word))
    };
    let body = |start: usize| {
        let below = lines[start + 1..].iter().copied();
        let is_own = |line: &&str| !heading.is_match(line.trim()) && !afterword.is_match(line);
        data(&below.take_while(is_own).collect_vec(), !is_input(start))
    };
    let sample = |pair: &[usize]| match *pair {
        [input, output] if is_input(input) && !is_input(output) => {
            Ok(Sample { input: body(input), output: body(output) })
        }
        _ => bail!(
            "line {}: a sample needs an input heading, and then an output heading",
            pair[0] + 1
        ),
    };
    starts.chunks(2).map(sample).collect()
}

/// The data under a heading. An output may have an explanation below it.
fn data(lines: &[&str], is_output: bool) -> String {
    let is_button = |line: &&&str| matches!(line.trim(), "" | "Copy" | "복사");
    let lines = lines.iter().skip_while(is_button).copied().collect_vec();
    let is_fence = |line: &&str| line.starts_with("```");
    let is_prose = |line: &&str| {
        let has_words =
            line.split(' ').filter(|word| word.contains(char::is_alphabetic)).count() > 1;
        has_words && line.ends_with(['.', ':']) || line.ends_with('。')
    };
    let own = match lines.first() {
        Some(first) if is_fence(first) => lines[1..].split(is_fence).next().unwrap_or_default(),
        // An answer that is itself a sentence may go on in sentences.
        Some(first) if is_output && !is_prose(first) => {
            lines.split(is_prose).next().unwrap_or_default()
        }
        _ => &lines,
    };
    own.join("\n").trim_end().into()
}

/// Programmers' table: a column for each argument, and the last for the result.
fn table(text: &str) -> Result<(Vec<String>, Vec<Sample>)> {
    fn cells(line: &str) -> Vec<&str> {
        match line.trim().strip_prefix('|') {
            Some(inside) => inside.trim_end_matches('|').split('|').map(str::trim).collect(),
            None => line.trim().split('\t').map(str::trim).collect(),
        }
    }
    // A column of remarks may follow the result.
    let width = |header: &str| {
        let is_result =
            |name: &&str| ["result", "return", "answer"].contains(&name.to_lowercase().as_str());
        cells(header)
            .iter()
            .rposition(is_result)
            .filter(|&column| column > 0)
            .map(|column| column + 1)
    };
    let lines = text.lines().zip(1..).skip_while(|(line, _)| width(line).is_none());
    let mut lines = lines.filter(|(line, _)| !line.chars().all(|c| "|-: ".contains(c)));
    let Some((header, columns)) = lines.next().and_then(|(line, _)| Some((line, width(line)?)))
    else {
        return Ok(Default::default());
    };
    let parameters = cells(header).into_iter().take(columns - 1).map_into().collect();
    let sample = |(line, number): (&str, usize)| {
        let values: Result<Vec<_>> = cells(line).into_iter().take(columns).map(json).collect();
        let mut values = values.with_context(|| format!("line {number}"))?;
        ensure!(values.len() == columns, "line {number}: expected {columns} columns");
        let output = values.pop().unwrap_or_default();
        Ok(Sample { input: values.join(", "), output })
    };
    Ok((parameters, lines.take_while(|(line, _)| cells(line).len() > 1).map(sample).try_collect()?))
}

/// A cell as JSON. Pages also write `True`, curly quotes and Markdown's code marks.
fn json(cell: &str) -> Result<String> {
    let cell = cell.trim_matches('`');
    let spellings = [cell.into(), cell.replace(['“', '”'], "\""), cell.to_lowercase()];
    let valid = spellings.into_iter().find(|text| serde_json::from_str::<Value>(text).is_ok());
    valid.with_context(|| {
        format!("`{cell}` is not a JSON value; if it is a string, put it in quotes")
    })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case::boj(
        "시간 제한\t메모리 제한\t제출\n0.5 초\t128 MB\t77\n입력\n두 수\n예제 입력 1  복사\n1 2\n\n\
         예제 출력 1  복사\n3\n둘을 더하면 삼이 된다.\n예제 입력 2 \n 4\n\n5\n예제 출력 2 \n9\n\n9\n출처\n대회\n",
        &[("1 2", "3"), (" 4\n\n5", "9\n\n9")], Some(0.5), Some(128.0)
    )]
    #[case::english(
        "Time Limit: 2 sec / Memory Limit: 1024 MB\nSample Input 1\nCopy\n1 2\nSample Output 1\n\
         Copy\n3\nThe two add up to three.\n\n### Sample Input 2\n```\n4 5\n```\nSample Output 2:\n9\n",
        &[("1 2", "3"), ("4 5", "9")], Some(2.0), Some(1024.0)
    )]
    #[case::programmers(
        "입출력 예\nwords\tk\tresult\n[\"a b\", \"가\"]\t2\t\"a\"\n[]\t0\tTrue\n입출력 예 설명\n",
        &[("[\"a b\", \"가\"], 2", "\"a\""), ("[], 0", "true")], Some(10.0), None
    )]
    #[case::atcoder(
        "入力例 1\n1\n出力例 1\n2\nWe have 1+1=2.\n入力例 2\n3\n出力例 2\n6\n2026-01-02 (Fri)\n10:00:00\n",
        &[("1", "2"), ("3", "6")], None, None
    )]
    #[case::remarks("n\tanswer\t설명\n2\t4\t둘의 제곱\n", &[("2", "4")], Some(10.0), None)]
    #[case::markdown("| n | return |\n|---|---|\n| `3` | [1] |\n", &[("3", "[1]")], Some(10.0), None)]
    fn pages_give_samples_and_limits(
        #[case] text: &str,
        #[case] samples: &[(&str, &str)],
        #[case] time: Option<f64>,
        #[case] memory: Option<f64>,
    ) {
        let page = super::parse(text).unwrap();
        let found: Vec<_> = page.samples.iter().map(|s| (&s.input[..], &s.output[..])).collect();
        assert_eq!((&found[..], page.seconds, page.megabytes), (samples, time, memory));
    }

    #[rstest]
    #[case("nothing here", "found no sample")]
    #[case("\n예제 입력 1\n1\n", "line 2: a sample needs")]
    #[case("n\tresult\nabc\t1\n", "line 2: `abc` is not a JSON value")]
    fn unclear_pages_are_refused(#[case] text: &str, #[case] message: &str) {
        let error = format!("{:#}", super::parse(text).unwrap_err());
        assert!(error.starts_with(message), "{error}");
    }
}
