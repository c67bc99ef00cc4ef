//! Programmers' samples: a table with a column for each argument, and then one for the result.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use regex_lite::Captures;
use serde_json::Value;

use super::headings::{EXAMPLES, heading};
use super::{Page, Sample, regex};

/// Moves the table's rows from the page's statement to its samples.
pub(super) fn read(page: &mut Page) -> Result<()> {
    let is_filled = |line: &&str| !line.chars().all(|c| "|-: \t".contains(c));
    let mut lines = page.statement.lines().filter(is_filled).collect_vec();
    // The story may have a table of its own, so one under the heading comes first.
    let start = lines.iter().copied().position(heading(EXAMPLES)).unwrap_or(0);
    let mut places = (start..lines.len()).chain(0..start);
    let Some((header, names)) = places.find_map(|at| Some((at, parameters(lines[at])?))) else {
        return Ok(());
    };
    let mut end = header + 1;
    while let Some((row, height)) = next_row(&lines[end..]) {
        let number = page.samples.len() + 1;
        let sample = sample(&row, names.len());
        page.samples.push(sample.with_context(|| format!("row {number} of the table"))?);
        end += height;
    }
    if let Some(line) = lines.get(end).filter(|line| !line.starts_with(char::is_alphabetic)) {
        page.notes.push(format!("the table of samples is taken to end above this line: {line}"));
    }
    lines.drain(header + 1..end);
    page.statement = lines.join("\n");
    page.parameters = names;
    Ok(())
}

/// The names before the result's column, if the line is a header. Remarks may follow that column.
fn parameters(line: &str) -> Option<Vec<String>> {
    let names = cells(line).into_iter().map(|name| name.trim_matches(['*', '`'])).collect_vec();
    let is_result = |name: &&str| ["result", "return", "answer"].contains(&&*name.to_lowercase());
    let count = names.iter().rposition(is_result).filter(|&count| count > 0)?;
    Some(names[..count].iter().copied().map_into().collect())
}

/// The row that `lines` begin with, and how many of them it takes. A long value may be wrapped.
fn next_row(lines: &[&str]) -> Option<(String, usize)> {
    let is_unfinished = |row: &str| {
        let last = cells(row).pop().unwrap_or_default();
        last.starts_with(['[', '{']) && parse(&respelled(last)).is_err_and(|error| error.is_eof())
    };
    let (mut row, mut height) = (lines.first()?.to_string(), 1);
    while height < lines.len() && is_unfinished(&row) {
        row = format!("{row} {}", lines[height].trim_start());
        height += 1;
    }
    (cells(&row).len() > 1).then_some((row, height))
}

fn cells(line: &str) -> Vec<&str> {
    match line.trim().strip_prefix('|') {
        Some(inside) => inside.trim_end_matches('|').split('|').map(str::trim).collect(),
        None => line.trim().split('\t').map(str::trim).collect(),
    }
}

fn sample(row: &str, arguments: usize) -> Result<Sample> {
    let values: Vec<_> = cells(row).into_iter().take(arguments + 1).map(json).try_collect()?;
    ensure!(values.len() > arguments, "expected {} columns", arguments + 1);
    Ok(Sample { input: values[..arguments].join(", "), output: values[arguments].clone() })
}

fn json(cell: &str) -> Result<String> {
    let valid = [cell.into(), respelled(cell)].into_iter().find(|text| parse(text).is_ok());
    valid.with_context(|| {
        format!("`{cell}` is not a JSON value; if it is a string, put it in quotes")
    })
}

/// Pages also write curly quotes, Markdown's code marks, and `True` outside strings.
fn respelled(cell: &str) -> String {
    let cell = cell.trim_matches('`').replace(['“', '”'], "\"");
    let lower = |found: &Captures| match &found[0] {
        string if string.starts_with('"') => string.into(),
        word => word.to_lowercase(),
    };
    regex(r#""(?:\\.|[^"\\])*"|[A-Za-z]+"#).replace_all(&cell, lower).into()
}

fn parse(text: &str) -> serde_json::Result<Value> {
    serde_json::from_str(text)
}
