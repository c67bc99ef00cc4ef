//! How a reader asks for its tokens.

use crate::Result;
use crate::draw::Site;
use crate::step::Step;

/// One step of a reader.
pub(crate) struct Request<'a> {
    /// Where in the reader.
    pub site: Site,
    /// What a message calls it.
    pub name: &'a str,
    /// What it is about to read.
    pub step: &'a Step<'a>,
}

/// Answers each request with the text that the reader is to see next.
pub(crate) type Supply<'a> = dyn FnMut(Request) -> Result<String> + 'a;

/// Reads one input from a supply, and says only whether it is legal.
pub(crate) type Reader<'a> = dyn Fn(&mut Supply) -> Result<()> + 'a;

/// Stands for a token that will be made once the reader says what it wants.
pub(super) const SOME_TOKEN: &str = "?";

impl Step<'_> {
    /// Whether it asks for one token. The others say something about the tokens to come.
    pub(super) fn is_token(&self) -> bool {
        use Step::*;
        matches!(self, Integer(_) | Float(..) | Word(..) | AnyWord | Text | Tag(_))
    }
}
