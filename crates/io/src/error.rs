//! What was wrong with the input, and where.

use std::fmt::{self, Display};

/// The result of reading or checking input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input: what was expected, what was found and, if it came from text, the place.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Default, PartialEq, Eq)]
struct Details {
    expected: String,
    found: String,
    place: Option<Place>,
    hints: Vec<String>,
    values_on_line: Option<usize>,
    is_from_parse: bool,
}

/// A position, with the text before and after it already made printable.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
    #[cfg(feature = "tools")]
    pub excerpt: [String; 2],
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
        self.0.place.as_ref().map(|place| place.line)
    }

    /// The column, counted in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.column)
    }

    /// How many values a line held, if the fault is that they were too few or too many.
    #[doc(hidden)]
    pub fn values_on_line(&self) -> Option<usize> {
        self.0.values_on_line
    }

    /// Whether it comes from `parse()?`, and so is about the last token but does not say so yet.
    pub(crate) fn lacks_its_place(&self) -> bool {
        self.0.is_from_parse && self.0.place.is_none()
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    #[cfg(feature = "tools")]
    pub(crate) fn with_values_on_line(mut self, values: usize) -> Self {
        self.0.values_on_line = Some(values);
        self
    }

    #[cfg(feature = "tools")]
    pub(crate) fn reworded(mut self, expected: impl Display, found: impl Display) -> Self {
        self.0.expected = expected.to_string();
        self.0.found = found.to_string();
        self
    }

    /// The whole message for a person: file, place, excerpt, caret and hint.
    #[cfg(feature = "tools")]
    pub(crate) fn report(&self, file: &str) -> String {
        let report = match &self.0.place {
            None => format!("{file}: {self}"),
            Some(Place { excerpt: [before, after], .. })
                if before.is_empty() && after.is_empty() =>
            {
                format!("{file}:{self}")
            }
            Some(Place { excerpt: [before, after], .. }) => {
                let indent = " ".repeat(unicode_width::UnicodeWidthStr::width(before.as_str()));
                format!("{file}:{self}\n  | {before}{after}\n  | {indent}^")
            }
        };
        report + &self.hint_lines()
    }

    fn hint_lines(&self) -> String {
        self.0.hints.iter().map(|hint| format!("\nhint: {hint}")).collect()
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column, .. }) = &self.0.place {
            write!(f, "{line}:{column}: ")?;
        }
        write!(f, "expected {}, found {}", self.0.expected, self.0.found)
    }
}

// This is what `unwrap` and `?` in `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}{}", self.hint_lines())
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
