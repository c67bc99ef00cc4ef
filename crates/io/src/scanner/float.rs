//! Numbers with a fractional part.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::Scanner;
use crate::Result;
use crate::want::Want;

/// No double needs more characters, however it is written.
const LONGEST_FLOAT: usize = 1100;

impl Scanner<'_> {
    /// Reads a number in `range`. The site writes it with up to `decimals` digits after the point,
    /// and so does `stress`; more are taken all the same.
    ///
    /// ```
    /// # use contest_io::Scanner;
    /// assert_eq!(Scanner::new("2.50".as_bytes()).float("x", 0.0..=1000.0, 2)?, 2.5);
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    #[track_caller]
    pub fn float(
        &mut self,
        what: impl Display,
        range: RangeInclusive<f64>,
        decimals: usize,
    ) -> Result<f64> {
        self.announce(&what, Want::Float(range.clone(), decimals))?;
        let is_trusting = self.is_trusting;
        let token = self.next_token(LONGEST_FLOAT)?;
        let length = token.len();
        let value = str::from_utf8(token).ok().and_then(|text| text.parse::<f64>().ok());
        match value.filter(|value| value.is_finite() && (is_trusting || range.contains(value))) {
            Some(value) if length < LONGEST_FLOAT => {
                self.consume(length);
                Ok(value)
            }
            _ => {
                Err(self.unexpected(format_args!("{what} ({} to {})", range.start(), range.end())))
            }
        }
    }
}
