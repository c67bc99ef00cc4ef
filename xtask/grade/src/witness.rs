//! The right solution, as a witness against an input that only a draft calls legal.

use std::path::Path;

use anyhow::Result;
use contest_run::language::{Built, Program};
use contest_run::process::Run;

use crate::problem::{Case, Fault, HELPER_BOUNDS, Problem, Right};

/// What a program finds if it reads on after the end of its input.
const MORE_INPUT: &str = "1 1 1 1\n1 1 1 1\n1 1 1 1\n1 1 1 1\n";
/// One that takes in whatever comes is swayed by one of these.
const EXTREMES: [&str; 4] = [MORE_INPUT, "987654321 987654321\n", "-987654321 -987654321\n", "?\n"];

pub struct Witness<'a> {
    right: &'a Right<'a>,
    /// Its build with sanitizers or overflow checks, if its language has those.
    checked: Option<Program>,
    /// Whether it reads just what the input announces, and not up to the end.
    reads_exactly: bool,
    /// Whether every sample has an answer that is not empty.
    always_prints: bool,
}

impl<'a> Witness<'a> {
    /// A test that one of the `samples` fails says nothing, and is not made.
    pub fn new(problem: &Problem, right: &'a Right, samples: &[Case]) -> Result<Self> {
        let is_function = right.helper.program.function.is_some();
        let checked = with_checks(problem, right)?;
        let reads_exactly = !is_function && !samples.is_empty();
        let has_answer =
            |case: &Case| case.expected.as_ref().is_some_and(|text| !text.trim().is_empty());
        let always_prints = reads_exactly && samples.iter().all(has_answer);
        let mut witness = Self { right, checked, reads_exactly, always_prints };
        for Case { input, .. } in samples {
            if witness.crashes_with_checks(input)? {
                witness.checked = None;
            }
            let output = witness.output(input)?;
            for more in EXTREMES {
                witness.reads_exactly &= !witness.reads_past(input, &output, more)?;
            }
        }
        Ok(witness)
    }

    /// Why `input` is likely to be illegal.
    pub fn objection(&self, input: &str) -> Result<Option<Fault>> {
        let Run { output, stop, .. } = self.right.run(input, HELPER_BOUNDS)?;
        let deed = if stop.is_some() {
            "does not finish on such an input"
        } else if self.crashes_with_checks(input)? {
            "crashes on such an input when it is built with checks"
        } else if self.reads_past(input, &output, MORE_INPUT)? {
            "reads past the end of such an input"
        } else if self.always_prints && output.trim_ascii().is_empty() {
            "prints nothing for such an input"
        } else {
            return Ok(None);
        };
        Ok(Some(self.right.helper.blame(deed)))
    }

    fn crashes_with_checks(&self, input: &str) -> Result<bool> {
        let Some(checked) = &self.checked else { return Ok(false) };
        let environment = checked.language.iter().flat_map(|language| language.cause.settings());
        let run = checked.with_environment(environment).run(&[], input, HELPER_BOUNDS)?;
        Ok(run.stop.is_none() && !run.succeeded())
    }

    fn reads_past(&self, input: &str, output: &[u8], more: &str) -> Result<bool> {
        Ok(self.reads_exactly && self.output(&format!("{input}{more}"))? != output)
    }

    fn output(&self, input: &str) -> Result<Vec<u8>> {
        Ok(self.right.run(input, HELPER_BOUNDS)?.output)
    }
}

/// A crate has no file here, and its answers are confirmed with overflow checks anyway.
fn with_checks(problem: &Problem, right: &Right) -> Result<Option<Program>> {
    let (file, program) = (Path::new(&right.helper.title), &right.helper.program);
    let flags = program.language.as_ref().map_or(&[][..], |language| &language.cause.flags);
    if flags.is_empty() || !file.is_file() {
        return Ok(None);
    }
    Ok(match problem.solution_source(file)?.build_with(program.function.as_ref(), flags)? {
        Built::Ready(checked) => Some(checked),
        Built::Refused(_) => None,
    })
}
