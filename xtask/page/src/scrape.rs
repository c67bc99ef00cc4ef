//! A page as the user saved it: HTML, Markdown or copied text.

mod copied;
mod facts;
mod headings;
mod markup;
mod table;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};
use itertools::Itertools;
use markup::Document;

use super::{Page, Sample};
use contest_run::text::regex;

pub(super) fn read(path: &Path, text: &str) -> Result<Page> {
    let is_named_markdown = path.extension().is_some_and(|ending| ending == "md");
    let as_markup = |document| headings::read(&document).and_then(or_table);
    let as_text = || copied::read(text).and_then(or_table);
    let mut page =
        if !is_named_markdown && text.trim_start().starts_with('<') && text.contains("</") {
            as_markup(Document::from_html(text))
        } else if is_named_markdown
            || ["```", "<pre", "<table"].iter().any(|mark| text.contains(mark))
        {
            // Markdown need not mark all its samples. Then it is no better than text.
            let marked = as_markup(Document::from_markdown(text));
            match (&marked, as_text()) {
                (Ok(page), Ok(plain)) if adds_samples(&plain, page) => Ok(plain),
                (Ok(page), _) if !page.samples.is_empty() => marked,
                (_, Ok(plain)) if plain.samples.is_empty() => marked,
                (_, plain) => plain,
            }
        } else {
            as_text()
        }?;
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
     <math><mrow><mrow>2</mrow>5</mrow><annotation>2^5</annotation></math>\
     <h2>Sample Input</h2><pre>7</pre><h2>Sample Output</h2><pre>8</pre>",
    "Input\n1 ≤ A_i < 10^9 + 2^{i-1}\nx\ny\n2^5\nSample Input\nSample Output", &[]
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
    let page = read(Path::new(file), text).unwrap();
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
    let page = read(Path::new("page.md"), &(sample(first) + &sample(second))).unwrap();
    assert_eq!(page.samples.iter().map(|sample| sample.input.trim_end()).collect_vec(), inputs);
}
