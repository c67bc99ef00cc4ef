//! What a submission has in place of the tools: it reads standard input and prints the answer.
//!
//! A judge's data may break its own limits, so they are dropped.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use crate::input::tokens::Tokens;
pub use crate::input::tokens::{Result, STDIN};
use crate::memory::with_large_stack;
use crate::output::{self, Answer};
use crate::{Limits, Problem, Scanner};

/// The source of a block.
pub type Reader = Tokens<io::Stdin>;
pub(crate) type ScannerHooks<'a> = std::marker::PhantomData<&'a ()>;

/// What std prints in a bundle is in order already.
pub(crate) fn catch_up() {}

/// Runs problem `P` as a program that takes no flags, and trusts its input.
pub fn main<P: Problem>(_name: &str, _version: &str, _about: &str) -> ExitCode {
    let solve = || {
        let mut scanner = Scanner::new(io::stdin().lock());
        scanner.is_trusting = true;
        let input = P::read(&mut scanner, Limits::Relaxed).map_err(io::Error::other)?;
        let answer = input.answer().map_err(io::Error::other)?;
        let mut out = BufWriter::new(io::stdout());
        out.write_all(&output::take())?;
        writeln!(out, "{answer}")?;
        out.flush()
    };
    let outcome = if P::MAY_RECURSE { with_large_stack(&solve) } else { solve() };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

/// Makes the program: it reads an `Input` and prints what `solve` returns, for each test.
#[macro_export]
macro_rules! main {
    ($solve:expr $(, $($for_tests:tt)*)?) => {
        fn main() {
            $crate::runtime::run(Input::read_tests, $solve)
        }
    };
}

/// Drops a limit, a rule, or the end of a line.
#[doc(hidden)]
#[macro_export]
macro_rules! __check {
    ($s:ident $seen:tt, $name:expr, $kind:tt in $limit:expr) => { $crate::__read!($s $seen, $name, $kind) };
    ($s:ident $seen:tt count $count:expr) => { (0..$count).count() };
    ($s:ident from_one $name:expr, $value:expr) => { $value - 1 };
    ($($rule:tt)*) => {};
}

/// The body of `main!`.
pub fn run<I, A: Answer<PRINTS>, const PRINTS: bool>(
    read: impl Fn(&mut Reader, &mut dyn FnMut(I)) -> Result<()> + Sync,
    solve: fn(I) -> A,
) {
    with_large_stack(&|| {
        let Ok(()) = read(&mut Reader::new(io::stdin()), &mut |test| solve(test).show());
    });
}
