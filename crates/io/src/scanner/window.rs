//! The part of the stream that is in memory, and the position in it.

use std::io::{ErrorKind, Read};

use crate::error::Place;
#[cfg(feature = "tools")]
use crate::words::{printable, shortened};
use crate::{Error, Result, plain};

const BUFFER: usize = 1 << 16;
/// The first read is small, so that a small input touches little memory.
const FIRST_BUFFER: usize = 1 << 12;
/// How many characters an excerpt shows on each side of the caret.
const EXCERPT: usize = 30;
/// How many bytes before the mark stay in memory: enough for an excerpt.
const HISTORY: usize = 4 * (EXCERPT + 2);

pub(super) struct Window<'a> {
    pub source: Box<dyn Read + 'a>,
    exhausted: bool,
    /// `mark <= cursor <= filled <= buffer.len()`. The mark is the start of the current token.
    buffer: Vec<u8>,
    mark: usize,
    cursor: usize,
    filled: usize,
    /// A bit for each token's end that is known to lie ahead, counted from `block`.
    ends: u64,
    block: usize,
    /// Whether the fast path may be taken.
    pub is_fast: bool,
    /// The line ends passed, less the line feeds in the buffer: fast paths do not count those.
    line_ends: usize,
    /// How many characters of its first line have left the buffer.
    columns_gone: usize,
}

impl<'a> Window<'a> {
    pub(super) fn new(source: Box<dyn Read + 'a>) -> Self {
        let buffer = vec![0; FIRST_BUFFER];
        Self {
            source,
            exhausted: false,
            buffer,
            mark: 0,
            cursor: 0,
            filled: 0,
            ends: 0,
            block: 0,
            is_fast: true,
            line_ends: 0,
            columns_gone: 0,
        }
    }

    /// What has arrived and is not yet consumed.
    #[inline]
    pub(super) fn rest(&self) -> &[u8] {
        &self.buffer[self.cursor..self.filled]
    }

    /// What was consumed since the mark.
    pub(super) fn marked(&self) -> &[u8] {
        &self.buffer[self.mark..self.cursor]
    }

    /// The line of the mark.
    pub(super) fn line(&self) -> usize {
        1 + self.line_ends + line_feeds(&self.buffer[..self.mark])
    }

    #[inline]
    pub(super) fn advance(&mut self, length: usize) {
        self.cursor += length;
        self.ends = 0;
    }

    /// Takes an integer in the usual case: after one gap at most, and not near the buffer's ends.
    #[inline(always)]
    pub(super) fn take_plain_integer<T>(
        &mut self,
        other_gap: u8,
        accept: impl Fn(i64) -> Option<T>,
    ) -> Option<T> {
        if self.ends == 0 {
            self.find_ends()?;
        }
        let end = self.block + self.ends.trailing_zeros() as usize;
        let before = self.buffer.get(..end)?;
        let tail = before.last_chunk()?;
        let (start, first) = match *before.get(self.cursor..)? {
            [gap, first, ..] if gap == b' ' || gap == other_gap => (self.cursor + 1, first),
            [b'\r', b'\n', first, ..] if other_gap == b'\n' => (self.cursor + 2, first),
            [first, ..] => (self.cursor, first),
            [] => return None,
        };
        let is_negative = first == b'-';
        let size = plain::digits(tail, end - start - usize::from(is_negative))?;
        let value = accept(if is_negative { -size } else { size })?;
        self.ends &= self.ends - 1;
        self.mark = start;
        self.cursor = end;
        Some(value)
    }

    #[inline(always)]
    fn find_ends(&mut self) -> Option<()> {
        let gaps = plain::gaps(self.rest().first_chunk().filter(|_| self.is_fast)?);
        self.block = self.cursor;
        self.ends = gaps & (!gaps << 1);
        (self.ends != 0).then_some(())
    }

    #[inline]
    pub(super) fn mark(&mut self) {
        self.mark = self.cursor;
    }

    /// Consumes a line feed or a carriage return, which alone is a line end too.
    pub(super) fn pass_line_end(&mut self) -> Result<()> {
        if self.rest()[0] == b'\r' && self.byte(1)? != Some(b'\n') {
            self.line_ends += 1;
        }
        self.advance(1);
        Ok(())
    }

