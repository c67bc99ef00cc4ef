//! The short form with the feature `tools`: a [`Problem`] that checks its limits.

use std::cell::Cell;

use super::{Block, output};
pub use crate::Result;
use crate::problem::default_reference;
pub use crate::scanner::fields::{Field, Fields as Reader, shapes};
use crate::{Limits, Problem, Scanner};

/// Makes the program: it reads an `Input` and prints what `solve` returns, for each test.
///
/// `main!(solve, brute)` also names a slow but sure solution, which `stress` compares with. Each is
/// a function of an `Input`. It returns anything that prints, or prints with [`outln!`](crate::outln).
#[macro_export]
macro_rules! main {
    ($solve:expr $(, $brute:expr)? $(,)?) => {
        impl $crate::short::Solved for Input {
            const SOLVE: fn(Self) = |input| $crate::short::Answer::print($solve(input));
            $(const BRUTE: Option<fn(Self)> = Some(|input| $crate::short::Answer::print($brute(input)));)?
        }

        fn main() -> ::std::process::ExitCode {
            $crate::main::<$crate::short::Tests<Input>>(
                env!("CARGO_PKG_NAME"),
                env!("CARGO_PKG_VERSION"),
                env!("CARGO_PKG_DESCRIPTION"),
            )
        }
    };
}

/// Reads a value. `$field` is a name, or the [`Field`] of a tuple's part.
#[doc(hidden)]
#[macro_export]
macro_rules! __read {
    ($s:ident, $field:expr, $kind:ident in $limit:expr) => {{
        let value = $s.limited::<$crate::__written!($kind)>($field, $limit, stringify!($limit))?;
        $crate::__convert!($s, $field, $kind, value)
    }};
    ($s:ident, $field:expr, Chars) => { $crate::__convert!($s, $field, Chars, $s.word($field)?) };
    ($s:ident, $field:expr, Bytes) => { $crate::__convert!($s, $field, Bytes, $s.word($field)?) };
    ($s:ident, $field:expr, String) => { $s.word::<String>($field)? };
    ($s:ident, $field:expr, char) => { $s.word::<char>($field)? };
    ($s:ident, $field:expr, f64) => { $s.word::<f64>($field)? };
    ($s:ident, $field:expr, f32) => { $s.word::<f32>($field)? };
    ($s:ident, $field:expr, $kind:ident) => { $crate::__convert!($s, $field, $kind, $s.int($field)?) };

    ($s:ident, $field:expr, [$kind:tt $(in $limit:expr)?]) => {{
        let count = $s.int::<usize>($field)?;
        $crate::__read!($s, $field, [$kind $(in $limit)?; count])
    }};
    ($s:ident, $field:expr, [$kind:tt $(in $limit:expr)?; $count:expr]) => {
        $s.list($count, stringify!($kind), |$s| Ok($crate::__read!($s, $field, $kind $(in $limit)?)))?
    };
    ($s:ident, $field:expr, [$kind:ident; $count:expr] in $shape:expr) => {{
        let shape = { use $crate::short::shapes::*; $shape };
        let mut items = Vec::new();
        for item in $s.shaped::<$crate::__written!($kind)>($field, shape, $count)? {
            items.push($crate::__convert!($s, $field, $kind, item));
        }
        items
    }};
    ($s:ident, $field:expr,
        [($from:ident, $to:ident $(, $kind:tt $(in $limit:expr)?)*); $count:expr] in $graph:expr) => {{
        let graph = { use $crate::short::shapes::*; $graph };
        let extra = <[&str]>::len(&[$(stringify!($kind)),*]);
        $s.edges($field, graph, $count, extra, |$s, from, to| {
            let mut part = $crate::short::Field::from($field).next_part().next_part();
            Ok((
                $crate::__convert!($s, $field, $from, from),
                $crate::__convert!($s, $field, $to, to),
                $({ part = part.next_part(); $crate::__read!($s, part, $kind $(in $limit)?) }),*
            ))
        })?
    }};

    ($s:ident, $field:expr,
        ($($part:ident: $kind:tt $(in $limit:expr)?),+ $(; where $rule:expr)?)) => {{
        $(let $part = $crate::__read!($s, stringify!($part), $kind $(in $limit)?);)+
        $($crate::__step!($s where $rule);)?
        ($($part,)+)
    }};
    ($s:ident, $field:expr, ($($kind:tt $(in $limit:expr)?),+ $(,)?)) => {{
        let mut part = $crate::short::Field::from($field);
        ($({ part = part.next_part(); $crate::__read!($s, part, $kind $(in $limit)?) },)+)
    }};

    ($s:ident, $field:expr, $kind:tt in $limit:expr) => {
        $crate::__slip! { "limits either on the items or on a whole list", $kind in $limit }
    };
    ($s:ident, $field:expr, $other:tt) => {
        $crate::__slip! { "a type of one word, `[type; count]` or `(type, type)`", $other }
    };
}

