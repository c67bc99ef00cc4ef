//! The tests, as one program.

mod explain;
mod input;
#[path = "../../../io/tests/problem/mod.rs"]
mod problem;
mod solve;
