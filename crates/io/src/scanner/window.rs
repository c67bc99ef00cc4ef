//! The part of the stream that is in memory, and the position in it.

use std::io::{self, Cursor, Read};
use std::mem;

use super::decode::{self, Utf16};
use crate::error::Place;
use crate::words::printable;
use crate::{Error, Result};

const BUFFER: usize = 1 << 16;
/// The first read is small, so that a small input touches little memory.
const FIRST_BUFFER: usize = 1 << 12;
/// How many characters an excerpt shows on each side of the caret.
const EXCERPT: usize = 30;
/// How many bytes before the mark stay in memory: enough for an excerpt.
const HISTORY: usize = 4 * (EXCERPT + 2);

pub(super) struct Window<'a> {
    source: Box<dyn Read + 'a>,
    exhausted: bool,
    /// `mark <= cursor <= filled <= buffer.len()`. The mark is the start of the current token.
    buffer: Vec<u8>,
    mark: usize,
    cursor: usize,
    filled: usize,
    line: usize,
    /// Where the current line starts in the buffer, and how many of its characters have left it.
    line_start: usize,
    columns_gone: usize,
}

impl<'a> Window<'a> {
    pub(super) fn new(source: Box<dyn Read + 'a>) -> Self {
        Self {
            source,
            exhausted: false,
            buffer: vec![0; FIRST_BUFFER],
            mark: 0,
            cursor: 0,
            filled: 0,
            line: 1,
            line_start: 0,
            columns_gone: 0,
        }
    }

    /// Drops a byte-order mark, and decodes the rest of the stream as it says.
    pub(super) fn honour_byte_order_mark(&mut self) -> Result<()> {
        let unit_from = if self.has(0, b"\xFF\xFE")? {
            u16::from_le_bytes
        } else if self.has(0, b"\xFE\xFF")? {
            u16::from_be_bytes
        } else {
            if self.has(0, "\u{FEFF}".as_bytes())? {
                self.advance(3);
                self.begin_lines(0);
            }
            return Ok(());
        };
        let arrived = Cursor::new(self.rest()[2..].to_vec());
        let to_come = mem::replace(&mut self.source, Box::new(io::empty()));
        *self = Self::new(Box::new(Utf16::new(arrived.chain(to_come), unit_from)));
        Ok(())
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

    /// The end of the current line's text before the mark.
    pub(super) fn before_mark(&self) -> &[u8] {
        &self.buffer[self.line_start.max(self.mark.saturating_sub(HISTORY))..self.mark]
    }

    pub(super) fn line(&self) -> usize {
        self.line
    }

    #[inline]
    pub(super) fn advance(&mut self, length: usize) {
        self.cursor += length;
    }

    #[inline]
    pub(super) fn mark(&mut self) {
        self.mark = self.cursor;
    }

    /// Notes that the cursor has just passed the last of `count` line ends.
    #[inline]
    pub(super) fn begin_lines(&mut self, count: usize) {
        self.line += count;
        (self.mark, self.line_start, self.columns_gone) = (self.cursor, self.cursor, 0);
    }

    /// Consumes `length` bytes that begin with a line end and hold `count` of them.
    pub(super) fn pass_lines(&mut self, length: usize, count: usize) {
        if let Some(line_end) = self.rest()[..length].iter().rposition(|&byte| byte == b'\n') {
            self.advance(line_end + 1);
            self.begin_lines(count);
            self.advance(length - line_end - 1);
        }
    }

    /// The byte `offset` past the cursor, reading on until it has arrived.
    #[inline]
    pub(super) fn byte(&mut self, offset: usize) -> Result<Option<u8>> {
        while self.cursor + offset >= self.filled {
            if !self.refill()? {
                return Ok(None);
            }
        }
        Ok(Some(self.buffer[self.cursor + offset]))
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

    #[cold]
    fn refill(&mut self) -> Result<bool> {
        if self.exhausted {
            return Ok(false);
        }
        if self.filled == self.buffer.len() {
            self.make_room();
        }
        let room = &mut self.buffer[self.filled..];
        let length = decode::read(&mut self.source, room).map_err(Error::unreadable)?;
        self.filled += length;
        self.exhausted = length == 0;
        Ok(length > 0)
    }

    fn make_room(&mut self) {
        let gone = self.mark.saturating_sub(HISTORY);
        self.columns_gone += characters(&self.buffer[self.line_start.min(gone)..gone]);
        self.buffer.copy_within(gone..self.filled, 0);
        self.line_start = self.line_start.saturating_sub(gone);
        self.mark -= gone;
        self.cursor -= gone;
        self.filled -= gone;
        let wanted = if self.filled == self.buffer.len() { 2 * self.filled } else { 0 };
        self.buffer.resize(self.buffer.len().max(BUFFER).max(wanted), 0);
    }

    /// The place of the mark.
    pub(super) fn place(&mut self) -> Place {
        // The excerpt must not depend on the pieces in which its line arrives.
        let mut ahead = 0;
        while ahead < HISTORY
            && !matches!(self.byte(ahead), Ok(None | Some(b'\r' | b'\n')) | Err(_))
        {
            ahead += 1;
        }
        let after =
            printable(&self.buffer[self.mark..(self.cursor + ahead).min(self.mark + HISTORY)]);
        let before = printable(self.before_mark());
        let before = match before.char_indices().nth_back(EXCERPT) {
            Some((index, c)) => format!("…{}", &before[index + c.len_utf8()..]),
            None => before,
        };
        let column = self.columns_gone + characters(&self.buffer[self.line_start..self.mark]) + 1;
        Place { line: self.line, column, before, after: crate::words::shortened(after, EXCERPT) }
    }
}

fn characters(text: &[u8]) -> usize {
    if text.is_ascii() {
        return text.len();
    }
    text.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}
