//! Buffered printing, as a write for each line is slow.
//!
//! The buffer is written when it is full, before the program waits for input, at a panic and at the
//! exit. So it is before std prints: `tools/order.rs` sees to that, and in a bundle [`ordered`] does.

use std::fmt::{self, Arguments, Display};
use std::io::{self, Write};
use std::sync::{Mutex, Once};
use std::{mem, panic};

const FULL: usize = 1 << 20;

static OUTPUT: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// std's `print!`, through a buffer that no exit or panic loses.
#[macro_export]
macro_rules! print {
    ($($format:tt)+) => { $crate::output::write(format_args!($($format)+), "") };
}

/// std's `println!`, through a buffer that no exit or panic loses.
#[macro_export]
macro_rules! println {
    () => { $crate::output::write(format_args!(""), "\n") };
    ($($format:tt)+) => { $crate::output::write(format_args!($($format)+), "\n") };
}

/// The buffered [`print!`], by a name that hides nothing.
#[macro_export]
macro_rules! out {
    ($($format:tt)+) => { $crate::print!($($format)+) };
}

/// The buffered [`println!`], by a name that hides nothing.
#[macro_export]
macro_rules! outln {
    ($($format:tt)*) => { $crate::println!($($format)*) };
}

/// What a bundle calls in place of std's macros.
#[allow(unused)]
pub mod ordered {
    macro_rules! ordered_print {
        ($($format:tt)+) => { $crate::output::ordered::write(format_args!($($format)+), "") };
    }

    macro_rules! ordered_println {
        () => { $crate::output::ordered::write(format_args!(""), "\n") };
        ($($format:tt)+) => { $crate::output::ordered::write(format_args!($($format)+), "\n") };
    }

    pub(crate) use {ordered_print as print, ordered_println as println};

    pub(crate) fn write(text: std::fmt::Arguments, end: &str) {
        std::print!("{}{text}{end}", String::from_utf8_lossy(&super::take()));
    }
}

/// It is locked for a piece at a time, as a `Display` may itself print or panic.
struct Buffer;

impl fmt::Write for Buffer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mut output = OUTPUT.lock().unwrap();
        output.extend_from_slice(text.as_bytes());
        if output.len() >= FULL {
            drop(output);
            flush();
        }
        Ok(())
    }
}

/// Adds `text`, and then `end`, to the output.
pub fn write(text: Arguments, end: &str) {
    static FIRST: Once = Once::new();
    FIRST.call_once(flush_at_the_end);
    crate::runtime::catch_up();
    fmt::write(&mut Buffer, format_args!("{text}{end}")).unwrap();
    #[cfg(feature = "unbuffered")]
    flush();
}

pub(crate) fn take() -> Vec<u8> {
    mem::take(&mut OUTPUT.lock().unwrap())
}

pub(crate) fn flush() {
    let mut out = io::stdout();
    out.flush().and(out.write_all(&take())).and(out.flush()).expect("cannot write the output");
}

#[allow(unsafe_code)]
fn flush_at_the_end() {
    unsafe extern "C" {
        safe fn atexit(call: extern "C" fn()) -> i32;
    }
    extern "C" fn finish() {
        if !OUTPUT.lock().unwrap().is_empty() {
            flush();
        }
    }
    atexit(finish);
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |cause| {
        finish();
        report(cause);
    }));
    // There `process::exit` passes over `atexit`, but drops what is local to its thread.
    #[cfg(windows)]
    {
        struct Last;
        impl Drop for Last {
            fn drop(&mut self) {
                finish();
            }
        }
        thread_local!(static LAST: Last = const { Last });
        LAST.with(|_| {});
    }
}

/// What `solve` may return. The parameter only keeps the two cases apart.
#[diagnostic::on_unimplemented(
    message = "main! cannot print a `{Self}`",
    note = "for many values, return `Lines(values)` or `Spaced(values)`, or use `println!`"
)]
pub trait Answer<const PRINTS: bool>: Sized {
    /// Adds it to the output.
    fn show(self) {}
}

impl Answer<false> for () {}

impl<T: Display> Answer<true> for T {
    fn show(self) {
        write(format_args!("{self}"), "\n");
    }
}
