//! What `solve` prints. It is kept until the end, as a write for each line is slow.

use std::fmt::{Arguments, Display, Write};
use std::sync::Mutex;

static OUTPUT: Mutex<String> = Mutex::new(String::new());

/// `print!` for a `solve` that [`main!`](crate::main!) runs, with a buffer.
#[macro_export]
macro_rules! out {
    ($($format:tt)+) => { $crate::short::write(format_args!($($format)+), "") };
}

/// `println!` for a `solve` that [`main!`](crate::main!) runs, with a buffer.
#[macro_export]
macro_rules! outln {
    () => { $crate::short::write(format_args!(""), "\n") };
    ($($format:tt)+) => { $crate::short::write(format_args!($($format)+), "\n") };
}

/// Adds `text`, and then `end`, to the output.
pub fn write(text: Arguments, end: &str) {
    let mut output = OUTPUT.lock().unwrap();
    output.write_fmt(text).unwrap();
    output.push_str(end);
}

pub(super) fn take() -> String {
    std::mem::take(&mut OUTPUT.lock().unwrap())
}

/// What `solve` may return. The parameter only keeps the two cases apart.
#[cfg_attr(
    feature = "tools",
    diagnostic::on_unimplemented(
        message = "main! cannot print a `{Self}`",
        note = "for many values, return `contest_io::Lines(values)` or `Spaced(values)`, or print \
                them with `contest_io::outln!`"
    )
)]
pub trait Answer<const PRINTS: bool>: Sized {
    /// Adds it to the output.
    fn print(self) {}
}

impl Answer<false> for () {}

impl<T: Display> Answer<true> for T {
    fn print(self) {
        write(format_args!("{self}"), "\n");
    }
}
