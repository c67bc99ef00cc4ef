//! Two viruses spread over a grid of villages, one step an hour. Where they arrive together they
//! make a third, which stays put. How many villages does each of the three end up with?
//!
//! ```
//! use zombie_virus::{Counts, Grid, solve};
//!
//! let grid = Grid::new(&[[1, 0, 2], [-1, 0, -1]])?;
//! assert_eq!(solve(&grid), Counts { virus1: 1, virus2: 1, virus3: 1 });
//! # Ok::<(), zombie_virus::Error>(())
//! ```
//!
//! `Grid::new(rows)` or `Grid::parse` makes an input. `solve` and `reference` return `Counts`, and
//! `explain` returns each `Village`'s fate.

#[cfg(feature = "tools")]
mod explain;
#[cfg(feature = "tools")]
mod generate;
mod input;
mod read;
#[cfg(feature = "tools")]
mod reference;
mod solve;

use std::fmt;

#[cfg(feature = "tools")]
pub use contest_io::Explain;
pub use contest_io::{Error, Limits, Problem};
use contest_io::{Result, Scanner};
#[cfg(feature = "tools")]
pub use explain::{Explanation, Village, explain};
pub use input::Grid;
#[cfg(feature = "tools")]
pub use reference::reference;
pub use solve::solve;

/// How many villages end with each virus, the two sources included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    /// The villages that virus 1 reaches first.
    pub virus1: u64,
    /// The villages that virus 2 reaches first.
    pub virus2: u64,
    /// The villages that both reach in the same hour.
    pub virus3: u64,
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.virus1, self.virus2, self.virus3)
    }
}

impl Problem for Grid {
    type Answer = Counts;
    const NUMBERS_ONLY: bool = true;
    const MAY_RECURSE: bool = false;
    #[cfg(feature = "tools")]
    const GENERATOR: Option<&dyn contest_io::Generator> =
        <Self as contest_kit::Generate>::BY_SHAPES;

    fn read(scanner: &mut Scanner, limits: Limits) -> Result<Self> {
        read::read(scanner, limits)
    }

    fn answer(&self) -> Result<Counts> {
        Ok(solve(self))
    }

    #[cfg(feature = "tools")]
    fn reference_answer(&self) -> Result<Counts> {
        Ok(reference(self))
    }

    #[cfg(feature = "tools")]
    fn explanation_limit(&self) -> Option<String> {
        const VILLAGES: usize = 50_000_000;
        let (rows, columns) = self.size();
        (rows * columns > VILLAGES).then(|| format!("grids of up to {VILLAGES} villages"))
    }

    #[cfg(feature = "tools")]
    fn explanation(&self) -> Result<Option<Box<dyn Explain>>> {
        Ok(Some(Box::new(explain(self))))
    }
}
