//! What is copied along with the values: odd spaces, commas, comments, fences, a sample's titles
//! and its output. What could be skipped, but probably means something else, is refused.

use std::fmt::Display;

use super::diagnosis::{locate, printable, shortened};
use super::hooks::is_integer;
use crate::scanner::buffer::Buffer;
use crate::scanner::hooks::Layout;
use crate::{Error, Result};

/// A longer line is not a title, a comment of walls or a fence.
const LONGEST_REMARK: usize = 1000;
const ZERO_WIDTH_SPACES: [char; 3] = ['\u{200B}', '\u{2060}', '\u{FEFF}'];
/// The ideographic space of CP949.
const CP949_SPACE: &[u8] = b"\xA1\xA1";
/// What the heading of a sample's output says. The last is `출력` in CP949.
const OUTPUT_WORDS: [&[u8]; 4] =
    [b"output", "출력".as_bytes(), "기댓값".as_bytes(), b"\xC3\xE2\xB7\xC2"];

#[derive(Default)]
pub(super) struct Pasted {
    pub numbers_only: bool,
    /// Whether the first token has been found: titles stand only above it.
    pub is_past_titles: bool,
    titles: usize,
    /// Each has a line and a text. That of the first title stands for them all.
    notes: Vec<(usize, String)>,
}

impl Pasted {
    /// What was skipped that a person should hear of, each beginning with its line.
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes: Vec<_> =
            self.notes.iter().map(|(line, text)| format!("{line}: {text}")).collect();
        if self.titles > 1 {
            notes[0] += &format!(" and {} more", self.titles - 1);
        }
        notes
    }

    /// Skips the title at the cursor, and says whether one stands there.
    pub(super) fn skip_title(&mut self, buffer: &mut Buffer) -> Result<bool> {
        let Some(title) = short_line(buffer)?.filter(|line| is_title(line)) else {
            return Ok(false);
        };
        let text = match str::from_utf8(title) {
            Ok(_) => format!("skipped the title `{}`", shortened(printable(title), 40)),
            Err(_) => "skipped the title".into(),
        };
        if self.titles == 0 {
            self.notes.push((buffer.line(), text));
        }
        self.titles += 1;
        skip_to_line_end(buffer).map(|()| true)
    }

    /// Skips one thing that is no data, and says whether there was one.
    pub(super) fn skip(&mut self, buffer: &mut Buffer, across_lines: bool) -> Result<bool> {
        if self.numbers_only {
            match buffer.byte(0)? {
                Some(b',' | b';') => return self.skip_separators(buffer).map(|()| true),
                Some(b'#') if across_lines => {
                    refuse_walls(buffer)?;
                    return skip_to_line_end(buffer).map(|()| true);
                }
                Some(b'`' | b'~') if across_lines && is_at_fence(buffer)? => {
                    return skip_to_line_end(buffer).map(|()| true);
                }
                _ if across_lines && self.skip_sample_output(buffer)? => return Ok(true),
                _ => {}
            }
        }
        let length = self.space_length(buffer, 0)?;
        buffer.advance(length);
        Ok(length > 0)
    }

    /// The length of the token at `start`, if pasted text ends it `length` bytes in.
    pub(super) fn token_end(
        &self,
        buffer: &mut Buffer,
        start: usize,
        length: usize,
    ) -> Result<Option<usize>> {
        let numbers_only = self.numbers_only;
        Ok(match buffer.byte(start + length)? {
            Some(b'#') if numbers_only && length == 0 => Some(0),
            Some(b'[' | b']' | b'{' | b'}' | b'=') if numbers_only => Some(length.max(1)),
            _ => (self.space_length(buffer, start + length)? > 0).then_some(length),
        })
    }

    /// The length of the wide space or the separator at `offset`, or 0 if none stands there.
    pub(super) fn space_length(&self, buffer: &mut Buffer, offset: usize) -> Result<usize> {
        let numbers_only = self.numbers_only;
        let length = match buffer.byte(offset)? {
            Some(b',' | b';' | b'"') if numbers_only => return Ok(1),
            Some(0xA1) if numbers_only && buffer.has(offset, CP949_SPACE)? => return Ok(2),
            // Every wide space takes two or three bytes of UTF-8.
            Some(0xC2) => 2,
            Some(0xE1..=0xE3 | 0xEF) => 3,
            _ => return Ok(0),
        };
        buffer.byte(offset + length - 1)?;
        let bytes = buffer.rest().get(offset..offset + length).unwrap_or_default();
        let is_space = |c: char| c.is_whitespace() || ZERO_WIDTH_SPACES.contains(&c);
        Ok(if str::from_utf8(bytes).is_ok_and(|text| text.starts_with(is_space)) {
            length
        } else {
            0
        })
    }

    /// Refuses the number at the cursor if the comma after it probably groups digits: `,ddd`
    /// follows, and that begins with a zero, is in quotes, or a value beside it is set off by a
    /// space alone.
    pub(super) fn refuse_digit_groups(
        &self,
        buffer: &mut Buffer,
        what: &dyn Display,
        length: usize,
        layout: Layout,
    ) -> Result<()> {
        if !self.numbers_only || length > 3 || buffer.byte(length)? != Some(b',') {
            return Ok(());
        }
        let mut digits = 0;
        while digits < 4 && matches!(buffer.byte(length + 1 + digits)?, Some(b'0'..=b'9')) {
            digits += 1;
        }
        if digits != 3 || !is_integer(&buffer.rest()[..length]) {
            return Ok(());
        }
        // On a single line, a space may be all that is left of a line end.
        let spaced_after = layout == Layout::OwnLines
            && buffer.byte(length + 4)? == Some(b' ')
            && matches!(buffer.byte(length + 5)?, Some(b'0'..=b'9'));
        let before = buffer.before_mark();
        let spaced_before = before.trim_ascii_end().last().is_some_and(u8::is_ascii_digit);
        let quoted = before.ends_with(b"\"");
        if !spaced_before && !spaced_after && !quoted && buffer.rest()[length + 1] != b'0' {
            return Ok(());
        }
        let found = format!("`{}`", printable(&buffer.rest()[..length + 4]));
        Err(locate(buffer, Error::new(what, found))
            .with_hint("a comma separates values; write numbers without one"))
    }

    /// Skips the comma at the cursor. More may follow it only as padding at the end of a row.
    fn skip_separators(&self, buffer: &mut Buffer) -> Result<()> {
        buffer.advance(1);
        let mut empty_cell = None;
        loop {
            buffer.mark();
            let length = match buffer.byte(0)? {
                Some(b' ' | b'\t' | b'\x0B' | b'\x0C') => 1,
                _ => self.space_length(buffer, 0)?,
            };
            match buffer.byte(0)? {
                Some(b',' | b';') if empty_cell.is_none() => {
                    let error = Error::new("a value in every cell", "an empty cell");
                    empty_cell = Some(locate(buffer, error));
                }
                None | Some(b'\r' | b'\n' | b'#') => return Ok(()),
                _ if length == 0 => return empty_cell.map_or(Ok(()), Err),
                _ => {}
            }
            buffer.advance(length);
        }
    }

    /// Ends the input at the heading of a sample's output, and says whether one stands here.
    fn skip_sample_output(&mut self, buffer: &mut Buffer) -> Result<bool> {
        let is_numeric = buffer.byte(0)? == Some(b'+');
        if is_numeric || !self.is_past_titles || follows_data(buffer) {
            return Ok(false);
        }
        if !short_line(buffer)?.is_some_and(is_output_heading) {
            return Ok(false);
        }
        let text = "skipped the sample's output, from here to the end".into();
        self.notes.push((buffer.line(), text));
        buffer.end_here();
        Ok(true)
    }
}

