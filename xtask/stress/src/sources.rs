//! Which generators and validators a problem has, from its folder or from its crate.

use std::sync::Arc;

use anyhow::Result;
use contest_grade::problem::{Helper, Problem, SPEC_FILE, Solver};
use contest_run::text::{self, shown};
use contest_spec::Spec;

use crate::crates;
use crate::roles::{Generator, Validator};

/// A guess gives way to a generator or a reader.
pub(crate) fn spec(problem: &Problem) -> Result<Option<Arc<Spec>>> {
    let path = problem.folder.join(SPEC_FILE);
    if !path.exists() {
        return Ok(None);
    }
    let source = text::read(&path)?;
    if contest_spec::is_guess(&source) && has_generator(problem)? {
        return Ok(None);
    }
    let is_json = problem.settings.json_function().is_some();
    Ok(Some(Spec::parse(&shown(&path), &source, is_json)?.into()))
}

/// Those of the folder, and then the crate's.
pub(crate) fn generators(problem: &Problem) -> Result<Vec<Box<dyn Generator>>> {
    let own = problem.helpers(&problem.generator_files()?)?;
    Ok(own.into_iter().map(|own| Box::new(own) as _).chain(crates::generators(problem)?).collect())
}

fn has_generator(problem: &Problem) -> Result<bool> {
    Ok(!crates::generators(problem)?.is_empty() || !problem.generator_files()?.is_empty())
}

/// The one that tells most about the problem: its spec, its reader, or its first generator.
pub(crate) fn main_generator(problem: &Problem) -> Result<Option<Box<dyn Generator>>> {
    if let Some(spec) = spec(problem)? {
        return Ok(Some(Box::new(spec)));
    }
    if let Some(reader) = crates::generators(problem)?.pop() {
        return Ok(Some(reader));
    }
    let first = problem.generator_files()?.into_iter().next();
    first.map(|file| Ok(Box::new(problem.helper(&file)?) as _)).transpose()
}

/// The folder's own replaces the crate's reader.
pub(crate) fn validator(problem: &Problem) -> Result<Option<Box<dyn Validator>>> {
    let validator = match problem.validator_file()? {
        Some(file) => Some(problem.helper(&file)?),
        None => problem.solver()?.and_then(Solver::validator),
    };
    Ok(validator.map(|validator| Box::new(validator) as _))
}

/// Holds an input to what the crate's reader does not state, and drawing had to assume.
pub(crate) fn guessing_validator(problem: &Problem) -> Result<Option<Helper>> {
    let has_own = problem.validator_file()?.is_some();
    Ok(if has_own { None } else { problem.solver()?.and_then(Solver::guessing_validator) })
}
