//! Finds an input on which a solution fails, and makes it small.
//!
//! Begin at `steps`: find, shrink, confirm, explain. Those start no process themselves. They ask
//! `inputs` what to try, and `runner` how the solution does on it, which asks `answers`. What they
//! learn goes into `findings`, and `evidence` decides what that shows. `session` joins them all.

#![cfg(unix)]
#![allow(missing_docs, reason = "only the programs are stable")]

mod answers;
mod budget;
mod evidence;
mod findings;
mod generate;
mod inputs;
mod outline;
mod proposal;
mod request;
mod runner;
mod search;
mod session;
mod shrink;
mod speed;
mod steps;
#[cfg(test)]
mod tests;
mod trial;

pub use evidence::Ending;
pub use findings::{Findings, Tried};
pub use generate::one_input;
pub use proposal::Proposal;
pub use request::Request;
pub use search::News;
pub use session::{Conclusion, Referee, Session};
pub use shrink::tokens;
pub use trial::Failure;
