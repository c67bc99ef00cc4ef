//! The cheapest track from the top left of a board to its bottom right, where a step costs 100
//! and a corner 500 more.
//!
//! `Board::new(rows)` or `Board::parse` makes an input. `solve` and `reference` return a `Cost`, or
//! `None` if there is no track. `explain` returns the route and each `DearerArrival`.
//! `solution(board)` has the site's shape.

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
pub use explain::{DearerArrival, Explanation, explain};
pub use input::Board;
#[cfg(feature = "tools")]
pub use reference::reference;
pub use solve::solve;

const STEP: u64 = 100;
const CORNER: u64 = 500;

/// The price of a track, in won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost(pub u64);

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The function that the site asks for. It is `None` if there is no track, and also if `board` is
/// not a board; [`Board::new`] says why not.
///
/// ```
/// use race_track::solution;
///
/// assert_eq!(solution(vec![vec![0, 0, 1], vec![1, 0, 0], vec![1, 1, 0]]), Some(4 * 100 + 3 * 500));
/// assert_eq!(solution(vec![vec![0, 1], vec![1, 0]]), None);
/// ```
pub fn solution(board: Vec<Vec<i32>>) -> Option<u64> {
    let narrow = |row: Vec<i32>| row.into_iter().map(|cell| i8::try_from(cell).ok()).collect();
    let rows: Vec<Vec<i8>> = board.into_iter().map(narrow).collect::<Option<_>>()?;
    solve(&Board::new(&rows).ok()?).map(|cost| cost.0)
}

impl Problem for Board {
    type Answer = Cost;
    const NUMBERS_ONLY: bool = true;
    const MAY_RECURSE: bool = false;
    #[cfg(feature = "tools")]
    const GENERATOR: Option<&dyn contest_io::Generator> =
        <Self as contest_kit::Generate>::BY_SHAPES;

    fn read(scanner: &mut Scanner, limits: Limits) -> Result<Self> {
        read::read(scanner, limits)
    }

    fn answer(&self) -> Result<Cost> {
        solve(self).ok_or_else(no_track)
    }

    #[cfg(feature = "tools")]
    fn reference_answer(&self) -> Result<Cost> {
        reference(self).ok_or_else(no_track)
    }

    #[cfg(feature = "tools")]
    fn explanation_limit(&self) -> Option<String> {
        const SIDE: usize = 2200;
        (self.side() > SIDE).then(|| format!("boards of up to {SIDE} a side"))
    }

    #[cfg(feature = "tools")]
    fn explanation(&self) -> Result<Option<Box<dyn Explain>>> {
        Ok(Some(Box::new(explain(self).ok_or_else(no_track)?)))
    }
}

fn no_track() -> Error {
    Error::new("a track from the top left to the bottom right", "walls that block every way")
}
