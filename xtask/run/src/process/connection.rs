//! The judge's side of the socket to a warden.

use std::env;
use std::fmt::Display;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, ensure};

use super::interrupt::{self, Interrupted};
use super::tree::{self, Activity};
use super::warden::{FLAG, Reply, Request};
use super::{Bounds, Job, Run, Stop, environment};

/// A warden that has held a larger output may have grown, so it is not used again.
const SMALL_OUTPUT: usize = 1 << 16;

static IDLE: Mutex<Vec<Connection>> = Mutex::new(Vec::new());

/// Runs a job to its end.
pub fn run(job: Job, bounds: Bounds) -> Result<Run> {
    Started::new(job, bounds)?.result()
}

/// A job that is under way. It is readable once that has ended, and dropping it kills the job.
pub(super) struct Started(Connection);

impl Started {
    pub(super) fn new(job: Job, bounds: Bounds) -> Result<Self> {
        let idle = IDLE.lock().expect("no holder panics").pop();
        let mut warden = idle.map_or_else(Connection::open, Ok)?;
        warden.send(&Request::Run(job, bounds)).map(|()| Self(warden))
    }

    pub(super) fn result(mut self) -> Result<Run> {
        let run = self.0.receive()?;
        if run.output.len() <= SMALL_OUTPUT {
            IDLE.lock().expect("no holder panics").push(self.0);
        }
        Ok(run)
    }

    /// Hangs up, at which the warden kills the job, gives a last reply, and ends.
    pub(super) fn cancel(mut self) -> Result<Run> {
        self.0.socket.get_ref().shutdown(Shutdown::Write)?;
        let run = self.0.receive();
        self.0.process.wait()?;
        run
    }

    pub(super) fn activity(&self) -> (Activity, Duration) {
        tree::activity(self.0.process.id())
    }
}

impl AsFd for Started {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.socket.get_ref().as_fd()
    }
}

/// A process that stays alive, and answers each line with a line. Dropping this kills it.
pub struct Conversation(Connection);

impl Conversation {
    /// Starts it, and waits for its first line.
    pub fn start(job: Job, bounds: Bounds) -> Result<(Self, Run)> {
        let mut warden = Connection::open()?;
        let greeting = warden.ask(&Request::Run(job, bounds))?;
        Ok((Self(warden), greeting))
    }

    /// The run's output is the reply. Unless that is a whole line, the process is gone.
    pub fn say(&mut self, line: String, bounds: Bounds) -> Result<Run> {
        self.0.ask(&Request::Say(line, bounds))
    }
}

/// The warden ends when this is dropped.
struct Connection {
    socket: BufReader<UnixStream>,
    process: Child,
}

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
        let process = command.spawn().context("cannot start a warden process")?;
        Ok(Self { socket: BufReader::new(ours), process })
    }

    fn ask(&mut self, request: &Request) -> Result<Run> {
        self.send(request)?;
        self.receive()
    }

    fn send(&mut self, request: &Request) -> Result<()> {
        interrupt::check()?;
        let line = serde_json::to_string(request)? + "\n";
        self.socket.get_mut().write_all(line.as_bytes()).map_err(failure)
    }

    fn receive(&mut self) -> Result<Run> {
        let run = match self.read_reply().map_err(failure)? {
            Reply::Ran { run, .. } => run,
            Reply::Refused(reason) => return Err(reason.into()),
        };
        ensure!(run.stop != Some(Stop::Interrupted), Interrupted);
        Ok(run)
    }

    fn read_reply(&mut self) -> Result<Reply> {
        let header = self.socket.by_ref().lines().next().context("it ended")??;
        let mut reply = serde_json::from_str(&header)?;
        if let Reply::Ran { run, output_length } = &mut reply {
            run.output.resize(*output_length, 0);
            self.socket.read_exact(&mut run.output)?;
        }
        Ok(reply)
    }
}

/// Not `context`: a broken pipe here must not pass for a closed standard output.
fn failure(error: impl Display) -> Error {
    anyhow!("a warden failed: {error}")
}
