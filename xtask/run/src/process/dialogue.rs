//! A solution and an interactor, each under its own warden, and what they say to each other.
//!
//! All that they say passes through the judge, which holds every pipe open. So neither side learns
//! that the other has failed, and the first failure cannot cause a second.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::{Itertools, chain};
use rustix::event::{PollFd, PollFlags};

use super::connection::Started;
use super::system::{make_fifo, poll};
use super::tree::Activity::{self, Sleeping, Waiting, Working};
use super::{Bounds, Job, Run, Stop, scratch};

/// After so long a silence, the judge looks at what the two are doing.
const LOOK: Duration = Duration::from_millis(50);
/// How long both may wait. One that sleeps may do so for its CPU time on top.
const LONGEST_SILENCE: Duration = Duration::from_secs(1);
/// How many times their CPU time a dialogue may last, if it never falls silent.
const LONGEST: u32 = 4;
const LINES_KEPT: usize = 40;
const BYTES_KEPT: usize = 1 << 10;

const SOLUTION: usize = 0;
const INTERACTOR: usize = 1;
const MARKS: [&str; 2] = ["solution:   ", "interactor: "];

/// What a solution's run had to do with its interactor.
#[derive(Clone, Default)]
pub struct Dialogue {
    pub interactor: Run,
    /// Whether it ended because each was waiting for the other.
    pub is_deadlocked: bool,
    /// The beginnings of the last lines, and who said them.
    lines: VecDeque<(usize, Vec<u8>)>,
    /// Whether the last of them has yet to end.
    is_line_open: bool,
}

impl Dialogue {
    /// The last lines, each marked by who said it.
    pub fn text(&self) -> String {
        let marked = |(side, line): &(usize, Vec<u8>)| {
            format!("{}{}\n", MARKS[*side], String::from_utf8_lossy(line.trim_ascii_end()))
        };
        self.lines.iter().map(marked).collect()
    }

    pub fn solution_said(&self, text: &str) -> bool {
        let mut lines = self.lines.iter().filter(|(side, _)| *side == SOLUTION);
        lines.any(|(_, line)| String::from_utf8_lossy(line).contains(text))
    }

    fn note(&mut self, speaker: usize, bytes: &[u8]) {
        let pieces = bytes.split_inclusive(|&byte| byte == b'\n');
        for piece in pieces.tail(LINES_KEPT + 1) {
            let piece_kept = |length| piece.iter().take(BYTES_KEPT - length).copied();
            match self.lines.back_mut() {
                Some((last, line)) if *last == speaker && self.is_line_open => {
                    line.extend(piece_kept(line.len()))
                }
                _ => self.lines.push_back((speaker, piece_kept(0).collect())),
            }
            self.is_line_open = !piece.ends_with(b"\n");
        }
        self.lines.drain(..self.lines.len().saturating_sub(LINES_KEPT));
    }
}

/// Runs both, until both have ended or one has failed. Returns the solution's run.
pub fn converse(solution: (Job, Bounds), interactor: (Job, Bounds)) -> Result<Run> {
    let folder = scratch::folder()?;
    let sides = [
        Side::start(solution, &folder.path().join("solution"))?,
        Side::start(interactor, &folder.path().join("interactor"))?,
    ];
    let mut relay = Relay { sides, dialogue: Dialogue::default() };
    let culprit = relay.watch()?;
    let [solution, interactor] = relay.sides.map(Side::finish);
    let mut runs = [solution?, interactor?];
    if let Some((side, stop)) = culprit {
        runs[side].stop = Some(stop);
    }
    let [solution, interactor] = runs;
    Ok(Run { dialogue: Some(Dialogue { interactor, ..relay.dialogue }.into()), ..solution })
}

struct Relay {
    sides: [Side; 2],
    dialogue: Dialogue,
}

impl Relay {
    /// Returns when there is no more to learn, with the side that has broken its bounds, if any.
    fn watch(&mut self) -> Result<Option<(usize, Stop)>> {
        let cpu: Duration = self.sides.iter().map(|side| side.bounds.cpu).sum();
        let deadline = Instant::now() + LONGEST * cpu;
        let (mut idle, mut cpu_before_idle) = (Duration::ZERO, Duration::ZERO);
        while Instant::now() < deadline {
            if let Some(side) = self.sides.iter().position(Side::has_said_too_much) {
                return Ok(Some((side, Stop::Output)));
            }
            let has_moved = self.pass_on(SOLUTION)? | self.pass_on(INTERACTOR)?;
            let successes = self.sides.each_ref().map(|side| side.run.as_ref().map(Run::succeeded));
            if let [_, Some(false)] | [Some(_), Some(_)] = successes {
                return Ok(None);
            }
            if has_moved || self.wait()? {
                idle = Duration::ZERO;
                continue;
            }
            let looks = self.sides.each_ref().map(Side::activity);
            let activities = looks.map(|(activity, _)| activity);
            // One that fills standard error seems to wait at most looks, and yet gets on.
            let cpu: Duration = looks.iter().map(|(_, cpu)| cpu).sum();
            if cpu.abs_diff(cpu_before_idle) >= LOOK {
                (idle, cpu_before_idle) = (Duration::ZERO, cpu);
            }
            if activities.contains(&Working) {
                continue;
            }
            idle += LOOK;
            // The interactor has had its chance to reject what a failed solution had said.
            let has_ruled = activities[INTERACTOR] == Waiting || idle > LONGEST_SILENCE;
            if successes[SOLUTION] == Some(false) && has_ruled {
                return Ok(None);
            }
            let sleepers = self.sides.iter().zip(activities).filter(|(_, is)| *is == Sleeping);
            let sleep = sleepers.map(|(side, _)| side.bounds.cpu).max().unwrap_or_default();
            if idle > LONGEST_SILENCE + sleep {
                self.dialogue.is_deadlocked = successes == [None; 2] && activities == [Waiting; 2];
                let is_interactor =
                    successes[SOLUTION].is_some() || activities == [Waiting, Sleeping];
                return Ok(Some((if is_interactor { INTERACTOR } else { SOLUTION }, Stop::Clock)));
            }
        }
        Ok(Some((SOLUTION, Stop::Clock)))
    }

