//! Runs one process under limits, and measures it.
//!
//! The work is done by a *warden*: this same program, started afresh. Being small, it adds nothing
//! to the peak memory that its child inherits. Being a process apart, it can still kill all that
//! the child started when xtask itself is killed.

#[allow(unsafe_code)]
mod system;
mod tree;
mod watch;

use std::env;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
pub(crate) use watch::main;

use crate::interrupt::{self, Interrupted};

const FLAG: &str = "--warden";

/// When to kill a process, and where its answer goes.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Rules {
    /// For it and its descendants together. One that sleeps gets a second more by the clock.
    pub cpu: Duration,
    pub memory_kib: Option<u64>,
    pub output_bytes: usize,
    /// When to give up without a verdict.
    pub deadline: Option<Duration>,
    /// Whether each NUL in the answer ends a case, and starts the clocks again.
    pub per_case: bool,
    /// Whether the answer comes on descriptor 3, with standard output thrown away.
    pub answer_apart: bool,
}

/// Why the warden killed a process.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Stop {
    Cpu,
    Clock,
    Memory,
    Output,
    Interrupted,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Run {
    /// The raw wait status.
    pub status: i32,
    pub stop: Option<Stop>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    /// Whether it read from its standard input.
    pub read_input: bool,
    /// The end of its standard error.
    pub errors: String,
    /// Sent after the rest, as it is.
    #[serde(skip)]
    pub output: Vec<u8>,
}

/// The program of a command could not be started.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct CannotStart(String);

impl std::fmt::Display for CannotStart {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for CannotStart {}

pub(crate) fn is_this_process() -> bool {
    env::args_os().nth(1).is_some_and(|argument| argument == FLAG)
}

/// Runs `command` in `folder`, with the file `input` as its standard input.
pub(crate) fn run(command: &[OsString], folder: &Path, input: &Path, rules: Rules) -> Result<Run> {
    interrupt::check()?;
    // The link still works after cargo has replaced the file.
    let this_program = if cfg!(target_os = "linux") {
        PathBuf::from("/proc/self/exe")
    } else {
        env::current_exe()?
    };
    let warden = Command::new(this_program)
        .args([FLAG, &serde_json::to_string(&rules)?])
        .arg(input)
        .args(command)
        .current_dir(folder)
        // Without it, javac and Python refuse Hangul.
        .env("LC_ALL", if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" })
        .env("LD_LIBRARY_PATH", library_path())
        .stdin(interrupt::lifeline()?)
        .process_group(0)
        .output()
        .context("cannot start the process that watches a run")?;

    let end = warden.stdout.iter().position(|&byte| byte == b'\n').with_context(|| {
        let errors = String::from_utf8_lossy(&warden.stderr);
        format!("the process that watches a run failed ({}): {errors}", warden.status)
    })?;
    let run = serde_json::from_slice::<Result<Run, CannotStart>>(&warden.stdout[..end])??;
    if run.stop == Some(Stop::Interrupted) {
        return Err(Interrupted.into());
    }
    Ok(Run { output: warden.stdout[end + 1..].to_vec(), ..run })
}

/// The user's own library path, without the folders that `cargo run` puts before it. Searching
/// those would slow the start of every process.
fn library_path() -> OsString {
    let all = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    let own_folder = env::current_exe().ok().and_then(|path| Some(path.parent()?.to_owned()));
    let is_cargos = |folder: &PathBuf| {
        own_folder.as_ref().is_some_and(|own| folder.starts_with(own))
            || folder.iter().any(|part| part == "rustlib" || part == "toolchains")
    };
    env::join_paths(env::split_paths(&all).filter(|folder| !is_cargos(folder))).unwrap_or(all)
}
