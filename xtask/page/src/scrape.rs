//! A page as the user saved it: HTML, Markdown or copied text.

mod copied;
mod facts;
mod headings;
mod markup;
mod mathml;
mod table;

use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, ensure};
use contest_run::text::{self, regex};
use encoding_rs::Encoding;
use itertools::{Itertools, chain};

use super::{Page, Sample};
use markup::Document;

/// A file's text. One that is not UTF-8 may name its encoding in a `<meta>`.
pub(super) fn decoded(path: &Path) -> Result<String> {
    let guessed = text::read(path)?;
    let meta = regex(r#"(?i)<meta[^>]*charset=["']?([\w-]+)"#).captures(&guessed);
    let bytes = fs::read(path)?;
    Ok(match meta.and_then(|meta| Encoding::for_label(meta[1].as_bytes())) {
        Some(encoding) if str::from_utf8(&bytes).is_err() => encoding.decode(&bytes).0.into(),
        _ => guessed,
    })
}

/// A page for each task.
pub(super) fn read(path: &Path, text: &str) -> Result<Vec<Page>> {
    let is_named_markdown = path.extension().is_some_and(|ending| ending == "md");
    if !is_named_markdown && text.trim_start().starts_with('<') && text.contains("</") {
        let Document { title, blocks, .. } = Document::from_html(text);
        let tasks = tasks(&blocks.iter().map(|block| &*block.text).collect_vec());
        let title = title.filter(|_| tasks.len() == 1);
        let read = |task| headings::read(&blocks[task], title.clone()).and_then(or_table);
        return tasks.into_iter().map(|task| finished(read(task)?)).collect();
    }
    let is_markdown =
        is_named_markdown || ["```", "<pre", "<table"].iter().any(|mark| text.contains(mark));
    let lines = text.lines().collect_vec();
    let read = |task: Range<usize>| {
        let text = lines[task].join("\n");
        let plain = copied::read(&text).and_then(or_table);
        let page = if is_markdown { markdown(&text, plain) } else { plain }?;
        finished(Page { is_copied: true, ..page })
    };
    tasks(&lines).into_iter().map(read).collect()
}

/// A task begins at the title above its time limit, and has samples.
fn tasks(lines: &[&str]) -> Vec<Range<usize>> {
    let (limit, is_sample) = (regex(&facts::limit_line()), headings::heading(&headings::any()));
    let has_sample = |lines: &[&str]| lines.iter().any(|line| is_sample(line));
    let titles = lines.iter().positions(|line| limit.is_match(line));
    let titles = titles.filter_map(|at| lines[..at].iter().rposition(|line| !line.is_empty()));
    let starts = chain!(titles, [lines.len()]).tuple_windows();
    let starts = starts.filter(|&(start, end)| has_sample(&lines[start..end])).skip(1);
    let ends = chain!([0], starts.map(|(start, _)| start), [lines.len()]);
    ends.tuple_windows().map(|(start, end)| start..end).collect()
}

/// Markdown need not mark all its samples. Then it is no better than `plain`, the same as text.
fn markdown(text: &str, plain: Result<Page>) -> Result<Page> {
    let Document { title, blocks, .. } = Document::from_markdown(text);
    let marked = headings::read(&blocks, title).and_then(or_table);
    match (&marked, plain) {
        (Ok(page), Ok(plain)) if adds_samples(&plain, page) => Ok(plain),
        (Ok(page), _) if !page.samples.is_empty() => marked,
        (_, Ok(plain)) if plain.samples.is_empty() => marked,
        (_, plain) => plain,
    }
}

fn finished(mut page: Page) -> Result<Page> {
    ensure!(
        !page.samples.is_empty(),
        "found no sample: expected headings such as `예제 입력 1` or `Sample Input 1`, or a table of \
         arguments that ends in a `result` column. For other pages, try `listen`"
    );
    let tidy = |line: &str| line.trim().split(' ').filter(|word| !word.is_empty()).join(" ");
    page.statement = page.statement.lines().map(tidy).filter(|line| !line.is_empty()).join("\n");
    facts::read(&mut page);
    Ok(page)
}

/// Whether `page` has every sample of `other`, and more.
fn adds_samples<'a>(page: &'a Page, other: &'a Page) -> bool {
    let samples = |page: &'a Page| -> BTreeSet<_> {
        page.samples.iter().map(|pair| (pair.input.trim_end(), pair.output.trim_end())).collect()
    };
    let (own, others) = (samples(page), samples(other));
    own.is_superset(&others) && own != others
}

