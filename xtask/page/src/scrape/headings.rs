//! The headings of samples, and the samples of a page that has a `<pre>` under each.

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use super::markup::Block;
use super::{Page, Sample, regex};

/// Headings that can only be a sample's.
const FULL: &str = r"(?i)(?:예제|sample|example)\s*(?:입력|출력|input|output)|(?:입력|출력)\s*예[시제]?|(?:入力|出力)例";
/// Headings that are a sample's only in a run that `EXAMPLES` opens, as on Codeforces and Programmers.
const SHORT: &str = "Input|Output|(?:in|out)put ?Copy|입력|출력|入力|出力";
pub(super) const EXAMPLES: &str = r"(?i)examples?|samples?|입출력\s*예[시제]?|サンプル";
/// What a button beside a sample says.
pub(super) const BUTTONS: [&str; 2] = ["Copy", "복사"];

/// The words of a heading that only samples stand under.
pub(super) fn any() -> String {
    format!("{FULL}|{EXAMPLES}")
}

/// Tests a line for `words`, with a number and whatever Markdown and a button leave around them.
pub(super) fn heading(words: &str) -> impl Fn(&str) -> bool + use<> {
    let pattern = regex(&format!(r"^[#*\[\s]*(?:{words})[\s#]*\d*[\]*:\s]*(?i:복사|copy)?\s*$"));
    move |line| pattern.is_match(line)
}

/// Where the headings of the samples are: an input's, its output's, and so on.
pub(super) fn find(lines: &[&str]) -> Result<Vec<usize>> {
    let mut found = lines.iter().copied().positions(heading(FULL)).collect_vec();
    if found.is_empty() {
        // The story may have an example too, above its sections on the input and the output.
        let (is_examples, is_short) = (heading(EXAMPLES), heading(SHORT));
        let filled = (0..lines.len()).filter(|&at| !lines[at].trim().is_empty());
        let first = filled
            .tuple_windows()
            .find(|&(above, at)| is_examples(lines[above]) && is_short(lines[at]));
        if let Some((_, first)) = first {
            found.extend((first..lines.len()).filter(|&at| is_short(lines[at])));
        }
    }
    let input = regex("(?i)입력|入力|input");
    for pair in found.chunks(2) {
        if !pair.iter().map(|&at| input.is_match(lines[at])).eq([true, false]) {
            let heading = lines[pair[0]].trim();
            bail!("at `{heading}`: a sample needs an input heading, and then an output heading");
        }
    }
    Ok(found)
}

/// Takes the `<pre>` under each heading. What is left of the page is its statement.
pub(super) fn read(blocks: &[Block], title: Option<String>) -> Result<Page> {
    // No sample's data can pass for a heading.
    let lines =
        blocks.iter().map(|block| if block.is_pre { "" } else { &block.text }).collect_vec();
    let headings = find(&lines)?;
    let mut data = Vec::new();
    for &heading in &headings {
        // Side by side, both headings come before both blocks.
        let is_passed = |at: &usize| {
            BUTTONS.contains(&lines[*at]) || data.contains(at) || headings.contains(at)
        };
        let pre = (heading..lines.len()).find(|at| !is_passed(at)).filter(|&at| blocks[at].is_pre);
        data.push(
            pre.with_context(|| format!("no <pre> or code block follows `{}`", lines[heading]))?,
        );
    }

    let samples = data.iter().map(|&at| blocks[at].text.clone()).tuples();
    let prose = (0..blocks.len()).filter(|at| !data.contains(at));
    let mut page = Page {
        // AtCoder has each sample in two languages.
        samples: samples.unique().map(|(input, output)| Sample { input, output }).collect(),
        statement: prose.map(|at| &blocks[at].text).join("\n"),
        title,
        ..Page::default()
    };
    // Where only some begin with a line end, it is no habit of the page's.
    let (odd, plain): (Vec<usize>, Vec<_>) = data.iter().partition(|&&at| blocks[at].lost_line_end);
    if !odd.is_empty() && !plain.is_empty() {
        let headings = odd.iter().map(|&at| format!("`{}`", lines[at - 1])).join(", ");
        page.notes
            .push(format!("left out an empty first line under {headings}, as a browser does"));
    }
    Ok(page)
}
