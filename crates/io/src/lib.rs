//! Fast, checked input for contest problems, and the command line that they share.
//!
//! A [`Scanner`] reads tokens from any [`Read`](std::io::Read). Bad input is an [`Error`] that
//! names the place, what was expected and what was found.
//!
//! ```
//! use contest_io::Scanner;
//!
//! let mut scanner = Scanner::new("2\nkim 90\nlee 1O0\n".as_bytes());
//! assert_eq!(scanner.int::<usize>("the number of students")?, 2);
//! assert_eq!(scanner.word("a name")?, "kim");
//! assert_eq!(scanner.int_in("a score", 0..=100)?, 90);
//! assert_eq!(scanner.word("a name")?, "lee");
//!
//! let error = scanner.int_in("a score", 0..=100).unwrap_err();
//! assert_eq!(error.to_string(), "3:5: expected a score (0 to 100), found `1O0`");
//! assert_eq!(format!("{error:?}"), error.to_string());
//! # Ok::<(), contest_io::Error>(())
//! ```
//!
//! [`input!`] and [`main!`] make a whole program in a few lines, and [`read!`] reads anywhere.
//! A type that implements [`Problem`] gets one from [`main()`].
//!
//! The scanner streams through a 64 kB buffer, which grows only to hold a longer word. Memory in
//! use follows the data that has arrived, and not the sizes that a header promises.
//! [`Scanner::row`] and [`Scanner::table`] pick AVX2 at run time, and have portable versions.
//!
//! The default feature `tools` holds the flags, the cleaning of pasted text and the making of
//! inputs. Without it the crate has no dependency, and [`main()`] trusts its input.

mod error;
mod input;
mod joined;
mod memory;
#[doc(hidden)]
pub mod output;
mod problem;
mod scanner;

// The one gate. `runtime` is what the macros and the scanner call: the tools, or what a submission
// has in their place.
#[cfg(not(feature = "tools"))]
#[doc(hidden)]
pub mod submission;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod tools;
#[cfg(not(feature = "tools"))]
#[doc(hidden)]
pub use submission as runtime;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub use tools::{self as runtime, draw};

#[doc(hidden)]
pub use error::counted;
pub use error::{Error, Result};
pub use joined::{Lines, Spaced};
pub use memory::{HUGE_PAGE, prefer_huge_pages};
pub use problem::{Explain, Generator, Limits, Problem};
#[doc(inline)]
pub use runtime::main;
pub use scanner::Scanner;
pub use scanner::graph::Graph;
pub use scanner::integer::Integer;
#[doc(hidden)]
pub use scanner::step;
