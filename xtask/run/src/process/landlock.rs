//! Confinement by Landlock: a process writes only where it is let, and has no TCP.
//!
//! It makes the three system calls itself, as the `landlock` crate and its two procedural macros
//! would be part of the wait for every first `test-all`. The numbers are those of `linux/landlock.h`.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::ptr;

const WRITE_FILE: u64 = 1 << 1;
/// Removing and making files of every kind.
const CHANGE_FOLDER: u64 = 0x1ff << 4;
const MOVE_BETWEEN_FOLDERS: u64 = 1 << 13;
const TRUNCATE: u64 = 1 << 14;
const BIND_AND_CONNECT_TCP: u64 = 0b11;

const ASK_VERSION: u32 = 1;
const RULE_PATH_BENEATH: u32 = 1;

#[repr(C, packed)]
struct PathBeneath {
    allowed: u64,
    parent: i32,
}

/// What this kernel cannot do, if it cannot do it all.
pub fn shortfall() -> Option<&'static str> {
    match version() {
        ..=0 => Some("programs are not confined, as this system has no Landlock"),
        1..=2 => Some("programs can empty your files and use TCP, as Linux is older than 6.2"),
        3 => Some("programs can use TCP, as Linux is older than 6.7"),
        4.. => None,
    }
}

fn version() -> libc::c_long {
    // SAFETY: with this flag, the call takes no attributes and only returns a number.
    unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, ptr::null::<u8>(), 0usize, ASK_VERSION)
    }
}

/// It is made before the fork, and enforced after it.
pub(super) struct Rules(OwnedFd);

impl Rules {
    /// Allows writing to the `writable` files, and below such folders. There are none without Landlock.
    pub(super) fn new(writable: &[OsString]) -> io::Result<Option<Self>> {
        let version = version();
        if version < 1 {
            return Ok(None);
        }
        let since = |first, rights| if version >= first { rights } else { 0 };
        let on_files = WRITE_FILE | since(3, TRUNCATE);
        let on_folders = on_files | CHANGE_FOLDER | since(2, MOVE_BETWEEN_FOLDERS);
        let handled = [on_folders, since(4, BIND_AND_CONNECT_TCP)];
        // SAFETY: the array has the layout of `landlock_ruleset_attr`, and the size is its own.
        let created = checked(unsafe {
            libc::syscall(libc::SYS_landlock_create_ruleset, &handled, size_of_val(&handled), 0)
        })?;
        // SAFETY: the call has just opened it, and nothing else owns it.
        let rules = unsafe { OwnedFd::from_raw_fd(created) };
        for path in writable {
            let place = File::options().read(true).custom_flags(libc::O_PATH).open(path)?;
            let allowed = if place.metadata()?.is_dir() { on_folders } else { on_files };
            let rule = PathBeneath { allowed, parent: place.as_raw_fd() };
            // SAFETY: the rule has the layout of `landlock_path_beneath_attr`.
            checked(unsafe {
                libc::syscall(
                    libc::SYS_landlock_add_rule,
                    rules.as_raw_fd(),
                    RULE_PATH_BENEATH,
                    &rule,
                    0,
                )
            })?;
        }
        Ok(Some(Self(rules)))
    }

    /// On this process and all that it starts. It allocates nothing.
    pub(super) fn enforce(&self) -> io::Result<()> {
        // SAFETY: neither call takes a pointer.
        unsafe {
            checked(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1u64, 0u64, 0u64, 0u64).into())?;
            checked(libc::syscall(libc::SYS_landlock_restrict_self, self.0.as_raw_fd(), 0))
                .map(drop)
        }
    }
}

fn checked(status: libc::c_long) -> io::Result<i32> {
    if status < 0 { Err(io::Error::last_os_error()) } else { Ok(status as i32) }
}