fn or_table(mut page: Page) -> Result<Page> {
    if page.samples.is_empty() {
        table::read(&mut page)?;
    }
    Ok(page)
}

#[cfg(test)]
#[rstest::rstest]
#[case::html(
    "page",
    "<script>a<b</script><h2>Input</h2><p>1 &le; A<sub>i</sub>\n  &lt; 10<sup>9</sup> + 2<sup>i-1</sup><ul><li>x<li>y</ul>\
     <math><semantics><mrow><mrow>2</mrow>5</mrow><annotation>2^5</annotation></semantics></math>\
     <h2>Sample Input</h2><pre>7</pre><h2>Sample Output</h2><pre>8</pre>",
    "Input\n1 ≤ A_i < 10^9 + 2^{i-1}\nx\ny\n2^5\nSample Input\nSample Output", &[]
)]
#[case::mathjax_with_tex(
    "page",
    "<p><mjx-container class='MathJax'><mjx-math><mjx-utext>가</mjx-utext></mjx-math><mjx-assistive-mml>\
     <math><mi>N</mi></math></mjx-assistive-mml><span class='mjx-copytext'>$N$</span></mjx-container>, H<sub>a </sub>≤ 9\
     <h2>Sample Input</h2><pre>7</pre><h2>Sample Output</h2><pre>8</pre>",
    "$N$, H_a ≤ 9\nSample Input\nSample Output", &[]
)]
#[case::mathjax_without_tex(
    "page",
    "<p><mjx-container class='MathJax'><svg><text>가</text></svg><math> <msub><mi>a</mi><mi>i</mi></msub> \
     <mo>mod</mo><mn>2</mn><mspace/><mn>000</mn><mo>≤</mo><mfrac><msup><mn>10</mn><mn>5</mn></msup><mn>2</mn></mfrac>\
     </math></mjx-container><h2>Sample Input</h2><pre>7</pre><h2>Sample Output</h2><pre>8</pre>",
    "a_{i} mod 2000≤\\frac{10^{5}}{2}\nSample Input\nSample Output", &[]
)]
#[case::broken_formula(
    "page",
    "<p>N ≤ <math><msup><mn>10</mn><mn>9</mn></p><h2>Sample Input</h2><pre>7</pre><h2>Sample Output</h2><pre>8</pre>",
    "N ≤\nSample Input\nSample Output", &[]
)]
#[case::markdown(
    "page.md",
    "## 제한\n- N*M or M*N,\n$5\\,000_i$ **and** 10<sup>5</sup>\n\n|n|m|result|\n|-|-|-|\n|1|2|3|",
    "제한\nN*M or M*N, $5\\,000_i$ and 10^5\nn\tm\tresult", &["n", "m"]
)]
#[case::text("page", "A  <b>\n\n예제 입력\n7\n예제 출력\n8\n힌트", "A <b>\n예제 입력\n예제 출력\n힌트", &[])]
fn the_statement_is_the_prose(
    #[case] file: &str,
    #[case] text: &str,
    #[case] prose: &str,
    #[case] names: &[&str],
) {
    let page = read(Path::new(file), text).unwrap().remove(0);
    assert_eq!(page.statement, prose);
    assert_eq!(page.parameters, names);
}

#[cfg(test)]
#[rstest::rstest]
#[case::last_is_bare("```\n1 2\n```", "3 4", &["1 2", "3 4"])]
#[case::first_is_bare("1 2", "```\n3 4\n```", &["1 2", "3 4"])]
#[case::data_like_headings(
    "```\n1\n```", "```\nSample Output\nSample Input\n```", &["1", "Sample Output\nSample Input"]
)]
fn markdown_may_fence_only_some_samples(
    #[case] first: &str,
    #[case] second: &str,
    #[case] inputs: &[&str],
) {
    let sample = |data: &str| format!("예제 입력\n{data}\n\n예제 출력\n```\n0\n```\n\n");
    let page = read(Path::new("page.md"), &(sample(first) + &sample(second))).unwrap().remove(0);
    assert_eq!(page.samples.iter().map(|sample| sample.input.trim_end()).collect_vec(), inputs);
}

#[test]
fn a_sample_that_is_cut_short_is_an_error() {
    let page = "<h2>Sample Input</h2><pre>7</pre><h2>Sample Output</h2><pre>2";
    let error = read(Path::new("page"), page).unwrap_err().to_string();
    assert!(error.contains("follows `Sample Output`"), "{error}");
}
