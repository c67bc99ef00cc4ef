//! A fox and a wolf race from stump 1 along weighted trails. The fox keeps a steady pace; the wolf
//! runs one trail at double speed and the next at half. At how many stumps is the fox first?
//!
//! `Forest::new(stumps, trails)` or `Forest::parse` makes an input. `solve` and `reference` return
//! `Wins`, and `explain` returns both animals' `Route` to each stump.

#[cfg(feature = "tools")]
mod explain;
#[cfg(feature = "tools")]
mod generate;
mod input;
mod read;
#[cfg(feature = "tools")]
mod reference;
mod slab;
mod solve;

use std::fmt;

#[cfg(feature = "tools")]
pub use contest_io::Explain;
pub use contest_io::{Error, Limits, Problem};
use contest_io::{Result, Scanner};
#[cfg(feature = "tools")]
pub use explain::{Explanation, Route, explain};
pub use input::Forest;
#[cfg(feature = "tools")]
pub use reference::reference;
pub use solve::solve;

/// What a trail's length is multiplied by, leg after leg. Times are doubled to keep them whole.
const FOX: [u64; 1] = [2];
const WOLF: [u64; 2] = [1, 4];

/// The number of stumps that the fox reaches strictly before the wolf.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wins(pub u64);

impl fmt::Display for Wins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Problem for Forest {
    type Answer = Wins;
    const NUMBERS_ONLY: bool = true;
    const MAY_RECURSE: bool = false;
    #[cfg(feature = "tools")]
    const GENERATOR: Option<&dyn contest_io::Generator> =
        <Self as contest_kit::Generate>::BY_SHAPES;

    fn read(scanner: &mut Scanner, limits: Limits) -> Result<Self> {
        read::read(scanner, limits)
    }

    fn answer(&self) -> Result<Wins> {
        Ok(solve(self))
    }

    #[cfg(feature = "tools")]
    fn reference_answer(&self) -> Result<Wins> {
        Ok(reference(self))
    }

    #[cfg(feature = "tools")]
    fn explanation_limit(&self) -> Option<String> {
        const TRAILS: usize = 2_500_000;
        (self.trails.len() > TRAILS).then(|| format!("up to {TRAILS} trails"))
    }

    #[cfg(feature = "tools")]
    fn explanation(&self) -> Result<Option<Box<dyn Explain>>> {
        Ok(Some(Box::new(explain(self))))
    }
}
