//! A line on a terminal that says what the wait is for.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::text;

/// A longer line might wrap, and could then not be cleared.
const COLUMNS: usize = 60;

/// What is going on, with the innermost step last.
static STEPS: Mutex<Vec<(usize, String)>> = Mutex::new(Vec::new());

/// It is shown on standard error until it is dropped, and only on a terminal.
pub struct Progress(usize);

impl Progress {
    pub fn start(step: &str) -> Self {
        let mut steps = steps();
        let id = steps.last().map_or(0, |(id, _)| id + 1);
        steps.push((id, step.into()));
        draw(&steps);
        Self(id)
    }

    pub fn update(&self, step: &str) {
        let mut steps = steps();
        steps.iter_mut().filter(|(id, _)| *id == self.0).for_each(|own| own.1 = step.into());
        draw(&steps);
    }

    /// Lets `write` write lines that stay, above this one.
    pub fn suspend<T>(write: impl FnOnce() -> T) -> T {
        let steps = steps();
        if steps.is_empty() {
            return write();
        }
        draw(&[]);
        let result = write();
        draw(&steps);
        result
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        let mut steps = steps();
        steps.retain(|(id, _)| *id != self.0);
        draw(&steps);
    }
}

fn steps() -> MutexGuard<'static, Vec<(usize, String)>> {
    STEPS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn draw(steps: &[(usize, String)]) {
    if io::stderr().is_terminal() {
        let step = steps.last().map_or("", |(_, step)| step);
        let line = text::shortened(text::excerpt(step.as_bytes(), 0, 1), COLUMNS);
        let _ = io::stderr().write_all(format!("\r\x1b[K{line}").as_bytes());
    }
}
