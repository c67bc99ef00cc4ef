//! Grids, pictures and test support for this workspace's problems. All of it is free to change.

mod ink;
mod matrix;
mod scale;
mod svg;
#[cfg(feature = "testing")]
#[allow(missing_docs)]
pub mod testing;
mod tiles;

pub use contest_io::words::{OrNull, counted, wrapped};
pub use ink::Ink;
pub use matrix::{Cell, Matrix};
pub use scale::Scale;
pub use svg::{Anchor, Point, Svg};
pub use tiles::{Tiles, tile};