/// The type of a value as the input writes it, which is what its limits are about.
#[doc(hidden)]
#[macro_export]
macro_rules! __written {
    (Chars) => {
        String
    };
    (Bytes) => {
        String
    };
    ($kind:ident) => {
        $crate::__type!($kind)
    };
}

/// Turns a value as the input writes it into what the field holds.
#[doc(hidden)]
#[macro_export]
macro_rules! __convert {
    ($s:ident, $field:expr, Usize1, $value:expr) => {{
        let value = $value;
        $s.less_one($field, value)?
    }};
    ($s:ident, $field:expr, Isize1, $value:expr) => {
        isize::saturating_sub($value, 1)
    };
    ($s:ident, $field:expr, Chars, $value:expr) => {{
        let word: String = $value;
        Vec::from_iter(word.chars())
    }};
    ($s:ident, $field:expr, Bytes, $value:expr) => {
        String::into_bytes($value)
    };
    ($s:ident, $field:expr, $type:ident, $value:expr) => {
        ::std::convert::identity::<$type>($value)
    };
}

/// A rule, or the end of a line.
#[doc(hidden)]
#[macro_export]
macro_rules! __step {
    ($s:ident;) => {
        $s.new_line()?
    };
    ($s:ident where $rule:expr) => {
        $s.require($rule, stringify!($rule))?
    };
    ($s:ident sum $term:expr, $most:expr) => {
        $s.add(stringify!($term), $term as i128, $most as i128)?
    };
}

/// What `main!` adds to a [`Block`]. Each function prints the answer to one test.
pub trait Solved: Block {
    /// The solution.
    const SOLVE: fn(Self);
    /// The brute force.
    const BRUTE: Option<fn(Self)> = None;
}

/// A whole input. Answering uses it up, so that `solve` may own its test.
pub struct Tests<I>(Cell<Vec<I>>);

impl<I> Tests<I> {
    fn answer_with(&self, solve: fn(I)) -> Result<String> {
        self.0.take().into_iter().for_each(solve);
        let mut answer = output::take();
        answer.truncate(answer.strip_suffix('\n').unwrap_or(&answer).len());
        Ok(answer)
    }
}

impl<I: Solved> Problem for Tests<I> {
    type Answer = String;
    const IGNORES_LINES: bool = true;

    fn read(scanner: &mut Scanner, _: Limits) -> Result<Self> {
        read(scanner).map(|tests| Self(tests.into()))
    }

    fn answer(&self) -> Result<String> {
        self.answer_with(I::SOLVE)
    }

    fn reference_answer(&self) -> Result<String> {
        I::BRUTE.map_or_else(|| default_reference(self), |brute| self.answer_with(brute))
    }
}

/// Reads every test.
pub fn read<I: Block>(scanner: &mut Scanner) -> Result<Vec<I>> {
    let reader = &mut Reader::new(scanner);
    reader.new_line()?;
    let mut tests = Vec::new();
    for _ in 0..I::tests(reader)? {
        tests.push(I::read(reader)?);
        reader.new_line()?;
    }
    Ok(tests)
}
