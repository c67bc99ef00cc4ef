//! [`input!`](crate::input!) and [`read!`](crate::read!).
//!
//! `__block!` and `__let!` take a block apart, and `__read!` turns each type into calls of `value`
//! and `list` on a source: [`tokens::Tokens`], or the tools' checked one. All that only checks or
//! draws goes through `__check!`, which a submission defines to drop it. In each macro, `$s` is the
//! source, and `$seen` has the names and types of the earlier fields.

pub(crate) mod tokens;

/// Declares variables and reads them from standard input, as proconio's `input!` does.
///
/// It waits for no more than its last token and the character after it, and first writes all that
/// has been printed. Bad input is a panic that names the variable.
///
/// ```no_run
/// use contest_io::{println, read};
///
/// read! { q: usize }
/// for _ in 0..q {
///     read! { _: u8, (a, b): (i64, i64) }
///     println!("{}", a + b);
/// }
/// ```
#[macro_export]
macro_rules! read {
    ($($block:tt)*) => {
        let mut tokens = $crate::runtime::STDIN.lock().unwrap();
        $crate::__let! { tokens $($block)* }
        drop(tokens);
    };
}

/// Declares the variables of `read!` one by one.
#[doc(hidden)]
#[macro_export]
macro_rules! __let {
    ($s:ident) => {};
    ($s:ident $pattern:tt $($name:ident)?: $kind:tt $(, $($rest:tt)*)?) => {
        let Ok($pattern $($name)?) = $s.attempt(|s| {
            Ok($crate::__read!(s [], stringify!($pattern $($name)?), $kind))
        });
        $crate::__let! { $s $($($rest)*)? }
    };
    ($s:ident $pattern:tt $($name:ident)?: $kind:ty $(, $($rest:tt)*)?) => {
        $crate::__let! { $s $pattern $($name)?: $kind $(, $($rest)*)? }
    };
    ($s:ident $($rest:tt)*) => {
        $crate::__syntax_error! { "`name: type`, and then `,`", $($rest)* }
    };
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
            let tests = $crate::__read!(s [], "tests", usize $(in $limit)?);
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
                for _ in 0..($tests) {
                    $($step)*
                    $crate::__check!($s end $($name $kind)*);
                    each(Self { $($name),* });
                }
                Ok(())
            }
        }
    };
    ($s:ident $tests:tt $seen:tt $steps:tt @_ $kind:tt $($rest:tt)*) => {
        $crate::__block! { $s $tests $seen $steps $($rest)* }
    };
    ($s:ident $tests:tt [$($seen:tt)*] [$($step:tt)*] @$name:ident $kind:tt $($rest:tt)*) => {
        $crate::__block! { $s $tests [$($seen)* $name $kind] [$($step)* let mut $name = $name;] $($rest)* }
    };
    ($s:ident $tests:tt $seen:tt $steps:tt mut $($rest:tt)*) => {
        $crate::__block! { $s $tests $seen $steps $($rest)* }
    };
    ($s:ident $tests:tt $seen:tt [$($step:tt)*] where $rule:expr $(; $($rest:tt)*)?) => {
        $crate::__block! { $s $tests $seen [
            $($step)* $crate::__check!($s where $rule); $crate::__check!($s;);
        ] $($($rest)*)? }
    };
    ($s:ident $tests:tt $seen:tt [$($step:tt)*] sum($term:expr) <= $most:expr $(; $($rest:tt)*)?) => {
        $crate::__block! { $s $tests $seen [
            $($step)* $crate::__check!($s sum $term, $most); $crate::__check!($s;);
        ] $($($rest)*)? }
    };
    // Each name in a pattern is a field.
    ($s:ident $tests:tt $seen:tt $steps:tt
        ($($pattern:tt $($name:ident)?),+): ($($kind:tt $(in $limit:expr)?),+) $($rest:tt)*) => {
        $crate::__block! { $s $tests $seen $steps
            $($pattern $($name)?: $kind $(in $limit)?),+ $($rest)* }
    };
    ($s:ident $tests:tt $seen:tt [$($step:tt)*] $name:tt: $kind:tt $(in $limit:expr)?, $($rest:tt)*) => {
        $crate::__block! { $s $tests $seen [
            $($step)* let $name = $crate::__read!($s $seen, stringify!($name), $kind $(in $limit)?);
        ] @$name $kind $($rest)* }
    };
    ($s:ident $tests:tt $seen:tt [$($step:tt)*] $name:tt: $kind:tt $(in $limit:expr)? $(; $($rest:tt)*)?) => {
        $crate::__block! { $s $tests $seen [
            $($step)* let $name = $crate::__read!($s $seen, stringify!($name), $kind $(in $limit)?);
            $crate::__check!($s;);
        ] @$name $kind $($($rest)*)? }
    };
    ($s:ident $tests:tt $seen:tt $steps:tt $name:tt: Vec $($rest:tt)*) => {
        $crate::__syntax_error! { "a list as `[type; count]`", $name: Vec $($rest)* }
    };
    // A type of several tokens becomes one.
    ($s:ident $tests:tt $seen:tt $steps:tt $name:tt: $kind:ty, $($rest:tt)*) => {
        $crate::__block! { $s $tests $seen $steps $name: $kind, $($rest)* }
    };
    ($s:ident $tests:tt $seen:tt $steps:tt $name:tt: $kind:ty $(; $($rest:tt)*)?) => {
        $crate::__block! { $s $tests $seen $steps $name: $kind; $($($rest)*)? }
    };
    ($s:ident $tests:tt $seen:tt $steps:tt $($rest:tt)*) => {
        $crate::__syntax_error! { "`name: type` or `name: type in LIMITS`, and then `,` or `;`", $($rest)* }
    };
}

