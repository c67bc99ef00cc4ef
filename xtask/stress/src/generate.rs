//! One input, as `stress` would draw it.

use anyhow::{Context, Result, bail};
use contest_io::draw::{Drawn, Scale};

use super::conclusion::guess_note;
use super::inputs::Inputs;
use super::session::generator_advice;
use super::sources;
use contest_grade::problem::Problem;

/// How many seeds are tried for an input that the validators accept.
const SMALL_ATTEMPTS: u64 = 500;
const LARGE_ATTEMPTS: u64 = 8;

/// With a `size`, each of its sizes is as near to that as its limits allow. Notes may come with it.
pub fn one_input(
    problem: &Problem,
    seed: u64,
    size: Option<i128>,
) -> Result<(String, Vec<String>)> {
    let lack = || format!("{} needs {}", problem.name, generator_advice(problem));
    let generator = sources::main_generator(problem)?.with_context(lack)?;
    let title = generator.title();
    let (scale, attempts) = match size {
        None => (Scale::Small(Scale::MAX), SMALL_ATTEMPTS),
        Some(size) if generator.has_sizes() => (Scale::Full(size), LARGE_ATTEMPTS),
        Some(_) => bail!("{title} chooses its own sizes; --size needs an input.spec"),
    };
    let inputs =
        Inputs { validators: Vec::from_iter(sources::validator(problem)?), ..Inputs::default() };
    let mut attempt = 0;
    loop {
        // Far apart, so that two seeds do not end at one input.
        let Drawn { text, size: largest, is_full } =
            generator.generate(seed ^ attempt << 20, scale)?;
        let Some((judge, why)) = inputs.objection(&text, generator.checked_by())? else {
            let mut notes = Vec::from_iter(generator.guessed_in().map(guess_note));
            if let Some(largest) = largest.filter(|_| !is_full && largest < size) {
                notes.push(format!("the sizes stop at {largest}, short of their limits"));
            }
            return Ok((text, notes));
        };
        attempt += 1;
        if attempt == attempts || !generator.is_filtered() {
            bail!("{judge} refuses what {title} makes: {why}");
        }
    }
}
