//! A problem without its type, so that the command line is compiled once and not with every edit.

use std::fmt::Display;
use std::io::{self, Read, Write};

use super::check::Ruling;
use super::failure::Failure;
use crate::problem::no_reference;
use crate::tools::drawer::request::Supply;
use crate::tools::hooks::Strictness;
use crate::tools::order::catch_up;
use crate::{Explain, Generator, Limits, Problem, Result, Scanner, output};

pub(super) struct Solver<'a> {
    pub read: &'a ReadInput<'a>,
    pub generator: Option<&'a dyn Generator>,
    pub has_check: bool,
    /// Whether it reads other lines than it draws, so that shrinking has to keep them.
    pub ignores_lines: bool,
    pub may_recurse: bool,
}

type ReadInput<'a> = dyn Fn(&mut Scanner, Limits) -> Result<Box<dyn Input>> + Sync + 'a;

/// What follows the text that has been printed into the buffer, if anything does.
type Answer = Option<Box<dyn Display>>;

/// Writes all that answering has printed, even if it then failed.
pub(super) fn print(answer: Result<Answer>, out: &mut dyn Write) -> Result<(), Failure> {
    catch_up();
    out.write_all(&output::take())?;
    Ok(answer?.map_or(Ok(()), |answer| writeln!(out, "{answer}"))?)
}

/// An input that has been read. Answering may use it up.
pub(super) trait Input {
    fn answer(&mut self) -> Result<Answer>;

    /// `None` if the problem has no reference.
    fn reference_answer(&mut self) -> Option<Result<Answer>>;

    /// `None` if the problem has no check.
    fn check(&mut self, _output: &str) -> Option<Ruling> {
        None
    }

    fn explanation(&self) -> Result<Option<Box<dyn Explain>>> {
        Ok(None)
    }

    fn explanation_limit(&self) -> Option<String> {
        None
    }
}

impl<P: Problem> Input for P {
    fn answer(&mut self) -> Result<Answer> {
        Ok(Some(Box::new(Problem::answer(self)?)))
    }

    fn reference_answer(&mut self) -> Option<Result<Answer>> {
        match Problem::reference_answer(self) {
            Ok(answer) => Some(Ok(Some(Box::new(answer)))),
            Err(error) => (error != no_reference()).then_some(Err(error)),
        }
    }

    fn explanation(&self) -> Result<Option<Box<dyn Explain>>> {
        Problem::explanation(self)
    }

    fn explanation_limit(&self) -> Option<String> {
        Problem::explanation_limit(self)
    }
}

/// The tests of an `input!` block, and the functions that print the answer to one.
pub(super) struct Tests<I> {
    pub tests: Vec<I>,
    pub solve: fn(I),
    pub brute: Option<fn(I)>,
    pub check: Option<fn(Vec<I>, &str) -> Ruling>,
}

impl<I> Tests<I> {
    fn answer_with(&mut self, solve: fn(I)) -> Result<Answer> {
        self.tests.drain(..).for_each(solve);
        Ok(None)
    }
}

impl<I> Input for Tests<I> {
    fn answer(&mut self) -> Result<Answer> {
        self.answer_with(self.solve)
    }

    fn reference_answer(&mut self) -> Option<Result<Answer>> {
        self.brute.map(|brute| self.answer_with(brute))
    }

    fn check(&mut self, output: &str) -> Option<Ruling> {
        self.check.map(|check| check(std::mem::take(&mut self.tests), output))
    }
}

pub(in crate::tools) fn scanner_with<'a>(
    reader: impl Read + 'a,
    strictness: Strictness,
) -> Scanner<'a> {
    let mut scanner = Scanner::new(reader);
    scanner.hooks.strictness = strictness;
    // The fast path takes leading zeros.
    scanner.buffer.is_fast = strictness != Strictness::Exact;
    scanner
}

/// A scanner that gets each token from `supply`, just before it is read.
pub(in crate::tools) fn drawing_scanner<'a>(supply: &'a mut Supply) -> Scanner<'a> {
    let mut scanner = scanner_with(io::empty(), Strictness::Exact);
    scanner.hooks.supply = Some(Box::new(supply));
    scanner.buffer.end_here();
    scanner
}
