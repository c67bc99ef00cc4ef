//! Runs one process under limits, and measures it.
//!
//! The work is done by a *warden*: this same program, started afresh. Being small, it adds nothing
//! to the peak memory that its child inherits. Being a process apart, it can still kill all that
//! the child started when xtask itself is killed. Starting one costs more than a small case
//! does, so each serves many jobs, one at a time.

mod meter;
#[allow(unsafe_code)]
mod system;
mod tree;
mod watch;

use std::env;
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
pub(crate) use watch::main;

use crate::interrupt::{self, Interrupted};

const FLAG: &str = "--warden";
/// A warden that has held a larger output may have grown, so it is not used again.
const SMALL_OUTPUT: usize = 1 << 16;

static IDLE: Mutex<Vec<BufReader<UnixStream>>> = Mutex::new(Vec::new());

/// What to run. It goes to a warden as a line of JSON.
#[derive(Serialize, Deserialize)]
pub(crate) struct Job {
    pub command: Vec<OsString>,
    pub folder: OsString,
    /// The file that is its standard input.
    pub input: OsString,
    pub rules: Rules,
    /// For a driver that loops, the right answers. Each NUL that it prints then ends a case and
    /// starts the clocks again, and the first wrong answer stops it.
    pub answers: Vec<String>,
}

impl Job {
    pub(crate) fn new(command: &[OsString], folder: &Path, input: &Path, rules: Rules) -> Self {
        let (command, answers) = (command.to_vec(), Vec::new());
        Self { command, folder: folder.into(), input: input.into(), rules, answers }
    }
}

/// A line of JSON back: the run, and the length of its output, which follows.
type Reply = Result<(Run, usize), Refusal>;

/// When to kill a process, and where its answer goes.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Rules {
    /// For it and its descendants together. One that sleeps gets a second more by the clock.
    pub cpu: Duration,
    pub memory_kib: Option<u64>,
    pub output_bytes: usize,
    /// When to give up without a verdict.
    pub deadline: Option<Duration>,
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
    WrongAnswer,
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
    /// How many of the job's answers it gave.
    pub passed: usize,
    /// The end of its standard error.
    pub errors: String,
    /// Sent after the rest, as it is.
    #[serde(skip)]
    pub output: Vec<u8>,
}

/// Why a run did not begin.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Refusal {
    Input(String),
    Program(String),
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (Self::Input(message) | Self::Program(message)) = self;
        f.write_str(message)
    }
}

impl std::error::Error for Refusal {}

pub(crate) fn is_this_process() -> bool {
    env::args_os().nth(1).is_some_and(|argument| argument == FLAG)
}

pub(crate) fn run(job: &Job) -> Result<Run> {
    interrupt::check()?;
    let idle = IDLE.lock().expect("no holder panics").pop();
    let mut warden = idle.map_or_else(start, Ok).context("cannot start a warden process")?;
    let run = exchange(&mut warden, job)
        .map_err(|error| anyhow!("the warden process failed: {error}"))??;
    if run.output.len() <= SMALL_OUTPUT {
        IDLE.lock().expect("no holder panics").push(warden);
    }
    ensure!(run.stop != Some(Stop::Interrupted), Interrupted);
    Ok(run)
}

fn exchange(warden: &mut BufReader<UnixStream>, job: &Job) -> Result<Result<Run, Refusal>> {
    warden.get_mut().write_all(format!("{}\n", serde_json::to_string(job)?).as_bytes())?;
    let header = warden.lines().next().context("it ended")??;
    let (mut run, length) = match serde_json::from_str::<Reply>(&header)? {
        Ok(reply) => reply,
        Err(refusal) => return Ok(Err(refusal)),
    };
    run.output.resize(length, 0);
    warden.read_exact(&mut run.output)?;
    Ok(Ok(run))
}

/// A new warden. It ends when its socket is closed.
fn start() -> Result<BufReader<UnixStream>> {
    let (ours, theirs) = UnixStream::pair()?;
    // The link still works after cargo has replaced the file.
    let this_program = if cfg!(target_os = "linux") {
        PathBuf::from("/proc/self/exe")
    } else {
        env::current_exe()?
    };
    Command::new(this_program)
        .arg(FLAG)
        // Without it, javac and Python refuse Hangul.
        .env("LC_ALL", if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" })
        .env("LD_LIBRARY_PATH", library_path())
        .stdin(interrupt::lifeline()?)
        .stdout(OwnedFd::from(theirs))
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()?;
    Ok(BufReader::new(ours))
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
