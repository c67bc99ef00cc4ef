//! The structure of an input that no spec describes.
//!
//! JSON and a crate's reader say where the lists and the values are, and `guess` does if there is
//! nothing but a validator. `sizes` then matches the counts with the lists.
//!
//! In the examples of these modules, a `/` ends a line.

pub(crate) mod guess;
pub(crate) mod json;
mod lines;
pub(crate) mod reader;
pub(crate) mod sizes;
