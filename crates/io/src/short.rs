//! The short form: [`input!`](crate::input) and [`main!`](crate::main!).
//!
//! The block becomes a struct, and a call of `__read!` for each field. That macro has two versions.
//! With the feature `tools` it checks the limits, and draws inputs from them. In a submission it
//! drops them, and so needs only a reader of a few lines.

#[cfg(feature = "tools")]
mod checked;
mod output;
mod tokens;
#[cfg(not(feature = "tools"))]
mod trusting;

#[cfg(feature = "tools")]
pub use checked::*;
pub use output::{Answer, write};
pub use tokens::Tokens;
#[cfg(not(feature = "tools"))]
pub use trusting::*;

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
        $crate::__block! { s [
            fn tests(s: &mut $crate::short::Reader) -> $crate::short::Result<usize> {
                let tests = $crate::__read!(s, "tests", usize $(in $limit)?);
                $crate::__step!(s;);
                Ok(tests)
            }
        ] [] [] $($rest)* }
    };
    ($($rest:tt)*) => { $crate::__block! { s [] [] [] $($rest)* } };
}

/// Takes the block's items one by one. It holds the reader's name, the method that reads the number
/// of tests, the fields so far, and the steps that read them.
#[doc(hidden)]
#[macro_export]
macro_rules! __block {
    ($s:ident [$($tests:tt)*] [$($name:ident $kind:tt)*] [$($step:tt)*]) => {
        #[derive(Clone, Debug)]
        struct Input { $(#[allow(dead_code)] $name: $crate::__type!($kind)),* }

        #[allow(unused)]
        impl $crate::short::Block for Input {
            $($tests)*
            fn read($s: &mut $crate::short::Reader) -> $crate::short::Result<Self> {
                $($step)*
                Ok(Self { $($name),* })
            }
        }
    };
    ($s:ident $tests:tt $fields:tt $steps:tt mut $($rest:tt)*) => {
        $crate::__block! { $s $tests $fields $steps $($rest)* }
    };
    ($s:ident $tests:tt $fields:tt [$($step:tt)*] where $rule:expr $(; $($rest:tt)*)?) => {
        $crate::__block! { $s $tests $fields [
            $($step)* $crate::__step!($s where $rule); $crate::__step!($s;);
        ] $($($rest)*)? }
    };
    ($s:ident $tests:tt $fields:tt [$($step:tt)*] sum($term:expr) <= $most:expr $(; $($rest:tt)*)?) => {
        $crate::__block! { $s $tests $fields [
            $($step)* $crate::__step!($s sum $term, $most); $crate::__step!($s;);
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
            $crate::__step!($s;);
        ] $($($rest)*)? }
    };
    ($s:ident $tests:tt $fields:tt $steps:tt $($rest:tt)*) => {
        $crate::__slip! { "`name: type` or `name: type in LIMITS`, and then `,` or `;`", $($rest)* }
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
macro_rules! __slip {
    ($expected:literal, $($found:tt)*) => {
        compile_error! { concat!(
            "input! expected ", $expected, ", found `", stringify!($($found)*), "`\n",
            "as in `n: usize in 1..=9; a: [i64 in 0..=99; n]; pairs: [(Usize1, String); n];`"
        ) }
    };
}

/// What `input!` declares.
pub trait Block: Sized + 'static {
    /// Reads how many tests there are.
    fn tests(_: &mut Reader) -> Result<usize> {
        Ok(1)
    }
    /// Reads one of them.
    fn read(reader: &mut Reader) -> Result<Self>;
}
