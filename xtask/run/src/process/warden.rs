//! The warden itself. Standard input is its lifeline, and standard output a socket on which it
//! takes requests and answers them, each as a line of JSON.

use std::env;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use signal_hook::consts::SIGCHLD;

use super::child::Child;
use super::{Bounds, CannotStart, Job, Run};

pub(super) const FLAG: &str = "--warden";

#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    Run(Job, Bounds),
    /// A line for the process that is still running.
    Say(String, Bounds),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    /// The output follows the line.
    Ran {
        run: Run,
        output_length: usize,
    },
    Refused(CannotStart),
}

pub fn is_this_process() -> bool {
    env::args_os().nth(1).is_some_and(|argument| argument == FLAG)
}

pub fn serve() -> Result<()> {
    let socket = UnixStream::from(io::stdout().as_fd().try_clone_to_owned()?);
    let (child_ended, signal) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(SIGCHLD, signal)?;
    // Orphaned descendants become our children, so that none gets out of sight.
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;

    let mut running = None;
    for line in BufReader::new(&socket).lines() {
        let run = match serde_json::from_str(&line?)? {
            Request::Run(job, bounds) => match Child::start(&job) {
                Ok(child) => running.insert(child).watch(bounds, &child_ended)?,
                Err(reason) => {
                    send(&socket, &Reply::Refused(reason))?;
                    continue;
                }
            },
            Request::Say(line, bounds) => {
                let child: &mut Child = running.as_mut().context("nothing is running")?;
                child.say(&line);
                child.watch(bounds, &child_ended)?
            }
        };
        running.take_if(|child| child.has_ended());
        send(&socket, &Reply::Ran { output_length: run.output.len(), run })?;
    }
    Ok(())
}

fn send(mut socket: &UnixStream, reply: &Reply) -> Result<()> {
    let mut message = serde_json::to_vec(reply)?;
    message.push(b'\n');
    if let Reply::Ran { run, .. } = reply {
        message.extend(&run.output);
    }
    Ok(socket.write_all(&message)?)
}
