//! What only the tools do to the scanner's buffer.

use std::io::{Cursor, Read};

use crate::Result;
use crate::scanner::buffer::{Buffer, HISTORY, last_line};

impl Buffer<'_> {
    /// The end of the current line's text before the mark.
    pub(super) fn before_mark(&self) -> &[u8] {
        last_line(&self.bytes[self.mark.saturating_sub(HISTORY)..self.mark])
    }

    /// Ends the stream at the cursor.
    pub(super) fn end_here(&mut self) {
        self.filled = self.cursor;
        self.advance(0);
        self.exhausted = true;
    }

    /// Makes `token` all that is left.
    pub(super) fn supply(&mut self, token: &str) {
        self.bytes.clear();
        self.bytes.extend_from_slice(token.as_bytes());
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

    /// Begins anew after a byte-order mark, in UTF-8.
    pub(super) fn honour_byte_order_mark(&mut self) -> Result<()> {
        let unit = match self.byte(0)? {
            Some(0xFF) if self.has(1, b"\xFE")? => u16::from_le_bytes,
            Some(0xFE) if self.has(1, b"\xFF")? => u16::from_be_bytes,
            Some(0xEF) if self.has(1, b"\xBB\xBF")? => {
                let arrived = Cursor::new(self.rest()[3..].to_vec());
                let to_come = std::mem::replace(&mut self.source, Box::new(std::io::empty()));
                *self = Self::new(Box::new(arrived.chain(to_come)));
                return Ok(());
            }
            _ => return Ok(()),
        };
        // Only a file is UTF-16, so nothing waits for an answer before it ends.
        while self.byte(self.rest().len())?.is_some() {}
        let (pairs, odd_byte) = self.rest()[2..].as_chunks();
        let mut units: Vec<u16> = pairs.iter().map(|&pair| unit(pair)).collect();
        units.extend(odd_byte.iter().map(|_| char::REPLACEMENT_CHARACTER as u16));
        *self = Self::new(Box::new(Cursor::new(String::from_utf16_lossy(&units))));
        Ok(())
    }
}
