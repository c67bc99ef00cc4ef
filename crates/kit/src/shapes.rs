//! Hand-written shapes of input, for `cargo xtask`. `stress` needs none: it draws from the reader.

use std::fmt::Display;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use contest_io::{Generator, Problem};
use fastrand::Rng;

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
    /// The value for [`Problem::GENERATOR`].
    const BY_SHAPES: Option<&dyn Generator> = Some(&Shapes::<Self>(PhantomData));
}

struct Shapes<P>(PhantomData<fn() -> P>);

impl<P: Generate> Generator for Shapes<P> {
    fn shapes(&self) -> Vec<&str> {
        P::SHAPES.iter().map(|shape| shape.name).collect()
    }

    fn generate(&self, name: &str, size: Option<usize>, seed: u64) -> Result<String, String> {
        let Some(shape) = P::SHAPES.iter().find(|shape| shape.name == name) else {
            return Err(format!("no shape is called `{name}`; try {}", self.shapes().join(", ")));
        };
        let size = size.unwrap_or(P::SMALL);
        if !P::SIZES.contains(&size) {
            return Err(format!("--size takes {} to {}", P::SIZES.start(), P::SIZES.end()));
        }
        Ok((shape.make)(&mut Rng::with_seed(seed), size).to_string())
    }

    fn small_inputs(&self, seed: u64, most: usize) -> Box<dyn Iterator<Item = (String, usize)>> {
        let least = *P::SIZES.start();
        let most = P::SMALL.min(most).max(least);
        let weighted: Vec<_> =
            P::SHAPES.iter().flat_map(|shape| vec![shape; shape.weight]).collect();
        let mut rng = Rng::with_seed(seed);
        Box::new(std::iter::from_fn(move || {
            // Tiny inputs run fast and shrink well, but some mistakes need room, or the very limit.
            let size = match rng.u8(..8) {
                0..3 => rng.usize(least..=most.min(least + 6)),
                3..7 => rng.usize(least..=most),
                _ => most,
            };
            let shape = rng.choice(&weighted)?;
            Some(((shape.make)(&mut rng, size).to_string(), size))
        }))
    }
}
