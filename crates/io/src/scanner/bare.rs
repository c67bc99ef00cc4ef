//! The seam without `tools`: nothing is drawn, and no text is pasted.

use super::Scanner;
use crate::Result;
use crate::want::Want;

impl Scanner<'_> {
    #[doc(hidden)]
    pub fn wants_site_form(&self) -> bool {
        false
    }

    pub(super) fn announce(&self, _: &dyn std::fmt::Display, _: Want) -> Result<()> {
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
}
