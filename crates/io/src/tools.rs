//! All that a submission does without: a command line, pasted text, detailed errors, the limits of
//! `input!`, and making inputs. What is public here is for the macros and the judge, and free to
//! change.

mod block;
mod buffer;
mod cli;
mod diagnosis;
pub mod draw;
mod drawer;
mod from_one;
mod hooks;
mod limits;
mod order;
mod pasted;

pub use block::Checked as Reader;
pub use cli::{Check, main, run};
pub use from_one::mentions;
pub(crate) use hooks::ScannerHooks;
pub use limits::lists;
pub(crate) use order::catch_up;

pub use crate::Result;
pub use crate::input::tokens::{STDIN, Tokens};