/// Reads a value of any type.
#[doc(hidden)]
#[macro_export]
macro_rules! __read {
    ($s:ident $seen:tt, $name:expr, $kind:tt in $limit:expr) => {
        $crate::__check!($s $seen, $name, $kind in $limit)
    };

    ($s:ident $seen:tt, $name:expr, Usize1) => { $crate::__check!($s from_one $name, $s.value::<usize>($name)?) };
    ($s:ident $seen:tt, $name:expr, Isize1) => { $crate::__check!($s from_one $name, $s.value::<isize>($name)?) };
    ($s:ident $seen:tt, $name:expr, Chars) => { Vec::from_iter($s.value::<String>($name)?.chars()) };
    ($s:ident $seen:tt, $name:expr, Bytes) => { $s.value::<String>($name)?.into_bytes() };

    ($s:ident $seen:tt, $name:expr, [$kind:tt $(in $limit:expr)?]) => {{
        let count: usize = $s.value(concat!($name, ".len()"))?;
        $crate::__read!($s $seen, $name, [$kind $(in $limit)?; count])
    }};
    ($s:ident $seen:tt, $name:expr, [$kind:tt $(in $limit:expr)?; $count:expr]) => {{
        let count = $crate::__check!($s $seen count $count);
        $s.list(count, stringify!($kind), |$s| {
            Ok($crate::__read!($s $seen, $name, $kind $(in $limit)?))
        })?
    }};
    ($s:ident $seen:tt, $name:expr, [$kind:ty $(; $count:expr)?]) => {
        $crate::__read!($s $seen, $name, [$kind $(; $count)?])
    };
    ($s:ident $seen:tt, $name:expr, [$($other:tt)*]) => {
        $crate::__syntax_error! { "`[type; count]`", [$($other)*] }
    };

    ($s:ident $seen:tt, $name:expr, ($($part:ident: $kind:tt $(in $limit:expr)?),+ $(; where $rule:expr)?)) => {{
        $crate::__named_parts! { $s $seen $([$part $kind $(in $limit)?])+ }
        $($crate::__check!($s where $rule);)?
        ($($part,)+)
    }};
    ($s:ident $seen:tt, $name:expr, ($($kind:tt $(in $limit:expr)?),+ $(,)?)) => {
        $crate::__tuple!($s $seen, $name, [0 1 2 3 4 5 6 7 8 9 10 11] [] $([$kind $(in $limit)?])+)
    };
    ($s:ident $seen:tt, $name:expr, ($($parts:tt)*)) => {
        $crate::__join_types!(__read [$s $seen, $name,] [] $($parts)*)
    };

    ($s:ident $seen:tt, $name:expr, $type:ty) => { $s.value::<$type>($name)? };
}

/// Reads a tuple, and names each part by its index. It holds the indices left, and the parts so far.
#[doc(hidden)]
#[macro_export]
macro_rules! __tuple {
    ($s:ident $seen:tt, $name:expr, $indices:tt [$($done:tt)*]) => { ($($done)*) };
    ($s:ident $seen:tt, $name:expr, [$index:tt $($next:tt)*] [$($done:tt)*] [$($part:tt)+] $($rest:tt)*) => {
        $crate::__tuple!($s $seen, $name, [$($next)*] [
            $($done)* $crate::__read!($s $seen, concat!($name, ".", $index), $($part)+),
        ] $($rest)*)
    };
}

/// Reads the parts of a tuple into variables, of which each sees those before it.
#[doc(hidden)]
#[macro_export]
macro_rules! __named_parts {
    ($s:ident $seen:tt) => {};
    ($s:ident [$($seen:tt)*] [$name:ident $kind:tt $($limit:tt)*] $($rest:tt)*) => {
        #[allow(unused_mut)]
        let mut $name = $crate::__read!($s [$($seen)*], stringify!($name), $kind $($limit)*);
        $crate::__named_parts! { $s [$($seen)* $name $kind] $($rest)* }
    };
}

/// Makes one token of each type in a tuple, such as `ModInt<7>`, and calls `$then` with that tuple.
#[doc(hidden)]
#[macro_export]
macro_rules! __join_types {
    ($then:ident [$($first:tt)*] [$($done:tt)+]) => { $crate::$then!($($first)* ($($done)+)) };
    ($then:ident $first:tt [$($done:tt)*] $kind:tt $(in $limit:expr)? $(, $($rest:tt)*)?) => {
        $crate::__join_types!($then $first [$($done)* $kind $(in $limit)?,] $($($rest)*)?)
    };
    ($then:ident $first:tt [$($done:tt)*] $kind:ty $(, $($rest:tt)*)?) => {
        $crate::__join_types!($then $first [$($done)* $kind,] $($($rest)*)?)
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
    ([$kind:tt $(in $limit:expr)? $(; $count:expr)?]) => { Vec<$crate::__type!($kind)> };
    ([$type:ty $(; $count:expr)?]) => { Vec<$type> };
    // `__read!` says what is wrong.
    ([$($other:tt)*]) => { () };
    (($($name:ident: $kind:tt $(in $limit:expr)?),+ $(; where $rule:expr)?)) => {
        ($($crate::__type!($kind),)+)
    };
    (($($kind:tt $(in $limit:expr)?),+ $(,)?)) => { ($($crate::__type!($kind),)+) };
    (($($parts:tt)*)) => { $crate::__join_types!(__type [] [] $($parts)*) };
    ($type:ty) => { $type };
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
