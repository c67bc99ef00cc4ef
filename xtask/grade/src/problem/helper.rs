//! A helper that is a process: a file of the problem's folder, or a flag of its crate.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use contest_run::language::Program;
use contest_run::process::{Bounds, Run};
use contest_run::text;
use itertools::Itertools;

use super::Fault;

pub const HELPER_BOUNDS: Bounds = Bounds::generous(Duration::from_secs(20));

#[derive(Clone)]
pub struct Helper {
    /// What a message calls it.
    pub title: String,
    pub program: Arc<Program>,
    pub flags: &'static [&'static str],
}

impl Helper {
    pub fn run(&self, arguments: &[&str], input: &str, bounds: Bounds) -> Result<Run> {
        self.program.run_quickly(&[self.flags, arguments].concat(), input, bounds)
    }

    /// What it prints for each input, if it can be asked for all at once, and never fails.
    pub fn outputs(&self, inputs: &[&str]) -> Result<Option<Vec<String>>> {
        self.program
            .run_batch(&inputs.iter().map(|&input| (self.flags.into(), input)).collect_vec())
    }

    /// What it prints, or else its fault.
    pub fn output(&self, arguments: &[&str], input: &str) -> Result<String> {
        let run = self.run(arguments, input, HELPER_BOUNDS)?;
        ensure!(run.succeeded(), self.fault(&run));
        String::from_utf8(run.output).map_err(|_| anyhow!(self.blame("printed what is not UTF-8")))
    }

    /// An input. Spaces at the ends of its lines stay, as they may be the point of it.
    pub fn input(&self, arguments: &[&str]) -> Result<String> {
        Ok(text::ended(self.output(arguments, "")?.replace("\r\n", "\n")))
    }

    pub fn fault(&self, run: &Run) -> Fault {
        let said = text::ending(&run.errors, 4);
        self.blame(format!("{}\n{said}", run.ending()).trim_end())
    }

    pub fn blame(&self, deed: &str) -> Fault {
        Fault::new(&self.title, deed)
    }

    /// What it has against `input`, as a validator.
    pub fn objection(&self, input: &str) -> Result<Option<String>> {
        let run = self.run(&[], input, HELPER_BOUNDS)?;
        ensure!(run.stop.is_none(), self.fault(&run));
        let reason = || match text::ending(&run.errors, 4) {
            said if said.is_empty() => format!("it {}", run.ending()),
            said => said.trim_start_matches("error: ").into(),
        };
        Ok((!run.succeeded() || self.crash(&run).is_some()).then(reason))
    }
}
