//! What a problem implements.

use std::fmt::Display;
use std::io::Read;

#[cfg(feature = "tools")]
use crate::{Explain, kit::Cases};
use crate::{Result, Scanner};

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
    #[doc(hidden)]
    const MAY_RECURSE: bool = true;

    /// Whether it reads other lines than it draws, so that shrinking has to keep them.
    #[doc(hidden)]
    #[cfg(feature = "tools")]
    const IGNORES_LINES: bool = false;

    /// Hand-written shapes of input. Free to change.
    #[doc(hidden)]
    #[cfg(feature = "tools")]
    const CASES: Option<Cases<Self>> = None;

    /// Reads and checks one input. The caller checks that nothing follows it.
    fn read(scanner: &mut Scanner, limits: Limits) -> Result<Self>;

    /// The answer, or why this input has none.
    fn answer(&self) -> Result<Self::Answer>;

    /// The answer by the plainest method: `--reference`, and what `stress` compares with.
    ///
    /// By default it is [`Problem::answer`], which `stress` does not take for a second opinion.
    fn reference_answer(&self) -> Result<Self::Answer> {
        default_reference(self)
    }

    /// Why the answer is what it is: `--explain`. By default there is no explanation.
    #[cfg(feature = "tools")]
    fn explanation(&self) -> Result<Option<Box<dyn Explain>>> {
        Ok(None)
    }

    /// The limit that this input is over, if explaining it would take more than 10 s or 1 GB.
    #[doc(hidden)]
    #[cfg(feature = "tools")]
    fn explanation_limit(&self) -> Option<String> {
        None
    }

    /// Reads a whole input, and checks that nothing follows it.
    fn parse(reader: impl Read, limits: Limits) -> Result<Self> {
        read_whole(&mut Scanner::new(reader), limits)
    }
}

pub(crate) fn read_whole<P: Problem>(scanner: &mut Scanner, limits: Limits) -> Result<P> {
    #[cfg(feature = "tools")]
    {
        scanner.tools.pasted.numbers_only |= P::NUMBERS_ONLY && !scanner.wants_site_form();
    }
    let input = match P::read(scanner, limits) {
        Err(error) if error.lacks_its_place() => return Err(scanner.locate(error)),
        result => result?,
    };
    scanner.finish()?;
    Ok(input)
}

pub(crate) fn default_reference<P: Problem>(input: &P) -> Result<P::Answer> {
    #[cfg(feature = "tools")]
    if DEFAULT_REFERENCE.replace(DefaultReference::Ran) == DefaultReference::Unwanted {
        return Err(crate::Error::new("a `reference_answer`", "none"));
    }
    input.answer()
}

#[cfg(feature = "tools")]
#[derive(Clone, Copy, PartialEq)]
enum DefaultReference {
    Ran,
    Unwanted,
}

#[cfg(feature = "tools")]
thread_local! {
    static DEFAULT_REFERENCE: std::cell::Cell<DefaultReference> = const { std::cell::Cell::new(DefaultReference::Ran) };
}

/// What `ask` returns, unless it has come to the default [`Problem::reference_answer`].
#[cfg(feature = "tools")]
pub(crate) fn unless_default_reference<T>(ask: impl FnOnce() -> T) -> Option<T> {
    DEFAULT_REFERENCE.set(DefaultReference::Unwanted);
    let answer = ask();
    (DEFAULT_REFERENCE.replace(DefaultReference::Ran) == DefaultReference::Unwanted)
        .then_some(answer)
}
