//! The seam without `tools`: nothing is drawn, no text is pasted, and errors are brief.

use std::fmt::Display;

use super::{LONGEST_NUMBER, Scanner};
use crate::want::Want;
use crate::{Error, Result};

impl Scanner<'_> {
    #[doc(hidden)]
    pub fn wants_site_form(&self) -> bool {
        false
    }

    pub(super) fn announce(&self, _: &dyn Display, _: Want) -> Result<()> {
        Ok(())
    }

    pub(super) fn skip_preamble(&self) -> Result<()> {
        Ok(())
    }

    pub(super) fn skip_pasted(&self, _: bool) -> Result<bool> {
        Ok(false)
    }

    pub(super) fn pasted_token_end(&self, _: usize, _: usize) -> Result<Option<usize>> {
        Ok(None)
    }

    pub(super) fn pasted_space_length(&self, _: usize) -> Result<usize> {
        Ok(0)
    }

    pub(super) fn try_unexpected(&mut self, expected: &dyn Display) -> Result<Error> {
        self.window.mark();
        let found = match self.token_length(0, LONGEST_NUMBER)? {
            0 => "nothing".into(),
            length => format!("`{}`", self.window.rest()[..length].escape_ascii()),
        };
        Ok(self.locate(Error::new(expected, found)))
    }

    pub(super) fn too_many_values(&mut self, line: &dyn Display) -> Error {
        self.unexpected(format_args!("the end of {line}"))
    }

    pub(super) fn line_of<T>(
        &mut self,
        _: usize,
        what: impl Display,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.line(what, read)
    }
}
