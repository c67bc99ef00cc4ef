//! What the two command lines share: how they start and end, and how they show a verdict.

pub mod report;
mod results;

use std::io::{self, ErrorKind};
use std::process::{self, ExitCode};
use std::time::Duration;
use std::{fmt, thread};

use anyhow::Result;
use contest_run::process::{interrupt, scratch, warden};

pub use results::{CaseResult, Excerpts, Facts, Field, NO_CHECKER, OUTPUT_LINES};

pub const EXIT_STATUS: &str = "Exit status: 0 success, 1 a failed case or a counterexample, 2 a \
                               wrong call or a job that could not be done";

/// How long a command gets after Ctrl-C, to report what it has found.
const GRACE: Duration = Duration::from_millis(700);

/// The error for a report that has no verdict, and has said why.
#[derive(Debug)]
pub struct NoVerdict;

impl fmt::Display for NoVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no verdict")
    }
}

/// Runs `command`, which says whether it found everything in order.
pub fn main(command: fn() -> Result<bool>) -> ExitCode {
    let result = if warden::is_this_process() {
        warden::serve().map(|()| true)
    } else {
        interrupt::catch().and_then(|()| {
            thread::spawn(end_soon_after_signal);
            command()
        })
    };
    scratch::remove_all();
    match result {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            let is_unheard =
                error.downcast_ref().map(io::Error::kind) == Some(ErrorKind::BrokenPipe);
            if !is_unheard && !error.is::<NoVerdict>() {
                report::fail(&format!("{:#}", interrupt::check().err().unwrap_or(error)));
            }
            ExitCode::from(2)
        }
    }
}

/// For work that never looks whether it has been interrupted.
fn end_soon_after_signal() -> Result<()> {
    interrupt::wait()?;
    thread::sleep(GRACE);
    scratch::remove_all();
    report::fail(&interrupt::Interrupted.to_string());
    process::exit(2)
}