    /// Moves what one side says towards the other, and says whether anything has moved.
    fn pass_on(&mut self, from: usize) -> Result<bool> {
        let [speaker, listener] = self.sides.get_disjoint_mut([from, 1 - from])?;
        if speaker.unsent.is_empty() {
            unless_blocked((&speaker.output).take(1 << 16).read_to_end(&mut speaker.unsent))?;
            speaker.bytes_said += speaker.unsent.len();
            self.dialogue.note(from, &speaker.unsent);
        }
        if speaker.unsent.is_empty() {
            listener.input.take_if(|_| speaker.run.as_ref().is_some_and(Run::succeeded));
            return Ok(false);
        }
        let sent = match (&mut listener.input, &listener.run) {
            (Some(input), None) => unless_blocked(input.write(&speaker.unsent))?,
            _ => speaker.unsent.len(),
        };
        speaker.unsent.drain(..sent);
        Ok(sent > 0)
    }

    /// Waits for a side to speak, to listen or to end, and says whether one has.
    fn wait(&mut self) -> Result<bool> {
        let wardens = self.sides.iter().flat_map(|side| &side.warden);
        let wardens = wardens.map(|warden| PollFd::new(warden, PollFlags::IN));
        let pipes = [SOLUTION, INTERACTOR].map(|from| match &self.sides[1 - from].input {
            Some(input) if !self.sides[from].unsent.is_empty() => {
                PollFd::new(input, PollFlags::OUT)
            }
            _ => PollFd::new(&self.sides[from].output, PollFlags::IN),
        });
        let events = poll(chain(wardens, pipes), LOOK)?;
        let running = self.sides.iter_mut().filter(|side| side.run.is_none());
        for (side, _) in running.zip(&events).filter(|(_, has_ended)| **has_ended) {
            side.run = side.warden.take().map(Started::result).transpose()?;
        }
        Ok(events.contains(&true))
    }
}

/// One of the two programs, and the judge's ends of its pipes. None of those ever blocks.
struct Side {
    /// `None` once it has ended, and has a `run`.
    warden: Option<Started>,
    bounds: Bounds,
    /// `None` once the other side has ended well, and all its words are in the pipe.
    input: Option<File>,
    /// A pipe that nobody has open loses what it holds.
    _input_kept: File,
    output: File,
    unsent: Vec<u8>,
    bytes_said: usize,
    run: Option<Run>,
}

impl Side {
    fn start((job, bounds): (Job, Bounds), pipes: &Path) -> Result<Self> {
        let [input, output] = ["in", "out"].map(|ending| pipes.with_extension(ending));
        make_fifo(&input).and(make_fifo(&output))?;
        let open = |path: &Path, reads, writes| {
            File::options().read(reads).write(writes).custom_flags(libc::O_NONBLOCK).open(path)
        };
        let job =
            Job { input: Some(input.clone().into()), output: Some(output.clone().into()), ..job };
        Ok(Self {
            _input_kept: open(&input, true, false)?,
            input: Some(open(&input, false, true)?),
            output: open(&output, true, true)?,
            warden: Some(Started::new(job, bounds)?),
            bounds,
            unsent: Vec::new(),
            bytes_said: 0,
            run: None,
        })
    }

    fn has_said_too_much(&self) -> bool {
        self.bytes_said > self.bounds.output_bytes
    }

    fn activity(&self) -> (Activity, Duration) {
        self.warden.as_ref().map_or((Waiting, Duration::ZERO), Started::activity)
    }

    fn finish(self) -> Result<Run> {
        self.warden.map_or(Ok(self.run.unwrap_or_default()), Started::cancel)
    }
}

fn unless_blocked(moved: io::Result<usize>) -> io::Result<usize> {
    moved.or_else(|error| if error.kind() == ErrorKind::WouldBlock { Ok(0) } else { Err(error) })
}
