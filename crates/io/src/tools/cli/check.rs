//! The user's `check`, over all the tests of an input.

use std::str::SplitWhitespace;

/// What became of an output.
pub enum Ruling {
    Right,
    Wrong(String),
    /// Nothing is known against it.
    Unable(String),
}

/// What `main!` takes as `check`. The parameter `Output` only keeps the two cases apart.
#[diagnostic::on_unimplemented(
    message = "main! cannot check with a `{Self}`",
    note = "write `fn check(input: Input, output: &str) -> Result<(), String>`"
)]
pub trait Check<I, Output> {
    /// Rules on the `output` for all of `tests`.
    fn rule(&self, tests: Vec<I>, output: &str) -> Ruling;
}

/// It gets the whole output or, of several tests, each one's line.
impl<I, F: Fn(I, &str) -> Result<(), String>> Check<I, String> for F {
    fn rule(&self, tests: Vec<I>, output: &str) -> Ruling {
        let parts = if tests.len() == 1 { vec![output] } else { output.lines().collect() };
        if parts.len() > tests.len() {
            let advice = "for several lines to a test, `check` has to take `&mut SplitWhitespace`";
            return Ruling::Unable(advice.into());
        }
        let mut parts = parts.into_iter();
        each(tests, |test| self(test, parts.next().unwrap_or_default()))
    }
}

/// It takes each test's words from those of the output.
impl<I, F: Fn(I, &mut SplitWhitespace) -> Result<(), String>> Check<I, ()> for F {
    fn rule(&self, tests: Vec<I>, output: &str) -> Ruling {
        let mut words = output.split_whitespace();
        match (each(tests, |test| self(test, &mut words)), words.next()) {
            (Ruling::Right, Some(word)) => {
                Ruling::Wrong(format!("`{word}` follows the last answer"))
            }
            (ruling, _) => ruling,
        }
    }
}

fn each<I>(tests: Vec<I>, mut check: impl FnMut(I) -> Result<(), String>) -> Ruling {
    let are_several = tests.len() > 1;
    for (number, test) in (1..).zip(tests) {
        match check(test) {
            Ok(()) => {}
            Err(reason) if are_several => return Ruling::Wrong(format!("test {number}: {reason}")),
            Err(reason) => return Ruling::Wrong(reason),
        }
    }
    Ruling::Right
}
