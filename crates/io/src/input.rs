//! [`input!`](crate::input!): one macro, over one trait.
//!
//! `__block!` takes the block apart, and `__read!` turns each type into calls of a [`Source`]. All
//! that only checks or draws goes through `__check!`, which a submission defines to drop it.

pub(crate) mod tokens;

use std::str::FromStr;

/// Where a block's values come from. `name` is the field's, for an error.
pub trait Source {
    /// Why a value cannot be read.
    type Error;

    /// Reads an integer, or whatever else can be made of one.
    fn int<T: TryFrom<i64> + FromStr>(&mut self, name: &'static str) -> Result<T, Self::Error>;

    /// Reads any token.
    fn word<T: FromStr>(&mut self, name: &'static str) -> Result<T, Self::Error>;

    /// Reads `count` items, whose type the block spells as `kind`.
    fn list<T>(
        &mut self,
        count: usize,
        kind: &str,
        item: impl FnMut(&mut Self) -> Result<T, Self::Error>,
    ) -> Result<Vec<T>, Self::Error>;
}

/// Declares `struct Input` and its reader, in proconio's syntax with optional limits.
///
/// `crates/io/README.md` has all the forms.
///
/// ```no_run
/// contest_io::input! {
///     n: usize in 1..=100_000;
///     values: [i64 in -1000..=1000; n];
/// }
///
/// fn solve(Input { values, .. }: Input) -> i64 {
///     values.iter().sum()
/// }
///
/// contest_io::main!(solve);
/// ```
#[macro_export]
macro_rules! input {
    (tests $(in $limit:expr)?; $($rest:tt)*) => {
        $crate::__block! { s {
            let tests = $crate::__read!(s, "tests", usize $(in $limit)?);
            $crate::__check!(s;);
            tests
        } [] [] $($rest)* }
    };
    ($($rest:tt)*) => { $crate::__block! { s 1 [] [] $($rest)* } };
}

/// Takes the block's items one by one. It holds the source's name, the number of tests, the fields
/// so far, and the steps that read them.
#[doc(hidden)]
#[macro_export]
macro_rules! __block {
    ($s:ident $tests:tt [$($name:ident $kind:tt)*] [$($step:tt)*]) => {
        #[derive(Clone, Debug)]
        struct Input { $(#[allow(dead_code)] $name: $crate::__type!($kind)),* }

        #[allow(unused)]
        impl Input {
            fn read_tests(
                $s: &mut $crate::runtime::Reader,
                each: &mut dyn FnMut(Self),
            ) -> $crate::runtime::Result<()> {
                use $crate::runtime::Source as _;
                let tests: usize = $tests;
                for _ in 0..tests {
                    $($step)*
                    $crate::__check!($s;);
                    each(Self { $($name),* });
                }
                Ok(())
            }
        }
    };
    ($s:ident $tests:tt $fields:tt $steps:tt mut $($rest:tt)*) => {
        $crate::__block! { $s $tests $fields $steps $($rest)* }
    };
    ($s:ident $tests:tt $fields:tt [$($step:tt)*] where $rule:expr $(; $($rest:tt)*)?) => {
        $crate::__block! { $s $tests $fields [
            $($step)* $crate::__check!($s where $rule); $crate::__check!($s;);
        ] $($($rest)*)? }
    };
    ($s:ident $tests:tt $fields:tt [$($step:tt)*] sum($term:expr) <= $most:expr $(; $($rest:tt)*)?) => {
        $crate::__block! { $s $tests $fields [
            $($step)* $crate::__check!($s sum $term, $most); $crate::__check!($s;);
        ] $($($rest)*)? }
    };
    ($s:ident $tests:tt [$($field:tt)*] [$($step:tt)*]
        $name:ident: $kind:tt $(in $limit:expr)?, $($rest:tt)*) => {
        $crate::__block! { $s $tests [$($field)* $name $kind] [
            $($step)* let $name = $crate::__read!($s, stringify!($name), $kind $(in $limit)?);
        ] $($rest)* }
    };
    ($s:ident $tests:tt [$($field:tt)*] [$($step:tt)*]
        $name:ident: $kind:tt $(in $limit:expr)? $(; $($rest:tt)*)?) => {
        $crate::__block! { $s $tests [$($field)* $name $kind] [
            $($step)* let $name = $crate::__read!($s, stringify!($name), $kind $(in $limit)?);
            $crate::__check!($s;);
        ] $($($rest)*)? }
    };
    ($s:ident $tests:tt $fields:tt $steps:tt $($rest:tt)*) => {
        $crate::__syntax_error! { "`name: type` or `name: type in LIMITS`, and then `,` or `;`", $($rest)* }
    };
}

/// Reads a value of any type.
#[doc(hidden)]
#[macro_export]
macro_rules! __read {
    ($s:ident, $name:expr, $kind:tt in $limit:expr) => { $crate::__check!($s, $name, $kind in $limit) };

    ($s:ident, $name:expr, Usize1) => {{
        let number = $s.int::<usize>($name)?;
        $crate::__check!($s counts_from_one $name, number);
        number - 1
    }};
    ($s:ident, $name:expr, Isize1) => { $s.int::<isize>($name)?.saturating_sub(1) };
    ($s:ident, $name:expr, Chars) => { Vec::from_iter($s.word::<String>($name)?.chars()) };
    ($s:ident, $name:expr, Bytes) => { $s.word::<String>($name)?.into_bytes() };
    ($s:ident, $name:expr, String) => { $s.word::<String>($name)? };
    ($s:ident, $name:expr, char) => { $s.word::<char>($name)? };
    ($s:ident, $name:expr, f64) => { $s.word::<f64>($name)? };
    ($s:ident, $name:expr, f32) => { $s.word::<f32>($name)? };
    ($s:ident, $name:expr, $type:ident) => { $s.int::<$type>($name)? };

    ($s:ident, $name:expr, [$kind:tt $(in $limit:expr)?]) => {{
        let count = $s.int(concat!($name, ".len()"))?;
        $crate::__read!($s, $name, [$kind $(in $limit)?; count])
    }};
    ($s:ident, $name:expr, [$kind:tt $(in $limit:expr)?; $count:expr]) => {
        $s.list($count, stringify!($kind), |$s| Ok($crate::__read!($s, $name, $kind $(in $limit)?)))?
    };

    ($s:ident, $name:expr, ($($part:ident: $kind:tt $(in $limit:expr)?),+ $(; where $rule:expr)?)) => {{
        $(let $part = $crate::__read!($s, stringify!($part), $kind $(in $limit)?);)+
        $($crate::__check!($s where $rule);)?
        ($($part,)+)
    }};
    ($s:ident, $name:expr, ($($kind:tt $(in $limit:expr)?),+ $(,)?)) => {
        $crate::__tuple!($s, $name, [0 1 2 3 4 5 6 7 8 9 10 11] [] $([$kind $(in $limit)?])+)
    };

    ($s:ident, $name:expr, $other:tt) => {
        $crate::__syntax_error! { "a type of one word, `[type; count]` or `(type, type)`", $other }
    };
}

/// Reads a tuple, and names each part by its index. It holds the indices left, and the parts so far.
#[doc(hidden)]
#[macro_export]
macro_rules! __tuple {
    ($s:ident, $name:expr, $indices:tt [$($done:tt)*]) => { ($($done)*) };
    ($s:ident, $name:expr, [$index:tt $($next:tt)*] [$($done:tt)*] [$($part:tt)+] $($rest:tt)*) => {
        $crate::__tuple!($s, $name, [$($next)*] [
            $($done)* $crate::__read!($s, concat!($name, ".", $index), $($part)+),
        ] $($rest)*)
    };
}

/// The type of a field.
#[doc(hidden)]
#[macro_export]
macro_rules! __type {
    (Usize1) => { usize };
    (Isize1) => { isize };
    (Chars) => { Vec<char> };
    (Bytes) => { Vec<u8> };
    ($type:ident) => { $type };
    ([$kind:tt $($rest:tt)*]) => { Vec<$crate::__type!($kind)> };
    (($($name:ident: $kind:tt $(in $limit:expr)?),+ $(; where $rule:expr)?)) => {
        ($($crate::__type!($kind),)+)
    };
    (($($kind:tt $(in $limit:expr)?),+ $(,)?)) => { ($($crate::__type!($kind),)+) };
    // `__read!` says what is wrong.
    ($other:tt) => { () };
}

/// A compile error that shows where the block went wrong.
#[doc(hidden)]
#[macro_export]
macro_rules! __syntax_error {
    ($expected:literal, $($found:tt)*) => {
        compile_error! { concat!(
            "input! expected ", $expected, ", found `", stringify!($($found)*), "`\n",
            "as in `n: usize in 1..=9; a: [i64 in 0..=99; n]; pairs: [(Usize1, String); n];`"
        ) }
    };
}
