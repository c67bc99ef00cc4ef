//! Grids, pictures and test support for this workspace's problems. All of it is free to change.
//!
//! A submission has only [`Tiles`]. The default feature `tools` adds shapes of input and the
//! drawing for `--explain`, and `testing` adds what the problems' tests share.

#[cfg(feature = "tools")]
mod ink;
#[cfg(feature = "tools")]
pub mod json;
#[cfg(feature = "tools")]
mod matrix;
#[cfg(feature = "tools")]
mod scale;
#[cfg(feature = "tools")]
mod shapes;
#[cfg(feature = "tools")]
mod svg;
#[cfg(feature = "testing")]
pub mod testing;
mod tiles;

pub use contest_io::counted;
pub use tiles::{Tiles, tile};
#[cfg(feature = "tools")]
pub use {
    fastrand::Rng,
    ink::Ink,
    matrix::Matrix,
    scale::Scale,
    shapes::{Generate, Shape},
    svg::{Anchor, Point, Svg},
    textwrap::fill as wrapped,
};

/// A row and a column, counted from 0.
pub type Cell = (usize, usize);
