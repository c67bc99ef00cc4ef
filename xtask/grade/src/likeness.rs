//! Whether a solution acts like one of the problem's known mistakes.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use contest_run::process::{Bounds, Run, interrupt};
use contest_run::workers;
use itertools::Itertools;

use super::{Outcome, Solution, Verdict};
use crate::problem::{Problem, is_same_file};

const BOUNDS: Bounds = Bounds::generous(Duration::from_secs(1));
const SMALL_INPUT: usize = 2000;
/// One equal number may be chance, so the two also have to agree on so many other cases.
const OTHER_CASES: usize = 24;

/// The one file in `solutions/wa` that gives the same wrong output for `input`, and the same
/// output as `solution` on the small cases. If `on_trial` is itself a known file, there is none.
pub fn known_mistake(
    problem: &Problem,
    solution: &Solution,
    on_trial: Option<&Path>,
    input: &str,
    outcome: &Outcome,
) -> Result<Option<PathBuf>> {
    let is_on_trial = |known: &PathBuf| on_trial.is_some_and(|file| is_same_file(file, known));
    if outcome.verdict != Verdict::Wa || problem.solutions()?.iter().any(is_on_trial) {
        return Ok(None);
    }
    let output = &outcome.run.output;
    let files = problem.solutions_declared("wa")?;
    if input.len() > SMALL_INPUT || output.trim_ascii().is_empty() || files.is_empty() {
        return Ok(None);
    }
    let samples = problem.samples()?;
    let others = samples.iter().filter(|case| case.input.len() <= SMALL_INPUT).take(OTHER_CASES);
    let gives = |run: &Run, output: &[u8]| {
        run.succeeded() && run.output.trim_ascii() == output.trim_ascii()
    };
    let acts_alike = |file: &PathBuf| -> Result<bool> {
        let known = problem.solution_helper(file)?;
        if !gives(&known.run(&[], input, BOUNDS)?, output) {
            return Ok(false);
        }
        for case in others.clone() {
            let own = solution.program.run_quickly(&[], &case.input, BOUNDS)?;
            if !gives(&known.run(&[], &case.input, BOUNDS)?, &own.output) {
                return Ok(false);
            }
        }
        Ok(true)
    };
    // A known solution that cannot run here, for want of its compiler, is just no evidence.
    let alike = workers::all(files.len(), |index| Ok(acts_alike(&files[index]).unwrap_or(false)))?;
    let alike =
        files.into_iter().zip(alike).filter_map(|(file, is_alike)| is_alike.then_some(file));
    Ok(alike.exactly_one().ok().filter(|_| interrupt::check().is_ok()))
}
