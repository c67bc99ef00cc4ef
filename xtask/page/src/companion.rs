//! What the browser extension Competitive Companion sends.

use anyhow::{Context, Result};
use serde::Deserialize;

use super::{Page, Sample};
use contest_grade::problem::is_on_boj;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Payload {
    name: Option<String>,
    #[serde(default)]
    url: String,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    tests: Vec<Sample>,
    #[serde(default)]
    interactive: bool,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    file_name: Option<String>,
}

pub(super) fn parse(json: &[u8]) -> Result<Page> {
    let payload: Payload =
        serde_json::from_slice(json).context("not Competitive Companion's JSON")?;
    let interactor = "the problem is interactive: to judge it, write an interactor in its folder, \
                      such as interactor.py, and the input for that as NAME.in; \
                      xtask/judge/interactive.md says how";
    Ok(Page {
        samples: payload.tests,
        notes: Vec::from_iter(payload.interactive.then(|| interactor.into())),
        is_interactive: payload.interactive,
        title: payload.name.filter(|name| !name.is_empty()),
        allowances: is_on_boj(&payload.url).then_some("boj"),
        url: payload.url,
        seconds: payload.time_limit.map(|ms| ms / 1000.0),
        megabytes: payload.memory_limit,
        input_file: payload.input.and_then(|stream| stream.file_name),
        output_file: payload.output.and_then(|stream| stream.file_name),
        ..Page::default()
    })
}
