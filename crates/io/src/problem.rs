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

    /// How `cargo xtask` makes and shrinks inputs. Free to change.
    #[doc(hidden)]
    #[cfg(feature = "tools")]
    const CASES: Option<Cases<Self>> = None;

    /// Reads and checks one input. The caller checks that nothing follows it.
    fn read(scanner: &mut Scanner, limits: Limits) -> Result<Self>;

    /// The answer, or why this input has none.
    fn answer(&self) -> Result<Self::Answer>;

    /// The answer by the plainest method: `--reference`.
    fn reference_answer(&self) -> Result<Self::Answer> {
        self.answer()
    }

    /// Why the answer is what it is: `--explain`. By default there is no explanation.
    #[cfg(feature = "tools")]
    fn explanation(&self) -> Result<Option<Box<dyn Explain>>> {
        Ok(None)
    }

    /// Reads a whole input, and checks that nothing follows it.
    fn parse(reader: impl Read, limits: Limits) -> Result<Self> {
        read_whole(&mut Scanner::new(reader), limits)
    }
}

pub(crate) fn read_whole<P: Problem>(scanner: &mut Scanner, limits: Limits) -> Result<P> {
    #[cfg(feature = "tools")]
    {
        scanner.pasted.numbers_only |= P::NUMBERS_ONLY;
    }
    let input = P::read(scanner, limits)?;
    scanner.finish()?;
    Ok(input)
}
