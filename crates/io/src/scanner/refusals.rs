//! The scanner's errors.

use std::fmt::Display;

use super::Scanner;
use crate::Error;

impl Scanner<'_> {
    /// Makes `error` point at the value just read, for a rule that the caller checks itself.
    ///
    /// ```
    /// # use contest_io::{Error, Scanner};
    /// let mut scanner = Scanner::new("4 7".as_bytes());
    /// let (_, odd) = (scanner.int::<u8>("a")?, scanner.int::<u8>("b")?);
    /// let error = scanner.locate(Error::new("an even number", odd));
    /// assert_eq!(error.to_string(), "1:3: expected an even number, found 7");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn locate(&mut self, error: Error) -> Error {
        error.at(self.window.place())
    }

    /// An error that points at what [`Scanner::peek`] saw, and names it.
    #[doc(hidden)]
    #[cold]
    pub fn unexpected(&mut self, expected: impl Display) -> Error {
        self.try_unexpected(&expected).unwrap_or_else(|unreadable| unreadable)
    }
}
