//! The verdicts.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Tle,
    Mle,
    Re,
    Ole,
    Ce,
    /// No verdict: the problem has several right answers, and no checker to tell them by.
    #[serde(untagged)]
    Differs,
}

impl Verdict {
    pub fn named(name: &str) -> Option<Self> {
        let all = [Self::Ac, Self::Wa, Self::Tle, Self::Mle, Self::Re, Self::Ole, Self::Ce];
        all.into_iter().find(|verdict| verdict.to_string().eq_ignore_ascii_case(name))
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Ac => "accepted",
            Self::Wa => "wrong answer",
            Self::Tle => "time limit exceeded",
            Self::Mle => "memory limit exceeded",
            Self::Re => "run-time error",
            Self::Ole => "output limit exceeded",
            Self::Ce => "compile error",
            Self::Differs => "no verdict: the output differs, and may be right too",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Differs => f.pad("?"),
            _ => f.pad(&format!("{self:?}").to_uppercase()),
        }
    }
}
