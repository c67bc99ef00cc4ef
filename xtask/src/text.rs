//! Users' text: reading it as it was saved, and showing it safely.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use contest_io::words::{printable, shortened};
use encoding_rs::{EUC_KR, UTF_8};
use itertools::Itertools;

const WIDEST_LINE: usize = 160;

/// A file's text, from UTF-8, CP949, or whatever its byte-order mark names.
pub(crate) fn read(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    // This library's EUC-KR is CP949, and a byte-order mark overrides the encoding it is given.
    let guess = if str::from_utf8(&bytes).is_ok() { UTF_8 } else { EUC_KR };
    Ok(guess.decode(&bytes).0.into_owned())
}

/// `text` with everything escaped that a terminal would act on, except line ends.
pub(crate) fn safe(text: &str) -> String {
    text.split('\n').map(|line| printable(line.as_bytes())).join("\n")
}

/// At most `most` lines of `bytes` from line `first` on, escaped and cut short.
pub(crate) fn excerpt(bytes: &[u8], first: usize, most: usize) -> String {
    let lines = bytes.trim_ascii_end().split(|&byte| byte == b'\n');
    let show = |line: &[u8]| {
        let line = line[..line.len().min(8 * WIDEST_LINE)].trim_ascii_end();
        let spaced = line.split(|&byte| byte == b'\t').map(printable).join("    ");
        shortened(spaced, WIDEST_LINE)
    };
    let before = (first > 0).then(|| format!("… from line {}:", first + 1));
    let more = lines.clone().count().checked_sub(first + most).filter(|&more| more > 0);
    let after = more.map(|more| format!("… and {more} more"));
    before.into_iter().chain(lines.skip(first).take(most).map(show)).chain(after).join("\n")
}

/// The last `most` lines of `text`, escaped and cut short.
pub(crate) fn ending(text: &str, most: usize) -> String {
    let text = text.trim_ascii_end();
    let start = text.rmatch_indices('\n').nth(most - 1).map_or(0, |(index, _)| index + 1);
    format!("{}{}", if start > 0 { "…\n" } else { "" }, excerpt(&text.as_bytes()[start..], 0, most))
}

/// `word` as a shell needs it typed.
pub(crate) fn quoted(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    safe(&shlex::try_quote(&word).unwrap_or_default())
}

/// A key that sorts `case-2` before `case-10`.
pub(crate) fn natural(name: &str) -> Vec<(usize, String)> {
    let runs = name.chars().chunk_by(char::is_ascii_digit);
    let key = |(digits, run): (bool, String)| {
        if digits {
            let number = run.trim_start_matches('0');
            (number.len(), number.to_owned())
        } else {
            (usize::MAX, run)
        }
    };
    runs.into_iter().map(|(digits, run)| key((digits, run.collect()))).collect()
}

#[test]
fn numbers_sort_by_value() {
    let names =
        ["b", "a10", "a2", "10", "a02b", "9"].into_iter().sorted_by_key(|name| natural(name));
    assert_eq!(names.collect_vec(), ["9", "10", "a2", "a02b", "a10", "b"]);
}
