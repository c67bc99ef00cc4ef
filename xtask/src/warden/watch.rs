//! The warden itself. Standard input is its lifeline, and standard output a socket on which it
//! takes jobs and answers them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use signal_hook::consts::SIGCHLD;

use super::meter::Meter;
use super::tree::descendants;
use super::{Job, Refusal, Reply, Run, Stop, system};
use crate::verdict::first_difference;

/// How much of the end of standard error is kept, at least.
const ERRORS_KEPT: usize = 1 << 14;

pub(crate) fn main() -> Result<bool> {
    let mut socket = BufReader::new(UnixStream::from(io::stdout().as_fd().try_clone_to_owned()?));
    let (child_ended, signal) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(SIGCHLD, signal)?;
    system::adopt_orphans();
    while let Some(line) = socket.by_ref().lines().next() {
        let reply: Reply = serve(serde_json::from_str(&line?)?, &child_ended)?;
        let header = serde_json::to_string(&reply)?;
        let output = reply.map(|(run, _)| run.output).unwrap_or_default();
        socket.get_mut().write_all(&[header.as_bytes(), b"\n", &output].concat())?;
    }
    Ok(true)
}

fn serve(job: Job, child_ended: &UnixStream) -> Result<Reply> {
    let mut input = match File::open(&job.input) {
        Ok(input) => input,
        Err(error) => {
            return Ok(Err(Refusal::Input(format!(
                "cannot open {}: {error}",
                job.input.display()
            ))));
        }
    };
    let (program, arguments) = job.command.split_first().context("the command is empty")?;
    let mut command = Command::new(program);
    command.args(arguments).current_dir(&job.folder).process_group(0);
    command.stdin(input.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
    system::prepare(&mut command, job.rules.answer_apart);
    let start = Instant::now();
    Ok(match command.spawn() {
        Ok(child) => {
            let mut run = supervise(child, &job, start, child_ended)?;
            run.read_input = input.stream_position().is_ok_and(|read| read > 0);
            let length = run.output.len();
            Ok((run, length))
        }
        Err(error) => {
            Err(Refusal::Program(format!("cannot start `{}`: {error}", program.display())))
        }
    })
}

fn supervise(
    mut child: Child,
    job: &Job,
    start: Instant,
    mut child_ended: &UnixStream,
) -> Result<Run> {
    let id = child.id() as i32;
    let (mut answer, mut errors) = (Pipe::new(child.stdout.take()), Pipe::new(child.stderr.take()));
    let (mut run, mut meter, lifeline) =
        (Run::default(), Meter::new(job.rules, start), io::stdin());
    let mut status = None;

    while status.is_none() && run.stop.is_none() {
        let watched = [Some(lifeline.as_fd()), Some(child_ended.as_fd()), answer.fd(), errors.fd()];
        let [interrupted, ended, answered, complained] = system::readable(watched, meter.rest());
        if ended && child_ended.read(&mut [0; 64])? > 0 {
            collect(id, &mut status, &mut run);
        }
        if answered && answer.read().contains(&0) && !job.answers.is_empty() {
            meter.next_case();
            run.stop = check_answers(&mut answer.bytes, &job.answers, &mut run.passed);
        }
        if complained && !errors.read().is_empty() && errors.bytes.len() > 4 * ERRORS_KEPT {
            errors.bytes.drain(..errors.bytes.len() - ERRORS_KEPT);
        }
        if interrupted {
            run.stop = Some(Stop::Interrupted);
        } else if answer.bytes.len() > job.rules.output_bytes {
            run.stop = Some(Stop::Output);
        } else if status.is_none() && run.stop.is_none() {
            run.stop = meter.check();
        }
    }
    run.wall = start.elapsed();

    system::kill(-id);
    while collect(id, &mut status, &mut run) {
        descendants().iter().for_each(|process| system::kill(process.id));
    }
    // No writer is left, so this ends.
    while !answer.read().is_empty() || !errors.read().is_empty() {}
    check_answers(&mut answer.bytes, &job.answers, &mut run.passed);
    Ok(Run {
        status: status.context("the process was lost")?,
        memory_kib: run.memory_kib.max(meter.peak_kib),
        errors: String::from_utf8_lossy(&errors.bytes).into_owned(),
        output: answer.bytes,
        ..run
    })
}

/// Takes the finished answers off the front of `output`, for as long as they are right.
fn check_answers(output: &mut Vec<u8>, answers: &[String], passed: &mut usize) -> Option<Stop> {
    loop {
        let (answer, end) = (answers.get(*passed)?, output.iter().position(|&byte| byte == 0)?);
        if first_difference(answer, &output[..end]).is_some() {
            return Some(Stop::WrongAnswer);
        }
        output.drain(..=end);
        *passed += 1;
    }
}

/// Adds up the descendants that have ended, noting the status of `child`. Says if any is alive.
fn collect(child: i32, status: &mut Option<i32>, run: &mut Run) -> bool {
    system::reap(|ended| {
        *status = status.or((ended.id == child).then_some(ended.status));
        run.cpu += ended.cpu;
        run.memory_kib = run.memory_kib.max(ended.peak_kib);
    })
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

    /// Reads once, and returns what is new.
    fn read(&mut self) -> &[u8] {
        let (old, mut buffer) = (self.bytes.len(), [0; 1 << 14]);
        match self.file.as_ref().map(|mut file| file.read(&mut buffer)) {
            Some(Ok(length @ 1..)) => self.bytes.extend_from_slice(&buffer[..length]),
            _ => self.file = None,
        }
        &self.bytes[old..]
    }
}
