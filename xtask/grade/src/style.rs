//! Whether a file is the problem's function, or a program that reads its input.

use anyhow::Result;
use contest_run::language::{Built, Function, Program, Source};
use contest_run::process::Bounds;
use itertools::Itertools;

use crate::problem::{Case, Settings};

/// How many cases are tried.
const PROBES: usize = 3;

/// How well one style suits a file. More is better.
#[derive(PartialEq, PartialOrd)]
struct Fit {
    passed: usize,
    /// Whether it ran to its end and gave an answer, on the case that it failed.
    answered: bool,
}

/// Has `build` make the program. If the file could be of either style, the first `cases` decide.
pub(crate) fn choose(
    source: &Source,
    settings: &Settings,
    cases: &[Case],
    build: &dyn Fn(Option<&Function>) -> Result<Built<Program>>,
) -> Result<Built<Program>> {
    let function = match &settings.function {
        Some(function) if source.may_define(function)? => function,
        _ => return build(None),
    };
    if !source.may_read_input()? {
        return build(Some(function));
    }
    let bounds = Bounds::generous(settings.limits(Some(&source.language)).time);
    let run = |program: &Program, input| program.run(&[], input, bounds);
    // The answers differ, so that a test call which prints one of them does not pass.
    let probes = cases.iter().unique_by(|case| &case.expected).take(PROBES).collect_vec();
    let fit = |built: &Built<Program>| -> Result<Option<Fit>> {
        let Built::Ready(program) = built else { return Ok(None) };
        for (passed, case) in probes.iter().enumerate() {
            let run = run(program, &case.input)?;
            let is_wrong = |answer| settings.comparison().mistake(answer, &run.output).is_some();
            if !run.succeeded() || case.expected.as_deref().is_some_and(is_wrong) {
                let answered = run.succeeded() && !matches!(run.output.trim_ascii(), b"" | b"null");
                return Ok(Some(Fit { passed, answered }));
            }
        }
        Ok(Some(Fit { passed: probes.len(), answered: true }))
    };
    let whole = build(None)?;
    let whole_fit = fit(&whole)?;
    if whole_fit.as_ref().is_some_and(|fit| fit.passed == PROBES) {
        return Ok(whole);
    }
    let called = build(Some(function))?;
    let called_fit = fit(&called)?;
    let prefers_whole = match (&whole, probes.first()) {
        _ if whole_fit != called_fit => whole_fit > called_fit,
        // What really reads its input does something else without it.
        (Built::Ready(program), Some(case)) => {
            let (fed, starved) = (run(program, &case.input)?, run(program, "")?);
            (fed.output, fed.errors) != (starved.output, starved.errors)
        }
        _ => called_fit.is_none(),
    };
    Ok(if prefers_whole { whole } else { called })
}
