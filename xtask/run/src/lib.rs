//! A source file in any language becomes a program, and runs under limits.
//!
//! It knows nothing of problems or verdicts: a run gives bytes and figures.

#![cfg(unix)]
#![allow(missing_docs, reason = "only the programs are stable")]

pub mod language;
pub mod process;
pub mod progress;
pub mod text;
pub mod workers;
