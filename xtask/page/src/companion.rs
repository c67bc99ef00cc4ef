//! What the browser extension Competitive Companion sends.

use anyhow::{Context, Result};
use contest_grade::problem::is_on_boj;
use serde::Deserialize;

use crate::page::{Page, Sample, key};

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
    let file = |name, stream: Option<Stream>| Some(key(name, &stream?.file_name?));
    let keys = [
        is_on_boj(&payload.url).then(|| key("allowances", "boj")),
        is_on_boj(&payload.url).then(|| key("compare", "joined")),
        payload.url.contains("//codeforces.").then(|| key("compare", "tokens")),
        file("input_file", payload.input),
        file("output_file", payload.output),
    ];
    Ok(Page {
        samples: payload.tests,
        is_interactive: payload.interactive,
        title: payload.name.filter(|name| !name.is_empty()),
        url: payload.url,
        seconds: payload.time_limit.map(|ms| ms / 1000.0),
        megabytes: payload.memory_limit,
        keys: keys.into_iter().flatten().collect(),
        ..Page::default()
    })
}
