//! The values of flags that several commands have.

use std::time::SystemTime;

use anyhow::{Context, Result};
use contest_io::draw::Scale;

/// The value of `--size`.
pub(crate) fn size(text: &str) -> Result<i128> {
    let size = if text == "max" { Some(Scale::MAX) } else { text.parse().ok() };
    size.filter(|&size| size >= 0).context("expected a whole number, or `max`")
}

/// The value of `--memory-limit`.
pub(crate) fn megabytes(text: &str) -> Result<u32> {
    let megabytes = text.parse().ok().filter(|megabytes| (1..=1_000_000).contains(megabytes));
    megabytes.context("expected a whole number of MB, 1 to 1000000")
}

pub(crate) fn any_seed() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(1, |time| time.subsec_micros().into())
}
