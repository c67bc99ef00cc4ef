//! What the two command lines share: how they start and end, and how they show a verdict.

pub mod report;
mod results;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use anyhow::Result;
use contest_run::process::{interrupt, warden};
pub use results::{CaseResult, Excerpts, Facts, Field, NO_CHECKER, OUTPUT_LINES};

pub const EXIT_STATUS: &str = "Exit status: 0 success, 1 a failed case or a counterexample, 2 a \
                               wrong call or a job that could not be done";

/// Runs `command`, which says whether it found everything in order.
pub fn main(command: fn() -> Result<bool>) -> ExitCode {
    let result = if warden::is_this_process() {
        warden::serve().map(|()| true)
    } else {
        interrupt::catch().and_then(|()| command())
    };
    match result {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            if error.downcast_ref().map(io::Error::kind) != Some(ErrorKind::BrokenPipe) {
                report::fail(&format!("{:#}", interrupt::check().err().unwrap_or(error)));
            }
            ExitCode::from(2)
        }
    }
}
