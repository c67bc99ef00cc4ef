//! The tests, as one program.

mod explain;
mod input;
mod solve;
