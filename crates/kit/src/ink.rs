//! The colours, for a terminal and for a picture.

use std::fmt::Display;

use anstyle::AnsiColor;

/// A colour. Blue, orange and purple stay apart for most colour-blind readers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Ink {
    Paper,
    Pale,
    Grey,
    Dark,
    Blue,
    Orange,
    Purple,
}

impl Ink {
    /// `text` for a terminal, in this colour if `colour` is set.
    pub fn paint(self, text: impl Display, colour: bool) -> String {
        let ansi = match self {
            Self::Blue if colour => AnsiColor::BrightBlue,
            Self::Orange if colour => AnsiColor::Yellow,
            Self::Purple if colour => AnsiColor::Magenta,
            Self::Pale | Self::Grey if colour => AnsiColor::BrightBlack,
            _ => return text.to_string(),
        };
        let style = ansi.on_default();
        format!("{style}{text}{style:#}")
    }

    pub(super) fn hex(self) -> &'static str {
        match self {
            Self::Paper => "#fdfdfb",
            Self::Pale => "#e6e6e0",
            Self::Grey => "#8a9099",
            Self::Dark => "#30363f",
            Self::Blue => "#1f6fd0",
            Self::Orange => "#d9690a",
            Self::Purple => "#a12a9c",
        }
    }
}
