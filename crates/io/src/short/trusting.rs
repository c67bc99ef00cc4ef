//! The short form in a submission. A judge's data may break its own limits, so they are dropped.

pub use std::io::Result;
use std::io::{self, Write};

pub use super::Tokens as Reader;
use super::{Answer, Block, output};
use crate::stack::with_large_stack;

/// Makes the program: it reads an `Input` and prints what `solve` returns, for each test.
#[macro_export]
macro_rules! main {
    ($solve:expr $(, $brute:expr)? $(,)?) => {
        fn main() {
            $crate::short::run::<Input, _, _>($solve)
        }
    };
}

/// Reads a value. Bad input is a panic, whose message is the name of the field.
#[doc(hidden)]
#[macro_export]
macro_rules! __read {
    ($s:ident, $name:expr, $kind:tt in $limit:expr) => { $crate::__read!($s, $name, $kind) };
    ($s:ident, $name:expr, Usize1) => { $s.int::<usize>().expect($name) - 1 };
    ($s:ident, $name:expr, Isize1) => { $s.int::<isize>().expect($name) - 1 };
    ($s:ident, $name:expr, Chars) => { Vec::from_iter($s.word::<String>().expect($name).chars()) };
    ($s:ident, $name:expr, Bytes) => { $s.word::<String>().expect($name).into_bytes() };
    ($s:ident, $name:expr, String) => { $s.word::<String>().expect($name) };
    ($s:ident, $name:expr, char) => { $s.word::<char>().expect($name) };
    ($s:ident, $name:expr, f64) => { $s.word::<f64>().expect($name) };
    ($s:ident, $name:expr, f32) => { $s.word::<f32>().expect($name) };
    ($s:ident, $name:expr, $type:ident) => { $s.int::<$type>().expect($name) };
    ($s:ident, $name:expr, [$kind:tt $(in $limit:expr)?]) => {
        $crate::__read!($s, $name, [$kind; $crate::__read!($s, $name, usize)])
    };
    ($s:ident, $name:expr, [$kind:tt $(in $limit:expr)?; $count:expr]) => {
        Vec::from_iter((0usize..$count).map(|_| $crate::__read!($s, $name, $kind)))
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
    with_large_stack(&|| {
        let mut stdin = io::stdin().lock();
        let reader = &mut Reader::new(&mut stdin);
        for _ in 0..I::tests(reader).unwrap() {
            solve(I::read(reader).unwrap()).print();
        }
        io::stdout().write_all(output::take().as_bytes()).unwrap();
    });
}
