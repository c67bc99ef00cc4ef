//! The limits in force: the problem's own, with what the site adds for a language, or a flag's.

use std::fmt;
use std::time::Duration;

use contest_run::language::Language;
use serde::Deserialize;

/// What BOJ gives a language: its time as `factor × t + seconds`, and its memory as `factor × m + MB`.
const BOJ: [(&str, [u32; 2], [u32; 2]); 6] = [
    ("Python", [3, 2], [2, 32]),
    ("PyPy", [3, 2], [2, 128]),
    ("Java", [2, 1], [2, 16]),
    ("Kotlin", [2, 1], [2, 16]),
    ("JavaScript", [3, 2], [2, 0]),
    ("Rust", [1, 0], [1, 16]),
];

#[derive(Clone, Copy)]
pub struct Limits {
    /// On CPU time.
    pub time: Duration,
    pub memory_mb: u32,
}

/// Which limits grow with the language.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Allowances {
    pub time: bool,
    pub memory: bool,
}

impl TryFrom<String> for Allowances {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        match name.as_str() {
            "boj" => Ok(Self { time: true, memory: true }),
            "boj-memory" => Ok(Self { time: false, memory: true }),
            "none" => Ok(Self::default()),
            _ => Err(r#"expected "boj", "boj-memory" or "none""#),
        }
    }
}

impl Limits {
    /// With a flag's limits in their place, to which nothing is added.
    pub fn replaced_by(self, time: Option<Duration>, memory_mb: Option<u32>) -> Self {
        Self { time: time.unwrap_or(self.time), memory_mb: memory_mb.unwrap_or(self.memory_mb) }
    }

    /// One division gives the nearest double, where `as_secs_f64` prints 2.2800000000000002.
    pub(crate) fn seconds(self) -> f64 {
        self.time.as_micros() as f64 / 1e6
    }

    pub(super) fn with_allowances(self, allowances: Allowances, language: &Language) -> Self {
        let row = BOJ.iter().find(|(name, ..)| name.eq_ignore_ascii_case(&language.name));
        let Some(&(_, [slower, seconds], [larger, mb])) = row else { return self };
        let time = slower * self.time + Duration::from_secs(seconds.into());
        let memory_mb = self.memory_mb.saturating_mul(larger).saturating_add(mb);
        self.replaced_by(allowances.time.then_some(time), allowances.memory.then_some(memory_mb))
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} s, {} MB", self.seconds(), self.memory_mb)
    }
}
