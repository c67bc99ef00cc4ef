//! The source of `read!`, and of a submitted block. It trusts its input, and so needs no lines.

use std::any::{Any, type_name};
use std::io::{self, Read, Stdin};
use std::str::FromStr;
use std::sync::{LazyLock, Mutex};

use crate::scanner::{digits, token};

const CHUNK: usize = 1 << 16;
/// So many bytes stay before each token, as a window that ends in it may need them.
const BEHIND: usize = 64;

/// Bad input is a panic, so `?` in the macros never returns.
#[allow(unreachable_pub)]
pub type Result<T> = std::result::Result<T, std::convert::Infallible>;

/// What `read!` reads.
pub static STDIN: LazyLock<Mutex<Tokens<Stdin>>> =
    LazyLock::new(|| Tokens::new(io::stdin()).into());

/// Splits a stream at spaces, tabs and line ends. It reads only when a token needs more.
pub struct Tokens<R> {
    source: R,
    text: Vec<u8>,
    /// Where the last token began.
    start: usize,
    /// A bit for each start or end of a token that is still to come between `block` and `scanned`.
    edges: u64,
    block: usize,
    scanned: usize,
}

impl<R: Read> Tokens<R> {
    /// Begins at the start of `source`.
    pub fn new(source: R) -> Self {
        let text = vec![b' '; BEHIND];
        Self { source, text, start: BEHIND, edges: 0, block: 0, scanned: BEHIND }
    }

    /// Reads one token. `name` is the field's, for an error.
    #[inline(always)]
    pub fn value<T: FromStr + Any>(&mut self, name: &str) -> Result<T> {
        self.start = self.edge(name);
        let end = self.edge(name);
        Ok(self.plain_integer(end).unwrap_or_else(|| self.parse(end, name)))
    }

    /// Reads `count` items.
    #[inline(always)]
    pub fn list<T>(
        &mut self,
        count: usize,
        _kind: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        Ok(Vec::from_iter((0..count).map(|_| item(self).unwrap())))
    }

    /// Gives the `?` in `read` a function to return from.
    #[inline(always)]
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        read(self)
    }

    #[inline(always)]
    fn plain_integer<T: Any>(&self, end: usize) -> Option<T> {
        let is_negative = self.text[self.start] == b'-';
        let length = end - self.start - usize::from(is_negative);
        let size = digits::value(self.text[..end].last_chunk()?, length)?;
        token::integer(if is_negative { -size } else { size })
    }

    #[inline(never)]
    fn parse<T: FromStr>(&self, end: usize, name: &str) -> T {
        let text = str::from_utf8(&self.text[self.start..end]).expect(name);
        token::parse(text.trim_start_matches('\u{FEFF}'))
            .unwrap_or_else(|| panic!("expected `{name}` ({}), found {text:?}", type_name::<T>()))
    }

    #[inline(always)]
    fn edge(&mut self, name: &str) -> usize {
        while self.edges == 0 {
            if self.scanned == self.text.len() {
                self.refill(name);
            }
            // The window's first byte only tells whether its second is an edge.
            self.block = self.scanned;
            self.scanned = self.text.len().min(self.block + 63);
            let gaps = digits::gaps(self.text[..self.scanned].last_chunk().unwrap());
            self.edges = (gaps ^ gaps << 1) >> (64 + self.block - self.scanned);
        }
        let edge = self.block + self.edges.trailing_zeros() as usize;
        self.edges &= self.edges - 1;
        edge
    }

    #[cold]
    fn refill(&mut self, name: &str) {
        // The other side may be waiting for that.
        crate::output::flush();
        self.text.drain(..self.start - BEHIND);
        (self.start, self.scanned) = (BEHIND, self.text.len());
        self.text.resize(self.scanned + CHUNK, 0);
        let length = self.source.read(&mut self.text[self.scanned..]).expect(name);
        self.text.truncate(self.scanned + length);
        if length == 0 {
            let is_in_token = !matches!(self.text[self.scanned - 1], b' ' | b'\t'..=b'\r');
            assert!(is_in_token, "expected `{name}`, found the end of the input");
            self.text.push(b' ');
        }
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
        // The pieces end anywhere, as those from a pipe do.
        let (first, rest) = text.as_bytes().split_at(rng.usize(..=length));
        let (second, third) = rest.split_at(rng.usize(..=rest.len().min(70)));
        let mut tokens = Tokens::new(first.chain(second).chain(third));
        for token in text.split_whitespace() {
            match token.parse::<i128>() {
                Ok(number) if rng.bool() => assert_eq!(tokens.value("n"), Ok(number), "{length}"),
                _ => assert_eq!(tokens.value("s"), Ok(token.to_owned())),
            }
        }
    }
}
