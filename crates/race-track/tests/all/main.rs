//! The tests, as one program.

mod explain;
mod family;
mod input;
mod solve;
