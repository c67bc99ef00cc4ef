//! A problem without its type, so that the command line is compiled once and not with every edit.

use std::fmt::Display;
use std::io::{self, Read};

use crate::problem::no_reference;
use crate::tools::drawer::request::Supply;
use crate::tools::hooks::Strictness;
use crate::{Explain, Generator, Limits, Problem, Result, Scanner, output};

pub(super) struct Solver<'a> {
    pub read: &'a ReadInput<'a>,
    pub generator: Option<&'a dyn Generator>,
    /// Whether it reads other lines than it draws, so that shrinking has to keep them.
    pub ignores_lines: bool,
    pub may_recurse: bool,
}

type ReadInput<'a> = dyn Fn(&mut Scanner, Limits) -> Result<Box<dyn Input>> + Sync + 'a;

/// An input that has been read. Answering may use it up.
pub(super) trait Input {
    fn answer(&mut self) -> Result<Box<dyn Display>>;

    /// `None` if the problem has no reference.
    fn reference_answer(&mut self) -> Option<Result<Box<dyn Display>>>;

    fn explanation(&self) -> Result<Option<Box<dyn Explain>>> {
        Ok(None)
    }

    fn explanation_limit(&self) -> Option<String> {
        None
    }
}

impl<P: Problem> Input for P {
    fn answer(&mut self) -> Result<Box<dyn Display>> {
        Ok(Box::new(Problem::answer(self)?))
    }

    fn reference_answer(&mut self) -> Option<Result<Box<dyn Display>>> {
        match Problem::reference_answer(self) {
            Ok(answer) => Some(Ok(Box::new(answer))),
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
}

impl<I> Tests<I> {
    fn answer_with(&mut self, solve: fn(I)) -> Result<Box<dyn Display>> {
        self.tests.drain(..).for_each(solve);
        let mut answer = output::take();
        answer.truncate(answer.strip_suffix('\n').unwrap_or(&answer).len());
        Ok(Box::new(answer))
    }
}

impl<I> Input for Tests<I> {
    fn answer(&mut self) -> Result<Box<dyn Display>> {
        self.answer_with(self.solve)
    }

    fn reference_answer(&mut self) -> Option<Result<Box<dyn Display>>> {
        self.brute.map(|brute| self.answer_with(brute))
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
