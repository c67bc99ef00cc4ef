//! All that a submission does without: a command line, pasted text, detailed errors, the limits of
//! `input!`, and making inputs. What is public here is for the macros and the judge, and free to
//! change.

mod block;
mod buffer;
mod cli;
mod diagnosis;
pub mod draw;
mod drawer;
mod hooks;
mod limits;
mod pasted;

pub use block::Checked as Reader;
pub use cli::{main, run};
pub(crate) use hooks::ScannerHooks;
pub use limits::lists;

pub use crate::Result;
pub use crate::input::Source;
pub use crate::input::tokens::Tokens;
