//! What a runtime says of a helper's crash. The exit status does not tell: an uncaught exception
//! ends with 1, as a refusal does, and one on another thread ends with 0.

use std::env;
use std::sync::LazyLock;

use contest_run::process::Run;
use contest_run::text::{self, regex};
use regex_lite::Regex;

use super::Helper;

/// Python and Java; Rust; Node's `console.assert`. The process may yet end with 0.
static ON_ANY_THREAD: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?m)Exception in thread |^thread '.* panicked at |^Assertion failed(:|$)")
});
/// Python; Node.
static FATAL: LazyLock<Regex> = LazyLock::new(|| regex(r"Traceback \(most recent|\n    at "));
/// Python, Java and Node; glibc; other C libraries.
static ASSERTION: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?m)AssertionError|^solution: .*Assertion `|^Assertion failed(:|$)"));
static PANIC: LazyLock<Regex> = LazyLock::new(|| regex(r"panicked at (.*):(\d+):(\d+):"));

pub enum Crash {
    /// A helper's way to refuse.
    Assertion,
    Other,
}

impl Helper {
    pub fn crash(&self, run: &Run) -> Option<Crash> {
        let said = &run.errors;
        let has_crashed = ON_ANY_THREAD.is_match(said)
            || !run.succeeded() && (run.code().is_none() || FATAL.is_match(said));
        let is_assertion = || ASSERTION.is_match(said) || self.panicked_at_assert(said).is_some();
        has_crashed.then(|| if is_assertion() { Crash::Assertion } else { Crash::Other })
    }

    /// Rust's `assert!(ok, "why")` prints what any panic does, so the place has to tell.
    fn panicked_at_assert(&self, said: &str) -> Option<()> {
        let place = PANIC.captures(said)?;
        let [line, column] = [2, 3].map(|part| place[part].parse::<usize>().ok()?.checked_sub(1));
        // A crate's path begins at the top of the workspace, and the user may be further down.
        let here = env::current_dir().ok()?;
        let source = here.ancestors().find_map(|top| text::read(&top.join(&place[1])).ok())?;
        let code: String = source.lines().nth(line?)?.chars().skip(column?).collect();
        code.trim_start_matches("std::").starts_with("assert").then_some(())
    }
}
