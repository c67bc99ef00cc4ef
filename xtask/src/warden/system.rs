//! The system calls that `std` lacks.

use std::io;
use std::mem::MaybeUninit;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::ptr;
use std::time::Duration;

/// Deep recursion is right, so only the memory limit should end it.
const STACK: libc::rlim_t = 1 << 30;
const LARGEST_FILE: libc::rlim_t = 1 << 28;

/// Makes orphaned descendants children of this process, so that none gets out of sight.
pub(super) fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    // SAFETY: this option takes a flag, and no pointer.
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong);
    }
}

/// Gives the command its resource limits and, if `answer_apart`, moves its output to descriptor 3.
///
/// The hook also makes `std` really fork. A child of `vfork` would start at this process's peak.
pub(super) fn prepare(command: &mut Command, answer_apart: bool) {
    let limits =
        [(libc::RLIMIT_STACK, STACK), (libc::RLIMIT_CORE, 0), (libc::RLIMIT_FSIZE, LARGEST_FILE)];
    let hook = move || {
        for (resource, wanted) in limits {
            let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            // SAFETY: both calls get a pointer to a live `rlimit`.
            unsafe {
                if libc::getrlimit(resource, &mut limit) == 0 {
                    limit.rlim_cur = wanted.min(limit.rlim_max);
                    libc::setrlimit(resource, &limit);
                }
            }
        }
        // SAFETY: the path is a C string. Descriptor 3 is the input file, which is 0 as well by now.
        let failed = answer_apart
            && unsafe {
                libc::dup2(1, 3) < 0
                    || libc::dup2(libc::open(c"/dev/null".as_ptr(), libc::O_WRONLY), 1) < 0
            };
        if failed { Err(io::Error::last_os_error()) } else { Ok(()) }
    };
    // SAFETY: the hook allocates nothing and makes only system calls, which is sound after a fork.
    unsafe { command.pre_exec(hook) };
}

/// Kills a process or, if `id` is negative, a group.
pub(super) fn kill(id: i32) {
    // SAFETY: the call takes no pointer.
    unsafe { libc::kill(id, libc::SIGKILL) };
}

/// Collects the children that have ended, and says whether any is still alive.
pub(super) fn reap() -> bool {
    loop {
        // SAFETY: a null pointer is allowed for the status.
        match unsafe { libc::waitpid(-1, ptr::null_mut(), libc::WNOHANG) } {
            0 => return true,
            ..0 => return false,
            _ => {}
        }
    }
}

/// The CPU time of all collected children, and the peak memory of the largest in KiB.
pub(super) fn children_usage() -> (Duration, u64) {
    let mut usage = MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: the pointer is to a live `rusage`, which is plain numbers and so valid as zeros too.
    let usage = unsafe {
        libc::getrusage(libc::RUSAGE_CHILDREN, usage.as_mut_ptr());
        usage.assume_init()
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_os = "macos") { 1024 } else { 1 };
    (time(usage.ru_utime) + time(usage.ru_stime), usage.ru_maxrss as u64 / unit)
}

/// Waits until standard input is readable or closed. It reads nothing, as others watch it too.
pub(super) fn await_stdin() {
    let mut watched = libc::pollfd { fd: 0, events: libc::POLLIN, revents: 0 };
    // SAFETY: the pointer is to one live `pollfd`.
    while unsafe { libc::poll(&mut watched, 1, -1) } < 1 {}
}

/// The length of a clock tick and the size of a page in KiB: the units of `/proc`.
pub(super) fn units() -> (Duration, u64) {
    // SAFETY: the call takes no pointer.
    let [ticks, page] =
        [libc::_SC_CLK_TCK, libc::_SC_PAGESIZE].map(|name| unsafe { libc::sysconf(name) });
    (Duration::from_secs(1) / ticks as u32, page as u64 / 1024)
}
