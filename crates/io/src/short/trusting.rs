//! The short form in a submission. A judge's data may break its own limits, so they are dropped.

use std::io::{self, Write};

pub use super::Tokens as Reader;
use super::{Answer, Block, output};
use crate::stack::with_large_stack;

/// The error is the name of the field that could not be read.
pub type Result<T, E = &'static str> = std::result::Result<T, E>;

/// Makes the program: it reads an `Input` and prints what `solve` returns, for each test.
#[macro_export]
macro_rules! main {
    ($solve:expr $(, $brute:expr)? $(,)?) => {
        fn main() {
            $crate::short::run::<Input, _, _>($solve)
        }
    };
}

/// Reads a value.
#[doc(hidden)]
#[macro_export]
macro_rules! __read {
    ($s:ident, $name:expr, $kind:tt in $limit:expr) => { $crate::__read!($s, $name, $kind) };
    ($s:ident, $name:expr, Usize1) => { $s.int::<usize>().ok_or($name)? - 1 };
    ($s:ident, $name:expr, Isize1) => { $s.int::<isize>().ok_or($name)? - 1 };
    ($s:ident, $name:expr, Chars) => { Vec::from_iter($s.word::<String>().ok_or($name)?.chars()) };
    ($s:ident, $name:expr, Bytes) => { $s.word::<String>().ok_or($name)?.into_bytes() };
    ($s:ident, $name:expr, String) => { $s.word::<String>().ok_or($name)? };
    ($s:ident, $name:expr, char) => { $s.word::<char>().ok_or($name)? };
    ($s:ident, $name:expr, f64) => { $s.word::<f64>().ok_or($name)? };
    ($s:ident, $name:expr, f32) => { $s.word::<f32>().ok_or($name)? };
    ($s:ident, $name:expr, $type:ident) => { $s.int::<$type>().ok_or($name)? };
    ($s:ident, $name:expr, [$kind:tt $(in $limit:expr)?]) => {
        $crate::__read!($s, $name, [$kind; $crate::__read!($s, $name, usize)])
    };
    ($s:ident, $name:expr, [$kind:tt $(in $limit:expr)?; $count:expr]) => {
        $crate::short::repeat::<_, &str>($count, || Ok($crate::__read!($s, $name, $kind)))?
    };
    ($s:ident, $name:expr, ($($part:ident: $kind:tt $(in $limit:expr)?),+ $(; where $rule:expr)?)) => {{
        $(let $part = $crate::__read!($s, $name, $kind);)+
        ($($part,)+)
    }};
    ($s:ident, $name:expr, ($($kind:tt $(in $limit:expr)?),+ $(,)?)) => {
        ($($crate::__read!($s, $name, $kind),)+)
    };
    ($s:ident, $name:expr, $other:tt) => { $crate::__slip! { "a type", $other } };
}

/// A rule, or the end of a line.
#[doc(hidden)]
#[macro_export]
macro_rules! __step {
    ($($ignored:tt)*) => {};
}

/// The body of `main`.
pub fn run<I: Block, A: Answer<PRINTS>, const PRINTS: bool>(solve: fn(I) -> A) {
    with_large_stack(true, &|| {
        let mut stdin = io::stdin().lock();
        let reader = &mut Reader::new(&mut stdin);
        for _ in 0..I::tests(reader).expect("bad input") {
            solve(I::read(reader).expect("bad input")).print();
        }
        io::stdout().write_all(output::take().as_bytes()).unwrap();
    });
}
