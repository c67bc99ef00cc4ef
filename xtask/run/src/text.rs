//! Users' text: reading it as it was saved, and showing it safely.

use std::ffi::OsStr;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use itertools::Itertools;
use regex_lite::Regex;

const WIDEST_LINE: usize = 160;

/// A file's text with plain line ends, in whatever encoding it was saved.
pub fn read(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", shown(path)))?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    // A byte-order mark overrides the guess.
    let (text, ..) = detector.guess(Some(b"kr"), Utf8Detection::Allow).decode(&bytes);
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// `text` with a line end after its last line.
pub fn ended(mut text: String) -> String {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

/// `text` with everything escaped that a terminal would act on, except line ends.
pub fn safe(text: &str) -> String {
    text.split('\n').map(|line| printable(line.as_bytes())).join("\n")
}

/// `bytes` as one line, in which whatever is invisible or not UTF-8 is escaped.
fn printable(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '"' | '\'' | '\\' => text.push(c),
                _ => text.extend(c.escape_debug()),
            }
        }
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}

/// `text`, cut off with an ellipsis after `most` characters.
pub fn shortened(mut text: String, most: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(most) {
        text.replace_range(end.., "…");
    }
    text
}

/// "1 step", "2 steps".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// At most `most` lines of `bytes` from line `first` on, escaped and cut short.
pub fn excerpt(bytes: &[u8], first: usize, most: usize) -> String {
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
pub fn ending(text: &str, most: usize) -> String {
    let text = text.trim_ascii_end().trim_start_matches('\n');
    match text.rmatch_indices('\n').nth(most - 1) {
        Some((end, _)) => format!("…\n{}", excerpt(&text.as_bytes()[end + 1..], 0, most)),
        None => excerpt(text.as_bytes(), 0, most),
    }
}

/// `word` as a shell needs it typed.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    safe(&shlex::try_quote(&word).unwrap_or_default())
}

/// `path` as a message names it.
pub fn shown(path: &Path) -> String {
    relative(path).display().to_string()
}

/// `path` from the current folder, if it lies inside.
fn relative(path: &Path) -> &Path {
    let path = path.strip_prefix(".").ok().filter(|rest| rest != &Path::new("")).unwrap_or(path);
    match env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok()) {
        Some(inside) if inside.as_os_str().is_empty() => Path::new("."),
        Some(inside) => inside,
        None => path,
    }
}

/// `path` as the user would type it in a command.
pub fn typed(path: &Path) -> String {
    let path = relative(path);
    let looks_like_flag = path.to_string_lossy().starts_with('-');
    quoted(if looks_like_flag { Path::new(".").join(path) } else { path.into() })
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// What a folder holds, in natural order, without hidden files.
pub fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", shown(folder)))?;
    let mut paths: Vec<_> = entries.map_ok(|entry| entry.path()).try_collect()?;
    paths.retain(|path| !file_name(path).starts_with('.'));
    paths.sort_by_cached_key(|path| natural(&file_name(path)));
    Ok(paths)
}

pub fn sha256(text: &str) -> String {
    hmac_sha256::Hash::hash(text.as_bytes()).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// For a pattern that is fixed in the source.
pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is well formed")
}

/// A key that sorts `case-2` before `case-10`.
pub fn natural(name: &str) -> Vec<(usize, String)> {
    let runs = name.chars().chunk_by(char::is_ascii_digit);
    let key = |is_number: bool, run: String| {
        if is_number {
            let number = run.trim_start_matches('0');
            (number.len(), number.to_owned())
        } else {
            (usize::MAX, run)
        }
    };
    runs.into_iter().map(|(is_number, run)| key(is_number, run.collect())).collect()
}

#[test]
fn numbers_sort_by_value() {
    let names = ["b", "a10", "a2", "10", "a02b", "9"];
    let sorted = names.into_iter().sorted_by_key(|name| natural(name)).collect_vec();
    assert_eq!(sorted, ["9", "10", "a2", "a02b", "a10", "b"]);
}
