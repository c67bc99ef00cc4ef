//! A problem without its type, so that the command line is compiled once and not with every edit.

use std::fmt::Display;

use crate::kit::Shapes;
use crate::problem::read_whole;
use crate::{Explain, Limits, Problem, Result, Scanner};

pub(super) struct Solver {
    pub read: fn(&mut Scanner, Limits) -> Result<Box<dyn Input>>,
    pub shapes: fn() -> Option<Box<dyn Shapes>>,
    pub ignores_lines: bool,
}

impl Solver {
    pub(super) fn of<P: Problem>() -> Self {
        Self {
            read: |scanner, limits| Ok(Box::new(read_whole::<P>(scanner, limits)?)),
            shapes: || Some(Box::new(P::CASES?)),
            ignores_lines: P::IGNORES_LINES,
        }
    }
}

pub(super) trait Input {
    fn answer(&self) -> Result<Box<dyn Display>>;
    fn reference_answer(&self) -> Result<Box<dyn Display>>;
    fn explanation(&self) -> Result<Option<Box<dyn Explain>>>;
    fn explanation_limit(&self) -> Option<String>;
}

impl<P: Problem> Input for P {
    fn answer(&self) -> Result<Box<dyn Display>> {
        Ok(Box::new(Problem::answer(self)?))
    }

    fn reference_answer(&self) -> Result<Box<dyn Display>> {
        Ok(Box::new(Problem::reference_answer(self)?))
    }

    fn explanation(&self) -> Result<Option<Box<dyn Explain>>> {
        Problem::explanation(self)
    }

    fn explanation_limit(&self) -> Option<String> {
        Problem::explanation_limit(self)
    }
}
