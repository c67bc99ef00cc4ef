//! `generate`.

use std::io::{self, Write};

use anyhow::Result;
use contest_grade::cli::report::tell;
use contest_grade::problem::{Home, Problem};
use contest_stress::one_input;

use crate::flags;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A folder, or the name, number or title of one in `fixtures`
    problem: String,
    /// The same seed gives the same input; a new one is picked by default
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Bring each count and length as near to this as its limits allow; the input is small by default
    #[arg(long, value_name = "N|max", value_parser = flags::size)]
    size: Option<i128>,
}

pub(crate) fn run(home: &Home, options: &Options) -> Result<bool> {
    let problem = Problem::find(home, &options.problem)?;
    let seed = options.seed.unwrap_or_else(flags::any_seed);
    let (input, notes) = one_input(&problem, seed, options.size)?;
    io::stdout().write_all(input.as_bytes())?;
    notes.iter().for_each(|note| tell("note", note));
    if options.seed.is_none() {
        tell("note", &format!("--seed {seed} gives this input again"));
    }
    Ok(true)
}
