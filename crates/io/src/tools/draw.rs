//! Samplers: the values of one input, for whoever knows its layout.
//!
//! A [`Sampler`] makes each value for a [`Site`] that its caller names. The judge draws from an
//! `input.spec` with it, and a crate from its reader. The two share nothing else.

mod echo;
mod label;
mod sampler;
mod scale;
mod structures;
pub(super) mod style;

pub use label::Label;
pub use sampler::Sampler;
pub use scale::{Drawn, Scale};
pub use style::Site;

pub use crate::step::{GraphRules, alphabet};
