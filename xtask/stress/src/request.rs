//! What the user has asked for.

use std::path::Path;
use std::time::Duration;

/// Each file replaces what the problem has.
pub struct Request<'a> {
    /// The solution's file, if it is one.
    pub on_trial: Option<&'a Path>,
    /// Whether the solution is the problem's own crate.
    pub is_own: bool,
    pub against: Option<&'a Path>,
    pub generator: Option<&'a Path>,
    pub validator: Option<&'a Path>,
    /// The failing input to start from: a file, or the name of a case.
    pub shrink: Option<&'a Path>,
    pub seed: u64,
    pub time: Duration,
    pub cases: Option<usize>,
    /// No size above it is drawn.
    pub size: i128,
    pub save: Option<&'a str>,
}
