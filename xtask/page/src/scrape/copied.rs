//! Samples in text that was copied off a page. Nothing there marks where an output ends and its
//! explanation begins, so each line that is left out or in doubt is named in a note.

use std::ops::Range;

use anyhow::Result;
use contest_run::text;
use itertools::Itertools;

use super::headings::{self, BUTTONS, heading};
use super::{Page, Sample};

/// The headings that follow an output. Their letter case tells them from most data.
const AFTERWORD: &str = r"힌트|노트|출처|알고리즘 분류|메모|채점 및 기타 정보|비슷한 문제|시간 제한|메모리 제한|입출력 예 설명|Hints?|HINT|Notes?|Source(?: Code)?|Explanation.*|Language|Rule(?: Glossary.*)?|\d{4}-\d\d-\d\d \(\w+\)";

struct Reader<'a> {
    lines: &'a [&'a str],
    notes: Vec<String>,
    /// Empty lines that were taken for spacing.
    spacing: Vec<usize>,
}

pub(super) fn read(text: &str) -> Result<Page> {
    let text = text.replace('\u{A0}', " ");
    let lines = text.lines().collect_vec();
    let headings = headings::find(&lines)?;
    // A line is a button, and not data, if it stands under every heading.
    let buttons_under = |&at: &usize| {
        lines[at + 1..].iter().take_while(|line| BUTTONS.contains(&line.trim())).count()
    };
    let buttons = headings.iter().map(buttons_under).min().unwrap_or(0);

    let mut reader = Reader { lines: &lines, notes: Vec::new(), spacing: Vec::new() };
    let mut data = Vec::new();
    for (input, output) in headings.iter().copied().tuples() {
        let next = headings.iter().copied().find(|&at| at > output).unwrap_or(lines.len());
        data.push(reader.input(input + 1 + buttons..output));
        data.push(reader.output(output + 1 + buttons..next));
    }
    let Reader { mut notes, spacing, .. } = reader;
    if !spacing.is_empty() {
        let numbers = spacing.iter().map(|at| at + 1).join(", ");
        notes.push(format!("these empty lines beside a sample are left out: {numbers}"));
    }
    let samples = data.iter().map(|range| lines[range.clone()].join("\n")).tuples();
    let prose = (0..lines.len()).filter(|at| !data.iter().any(|range| range.contains(at)));
    Ok(Page {
        samples: samples.map(|(input, output)| Sample { input, output }).collect(),
        statement: prose.map(|at| lines[at]).join("\n"),
        notes,
        ..Page::default()
    })
}

impl Reader<'_> {
    /// The lines of an input, out of all that stand under its heading.
    fn input(&mut self, all: Range<usize>) -> Range<usize> {
        let own = self.trimmed(all.clone());
        if let Some(fenced) = self.fenced(&own) {
            return fenced;
        }
        self.spacing.extend(all.filter(|at| !own.contains(at)));
        if let Some(at) = own.clone().find(|&at| is_odd(self.lines[at])) {
            self.note(at, "is kept in an input, but may not be data");
        }
        own
    }

    /// The lines of an output, out of all that stand under its heading.
    fn output(&mut self, all: Range<usize>) -> Range<usize> {
        let mut own = self.trimmed(all.clone());
        if let Some(fenced) = self.fenced(&own) {
            return fenced;
        }
        self.spacing.extend(all.start..own.start);
        let lines = self.lines;
        let is_afterword = heading(AFTERWORD);
        if let Some(at) = own.clone().skip(1).find(|&at| is_afterword(lines[at])) {
            // Only a change of script shows that the word is no data.
            if lines[at].is_ascii() == lines[own.start].is_ascii() {
                self.note(at, "is left out as a heading, with what follows, but may be data");
            }
            own = self.trimmed(own.start..at);
        }
        if let Some(offset) = explanation(&lines[own.clone()]) {
            self.note(own.start + offset, "is left out as an explanation, with what follows");
            own = self.trimmed(own.start..own.start + offset);
        }
        let is_heading = !own.is_empty() && is_afterword(lines[own.start]);
        if let Some(offset) = is_heading.then_some(0).or_else(|| doubtful(&lines[own.clone()])) {
            self.note(own.start + offset, "is kept in an output, but may not be data");
        }
        own
    }

    /// Without the empty lines at both ends.
    fn trimmed(&self, range: Range<usize>) -> Range<usize> {
        let filled = range.clone().filter(|&at| !self.lines[at].trim().is_empty());
        let ends = filled.minmax().into_option();
        ends.map_or(range.start..range.start, |(first, last)| first..last + 1)
    }

    /// What lies inside, if the lines begin with a Markdown fence.
    fn fenced(&self, range: &Range<usize>) -> Option<Range<usize>> {
        let (open, close) =
            range.clone().filter(|&at| self.lines[at].starts_with("```")).next_tuple()?;
        (open == range.start).then_some(open + 1..close)
    }

    fn note(&mut self, at: usize, verdict: &str) {
        let line = text::excerpt(self.lines[at].as_bytes(), 0, 1);
        self.notes.push(format!("line {} {verdict}: {line}", at + 1));
    }
}

/// Where an output's explanation begins: at a change of script, or at sentences that run to the end.
fn explanation(lines: &[&str]) -> Option<usize> {
    let (first, last) = (lines.first()?, lines.last()?);
    let ends_in_prose = is_sentence(last) && !is_sentence(first);
    lines.iter().position(|line| {
        let is_new_sentence = ends_in_prose && is_sentence(line) && !begin_alike(line, first);
        is_new_sentence || first.is_ascii() && !line.is_ascii()
    })
}

/// The first line of an output that is a sentence, follows a gap, or has a new kind of character,
/// as `1+2=3` has below `3`.
fn doubtful(lines: &[&str]) -> Option<usize> {
    let first = lines.first()?;
    (0..lines.len()).find(|&at| {
        let line = lines[at];
        let is_new = |c: char| match c {
            '0'..='9' => false,
            // A lone word, such as `IMPOSSIBLE`, is an answer. So are phrases below a phrase.
            _ if c.is_alphabetic() => is_phrase(line) && !is_phrase(first),
            _ => !first.contains(c),
        };
        let mut words = line.split_whitespace().filter(|word| word.parse::<f64>().is_err());
        let follows_gap = at > 0 && lines[at - 1].trim().is_empty();
        is_sentence(line) || is_odd(line) || follows_gap || words.any(|word| word.contains(is_new))
    })
}

/// Data is nearly always ASCII. The tag is left on a page that could not be read as markup.
fn is_odd(line: &str) -> bool {
    !line.is_ascii() || line.contains("<pre")
}

fn is_phrase(line: &str) -> bool {
    line.trim().contains(' ') && line.contains(char::is_alphabetic)
}

fn is_sentence(line: &str) -> bool {
    let words = line.split(' ').filter(|word| word.contains(char::is_alphabetic));
    words.count() > 1 && line.trim_end().ends_with(['.', ':'])
}

/// As `Case 1: 5` and `Case 2: No solution.` do.
fn begin_alike(a: &str, b: &str) -> bool {
    a.contains(' ') && b.contains(' ') && a.split(' ').next() == b.split(' ').next()
}
