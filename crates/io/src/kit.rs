//! Hand-written shapes of input, for `cargo xtask`. `stress` needs none: it draws from the reader.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

pub use fastrand::Rng;

use crate::Problem;
use crate::draw::Drawn;

/// A named way to make an input of a given size.
pub struct Shape<P> {
    /// What `--generate` and `problem.toml` call it.
    pub name: &'static str,
    /// How often `stress` picks it, relative to the others.
    pub weight: usize,
    /// Makes the input.
    pub make: fn(&mut Rng, usize) -> P,
}

/// A problem that can make inputs. `Display` prints one as the judge would give it.
pub trait Generate: Problem + Display {
    /// The shapes.
    const SHAPES: &[Shape<Self>];
    /// The sizes that every shape can make.
    const SIZES: RangeInclusive<usize>;
    /// The largest size for `stress`.
    const SMALL: usize;
}

/// Nothing calls this, as the judge shrinks any input. It is here for the crates that implement it.
pub trait Shrink: Sized {
    /// The size, and then the amount of detail.
    fn measure(&self) -> (usize, u64);
    /// Inputs that measure less than this one.
    fn smaller(&self) -> Vec<Self>;
    /// A random small change that does not raise the size.
    fn similar(&self, rng: &mut Rng) -> Self;
}

/// The parts of `0..length` for a [`Shrink`] to cut: long ones first, down to every single item.
pub fn stretches(length: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let widths = (0..=length.max(1).ilog2()).rev().map(|power| 1 << power);
    widths.flat_map(move |width| {
        (0..length).step_by(width).map(move |start| start..length.min(start + width))
    })
}

/// [`Generate`] as a value, so that a problem can do without it.
pub struct Cases<P: 'static> {
    shapes: &'static [Shape<P>],
    sizes: RangeInclusive<usize>,
    small: usize,
    text: fn(&P) -> String,
}

impl<P: Generate> Cases<P> {
    /// The value for [`Problem::CASES`].
    pub const ALL: Option<Self> =
        Some(Self { shapes: P::SHAPES, sizes: P::SIZES, small: P::SMALL, text: P::to_string });
}

/// [`Cases`] without its type.
pub(crate) trait Shapes {
    fn names(&self) -> Vec<&str>;
    fn generate(&self, name: &str, size: Option<usize>, seed: u64) -> Result<String, String>;
    /// A small input of any shape, unless none has a weight.
    fn any(&self, rng: &mut Rng, cap: usize) -> Option<Drawn>;
}

impl<P> Shapes for Cases<P> {
    fn names(&self) -> Vec<&str> {
        self.shapes.iter().map(|shape| shape.name).collect()
    }

    fn generate(&self, name: &str, size: Option<usize>, seed: u64) -> Result<String, String> {
        let Some(shape) = self.shapes.iter().find(|shape| shape.name == name) else {
            return Err(format!("no shape is called `{name}`; try {}", self.names().join(", ")));
        };
        let size = size.unwrap_or(self.small);
        if !self.sizes.contains(&size) {
            return Err(format!("--size takes {} to {}", self.sizes.start(), self.sizes.end()));
        }
        Ok((self.text)(&(shape.make)(&mut Rng::with_seed(seed), size)))
    }

    fn any(&self, rng: &mut Rng, cap: usize) -> Option<Drawn> {
        let least = *self.sizes.start();
        let most = self.small.min(cap).max(least);
        // Tiny inputs run fast and shrink well, but some mistakes need room, or the very limit.
        let size = match rng.u8(..8) {
            0..3 => rng.usize(least..=most.min(least + 6)),
            3..7 => rng.usize(least..=most),
            _ => most,
        };
        let weighted: Vec<_> =
            self.shapes.iter().flat_map(|shape| vec![shape; shape.weight]).collect();
        let text = (self.text)(&(rng.choice(weighted)?.make)(rng, size));
        Some(Drawn { text, size: Some(size as i128), is_full: false })
    }
}
