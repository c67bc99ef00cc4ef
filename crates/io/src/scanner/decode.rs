//! Turns a stream into UTF-8, going by its byte-order mark.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

/// Reads once, trying again if a signal interrupted the call.
pub(super) fn read(reader: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match reader.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// UTF-16 in, UTF-8 out. What cannot be decoded becomes U+FFFD, which no number contains.
pub(super) struct Utf16<R> {
    source: BufReader<R>,
    unit_from: fn([u8; 2]) -> u16,
    decoded: String,
    handed_out: usize,
}

impl<R: Read> Utf16<R> {
    pub(super) fn new(source: R, unit_from: fn([u8; 2]) -> u16) -> Self {
        Self { source: BufReader::new(source), unit_from, decoded: String::new(), handed_out: 0 }
    }

    fn unit(&mut self) -> io::Result<u16> {
        let mut pair = [0; 2];
        match self.source.read_exact(&mut pair) {
            Ok(()) => Ok((self.unit_from)(pair)),
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(0xFFFD),
            Err(error) => Err(error),
        }
    }

    /// Decodes what has arrived, waiting only for the rest of a character.
    fn decode(&mut self) -> io::Result<()> {
        self.source.fill_buf()?;
        self.decoded.clear();
        self.handed_out = 0;
        for _ in 0..4096 {
            if self.source.buffer().is_empty() {
                break;
            }
            let first = self.unit()?;
            let second = if (0xD800..0xDC00).contains(&first) { Some(self.unit()?) } else { None };
            let characters = char::decode_utf16([first].into_iter().chain(second));
            self.decoded.extend(characters.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)));
        }
        Ok(())
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.handed_out == self.decoded.len() {
            self.decode()?;
        }
        let length = (&self.decoded.as_bytes()[self.handed_out..]).read(buffer)?;
        self.handed_out += length;
        Ok(length)
    }
}
