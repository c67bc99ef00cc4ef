//! The program that every problem shares.

mod options;

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use options::{Format, HELP, Job, Options};

use crate::kit::Cases;
use crate::problem::read_whole;
use crate::words::printable;
use crate::{Error, Problem, Scanner};

enum Failure {
    /// Exit status 1.
    BadInput(Error),
    /// Exit status 1 too.
    NoFile(io::Error),
    /// Exit status 2.
    WrongCall(String),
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
/// `name`, `version` and `about` are for `--help` and `--version`.
pub fn main<P: Problem>(name: &str, version: &str, about: &str) -> ExitCode {
    let wrong_call = |message: &str| {
        let message = printable(message.as_bytes());
        fail(2, &format!("{message}\nFor more, try `{name} --help`."))
    };
    let options = match Options::from_env() {
        Ok(options) => options,
        Err(error) => return wrong_call(&error.to_string()),
    };
    let mut out = BufWriter::new(io::stdout().lock());
    let result = match options.job {
        Job::Help => writeln!(out, "{about}\n\nUsage: {name} [OPTIONS] [FILE]\n\n{HELP}")
            .map_err(Failure::Output),
        Job::Version => writeln!(out, "{name} {version}").map_err(Failure::Output),
        _ => run::<P>(&options, &mut out),
    };
    match result.and_then(|()| Ok(out.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::BadInput(error)) => fail(1, &error.report(&source_name(&options))),
        Err(Failure::NoFile(error)) => fail(
            1,
            &format!("{}: expected a file, found this error: {error}", source_name(&options)),
        ),
        Err(Failure::WrongCall(message)) => wrong_call(&message),
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Failure::Output(error)) => fail(2, &format!("cannot write the output: {error}")),
    }
}

fn run<P: Problem>(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let cases =
        || P::CASES.ok_or_else(|| Failure::WrongCall("this problem has no input generator".into()));
    let Options { seed, size, .. } = *options;
    match &options.job {
        Job::Explain(format) => explain(&read::<P>(options)?, *format, out)?,
        Job::Generate(shape) if shape == "list" => {
            writeln!(out, "{}", cases()?.names().join("\n"))?
        }
        Job::Generate(shape) => {
            let text = cases()?.generate(shape, size, seed).map_err(Failure::WrongCall)?;
            out.write_all(text.as_bytes())?;
        }
        Job::Cases(count) => cases()?.write_mixed(*count, size, seed, out)?,
        Job::Smaller => Cases::write_smaller(&cases()?, &read(options)?, out)?,
        Job::Similar(count) => cases()?.write_similar(&read(options)?, *count, seed, out)?,
        _ if options.reference => writeln!(out, "{}", read::<P>(options)?.reference_answer()?)?,
        _ => writeln!(out, "{}", read::<P>(options)?.answer()?)?,
    }
    Ok(())
}

fn read<P: Problem>(options: &Options) -> Result<P, Failure> {
    let mut scanner = match &options.file {
        Some(path) => Scanner::new(File::open(path).map_err(Failure::NoFile)?),
        None => Scanner::new(io::stdin().lock()),
    };
    scanner.interactive = options.file.is_none() && io::stdin().is_terminal();
    let input = read_whole(&mut scanner, options.limits);
    for note in &scanner.pasted.notes {
        tell(&format!("note: {}:{}: {}", source_name(options), note.line, note.text));
    }
    Ok(input?)
}

fn explain(input: &impl Problem, format: Format, out: &mut impl Write) -> Result<(), Failure> {
    let explanation = input
        .explanation()?
        .ok_or_else(|| Failure::WrongCall("this problem has no explanation".into()))?;
    let colour =
        io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
    match format {
        Format::Text => explanation.write_text(out, colour)?,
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

fn fail(status: u8, message: &str) -> ExitCode {
    tell(&format!("error: {message}"));
    ExitCode::from(status)
}

/// `eprintln!` would panic on a closed pipe.
fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
