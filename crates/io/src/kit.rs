//! What this workspace's problems share beyond input. Not public API: it is free to change.

mod cases;
mod ink;
mod plan;
mod scale;
mod slab;
mod svg;
mod tiles;

mod words;

pub use cases::{Cases, Generate, Shape, Shrink, stretches};
pub use fastrand::Rng;
pub use ink::Ink;
pub use plan::{Cell, Plan};
pub use scale::Scale;
pub use slab::Slab;
pub use svg::{Anchor, Point, Svg};
pub use tiles::Tiles;
pub use words::{OrNull, counted, printable, shortened, wrapped};

/// Operations on one tile of [`Tiles`].
pub mod tile {
    pub use super::tiles::tile::*;
}
