//! A process in the warden's care.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Write};
use std::mem;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{self, ChildStdin, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::{Itertools, chain};
use rustix::event::{PollFd, PollFlags};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::landlock::Rules;
use super::meter::Meter;
use super::system::{self, Waited};
use super::tree::descendants;
use super::{Bounds, CannotStart, Job, Run, Stop};

/// How much of the end of standard error is kept, at least.
const ERRORS_KEPT: usize = 1 << 14;
/// How long a process that is out of memory gets to say what took it.
const LAST_WORDS: Duration = Duration::from_secs(2);

/// Dropping it kills it, and all that it started.
pub(super) struct Child {
    id: Pid,
    /// Open while it takes part in a conversation.
    input: Option<ChildStdin>,
    output: Pipe,
    errors: Pipe,
    is_new: bool,
    has_clock: bool,
    /// When it began, or was last spoken to.
    start: Instant,
    wait_status: Option<i32>,
    /// Those of the processes that have ended.
    cpu: Duration,
    peak_kib: u64,
}

impl Child {
    pub(super) fn start(job: &Job) -> Result<Self, CannotStart> {
        let refuse =
            |error| CannotStart(format!("cannot start `{}`: {error}", job.command[0].display()));
        let input = match &job.input {
            Some(path) => open_at_once(path).map_err(refuse)?.into(),
            None => Stdio::piped(),
        };
        let output = match &job.output {
            Some(path) => File::options().write(true).open(path).map_err(refuse)?.into(),
            None => Stdio::piped(),
        };
        let mut command = Command::new(&job.command[0]);
        command.args(&job.command[1..]).current_dir(&job.folder).process_group(0);
        command.stdin(input).stdout(output).stderr(Stdio::piped());
        let mut rules = None;
        if let Some(more) = &job.writable {
            // `/dev/stdout` may lead to the job's pipe.
            let usual = chain!([job.folder.clone(), "/dev/null".into()], job.output.clone());
            rules = Rules::new(&usual.chain(more.clone()).collect_vec()).map_err(refuse)?;
            // That is where compilers keep their own files.
            command.env("TMPDIR", &job.folder).env("XDG_CACHE_HOME", &job.folder);
        }
        system::prepare(&mut command, job.output_apart, rules);
        let start = Instant::now();
        let mut child = command.spawn().map_err(refuse)?;
        Ok(Self {
            id: Pid::from_child(&child),
            input: child.stdin.take(),
            output: Pipe::new(child.stdout.take()),
            errors: Pipe::new(child.stderr.take()),
            is_new: true,
            has_clock: job.output.is_none(),
            start,
            wait_status: None,
            cpu: Duration::ZERO,
            peak_kib: 0,
        })
    }

    pub(super) fn say(&mut self, line: &str) {
        self.start = Instant::now();
        // If it has stopped listening, it is watched to its end.
        self.input.take_if(|input| input.write_all(format!("{line}\n").as_bytes()).is_err());
    }

    pub(super) fn has_ended(&self) -> bool {
        self.wait_status.is_some()
    }

    /// Watches it until it ends, breaks its bounds or, in a conversation, has printed a line.
    pub(super) fn watch(&mut self, bounds: Bounds, child_ended: &UnixStream) -> Result<Run> {
        let mut meter = Meter::new(bounds, mem::take(&mut self.is_new), self.has_clock);
        let mut stop = None;
        while stop.is_none() && !self.has_ended() && !self.has_replied() {
            let order = self.listen(meter.until_next_look(), child_ended)?;
            if order.is_some() {
                stop = order;
            } else if self.output.bytes.len() > bounds.output_bytes {
                stop = Some(Stop::Output);
            } else if !self.has_ended() {
                stop = meter.check();
            }
        }
        let wall = self.start.elapsed();
        if stop == Some(Stop::Memory) {
            self.hear_last_words(child_ended)?;
        }
        if stop.is_some() || self.has_ended() {
            self.kill();
        }
        // Its last bytes may have been in the pipe until now.
        if self.output.bytes.len() > bounds.output_bytes && stop != Some(Stop::Interrupted) {
            stop = Some(Stop::Output);
        }
        Ok(Run {
            wait_status: self.wait_status.unwrap_or(0),
            stop,
            cpu: self.cpu,
            wall,
            memory_kib: self.peak_kib.max(meter.peak_kib),
            stack_kib: meter.stack_kib,
            errors: String::from_utf8_lossy(&mem::take(&mut self.errors.bytes)).into_owned(),
            output: mem::take(&mut self.output.bytes),
            dialogue: None,
        })
    }

    fn has_replied(&self) -> bool {
        self.input.is_some() && self.output.bytes.contains(&b'\n')
    }

    /// Takes in what happens within `timeout`, and says whether the judge wants it stopped.
    fn listen(&mut self, timeout: Duration, mut child_ended: &UnixStream) -> Result<Option<Stop>> {
        let (lifeline, judge) = (io::stdin(), io::stdout());
        let files = [
            Some(lifeline.as_fd()),
            Some(judge.as_fd()),
            Some(child_ended.as_fd()),
            self.output.fd(),
            self.errors.fd(),
        ];
        let [is_interrupted, has_hung_up, has_ended, has_output, has_errors] =
            readable(files, timeout)?;
        if has_ended && child_ended.read(&mut [0; 64])? > 0 {
            self.collect();
        }
        if has_output {
            self.output.read();
        }
        if has_errors && self.errors.read() && self.errors.bytes.len() > 4 * ERRORS_KEPT {
            self.errors.bytes.drain(..self.errors.bytes.len() - ERRORS_KEPT);
        }
        Ok(is_interrupted.then_some(Stop::Interrupted).or(has_hung_up.then_some(Stop::Cancelled)))
    }

    /// Python keeps its calls on the heap, so only it can tell that they took the memory. Its
    /// driver says so on this signal, which simply ends any other program.
    fn hear_last_words(&mut self, child_ended: &UnixStream) -> Result<()> {
        kill_process(self.id, Signal::XCPU)?;
        let asked = Instant::now();
        while !self.has_ended() && asked.elapsed() < LAST_WORDS {
            self.listen(LAST_WORDS / 20, child_ended)?;
        }
        Ok(())
    }

    /// A signal can fail only because its process is gone already.
    fn kill(&mut self) {
        kill_process_group(self.id, Signal::KILL).ok();
        while self.collect() {
            for id in descendants(process::id()).iter().flat_map(|one| Pid::from_raw(one.id)) {
                kill_process(id, Signal::KILL).ok();
            }
        }
        // No writer is left, so this ends.
        while self.output.read() || self.errors.read() {}
    }

    /// Adds up the descendants that have ended, and says whether any is alive.
    fn collect(&mut self) -> bool {
        loop {
            match system::try_wait() {
                Waited::Ended { id, status, cpu, peak_kib } => {
                    if id == self.id.as_raw_pid() {
                        self.wait_status = Some(status);
                    }
                    self.cpu += cpu;
                    self.peak_kib = self.peak_kib.max(peak_kib);
                }
                Waited::AllRunning => return true,
                Waited::NoChild => return false,
            }
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if !self.has_ended() {
            self.kill();
        }
    }
}

/// Opening a pipe would wait for a writer, and the last may be gone.
fn open_at_once(path: &OsStr) -> io::Result<File> {
    let file = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)?;
    rustix::io::ioctl_fionbio(&file, false)?;
    Ok(file)
}

/// Waits at most `timeout` for some of `files` to be readable or closed, and says which are.
fn readable<const N: usize>(
    files: [Option<BorrowedFd>; N],
    timeout: Duration,
) -> Result<[bool; N]> {
    let watched = files.iter().flatten().map(|file| PollFd::new(file, PollFlags::IN));
    let mut events = system::poll(watched, timeout)?.into_iter();
    Ok(files.map(|file| file.is_some() && events.next() == Some(true)))
}

/// One of the child's outputs, and what has come through it.
struct Pipe {
    /// `None` once it has ended.
    file: Option<File>,
    bytes: Vec<u8>,
}

impl Pipe {
    fn new(pipe: Option<impl Into<OwnedFd>>) -> Self {
        Self { file: pipe.map(|pipe| pipe.into().into()), bytes: Vec::new() }
    }

    fn fd(&self) -> Option<BorrowedFd<'_>> {
        self.file.as_ref().map(File::as_fd)
    }

    /// Reads once, and says whether anything came.
    fn read(&mut self) -> bool {
        // All that a pipe holds, or the end of one case's errors would pass for the next one's.
        let mut buffer = [0; 1 << 16];
        match self.file.as_ref().map(|mut file| file.read(&mut buffer)) {
            Some(Ok(length @ 1..)) => self.bytes.extend_from_slice(&buffer[..length]),
            _ => self.file = None,
        }
        self.file.is_some()
    }
}
