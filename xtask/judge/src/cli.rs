//! The commands and their reports. Nothing below this module prints.

mod choice;
mod failure;
pub mod generate;
pub mod judge;
pub mod listen;
pub mod new;
pub mod report;
pub mod stress;

use std::env;
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::SystemTime;

use anyhow::{Context, Result};
use clap::Parser;
use contest_io::draw::Scale;
pub use failure::CaseResult;

use crate::language::Languages;
use crate::problem::Home;
use crate::process::{interrupt, warden};

pub const EXIT_STATUS: &str = "Exit status: 0 success, 1 a failed case or a counterexample, 2 a \
                               wrong call or a job that could not be done";

/// Judges a contest solution offline, and finds the smallest input that breaks it.
#[derive(Parser)]
#[command(name = "contest", version, after_help = EXIT_STATUS)]
enum Command {
    /// Judge your solution on a problem's cases
    Judge(judge::Options),
    /// Search for the smallest input that breaks your solution
    Stress(stress::Options),
    /// Print one input, to see what input.spec describes
    Generate(generate::Options),
    /// Create the folder for a new problem
    New(new::Options),
    /// Create a folder for each problem that Competitive Companion sends
    Listen(listen::Options),
}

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
                report::tell("error", &format!("{:#}", interrupt::check().err().unwrap_or(error)));
            }
            ExitCode::from(2)
        }
    }
}

/// The program `contest`, which works in the current folder.
pub fn contest() -> Result<bool> {
    let command = Command::parse();
    let home = Home {
        command: "contest",
        fixtures: if PathBuf::from("fixtures").is_dir() { "fixtures" } else { "." }.into(),
        cache: user_folder("XDG_CACHE_HOME", ".cache"),
        counterexamples: ".counterexamples".into(),
        languages: Languages::load(
            &user_folder("XDG_CONFIG_HOME", ".config").join("languages.toml"),
        )?,
        crates: None,
    };
    match command {
        Command::Judge(options) => judge::run(&home, &options),
        Command::Stress(options) => stress::run(&home, &options),
        Command::Generate(options) => generate::run(&home, &options),
        Command::New(options) => new::run(&options, &new::FolderAlone),
        Command::Listen(options) => listen::run(&options, &new::FolderAlone),
    }
}

fn user_folder(variable: &str, usual: &str) -> PathBuf {
    let named = env::var_os(variable).map(PathBuf::from).filter(|folder| folder.is_absolute());
    named.unwrap_or_else(|| env::home_dir().unwrap_or_default().join(usual)).join("contest")
}

/// The value of `--size`.
fn size(text: &str) -> Result<i128> {
    let size = if text == "max" { Some(Scale::MAX) } else { text.parse().ok() };
    size.filter(|&size| size >= 0).context("expected a whole number, or `max`")
}

/// The value of `--memory-limit`.
fn megabytes(text: &str) -> Result<u32> {
    let megabytes = text.parse().ok().filter(|megabytes| (1..=1_000_000).contains(megabytes));
    megabytes.context("expected a whole number of MB, 1 to 1000000")
}

fn any_seed() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(1, |time| time.subsec_micros().into())
}
