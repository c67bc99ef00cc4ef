//! The engine that draws inputs. It knows no scanner, and is free to change.
//!
//! A [`Sampler`] makes the values of one input, each for a [`Site`] that its caller names. Whoever
//! knows the layout of the input uses it directly. A [`Drawer`] uses it for a reader that is only
//! code: it runs the reader, and makes up each token as it is asked for.

mod drawer;
mod layout;
mod pass;
mod sampler;
mod scale;
mod script;
mod sites;
mod structures;
mod style;

use std::hash::{DefaultHasher, Hash, Hasher};

pub use drawer::Drawer;
pub use sampler::Sampler;
pub use scale::{Drawn, Scale};

use crate::Result;
use crate::want::Want;

/// A place in a description of the input. Its values share one style within an input.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Site(u64);

impl Site {
    /// Equal names are the same site.
    pub fn named(name: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        name.hash(&mut hasher);
        Self(hasher.finish())
    }
}

/// One step of a reader.
pub struct Request<'a> {
    /// Where in the reader.
    pub site: Site,
    /// What a message calls it.
    pub name: &'a str,
    /// What it is about to read.
    pub want: Want<'a>,
}

/// Answers each request with the text that the reader is to see next.
pub type Supply<'a> = dyn FnMut(Request) -> Result<String> + 'a;

/// Reads one input from a supply, and says only whether it is legal.
pub type Reader<'a> = dyn Fn(&mut Supply) -> Result<()> + 'a;

/// Stands for a token that will be made once the reader says what it wants.
const SOME_TOKEN: &str = "?";

impl Want<'_> {
    /// Whether it asks for one token. The others say something about the tokens to come.
    fn is_token(&self) -> bool {
        use Want::*;
        matches!(self, Integer(_) | Float(..) | Word(..) | AnyWord | Text | Tag(_))
    }
}
