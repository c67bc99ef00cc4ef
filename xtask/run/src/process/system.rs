//! The system calls that `std` lacks.

use std::ffi::CString;
use std::mem::{ManuallyDrop, MaybeUninit};
use std::os::fd::{FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{io, ptr};

use anyhow::Result;
use rustix::event::{self, PollFd, Timespec};
use rustix::io::Errno;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::stdio;

use super::landlock::Rules;

/// Deep recursion is right, so only the memory limit should end it.
const STACK: u64 = 1 << 30;
const LARGEST_FILE: u64 = 1 << 28;

/// The stack that a child gets. macOS allows only 64 MB.
pub fn stack_bytes() -> u64 {
    within_hard_limit(Resource::Stack, STACK).current.unwrap_or(STACK)
}

fn within_hard_limit(resource: Resource, wanted: u64) -> Rlimit {
    let maximum = getrlimit(resource).maximum;
    Rlimit { current: Some(wanted.min(maximum.unwrap_or(wanted))), maximum }
}

/// Gives the command its limits and `rules` and, if `output_apart`, moves its output to descriptor 3.
///
/// The hook also makes `std` really fork. A child of `vfork` would start at this process's peak.
pub(super) fn prepare(command: &mut Command, output_apart: bool, rules: Option<Rules>) {
    let limits = [(Resource::Stack, STACK), (Resource::Core, 0), (Resource::Fsize, LARGEST_FILE)];
    let hook = move || {
        for (resource, wanted) in limits {
            setrlimit(resource, within_hard_limit(resource, wanted))?;
        }
        rules.iter().try_for_each(Rules::enforce)?;
        if output_apart {
            // SAFETY: descriptor 3 is the warden's socket, which is open and of no use here.
            let mut third = ManuallyDrop::new(unsafe { OwnedFd::from_raw_fd(3) });
            rustix::io::dup2(stdio::stdout(), &mut third)?;
            stdio::dup2_stdout(stdio::stderr())?;
        }
        Ok(())
    };
    // SAFETY: the hook allocates nothing and makes only system calls, which is sound after a fork.
    unsafe { command.pre_exec(hook) };
}

pub(super) fn is_ignored(signal: i32) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action the call only fills in the old one, which is valid as zeros too.
    let action = unsafe {
        libc::sigaction(signal, ptr::null(), action.as_mut_ptr());
        action.assume_init()
    };
    action.sa_sigaction == libc::SIG_IGN
}

pub(super) fn make_fifo(path: &Path) -> io::Result<()> {
    let path = CString::new(path.as_os_str().as_bytes())?;
    // SAFETY: the pointer is to a live string with a NUL at its end.
    let status = unsafe { libc::mkfifo(path.as_ptr(), 0o600) };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Waits at most `timeout` for some of `files` to be ready or closed, and says which are.
pub(super) fn poll<'a>(
    files: impl Iterator<Item = PollFd<'a>>,
    timeout: Duration,
) -> Result<Vec<bool>> {
    let mut files = Vec::from_iter(files);
    match event::poll(&mut files, Some(&Timespec::try_from(timeout)?)) {
        Ok(_) | Err(Errno::INTR) => {
            Ok(files.iter().map(|file| !file.revents().is_empty()).collect())
        }
        Err(error) => Err(error.into()),
    }
}

pub(super) enum Waited {
    /// Its figures cover the children that it had collected itself.
    Ended {
        id: i32,
        status: i32,
        cpu: Duration,
        peak_kib: u64,
    },
    AllRunning,
    NoChild,
}

/// Collects one child that has ended, without waiting.
pub(super) fn try_wait() -> Waited {
    let mut status = 0;
    let mut usage = MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: both pointers are to live values.
    let id = unsafe { libc::wait4(-1, &mut status, libc::WNOHANG, usage.as_mut_ptr()) };
    // SAFETY: an `rusage` is valid as zeros too.
    let usage = unsafe { usage.assume_init() };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let units_in_kib = if cfg!(target_os = "macos") { 1024 } else { 1 };
    match id {
        ..0 => Waited::NoChild,
        0 => Waited::AllRunning,
        1.. => Waited::Ended {
            id,
            status,
            cpu: time(usage.ru_utime) + time(usage.ru_stime),
            peak_kib: usage.ru_maxrss as u64 / units_in_kib,
        },
    }
}
