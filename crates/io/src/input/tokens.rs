//! The source of a submitted block. It trusts its input, and so needs no places or lines.

use std::convert::Infallible;
use std::io::Read;
use std::str::FromStr;

use super::Source;

const CHUNK: usize = 1 << 16;
/// A number is converted from so many bytes that end with it.
const BEHIND: usize = 32;

/// Splits a stream at spaces, tabs and line ends.
pub struct Tokens<'a> {
    source: &'a mut dyn Read,
    text: Vec<u8>,
    /// Where the last token began.
    start: usize,
    /// A bit for each start or end of a token that is still to come in the 64 bytes at `block`.
    edges: u64,
    block: usize,
}

/// Bad input is a panic, whose message is the name of the field.
impl Source for Tokens<'_> {
    type Error = Infallible;

    #[inline(always)]
    fn int<T: TryFrom<i64> + FromStr>(&mut self, name: &str) -> Result<T, Infallible> {
        Ok(self.next_int().expect(name))
    }

    fn word<T: FromStr>(&mut self, name: &str) -> Result<T, Infallible> {
        Ok(self.next_word().expect(name))
    }

    #[inline(always)]
    fn list<T>(
        &mut self,
        count: usize,
        _: &str,
        mut item: impl FnMut(&mut Self) -> Result<T, Infallible>,
    ) -> Result<Vec<T>, Infallible> {
        Ok(Vec::from_iter((0..count).map(|_| item(self).unwrap())))
    }
}

impl<'a> Tokens<'a> {
    /// The text begins with a block of spaces, so that every token has bytes behind it.
    pub fn new(source: &'a mut dyn Read) -> Self {
        Self { source, text: vec![b' '; 64], start: BEHIND, edges: 0, block: 0 }
    }

    #[inline(always)]
    fn next_int<T: TryFrom<i64> + FromStr>(&mut self) -> Option<T> {
        let end = self.token()?;
        let is_negative = self.text[self.start] == b'-';
        let length = end - self.start - usize::from(is_negative);
        match crate::scanner::digits::value(self.text[..end].last_chunk()?, length) {
            Some(size) => T::try_from(if is_negative { -size } else { size }).ok(),
            None => self.parse(end),
        }
    }

    fn next_word<T: FromStr>(&mut self) -> Option<T> {
        self.token().and_then(|end| self.parse(end))
    }

    fn parse<T: FromStr>(&self, end: usize) -> Option<T> {
        str::from_utf8(&self.text[self.start..end]).ok()?.parse().ok()
    }

    /// Moves `start` to the next token, and returns its end.
    #[inline(always)]
    fn token(&mut self) -> Option<usize> {
        self.start = self.edge()?;
        self.edge()
    }

    #[inline(always)]
    fn edge(&mut self) -> Option<usize> {
        while self.edges == 0 {
            self.block += 64;
            if self.text.len() < self.block + 64 {
                self.refill()?;
            }
            let gaps = crate::scanner::digits::gaps(self.text[self.block..].first_chunk()?);
            let follows_gap = matches!(self.text[self.block - 1], b' ' | b'\t'..=b'\r');
            self.edges = gaps ^ (gaps << 1 | u64::from(follows_gap));
        }
        let edge = self.block + self.edges.trailing_zeros() as usize;
        self.edges &= self.edges - 1;
        Some(edge)
    }

    #[cold]
    fn refill(&mut self) -> Option<()> {
        let gone = self.text.drain(..self.start - BEHIND).len();
        (self.start, self.block) = (BEHIND, self.block - gone);
        let length = self.source.take(CHUNK as u64).read_to_end(&mut self.text).ok()?;
        // Spaces end the last token. Once they are used up too, nothing is left.
        if length < CHUNK && (length > 0 || self.text.last() != Some(&b' ')) {
            self.text.extend([b' '; 64]);
        }
        (self.text.len() >= self.block + 64).then_some(())
    }
}

#[cfg(test)]
#[test]
fn tokens_are_those_of_split_whitespace() {
    let mut rng = fastrand::Rng::with_seed(1);
    // These lengths end the input in each way that a block or a chunk can.
    for length in (0..200).chain(CHUNK - 2..CHUNK + 2).chain([2 * CHUNK, 5 * CHUNK / 2]) {
        let mut text = String::new();
        while text.len() < length {
            text += &(rng.i128(..) >> rng.u32(..128)).to_string();
            text += [" ", "\n", "\r\n", " \t\n\n"][rng.usize(..4)];
        }
        text.truncate(length);
        let mut source = text.as_bytes();
        let mut tokens = Tokens::new(&mut source);
        for token in text.split_whitespace() {
            match rng.bool() {
                true => {
                    assert_eq!(tokens.next_int::<i128>(), token.parse().ok(), "length {length}")
                }
                false => assert_eq!(tokens.next_word::<String>().as_deref(), Some(token)),
            }
        }
        assert_eq!(tokens.next_word::<String>(), None);
    }
}
