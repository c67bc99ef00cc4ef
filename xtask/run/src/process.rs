//! Runs a process under limits, and measures it.
//!
//! The work is done by a *warden*: this same program, started afresh. Being small, it adds nothing
//! to the peak memory that its child inherits. Being a process apart, it can still kill all that
//! the child started when the judge itself is killed. Starting one costs more than a small case
//! does, so each serves many jobs, one at a time.

mod child;
mod connection;
mod dialogue;
mod environment;
pub mod interrupt;
#[allow(unsafe_code)]
#[cfg_attr(not(target_os = "linux"), path = "process/unconfined.rs")]
pub mod landlock;
mod meter;
pub mod scratch;
#[allow(unsafe_code)]
mod system;
mod tree;
pub mod warden;

use std::ffi::OsString;
use std::fmt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

pub use connection::{Conversation, run};
pub use dialogue::{Dialogue, converse};
use serde::{Deserialize, Serialize};
pub use system::stack_bytes;

/// What to run.
#[derive(Serialize, Deserialize)]
pub struct Job {
    pub command: Vec<OsString>,
    pub folder: OsString,
    /// The file that is its standard input. Without one, it takes part in a [`Conversation`].
    pub input: Option<OsString>,
    /// The pipe that is its standard output in a [`Dialogue`], which also keeps the clock.
    pub output: Option<OsString>,
    /// Whether the output comes on descriptor 3. What it prints then joins its standard error.
    pub output_apart: bool,
    /// If it is confined: where it may write, besides its folder.
    pub writable: Option<Vec<OsString>>,
}

impl Job {
    pub fn let_write(&mut self, path: impl Into<OsString>) {
        if let Some(writable) = &mut self.writable {
            writable.push(path.into());
        }
    }
}

/// When to kill a process.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Bounds {
    /// For it and its descendants together. One that sleeps gets up to a second more by the clock.
    pub cpu: Duration,
    pub memory_kib: Option<u64>,
    pub output_bytes: usize,
}

impl Bounds {
    /// For a compiler or a helper, which only must not run away.
    pub const fn generous(cpu: Duration) -> Self {
        Self { cpu, memory_kib: Some(4 << 20), output_bytes: 1 << 28 }
    }
}

/// Why the warden killed a process.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Stop {
    Cpu,
    Clock,
    Memory,
    Output,
    Interrupted,
    /// The judge has no more use for it.
    Cancelled,
}

/// What a process did.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Run {
    /// As `wait` gives it.
    pub wait_status: i32,
    pub stop: Option<Stop>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    /// The largest stack that was seen. Only large ones are looked for.
    pub stack_kib: u64,
    /// The end of its standard error.
    pub errors: String,
    /// It is sent after the rest, as it is.
    #[serde(skip)]
    pub output: Vec<u8>,
    /// It takes the place of the output, in an interactive problem.
    #[serde(skip)]
    pub dialogue: Option<Box<Dialogue>>,
}

impl Run {
    pub fn status(&self) -> ExitStatus {
        ExitStatus::from_raw(self.wait_status)
    }

    /// Its exit code, if it ended by itself.
    pub fn code(&self) -> Option<i32> {
        self.status().code().filter(|_| self.stop.is_none())
    }

    pub fn succeeded(&self) -> bool {
        self.code() == Some(0)
    }

    pub fn is_deadlocked(&self) -> bool {
        self.dialogue.as_ref().is_some_and(|dialogue| dialogue.is_deadlocked)
    }

    /// How it ended, to follow "it".
    pub fn ending(&self) -> String {
        match self.stop {
            Some(Stop::Memory) => "took too much memory".into(),
            Some(Stop::Output) => "printed too much".into(),
            Some(_) => format!("was stopped after {:.1} s", self.wall.as_secs_f64()),
            None => format!("ended with {}", self.status()),
        }
    }
}

/// The error for a program that could not be started.
#[derive(Debug, Serialize, Deserialize)]
pub struct CannotStart(String);

impl fmt::Display for CannotStart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for CannotStart {}
