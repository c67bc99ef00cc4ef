//! One input, as `stress` would draw it.

use anyhow::{Context, Result, bail};
use contest_grade::problem::Problem;
use contest_io::draw::{Drawn, Scale};

use crate::inputs::{Generator, Validators, draft_note, generator_advice, spec};

/// How many seeds are tried for an input that the validator accepts.
const SMALL_ATTEMPTS: u64 = 500;
const LARGE_ATTEMPTS: u64 = 8;

/// With a `size`, each of its sizes is as near to that as its limits allow. Notes may come with it.
pub fn one_input(
    problem: &Problem,
    seed: u64,
    size: Option<i128>,
) -> Result<(String, Vec<String>)> {
    let generator = main_generator(problem)?;
    let title = generator.title();
    let (scale, attempts) = match size {
        None => (Scale::Small(Scale::MAX), SMALL_ATTEMPTS),
        Some(size) if generator.has_sizes => (Scale::Full(size), LARGE_ATTEMPTS),
        Some(_) => bail!("{title} chooses its own sizes; --size needs an input.spec"),
    };
    let validators = Validators::new(problem, None)?;
    let mut attempt = 0;
    loop {
        // Far apart, so that two seeds do not end at one input.
        let Drawn { text, size: largest, is_full } =
            generator.generate(seed ^ attempt << 20, scale)?;
        let objection = validators.objection(&text, generator.checked_by.as_deref())?;
        let Some((validator, why)) = objection else {
            let mut notes = Vec::from_iter(generator.draft.as_deref().map(draft_note));
            if let Some(largest) = largest.filter(|_| !is_full && largest < size) {
                notes.push(format!("the sizes stop at {largest}, short of their limits"));
            }
            return Ok((text, notes));
        };
        attempt += 1;
        if attempt == attempts || !generator.is_spec() {
            bail!("{validator} refuses what {title} makes: {why}");
        }
    }
}

/// The one that tells most about the problem: its spec, its reader, or its first program.
fn main_generator(problem: &Problem) -> Result<Generator> {
    if let Some(spec) = spec(problem)? {
        return Ok(Generator::spec(spec));
    }
    if let Some(reader) = Generator::of_crate(problem)?.pop() {
        return Ok(reader);
    }
    let first = problem.generator_files()?.into_iter().next();
    let lack = || format!("{} needs {}", problem.name, generator_advice(problem));
    problem.helper(&first.with_context(lack)?).map(Generator::program)
}
