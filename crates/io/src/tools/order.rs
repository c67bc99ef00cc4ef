//! Keeps what std prints in order with the buffer.
//!
//! std has no hook for that, and a macro cannot take over its caller's `println!`. But std is linked
//! into the program, so a `write` that is defined here comes before the C library's.

use std::io::{self, Write};

/// Sends on what std's `print!` has left without a line end, before the buffer gets more.
pub(crate) fn catch_up() {
    // The next flush of the buffer reports an error.
    let _ = io::stdout().flush();
}

#[cfg(unix)]
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
unsafe extern "C" fn write(
    descriptor: i32,
    bytes: *const std::ffi::c_void,
    length: usize,
) -> isize {
    use std::os::fd::FromRawFd;

    const STANDARD_OUTPUT: i32 = 1;
    unsafe extern "C" {
        fn writev(descriptor: i32, pieces: *const [usize; 2], count: i32) -> isize;
    }
    if descriptor == STANDARD_OUTPUT {
        // SAFETY: the file is only borrowed, and never closed.
        let mut out =
            std::mem::ManuallyDrop::new(unsafe { std::fs::File::from_raw_fd(descriptor) });
        // This comes back here, with the buffer empty.
        if out.write_all(&crate::output::take()).is_err() {
            return -1;
        }
    }
    // SAFETY: an `iovec` is an address and a length, and the caller vouches for those.
    unsafe { writev(descriptor, &[bytes as usize, length], 1) }
}