/// Refuses the `#` at the cursor if it reads as walls in a row of a picture.
fn refuse_walls(buffer: &mut Buffer) -> Result<()> {
    let is_drawing = |rest: &[u8]| rest.iter().all(|byte| b"#0.,;\" \t".contains(byte));
    if !follows_data(buffer) || !short_line(buffer)?.is_some_and(is_drawing) {
        return Ok(());
    }
    let error = Error::new("a number", "a bare `#`");
    Err(locate(buffer, error).with_hint("write a wall as its number; `#` begins a comment"))
}

/// Whether something stands before the mark on its line.
fn follows_data(buffer: &Buffer) -> bool {
    buffer.before_mark().iter().any(|byte| byte.is_ascii_digit() || b"]}".contains(byte))
}

fn skip_to_line_end(buffer: &mut Buffer) -> Result<()> {
    while !matches!(buffer.byte(0)?, None | Some(b'\r' | b'\n')) {
        buffer.advance(1);
        buffer.mark();
    }
    Ok(())
}

/// A fence may name a language, but a line with data on it is no fence.
fn is_at_fence(buffer: &mut Buffer) -> Result<bool> {
    Ok(short_line(buffer)?.is_some_and(|line| {
        (line.starts_with(b"```") || line.starts_with(b"~~~"))
            && line
                .split(|byte| b"`~ \t".contains(byte))
                .all(|language| language.first().is_none_or(u8::is_ascii_alphabetic))
    }))
}

/// The rest of the line, unless it is too long to be a remark.
fn short_line<'b>(buffer: &'b mut Buffer) -> Result<Option<&'b [u8]>> {
    for length in 0..LONGEST_REMARK {
        if matches!(buffer.byte(length)?, None | Some(b'\r' | b'\n')) {
            return Ok(Some(&buffer.rest()[..length]));
        }
    }
    Ok(None)
}

fn is_title(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line);
    let is_letter = |c: char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
    let unsigned = text.strip_prefix(['-', '+', '\u{2212}']).unwrap_or(&text);
    let starts_like_number =
        unsigned.strip_prefix('.').unwrap_or(unsigned).starts_with(|c: char| c.is_ascii_digit());
    // `[입력]` is a title, but any other bracket opens a literal.
    let opens_literal = text.split('[').skip(1).any(|inside| !inside.starts_with(is_letter));
    let is_code = |c: char| c == '{' || c == '=' || c.is_ascii_control() && c != '\t';
    text.contains(is_letter) && !starts_like_number && !opens_literal && !text.contains(is_code)
}

fn is_output_heading(line: &[u8]) -> bool {
    let line = line.to_ascii_lowercase();
    OUTPUT_WORDS.iter().any(|word| line.windows(word.len()).any(|part| part == *word))
}
