//! The judge's side of the socket to a warden.

use std::env;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow, ensure};

use super::interrupt::{self, Interrupted};
use super::warden::{FLAG, Reply, Request};
use super::{Bounds, Job, Run, Stop, environment};

/// A warden that has held a larger output may have grown, so it is not used again.
const SMALL_OUTPUT: usize = 1 << 16;

static IDLE: Mutex<Vec<Connection>> = Mutex::new(Vec::new());

/// Runs a job to its end.
pub(crate) fn run(job: Job, bounds: Bounds) -> Result<Run> {
    let idle = IDLE.lock().expect("no holder panics").pop();
    let mut warden = idle.map_or_else(Connection::open, Ok)?;
    let run = warden.ask(&Request::Run(job, bounds))?;
    if run.output.len() <= SMALL_OUTPUT {
        IDLE.lock().expect("no holder panics").push(warden);
    }
    Ok(run)
}

/// A process that stays alive, and answers each line with a line. Dropping this kills it.
pub(crate) struct Conversation(Connection);

impl Conversation {
    /// Starts it, and waits for its first line.
    pub(crate) fn start(job: Job, bounds: Bounds) -> Result<(Self, Run)> {
        let mut warden = Connection::open()?;
        let greeting = warden.ask(&Request::Run(job, bounds))?;
        Ok((Self(warden), greeting))
    }

    /// The run's output is the reply. Unless that is a whole line, the process is gone.
    pub(crate) fn say(&mut self, line: String, bounds: Bounds) -> Result<Run> {
        self.0.ask(&Request::Say(line, bounds))
    }
}

/// The warden ends when this is dropped.
struct Connection(BufReader<UnixStream>);

impl Connection {
    fn open() -> Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        // The link still works after Cargo has replaced the file.
        let this_program = if cfg!(target_os = "linux") {
            PathBuf::from("/proc/self/exe")
        } else {
            env::current_exe()?
        };
        let mut command = Command::new(this_program);
        environment::make_neutral(&mut command);
        command.arg(FLAG).process_group(0).stderr(Stdio::null());
        command.stdin(interrupt::lifeline()?).stdout(OwnedFd::from(theirs));
        command.spawn().context("cannot start a warden process")?;
        Ok(Self(BufReader::new(ours)))
    }

    fn ask(&mut self, request: &Request) -> Result<Run> {
        interrupt::check()?;
        // Not `context`: a broken pipe here must not pass for a closed standard output.
        let reply = self.exchange(request).map_err(|error| anyhow!("a warden failed: {error}"))?;
        let run = match reply {
            Reply::Ran { run, .. } => run,
            Reply::Refused(reason) => return Err(reason.into()),
        };
        ensure!(run.stop != Some(Stop::Interrupted), Interrupted);
        Ok(run)
    }

    fn exchange(&mut self, request: &Request) -> Result<Reply> {
        let line = serde_json::to_string(request)? + "\n";
        self.0.get_mut().write_all(line.as_bytes())?;
        let header = self.0.by_ref().lines().next().context("it ended")??;
        let mut reply = serde_json::from_str(&header)?;
        if let Reply::Ran { run, output_length } = &mut reply {
            run.output.resize(*output_length, 0);
            self.0.read_exact(&mut run.output)?;
        }
        Ok(reply)
    }
}
