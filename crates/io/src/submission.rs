//! The program without `tools`: it reads standard input and prints the answer.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use crate::stack::with_large_stack;
use crate::{Limits, Problem, Scanner};

/// Runs problem `P` as a program that takes no flags, and trusts its input.
pub fn main<P: Problem>(_name: &str, _version: &str, _about: &str) -> ExitCode {
    let solve = || {
        let mut scanner = Scanner::new(io::stdin().lock());
        scanner.is_trusting = true;
        let input = P::read(&mut scanner, Limits::Relaxed).map_err(io::Error::other)?;
        let mut out = BufWriter::new(io::stdout().lock());
        writeln!(out, "{}", input.answer().map_err(io::Error::other)?)?;
        out.flush()
    };
    let outcome = if P::MAY_RECURSE { with_large_stack(&solve) } else { solve() };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}
