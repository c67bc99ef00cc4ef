//! The library behind `contest` and `cargo xtask`. The programs are stable; this is free to change.
//!
//! Each module uses only those below it:
//!
//! | module | job |
//! |---|---|
//! | `cli` | the commands and their reports. Nothing below it prints |
//! | `stress` | search and shrinking, written against closures |
//! | `grade` | one solution on one case: the checker, the verdict, the hints |
//! | `problem` | a folder: its settings, its cases, its programs |
//! | `draft` | a guess at `input.spec`, from a page |
//! | `spec` | `input.spec`, as generator and validator |
//! | `language` | a source file becomes a program |
//! | `process` | runs under limits, and returns bytes and figures |

#![cfg(unix)]

#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod draft;
#[doc(hidden)]
pub mod grade;
#[doc(hidden)]
pub mod language;
#[doc(hidden)]
pub mod problem;
#[doc(hidden)]
pub mod process;
mod spec;
mod stress;
#[doc(hidden)]
pub mod text;
mod workers;
