//! What is copied along with a sample: its titles above, and its output below.

use std::io::{self, Cursor, Read};
use std::mem;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Note;
use crate::scanner::window::Window;
use crate::words::{printable, shortened};
use crate::{Result, Scanner};

/// What the heading of a sample's output says. The last is `출력` in CP949.
const OUTPUT_WORDS: [&[u8]; 4] =
    [b"output", "출력".as_bytes(), "기댓값".as_bytes(), b"\xC3\xE2\xB7\xC2"];

impl Scanner<'_> {
    /// Skips everything above the data, on the first call.
    pub(in crate::scanner) fn skip_preamble(&mut self) -> Result<()> {
        if mem::replace(&mut self.tools.pasted.started, true) || self.wants_site_form() {
            return Ok(());
        }
        self.honour_byte_order_mark()?;
        self.skip(true)?;
        let mut first = None;
        let mut titles = 0;
        while self.tools.pasted.numbers_only {
            let Some(title) = self.short_line()?.filter(|line| is_title(line)) else { break };
            let text = match str::from_utf8(title) {
                Ok(_) => format!("skipped the title `{}`", shortened(printable(title), 40)),
                Err(_) => "skipped the title".into(),
            };
            first.get_or_insert_with(|| Note { line: self.window.line(), text });
            titles += 1;
            self.skip_to_line_end()?;
            self.skip(true)?;
        }
        if let (Some(note), 2..) = (&mut first, titles) {
            note.text += &format!(" and {} more", titles - 1);
        }
        self.tools.pasted.notes.extend(first);
        self.tools.pasted.past_titles = true;
        Ok(())
    }

    /// Ends the input at the heading of a sample's output, and says whether one stands here.
    pub(super) fn skip_sample_output(&mut self) -> Result<bool> {
        let is_numeric = matches!(self.window.byte(0)?, Some(b'-' | b'+'));
        if is_numeric || !self.tools.pasted.past_titles || self.follows_data() {
            return Ok(false);
        }
        if !self.short_line()?.is_some_and(is_output_heading) {
            return Ok(false);
        }
        let text = "skipped the sample's output, from here to the end".into();
        self.tools.pasted.notes.push(Note { line: self.window.line(), text });
        self.window.end_here();
        Ok(true)
    }

    /// The decoder waits for three bytes, which a terminal may never send, so plain text is
    /// kept from it.
    fn honour_byte_order_mark(&mut self) -> Result<()> {
        if let Some(0xEF | 0xFE | 0xFF) = self.window.byte(0)? {
            let arrived = Cursor::new(self.window.rest().to_vec());
            let to_come = mem::replace(&mut self.window.source, Box::new(io::empty()));
            let decoded = DecodeReaderBytesBuilder::new()
                .utf8_passthru(true)
                .strip_bom(true)
                .build(arrived.chain(to_come));
            self.window = Window::new(Box::new(decoded));
        }
        Ok(())
    }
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
