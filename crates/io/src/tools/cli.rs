//! The program that every problem shares.

mod check;
mod failure;
mod loops;
mod options;
mod services;
pub(super) mod solver;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::process::ExitCode;

pub use check::Check;
use check::Ruling;
use failure::{Failure, tell};
use loops::Streams;
use options::{Format, HELP, Job, Options};
use services::Services;
use solver::{Input, Solver, Tests, drawing_scanner};

use super::block::Checked;
use super::diagnosis::printable;
use super::drawer::request::Supply;
use crate::memory::with_large_stack;
use crate::problem::read_whole;
use crate::{Limits, Problem, Result, Scanner, output};

/// Runs problem `P` as a program: flags, input, buffered output, errors and exit status.
///
/// `name`, `version` and `about` are for `--help` and `--version`. Recursion may go 1 GB deep.
pub fn main<P: Problem>(name: &str, version: &str, about: &str) -> ExitCode {
    let solver = Solver {
        read: &|scanner, limits| Ok(Box::new(read_whole::<P>(scanner, limits)?)),
        generator: P::GENERATOR,
        has_check: false,
        ignores_lines: false,
        may_recurse: P::MAY_RECURSE,
    };
    Program { name, version, about, solver }.main()
}

/// Makes the program: it reads an `Input` and prints what `solve` returns, for each test.
///
/// `main!(solve, brute)` also names a slow but sure solution, which `stress` compares with. Each is
/// a function of an `Input`. It returns anything that prints, or prints with [`println!`](crate::println).
///
/// Where several answers are right, end with `check = check`, which names a
/// `fn(Input, &str) -> Result<(), String>` that rules on an output.
#[macro_export]
macro_rules! main {
    ($solve:expr, check = $check:expr $(,)?) => { $crate::main! { @ $solve, [], [$check] } };
    ($solve:expr, $brute:expr, check = $check:expr $(,)?) => {
        $crate::main! { @ $solve, [$brute], [$check] }
    };
    ($solve:expr $(, $brute:expr)? $(,)?) => { $crate::main! { @ $solve, [$($brute)?], [] } };
    (@ $solve:expr, [$($brute:expr)?], [$($check:expr)?]) => {
        fn main() -> ::std::process::ExitCode {
            $crate::runtime::run(
                [env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"), env!("CARGO_PKG_DESCRIPTION")],
                Input::read_tests,
                |input| $crate::output::Answer::show($solve(input)),
                &[$(|input| $crate::output::Answer::show($brute(input)))?],
                &[$(|tests, output| $crate::runtime::Check::rule(&$check, tests, output))?],
            )
        }
    };
}

/// The body of `main!`. There is one brute force or none, and so with the check.
pub fn run<I: 'static>(
    [name, version, about]: [&str; 3],
    read_tests: fn(&mut Checked, &mut dyn FnMut(I)) -> Result<()>,
    solve: fn(I),
    brute: &[fn(I)],
    check: &[fn(Vec<I>, &str) -> Ruling],
) -> ExitCode {
    let (brute, check) = (brute.first().copied(), check.first().copied());
    let read = |scanner: &mut Scanner, _| -> Result<Box<dyn Input>> {
        let mut tests = Vec::new();
        read_tests(&mut Checked::new(scanner)?, &mut |test| tests.push(test))?;
        scanner.finish()?;
        Ok(Box::new(Tests { tests, solve, brute, check }))
    };
    let solver = Solver {
        read: &read,
        generator: None,
        has_check: check.is_some(),
        ignores_lines: true,
        may_recurse: true,
    };
    Program { name, version, about, solver }.main()
}

struct Program<'a> {
    name: &'a str,
    version: &'a str,
    about: &'a str,
    solver: Solver<'a>,
}

impl Program<'_> {
    fn main(&self) -> ExitCode {
        let work = || {
            let streams = Streams { input: &mut io::stdin().lock(), out: &mut io::stdout() };
            let read = |supply: &mut Supply| {
                (self.solver.read)(&mut drawing_scanner(supply), Limits::Judge).map(drop)
            };
            let services = Services::new(&self.solver, &read);
            self.call(std::env::args_os().skip(1).collect(), &services, streams)
        };
        ExitCode::from(if self.solver.may_recurse { with_large_stack(&work) } else { work() })
    }

    /// Does one job, and returns its exit status.
    fn call(&self, arguments: Vec<OsString>, services: &Services, streams: Streams) -> u8 {
        let options = match Options::parse(arguments) {
            Ok(options) => options,
            Err(error) => return Failure::WrongCall(error.to_string()).report(self.name, ""),
        };
        let mut out = BufWriter::new(streams.out);
        let result = self.run(&options, services, Streams { input: streams.input, out: &mut out });
        // What any other job has printed is no part of its result.
        output::take();
        match result.and_then(|()| Ok(out.flush()?)) {
            Ok(()) => 0,
            Err(failure) => failure.report(self.name, &source_name(&options)),
        }
    }

    fn run(&self, options: &Options, services: &Services, streams: Streams) -> Result<(), Failure> {
        let Self { name, version, about, .. } = self;
        let Streams { input, out } = streams;
        let call = |arguments, streams: Streams| self.call(arguments, services, streams);
        match &options.job {
            Job::Help => writeln!(out, "{about}\n\nUsage: {name} [OPTIONS] [FILE]\n\n{HELP}")?,
            Job::Version => writeln!(out, "{name} {version}")?,
            Job::Answer => {
                let mut input = self.read(options, input)?;
                let reference = options.reference.then(|| input.reference_answer()).flatten();
                solver::print(reference.unwrap_or_else(|| input.answer()), out)?
            }
            Job::Explain(format) => {
                explain(&*self.read(options, input)?, *format, options.colour, out)?
            }
            Job::Serve(service) => services.serve(service, options, input, out)?,
            Job::Loop(folder) => loops::serve_loop(folder, input, out, &call)?,
            Job::Batch => loops::serve_batch(input, out, &call)?,
        }
        Ok(())
    }

    fn read(&self, options: &Options, input: &mut dyn Read) -> Result<Box<dyn Input>, Failure> {
        let mut scanner = match &options.file {
            Some(path) => Scanner::new(File::open(path).map_err(Failure::NoFile)?),
            None => Scanner::new(input),
        };
        scanner.is_at_terminal = options.file.is_none() && io::stdin().is_terminal();
        let input = (self.solver.read)(&mut scanner, options.limits);
        for note in scanner.hooks.pasted.notes() {
            tell(&format!("note: {}:{note}", source_name(options)));
        }
        Ok(input?)
    }
}

fn explain(
    input: &dyn Input,
    format: Format,
    colour: bool,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    if let Some(limit) = input.explanation_limit() {
        return Err(Failure::Unable(format!(
            "--explain takes {limit}; without it, this input can be solved"
        )));
    }
    let explanation = input
        .explanation()?
        .ok_or_else(|| Failure::WrongCall("this problem has no explanation".into()))?;
    let is_wanted = std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
    match format {
        Format::Text => {
            explanation.write_text(out, colour || is_wanted && io::stdout().is_terminal())?
        }
        Format::Svg => explanation.write_svg(out)?,
        Format::Json => explanation.write_json(out)?,
    }
    Ok(())
}

fn source_name(options: &Options) -> String {
    match &options.file {
        Some(path) => printable(path.as_os_str().as_encoded_bytes()),
        None => "<stdin>".into(),
    }
}
