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
//! [`input!`] and [`main!`] make a whole program in a few lines. A type that implements [`Problem`]
//! gets one from [`main()`].

#[doc(hidden)]
pub mod alphabet;
mod bulk;
#[cfg(feature = "tools")]
mod cli;
#[cfg(feature = "draw")]
#[doc(hidden)]
pub mod draw;
mod error;
#[cfg(feature = "tools")]
mod explain;
mod graph_check;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod kit;
#[doc(hidden)]
pub mod pages;
mod plain;
mod print;
mod problem;
mod scanner;
#[doc(hidden)]
pub mod short;
mod stack;
#[cfg(not(feature = "tools"))]
mod submission;
#[doc(hidden)]
pub mod want;
#[doc(hidden)]
pub mod words;

#[cfg(feature = "tools")]
pub use cli::main;
pub use error::{Error, Result};
#[cfg(feature = "tools")]
pub use explain::Explain;
pub use print::{Lines, Print, Spaced};
pub use problem::{Limits, Problem};
pub use scanner::{Graph, Integer, Scanner};
#[cfg(not(feature = "tools"))]
pub use submission::main;
