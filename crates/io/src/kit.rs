//! Making and shrinking inputs, for `cargo xtask`.
//!
//! A list of cases is printed as three fields for each, every field ended by a NUL: the size and
//! the detail, the input, and the reference answer. Only inputs that pass `--strict` and have an
//! answer are listed.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::{Range, RangeInclusive};

pub use fastrand::Rng;

use crate::{Limits, Problem};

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

/// A problem that can simplify inputs. Illegal results are dropped by the caller.
pub trait Shrink: Sized {
    /// What shrinking lowers: first the size, in the shapes' sense, then the amount of detail.
    fn measure(&self) -> (usize, u64);
    /// Inputs that measure less than this one.
    fn smaller(&self) -> Vec<Self>;
    /// A random small change that does not raise the size.
    fn similar(&self, rng: &mut Rng) -> Self;
}

/// The parts of `0..length` for a shrinker to cut: long ones first, down to every single item.
pub fn stretches(length: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let widths = (0..=length.max(1).ilog2()).rev().map(|power| 1 << power);
    widths.flat_map(move |width| {
        (0..length).step_by(width).map(move |start| start..length.min(start + width))
    })
}

/// [`Generate`] and [`Shrink`] as a value, so that a problem can do without them.
pub struct Cases<P: 'static> {
    shapes: &'static [Shape<P>],
    sizes: RangeInclusive<usize>,
    small: usize,
    text: fn(&P) -> String,
    measure: fn(&P) -> (usize, u64),
    smaller: fn(&P) -> Vec<P>,
    similar: fn(&P, &mut Rng) -> P,
}

impl<P: Generate + Shrink> Cases<P> {
    /// The value for [`Problem::CASES`].
    pub const ALL: Option<Self> = Some(Self {
        shapes: P::SHAPES,
        sizes: P::SIZES,
        small: P::SMALL,
        text: P::to_string,
        measure: P::measure,
        smaller: P::smaller,
        similar: P::similar,
    });
}

impl<P: Problem> Cases<P> {
    pub(crate) fn names(&self) -> Vec<&str> {
        self.shapes.iter().map(|shape| shape.name).collect()
    }

    pub(crate) fn generate(
        &self,
        name: &str,
        size: Option<usize>,
        seed: u64,
    ) -> Result<String, String> {
        let Some(shape) = self.shapes.iter().find(|shape| shape.name == name) else {
            return Err(format!("no shape is called `{name}`; try {}", self.names().join(", ")));
        };
        let size = size.unwrap_or(self.small);
        if !self.sizes.contains(&size) {
            return Err(format!("--size takes {} to {}", self.sizes.start(), self.sizes.end()));
        }
        Ok((self.text)(&(shape.make)(&mut Rng::with_seed(seed), size)))
    }

    pub(crate) fn write_mixed(
        &self,
        count: usize,
        largest: Option<usize>,
        seed: u64,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let (least, most) = (*self.sizes.start(), largest.unwrap_or(self.small).min(self.small));
        if most < least {
            return Ok(());
        }
        let rng = &mut Rng::with_seed(seed);
        let lots: Vec<_> = self.shapes.iter().flat_map(|shape| vec![shape; shape.weight]).collect();
        let inputs = (0..count).filter_map(|_| {
            // Tiny inputs run fast and shrink well, but some mistakes need room, or the very limit.
            let size = match rng.u8(..8) {
                0..3 => rng.usize(least..=most.min(least + 6)),
                3..7 => rng.usize(least..=most),
                _ => most,
            };
            Some((rng.choice(&lots)?.make)(rng, size))
        });
        self.write(inputs, out)
    }

    pub(crate) fn write_smaller(&self, input: &P, out: &mut impl Write) -> io::Result<()> {
        self.write((self.smaller)(input), out)
    }

    pub(crate) fn write_similar(
        &self,
        input: &P,
        count: usize,
        seed: u64,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let rng = &mut Rng::with_seed(seed);
        self.write((0..count).map(|_| (self.similar)(input, rng)), out)
    }

    fn write(&self, inputs: impl IntoIterator<Item = P>, out: &mut impl Write) -> io::Result<()> {
        for input in inputs {
            let text = (self.text)(&input);
            let legal = P::parse(text.as_bytes(), Limits::Judge);
            if let Ok(answer) = legal.and_then(|input| input.reference_answer()) {
                let (size, detail) = (self.measure)(&input);
                write!(out, "{size} {detail}\0{text}\0{answer}\n\0")?;
            }
        }
        Ok(())
    }
}
