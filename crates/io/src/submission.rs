//! The program without `tools`: it reads standard input and prints the answer.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use crate::problem::read_whole;
use crate::{Limits, Problem, Scanner};

/// Runs problem `P` as a program that takes no flags.
pub fn main<P: Problem>(_name: &str, _version: &str, _about: &str) -> ExitCode {
    let mut scanner = Scanner::new(io::stdin().lock());
    let mut out = BufWriter::new(io::stdout().lock());
    let printed = read_whole::<P>(&mut scanner, Limits::Relaxed)
        .and_then(|input| input.answer())
        .map_err(io::Error::other)
        .and_then(|answer| writeln!(out, "{answer}").and_then(|()| out.flush()));
    match printed {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