    /// The byte `offset` past the cursor, reading on until it has arrived.
    #[inline]
    pub(super) fn byte(&mut self, offset: usize) -> Result<Option<u8>> {
        while self.cursor + offset >= self.filled {
            if self.exhausted {
                return Ok(None);
            }
            self.refill()?;
        }
        Ok(Some(self.buffer[self.cursor + offset]))
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        if self.filled == self.buffer.len() {
            self.make_room();
        }
        match self.source.read(&mut self.buffer[self.filled..]) {
            Ok(0) => self.exhausted = true,
            Ok(length) => self.filled += length,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => {
                return Err(Error::new("input that can be read", format!("this error: {error}")));
            }
        }
        Ok(())
    }

    fn make_room(&mut self) {
        let gone = self.mark.saturating_sub(HISTORY);
        self.line_ends += line_feeds(&self.buffer[..gone]);
        self.columns_gone = self.columns_before(gone);
        self.buffer.copy_within(gone..self.filled, 0);
        self.ends = 0;
        self.mark -= gone;
        self.cursor -= gone;
        self.filled -= gone;
        let wanted = if self.filled == self.buffer.len() { 2 * self.filled } else { BUFFER };
        self.buffer.resize(self.buffer.len().max(wanted), 0);
    }

    /// How many characters stand before `index` on its line.
    fn columns_before(&self, index: usize) -> usize {
        let text = &self.buffer[..index];
        let is_one_line = !text.contains(&b'\n') && !text.contains(&b'\r');
        let characters = |text| count(text, |byte| byte & 0xC0 != 0x80);
        if is_one_line { self.columns_gone + characters(text) } else { characters(last_line(text)) }
    }

    /// The place of the mark.
    pub(super) fn place(&mut self) -> Place {
        Place {
            line: self.line(),
            column: self.columns_before(self.mark) + 1,
            #[cfg(feature = "tools")]
            excerpt: self.excerpt(),
        }
    }
}

#[cfg(feature = "tools")]
impl Window<'_> {
    /// The end of the current line's text before the mark.
    pub(super) fn before_mark(&self) -> &[u8] {
        last_line(&self.buffer[self.mark.saturating_sub(HISTORY)..self.mark])
    }

    /// The text before the mark, and from it on.
    fn excerpt(&mut self) -> [String; 2] {
        // The excerpt must not depend on the pieces in which its line arrives.
        let ends_line =
            |&ahead: &usize| !matches!(self.byte(ahead), Ok(Some(0..=9 | 11 | 12 | 14..)));
        let ahead = (0..HISTORY).find(ends_line).unwrap_or(HISTORY);
        let end = (self.cursor + ahead).min(self.mark + HISTORY);
        let after = shortened(printable(&self.buffer[self.mark..end]), EXCERPT);
        let mut before = printable(self.before_mark());
        if let Some((index, last)) = before.char_indices().nth_back(EXCERPT) {
            before.replace_range(..index + last.len_utf8(), "…");
        }
        [before, after]
    }

    /// Ends the stream at the cursor.
    pub(super) fn end_here(&mut self) {
        self.filled = self.cursor;
        self.ends = 0;
        self.exhausted = true;
    }

    /// Makes `token` all that is left.
    pub(super) fn supply(&mut self, token: &str) {
        self.buffer.clear();
        self.buffer.extend_from_slice(token.as_bytes());
        self.mark = 0;
        self.cursor = 0;
        self.filled = token.len();
    }

    /// Whether `bytes` stand at `offset`. It reads no further than the first that differs.
    pub(super) fn has(&mut self, offset: usize, bytes: &[u8]) -> Result<bool> {
        for (index, &byte) in bytes.iter().enumerate() {
            if self.byte(offset + index)? != Some(byte) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn last_line(text: &[u8]) -> &[u8] {
    text.rsplit(|&byte| byte == b'\n' || byte == b'\r').next().unwrap_or(text)
}

fn line_feeds(text: &[u8]) -> usize {
    count(text, |byte| byte == b'\n')
}

/// Sums that fit in a byte let the compiler count a whole vector at once.
fn count(text: &[u8], counts: impl Fn(u8) -> bool) -> usize {
    let add = |sum: u8, &byte: &u8| sum.wrapping_add(counts(byte).into());
    text.chunks(192).map(|chunk| usize::from(chunk.iter().fold(0, add))).sum()
}
