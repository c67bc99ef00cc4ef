//! The warden itself. Its arguments are the rules, the input file and the command.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::tree::{Process, descendants};
use super::{CannotStart, Rules, Run, Stop, system};

/// How much of the end of standard error is kept.
const ERRORS_KEPT: usize = 1 << 16;
/// How much longer than its CPU time a process may take by the clock.
const CLOCK_GRACE: Duration = Duration::from_secs(1);

enum Event {
    Exited,
    CaseDone,
    Stop(Stop),
}

pub(crate) fn main() -> Result<bool> {
    let mut arguments = env::args_os().skip(2);
    let (rules, input, program) = arguments.next_tuple().context("too few arguments")?;
    let rules: Rules = serde_json::from_slice(rules.as_encoded_bytes())?;
    let mut input =
        File::open(&input).with_context(|| format!("cannot open {}", input.display()))?;

    let mut command = Command::new(&program);
    command.args(arguments).stdin(input.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
    system::prepare(command.process_group(0), rules.answer_apart);
    system::adopt_orphans();
    let start = Instant::now();
    let result = match command.spawn() {
        Ok(child) => {
            let run = supervise(child, rules, start)?;
            Ok(Run { read_input: input.stream_position().is_ok_and(|read| read > 0), ..run })
        }
        Err(error) => Err(CannotStart(format!("cannot start `{}`: {error}", program.display()))),
    };

    let mut out = io::stdout().lock();
    writeln!(out, "{}", serde_json::to_string(&result)?)?;
    out.write_all(&result.unwrap_or_default().output)?;
    out.flush()?;
    Ok(true)
}

fn supervise(mut child: Child, rules: Rules, start: Instant) -> Result<Run> {
    let group = child.id() as i32;
    let (answer, errors) = child.stdout.take().zip(child.stderr.take()).context("no pipes")?;
    let (sender, events) = mpsc::channel();
    let [to_waiter, to_reader, to_lifeline] = [sender.clone(), sender.clone(), sender];
    let waiter = thread::spawn(move || {
        let ended = (child.wait(), start.elapsed());
        let _ = to_waiter.send(Event::Exited);
        ended
    });
    let answer = thread::spawn(move || read_answer(answer, rules, &to_reader));
    let errors = thread::spawn(move || read_end(errors));
    thread::spawn(move || {
        system::await_stdin();
        let _ = to_lifeline.send(Event::Stop(Stop::Interrupted));
    });

    let (stop, seen_kib) = watch(&events, rules, start);
    system::kill(-group);
    if stop.is_some() {
        // In case it has left its group.
        system::kill(group);
    }
    let (status, wall) = waiter.join().expect("waiting does not panic");
    while system::reap() {
        descendants().iter().for_each(|process| system::kill(process.id));
    }
    let (cpu, peak_kib) = system::children_usage();
    let output = answer.join().expect("reading does not panic");
    Ok(Run {
        status: status?.into_raw(),
        stop: stop.or((output.len() > rules.output_bytes).then_some(Stop::Output)),
        cpu,
        wall,
        memory_kib: peak_kib.max(seen_kib),
        read_input: false,
        errors: errors.join().expect("reading does not panic"),
        output,
    })
}

/// Waits until the child exits or must be stopped. Also returns the most memory seen in use.
///
/// Memory is watched and not capped, because Java and Node do not start under a cap.
fn watch(events: &Receiver<Event>, rules: Rules, start: Instant) -> (Option<Stop>, u64) {
    let interval = Duration::from_millis(if rules.memory_kib.is_some() { 20 } else { 500 });
    let (mut case_start, mut cpu_before, mut new_case, mut seen_kib) =
        (start, Duration::ZERO, false, 0);
    let mut next_look = start + interval;
    let stop = loop {
        match events.recv_timeout(next_look.saturating_duration_since(Instant::now())) {
            Ok(Event::Exited) => break None,
            Ok(Event::Stop(stop)) => break Some(stop),
            Ok(Event::CaseDone) => new_case = true,
            Err(_) => {}
        }
        if Instant::now() < next_look {
            continue;
        }
        let tree = descendants();
        next_look = Instant::now() + interval;
        let cpu: Duration = tree.iter().map(|process| process.cpu).sum();
        seen_kib = seen_kib.max(tree.iter().map(|process| process.memory_kib).sum());
        if new_case {
            (case_start, cpu_before, new_case) = (Instant::now(), cpu, false);
        }
        // Time lost to a busy machine does not count against the clock.
        let late = case_start.elapsed().saturating_sub(rules.cpu + CLOCK_GRACE);
        let excused = || tree.iter().any(|process| Process::kept_waiting(process) > late);
        if rules.memory_kib.is_some_and(|limit| seen_kib > limit) {
            break Some(Stop::Memory);
        } else if cpu.saturating_sub(cpu_before) > rules.cpu {
            break Some(Stop::Cpu);
        } else if !late.is_zero() && !excused() {
            break Some(Stop::Clock);
        } else if rules.deadline.is_some_and(|deadline| start.elapsed() > deadline) {
            break Some(Stop::Interrupted);
        }
    };
    (stop, seen_kib)
}

fn read_answer(mut pipe: impl Read, rules: Rules, events: &Sender<Event>) -> Vec<u8> {
    let (mut answer, mut buffer) = (Vec::new(), [0; 1 << 13]);
    while let Ok(length @ 1..) = pipe.read(&mut buffer) {
        answer.extend_from_slice(&buffer[..length]);
        if answer.len() > rules.output_bytes {
            let _ = events.send(Event::Stop(Stop::Output));
            break;
        }
        if rules.per_case && buffer[..length].contains(&0) {
            let _ = events.send(Event::CaseDone);
        }
    }
    answer
}

fn read_end(mut pipe: impl Read) -> String {
    let (mut end, mut buffer) = (Vec::new(), [0; 1 << 13]);
    while let Ok(length @ 1..) = pipe.read(&mut buffer) {
        if end.len() > 2 * ERRORS_KEPT {
            end.drain(..ERRORS_KEPT);
        }
        end.extend_from_slice(&buffer[..length]);
    }
    String::from_utf8_lossy(&end).into_owned()
}
