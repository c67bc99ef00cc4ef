//! The program that every problem shares.

mod loops;
mod options;
mod services;
mod solver;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Read, Write};
use std::process::ExitCode;

use options::{Format, HELP, Job, Options};
use services::Services;
use solver::{Input, Solver};

use crate::draw::Supply;
use crate::stack::with_large_stack;
use crate::words::printable;
use crate::{Error, Limits, Problem, Scanner};

enum Failure {
    /// Exit status 1.
    BadInput(Error),
    /// Exit status 1 too.
    NoFile(io::Error),
    /// Exit status 2.
    WrongCall(String),
    /// Exit status 2, for a job that could not be done.
    Unable(String),
    /// Exit status 3.
    NoReference,
    /// Exit status 2, or a quiet end if the reader has closed the pipe.
    Output(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::BadInput(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Runs problem `P` as a program: flags, input, buffered output, errors and exit status.
///
/// `name`, `version` and `about` are for `--help` and `--version`. Recursion may go 1 GB deep.
pub fn main<P: Problem>(name: &str, version: &str, about: &str) -> ExitCode {
    Program { name, version, about, solver: Solver::of::<P>() }.main(P::MAY_RECURSE)
}

struct Program<'a> {
    name: &'a str,
    version: &'a str,
    about: &'a str,
    solver: Solver,
}

/// Where a job reads and writes.
struct Streams<'a> {
    input: &'a mut dyn Read,
    out: &'a mut dyn Write,
}

impl Program<'_> {
    fn main(&self, may_recurse: bool) -> ExitCode {
        let work = || {
            let streams = Streams { input: &mut io::stdin().lock(), out: &mut io::stdout().lock() };
            let read = |supply: &mut Supply| {
                (self.solver.read)(&mut Scanner::drawing(supply), Limits::Judge).map(drop)
            };
            let services = Services::new(&self.solver, &read);
            self.call(std::env::args_os().skip(1).collect(), &services, streams)
        };
        ExitCode::from(if may_recurse { with_large_stack(&work) } else { work() })
    }

    /// Does one job, and returns its exit status.
    fn call(&self, arguments: Vec<OsString>, services: &Services, streams: Streams) -> u8 {
        let options = match Options::parse(arguments) {
            Ok(options) => options,
            Err(error) => return self.complain(Failure::WrongCall(error.to_string()), ""),
        };
        let mut out = BufWriter::new(streams.out);
        let result = self.run(&options, services, Streams { input: streams.input, out: &mut out });
        match result.and_then(|()| Ok(out.flush()?)) {
            Ok(()) => 0,
            Err(failure) => self.complain(failure, &source_name(&options)),
        }
    }

    fn run(&self, options: &Options, services: &Services, streams: Streams) -> Result<(), Failure> {
        let Self { name, version, about, .. } = self;
        let Streams { input, out } = streams;
        let call = |arguments, streams: Streams| self.call(arguments, services, streams);
        match &options.job {
            Job::Help => writeln!(out, "{about}\n\nUsage: {name} [OPTIONS] [FILE]\n\n{HELP}")?,
            Job::Version => writeln!(out, "{name} {version}")?,
            Job::Answer if options.reference => {
                writeln!(out, "{}", self.read(options, input)?.reference_answer()?)?
            }
            Job::Answer => writeln!(out, "{}", self.read(options, input)?.answer()?)?,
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
        scanner.interactive = options.file.is_none() && io::stdin().is_terminal();
        let input = (self.solver.read)(&mut scanner, options.limits);
        for note in &scanner.tools.pasted.notes {
            tell(&format!("note: {}:{}: {}", source_name(options), note.line, note.text));
        }
        Ok(input?)
    }

    fn complain(&self, failure: Failure, source: &str) -> u8 {
        let (status, message) = match failure {
            Failure::BadInput(error) => (1, error.report(source)),
            Failure::NoFile(error) => {
                (1, format!("{source}: expected a file, found this error: {error}"))
            }
            Failure::WrongCall(message) => (
                2,
                format!("{}\nFor more, try `{} --help`.", printable(message.as_bytes()), self.name),
            ),
            Failure::Unable(message) => (2, message),
            Failure::NoReference => {
                (3, format!("{} has no `reference_answer` of its own", self.name))
            }
            Failure::Output(error) if error.kind() == ErrorKind::BrokenPipe => return 0,
            Failure::Output(error) => (2, format!("cannot write the output: {error}")),
        };
        tell(&format!("error: {message}"));
        status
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

/// `eprintln!` would panic on a closed pipe.
fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
