//! What is wrong with a spec, and where.

use std::fmt::Display;

use contest_run::text;
use unicode_width::UnicodeWidthStr;

pub(super) type Result<T, E = Mistake> = std::result::Result<T, E>;

/// An excerpt shows so many characters on each side of the caret.
const EXCERPT: usize = 60;

/// Both count from 1, and the column counts characters.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Place {
    pub line: usize,
    pub column: usize,
}

#[derive(Debug)]
pub(super) struct Mistake {
    place: Place,
    message: String,
    hint: Option<String>,
}

impl Place {
    pub(super) fn mistake(self, expected: impl Display, found: impl Display) -> Mistake {
        Mistake { place: self, message: format!("expected {expected}, found {found}"), hint: None }
    }
}

impl Mistake {
    /// Adds the likely fix.
    pub(super) fn hint(self, hint: impl Display) -> Self {
        Self { hint: Some(hint.to_string()), ..self }
    }

    pub(super) fn report(&self, file: &str, source: &str) -> String {
        let Place { line, column } = self.place;
        let characters = source.lines().nth(line - 1).unwrap_or_default().chars();
        let characters = characters.map(|c| if c.is_whitespace() { ' ' } else { c });
        let before = characters.clone().take(column - 1).skip(column.saturating_sub(EXCERPT));
        let after = characters.skip(column - 1).take(EXCERPT);
        let [before, after] = [String::from_iter(before), String::from_iter(after)];
        let indent = " ".repeat(text::safe(&before).width());
        let hint = self.hint.as_ref().map(|hint| format!("\nhint: {hint}")).unwrap_or_default();
        format!(
            "{file}:{line}:{column}: {}\n  | {before}{after}\n  | {indent}^{hint}",
            self.message
        )
    }
}
