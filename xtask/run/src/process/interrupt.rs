//! Ctrl-C. Commands end by returning an error, so that their temporary folders are removed.

use std::fmt;
use std::io::{self, PipeReader};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::system;

const HOUR: Duration = Duration::from_secs(3600);

static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static LIFELINE: OnceLock<PipeReader> = OnceLock::new();

/// The error for work that a signal cut short.
#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

pub fn catch() -> Result<()> {
    let (reader, writer) = io::pipe()?;
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        let is_under_nohup = signal == SIGHUP && system::is_ignored(signal);
        if !is_under_nohup {
            signal_hook::flag::register(signal, Arc::clone(&SIGNALLED))?;
            signal_hook::low_level::pipe::register(signal, writer.try_clone()?)?;
        }
    }
    LIFELINE.get_or_init(|| reader);
    Ok(())
}

/// Returns once a signal has come.
pub fn wait() -> Result<()> {
    let lifeline = lifeline()?;
    // Reading it would hide the signal from the wardens.
    while !system::poll([PollFd::new(&lifeline, PollFlags::IN)].into_iter(), HOUR)?[0] {}
    Ok(())
}

/// Fails once a signal has come.
pub fn check() -> Result<()> {
    if SIGNALLED.load(Ordering::Relaxed) { Err(Interrupted.into()) } else { Ok(()) }
}

/// A pipe that becomes readable when this process is signalled, or ends in any way at all.
pub(super) fn lifeline() -> Result<PipeReader> {
    Ok(LIFELINE.get().context("signals are not being caught")?.try_clone()?)
}
