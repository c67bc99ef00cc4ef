//! The system calls that `std` lacks.

use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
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
        // SAFETY: the path is a C string. Descriptor 3 is the warden's socket, of no use here.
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

/// A child that has ended. Its figures cover the children that it had collected itself.
pub(super) struct Ended {
    pub id: i32,
    pub status: i32,
    pub cpu: Duration,
    pub peak_kib: u64,
}

/// Collects the children that have ended, and says whether any is still alive.
pub(super) fn reap(mut take: impl FnMut(Ended)) -> bool {
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_os = "macos") { 1024 } else { 1 };
    loop {
        let (mut status, mut usage) = (0, MaybeUninit::<libc::rusage>::zeroed());
        // SAFETY: both pointers are to live values, and an `rusage` is valid as zeros too.
        let (id, usage) = unsafe {
            (libc::wait4(-1, &mut status, libc::WNOHANG, usage.as_mut_ptr()), usage.assume_init())
        };
        if id <= 0 {
            return id == 0;
        }
        let cpu = time(usage.ru_utime) + time(usage.ru_stime);
        take(Ended { id, status, cpu, peak_kib: usage.ru_maxrss as u64 / unit });
    }
}

/// Waits at most `patience` for some of `files` to be readable or closed, and says which are.
pub(super) fn readable<const N: usize>(
    files: [Option<BorrowedFd>; N],
    patience: Duration,
) -> [bool; N] {
    let mut watched = files.map(|file| libc::pollfd {
        fd: file.map_or(-1, |file| file.as_raw_fd()),
        events: libc::POLLIN,
        revents: 0,
    });
    // SAFETY: the pointer is to `N` live `pollfd`s. A negative descriptor is passed over.
    unsafe { libc::poll(watched.as_mut_ptr(), N as libc::nfds_t, patience.as_millis() as i32 + 1) };
    watched.map(|file| file.revents != 0)
}

/// The length of a clock tick and the size of a page in KiB: the units of `/proc`.
pub(super) fn units() -> (Duration, u64) {
    // SAFETY: the call takes no pointer.
    let [ticks, page] =
        [libc::_SC_CLK_TCK, libc::_SC_PAGESIZE].map(|name| unsafe { libc::sysconf(name) });
    (Duration::from_secs(1) / ticks as u32, page as u64 / 1024)
}
