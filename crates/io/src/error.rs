//! What was wrong with the input, and where.

use std::fmt::{self, Display};

/// The result of reading or checking input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input: what was expected, what was found and, if it came from text, the place.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(pub(crate) Box<Details>);

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Details {
    pub expected: String,
    pub found: String,
    /// The line and the column.
    pub place: Option<(usize, usize)>,
    /// The printable text before the place, and from it on.
    pub excerpt: [String; 2],
    pub hints: Vec<String>,
    pub values_on_line: Option<usize>,
    /// Whether it comes from `parse()?`, and so is about the last token.
    pub is_from_parse: bool,
}

impl Error {
    /// An error without a place. It reads "expected …, found …".
    pub fn new(expected: impl Display, found: impl Display) -> Self {
        let (expected, found) = (expected.to_string(), found.to_string());
        Self(Box::new(Details { expected, found, ..Details::default() }))
    }

    /// Adds a guess at the cause, which the command line prints below the message.
    pub fn with_hint(mut self, hint: impl Display) -> Self {
        self.0.hints.push(hint.to_string());
        self
    }

    /// What should have been there.
    pub fn expected(&self) -> &str {
        &self.0.expected
    }

    /// What was there instead.
    pub fn found(&self) -> &str {
        &self.0.found
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.map(|(line, _)| line)
    }

    /// The column, counted in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place.map(|(_, column)| column)
    }

    /// How many values a line held, if the fault is that they were too few or too many.
    pub fn values_on_line(&self) -> Option<usize> {
        self.0.values_on_line
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.0.place {
            write!(f, "{line}:{column}: ")?;
        }
        write!(f, "expected {}, found {}", self.0.expected, self.0.found)
    }
}

// This is what `unwrap` and `?` in `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")?;
        self.0.hints.iter().try_for_each(|hint| write!(f, "\nhint: {hint}"))
    }
}

impl std::error::Error for Error {}

macro_rules! from_parse_errors {
    ($($error:ty => $expected:literal),*) => {$(
        impl From<$error> for Error {
            fn from(cause: $error) -> Self {
                let mut error = Self::new($expected, format_args!("this error: {cause}"));
                error.0.is_from_parse = true;
                error
            }
        }
    )*};
}
from_parse_errors!(
    std::num::ParseIntError => "an integer",
    std::num::ParseFloatError => "a number",
    std::char::ParseCharError => "one character",
    std::str::ParseBoolError => "a truth value"
);

/// "1 step", "2 steps".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
