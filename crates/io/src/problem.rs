//! What a problem implements.

use std::fmt::Display;
use std::io::{self, Read, Write};

use crate::scanner::hooks::Hooks;
use crate::{Error, Result, Scanner};

/// Which inputs to accept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limits {
    /// Anything that has a clear meaning and that the solver can handle.
    Relaxed,
    /// Only what the judge's own limits and guarantees allow: `--strict`.
    Judge,
}

/// A problem, implemented on the type of its input. Only reading and solving are required.
///
/// ```
/// use contest_io::{Limits, Problem, Result, Scanner};
///
/// struct Sum(i32, i32);
///
/// impl Problem for Sum {
///     type Answer = i64;
///
///     fn read(scanner: &mut Scanner, _: Limits) -> Result<Self> {
///         Ok(Sum(scanner.int("a")?, scanner.int("b")?))
///     }
///
///     fn answer(&self) -> Result<i64> {
///         Ok(i64::from(self.0) + i64::from(self.1))
///     }
/// }
///
/// assert_eq!(Sum::parse("20 22".as_bytes(), Limits::Relaxed)?.answer()?, 42);
/// # Ok::<(), contest_io::Error>(())
/// ```
pub trait Problem: Sized + 'static {
    /// What is printed, without the last line end.
    type Answer: Display;

    /// Whether all the data are numbers. See [`Scanner::numbers_only`].
    const NUMBERS_ONLY: bool = false;

    /// Whether it gets a thread with a large stack. Starting one shows in a run of milliseconds.
    const MAY_RECURSE: bool = true;

    /// Hand-written shapes of input. `stress` needs none: it draws from [`Problem::read`].
    const GENERATOR: Option<&dyn Generator> = None;

    /// Reads and checks one input. The caller checks that nothing follows it.
    fn read(scanner: &mut Scanner, limits: Limits) -> Result<Self>;

    /// The answer, or why this input has none.
    fn answer(&self) -> Result<Self::Answer>;

    /// The answer by the plainest method: `--reference`, and what `stress` compares with.
    ///
    /// By default there is none, and `--reference` prints [`Problem::answer`].
    fn reference_answer(&self) -> Result<Self::Answer> {
        Err(no_reference())
    }

    /// Why the answer is what it is: `--explain`. By default there is no explanation.
    fn explanation(&self) -> Result<Option<Box<dyn Explain>>> {
        Ok(None)
    }

    /// The limit that this input is over, if explaining it would take more than 10 s or 1 GB.
    fn explanation_limit(&self) -> Option<String> {
        None
    }

    /// Reads a whole input, and checks that nothing follows it.
    fn parse(reader: impl Read, limits: Limits) -> Result<Self> {
        read_whole(&mut Scanner::new(reader), limits)
    }
}

/// An explanation, in the three forms of `--explain`.
pub trait Explain {
    /// Writes it for a terminal, with ANSI colours if `colour` is set.
    fn write_text(&self, out: &mut dyn Write, colour: bool) -> io::Result<()>;

    /// Writes it as a standalone SVG picture.
    fn write_svg(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Writes it as one JSON object.
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()>;
}

/// Makes inputs of named shapes, as text.
pub trait Generator: Sync {
    /// The names that `--generate` and `problem.toml` use.
    fn shapes(&self) -> Vec<&str>;

    /// An input of that shape, or why there is none.
    fn generate(&self, shape: &str, size: Option<usize>, seed: u64) -> Result<String, String>;

    /// Inputs of any shape for `stress`, each with its size, which is at most `most` if it can be.
    fn small_inputs(&self, seed: u64, most: usize) -> Box<dyn Iterator<Item = (String, usize)>>;
}

pub(crate) fn read_whole<P: Problem>(scanner: &mut Scanner, limits: Limits) -> Result<P> {
    if P::NUMBERS_ONLY {
        scanner.hooks.expect_numbers_only();
    }
    match P::read(scanner, limits) {
        Ok(input) => scanner.finish().map(|()| input),
        Err(error) if error.0.is_from_parse && error.line().is_none() => Err(scanner.locate(error)),
        Err(error) => Err(error),
    }
}

pub(crate) fn no_reference() -> Error {
    Error::new("a `reference_answer`", "none")
}
