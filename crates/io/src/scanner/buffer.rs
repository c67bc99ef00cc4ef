//! The part of the stream that is in memory, and the position in it.

use std::io::{ErrorKind, Read};

use super::digits;
use crate::{Error, Result};

const BUFFER: usize = 1 << 16;
/// The first read is small, so that a small input touches little memory.
const FIRST_BUFFER: usize = 1 << 12;
/// How many bytes before the mark stay in memory: enough for an excerpt.
pub(crate) const HISTORY: usize = 128;

pub(crate) struct Buffer<'a> {
    pub source: Box<dyn Read + 'a>,
    pub exhausted: bool,
    /// `mark <= cursor <= filled <= bytes.len()`. The mark is the start of the current token.
    pub bytes: Vec<u8>,
    pub mark: usize,
    pub cursor: usize,
    pub filled: usize,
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

impl<'a> Buffer<'a> {
    pub(crate) fn new(source: Box<dyn Read + 'a>) -> Self {
        Self {
            source,
            exhausted: false,
            bytes: vec![0; FIRST_BUFFER],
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
    pub(crate) fn rest(&self) -> &[u8] {
        &self.bytes[self.cursor..self.filled]
    }

    /// What was consumed since the mark.
    pub(crate) fn marked(&self) -> &[u8] {
        &self.bytes[self.mark..self.cursor]
    }

    /// The line of the mark.
    pub(crate) fn line(&self) -> usize {
        1 + self.line_ends + line_feeds(&self.bytes[..self.mark])
    }

    #[inline]
    pub(crate) fn advance(&mut self, length: usize) {
        self.cursor += length;
        self.ends = 0;
    }

    /// Takes an integer in the usual case: after one gap at most, and not near the buffer's ends.
    #[inline(always)]
    pub(crate) fn take_plain_integer<T>(
        &mut self,
        other_gap: u8,
        accept: impl Fn(i64) -> Option<T>,
    ) -> Option<T> {
        if self.ends == 0 {
            self.find_ends()?;
        }
        let end = self.block + self.ends.trailing_zeros() as usize;
        let before = self.bytes.get(..end)?;
        let tail = before.last_chunk()?;
        let (start, first) = match *before.get(self.cursor..)? {
            [gap, first, ..] if gap == b' ' || gap == other_gap => (self.cursor + 1, first),
            [b'\r', b'\n', first, ..] if other_gap == b'\n' => (self.cursor + 2, first),
            [first, ..] => (self.cursor, first),
            [] => return None,
        };
        let is_negative = first == b'-';
        let size = digits::value(tail, end - start - usize::from(is_negative))?;
        let value = accept(if is_negative { -size } else { size })?;
        self.ends &= self.ends - 1;
        self.mark = start;
        self.cursor = end;
        Some(value)
    }

    #[inline(always)]
    fn find_ends(&mut self) -> Option<()> {
        let gaps = digits::gaps(self.rest().first_chunk().filter(|_| self.is_fast)?);
        self.block = self.cursor;
        self.ends = gaps & (!gaps << 1);
        (self.ends != 0).then_some(())
    }

    #[inline]
    pub(crate) fn mark(&mut self) {
        self.mark = self.cursor;
    }

    /// Consumes a line feed or a carriage return, which alone is a line end too.
    pub(crate) fn pass_line_end(&mut self) -> Result<()> {
        if self.rest()[0] == b'\r' && self.byte(1)? != Some(b'\n') {
            self.line_ends += 1;
        }
        self.advance(1);
        Ok(())
    }

    /// The byte `offset` past the cursor, reading on until it has arrived.
    #[inline]
    pub(crate) fn byte(&mut self, offset: usize) -> Result<Option<u8>> {
        while self.cursor + offset >= self.filled {
            if self.exhausted {
                return Ok(None);
            }
            self.refill()?;
        }
        Ok(Some(self.bytes[self.cursor + offset]))
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        if self.filled == self.bytes.len() {
            self.make_room();
        }
        match self.source.read(&mut self.bytes[self.filled..]) {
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
        self.line_ends += line_feeds(&self.bytes[..gone]);
        self.columns_gone = self.columns_before(gone);
        self.bytes.copy_within(gone..self.filled, 0);
        self.ends = 0;
        self.mark -= gone;
        self.cursor -= gone;
        self.filled -= gone;
        let wanted = if self.filled == self.bytes.len() { 2 * self.filled } else { BUFFER };
        self.bytes.resize(self.bytes.len().max(wanted), 0);
    }

    /// How many characters stand before `index` on its line.
    fn columns_before(&self, index: usize) -> usize {
        let text = &self.bytes[..index];
        let is_one_line = !text.contains(&b'\n') && !text.contains(&b'\r');
        let characters = |text| count(text, |byte| byte & 0xC0 != 0x80);
        if is_one_line { self.columns_gone + characters(text) } else { characters(last_line(text)) }
    }

    /// The line and the column of the mark.
    pub(crate) fn place(&self) -> (usize, usize) {
        (self.line(), self.columns_before(self.mark) + 1)
    }
}

pub(crate) fn last_line(text: &[u8]) -> &[u8] {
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
