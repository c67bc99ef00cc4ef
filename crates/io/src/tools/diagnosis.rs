//! Errors in detail, for a person: what stands there, an excerpt with a caret, and hints.

use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

use crate::scanner::buffer::{Buffer, HISTORY};
use crate::scanner::hooks::{LONGEST_NUMBER, Layout, LineState};
use crate::{Error, Result};

/// How many characters an excerpt shows on each side of the caret.
const EXCERPT: usize = HISTORY / 4 - 2;

/// The whole message: file, place, excerpt, caret and hints.
pub(super) fn report(error: &Error, file: &str) -> String {
    let gap = if error.line().is_some() { "" } else { " " };
    let mut report = format!("{file}:{gap}{error}");
    let [before, after] = &error.0.excerpt;
    if !before.is_empty() || !after.is_empty() {
        report += &format!("\n  | {before}{after}\n  | {}^", " ".repeat(before.width()));
    }
    error.0.hints.iter().fold(report, |report, hint| report + "\nhint: " + hint)
}

/// Makes `error` point at the mark, and show the text around it.
pub(super) fn locate(buffer: &mut Buffer, mut error: Error) -> Error {
    error.0.place = Some(buffer.place());
    // The excerpt must not depend on the pieces in which its line arrives.
    let ends_line =
        |&ahead: &usize| !matches!(buffer.byte(ahead), Ok(Some(0..=9 | 11 | 12 | 14..)));
    let ahead = (0..HISTORY).find(ends_line).unwrap_or(HISTORY);
    let end = (buffer.cursor + ahead).min(buffer.mark + HISTORY);
    let after = shortened(printable(&buffer.bytes[buffer.mark..end]), EXCERPT);
    let mut before = printable(buffer.before_mark());
    if let Some((index, last)) = before.char_indices().nth_back(EXCERPT) {
        before.replace_range(..index + last.len_utf8(), "…");
    }
    error.0.excerpt = [before, after];
    error
}

/// An error that names the `length` bytes at the mark.
pub(super) fn unexpected(buffer: &mut Buffer, expected: &dyn Display, length: usize) -> Error {
    let token = &buffer.rest()[..length];
    let found = format!("`{}`", shortened(printable(token), 24));
    let hint = match str::from_utf8(token) {
        _ if token.contains(&0) => {
            Some("the input is binary, or UTF-16 without a byte-order mark; save it as UTF-8")
        }
        Err(_) if length < LONGEST_NUMBER => {
            Some("this is not UTF-8 text; save the input as UTF-8")
        }
        Ok(text) if text.contains(is_look_alike) => {
            Some("this has a dash or a full-width digit; retype it with plain `-` and digits")
        }
        _ => None,
    };
    let error = locate(buffer, Error::new(expected, found));
    hint.into_iter().fold(error, Error::with_hint)
}

/// An error that says what stands at the mark in place of a token.
pub(super) fn missing(
    buffer: &mut Buffer,
    expected: &dyn Display,
    line: LineState,
) -> Result<Error> {
    let found = match buffer.byte(0)? {
        None => "the end of the input",
        Some(b'#') => "a comment",
        Some(_) => "the end of the line",
    };
    let mut error = locate(buffer, Error::new(expected, found));
    if line.layout == Layout::OneLine {
        return Ok(error.with_hint(
            "the first line goes on after its own values, so it has to hold the whole input",
        ));
    }
    error.0.values_on_line = line.is_open.then_some(line.values);
    Ok(error)
}

/// Whether it passes on screen for a part of a number.
fn is_look_alike(character: char) -> bool {
    matches!(character, '\u{2010}'..='\u{2015}' | '－' | '０'..='９')
}

/// `bytes` as one line that is safe on a terminal: whatever is invisible or not UTF-8 is escaped.
pub(super) fn printable(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '"' | '\'' | '\\' => text.push(c),
                _ => text.extend(c.escape_debug()),
            }
        }
        for byte in chunk.invalid() {
            text += &format!("\\x{byte:02x}");
        }
    }
    text
}

/// `text`, cut off with an ellipsis after `most` characters.
pub(super) fn shortened(mut text: String, most: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(most) {
        text.replace_range(end.., "…");
    }
    text
}
