//! The tuned solver: breadth-first search on 8 × 8 tiles of bits, in O(NM) time and 4 bits a cell.
//!
//! A virus's front is a list of tiles, and one hour moves all its cells in a tile with a few
//! shifts. Only tiles on the front are visited, so one long corridor costs no more than its length.
//!
//! Colour the grid as a chessboard. Every step changes colour, so a virus takes cells of one colour
//! in each hour. A single word can therefore hold both this hour's arrivals and the next one's.
//!
//! Fronts that are far apart cannot meet for a while, so each may run those hours alone. One that
//! lies in a single tile then crosses it without looking at any other, as in a corridor.

use std::mem;

use contest_kit::{Cell, tile};

use crate::{Counts, Grid};

/// The cells whose row and column add up to an even number.
const EVEN: u64 = 0xAA55_AA55_AA55_AA55;

/// Measuring the distance between fronts pays only while they have so few pairs of tiles.
const FEW_PAIRS: usize = 4;

#[derive(Clone, Copy)]
struct Tile {
    healthy: u64,
    /// For each virus, the cells that it headed for while they were healthy.
    reached: [u64; 2],
    /// For each virus, 0 if the tile is on its front, or else -1. As a mask it saves a branch.
    unlisted: [i8; 2],
}

/// The tiles in which virus number `V + 1` is about to arrive.
struct Front<const V: usize> {
    /// The colour of the cells at which it arrives.
    colour: u64,
    /// The first `len` are the tiles. The rest is room, so that keeping one needs no branch.
    tiles: Vec<u32>,
    len: usize,
    spare: Vec<u32>,
}

/// Counts the villages that end with each virus, in O(NM) time.
pub fn solve(grid: &Grid) -> Counts {
    let words = grid.healthy.words();
    let mut tiles: Vec<_> =
        words.iter().map(|&healthy| Tile { healthy, reached: [0; 2], unlisted: [-1; 2] }).collect();
    let mut first = Front::<0>::new(grid, &mut tiles);
    let mut second = Front::<1>::new(grid, &mut tiles);
    let can_clash = first.colour == second.colour;

    let stride = grid.healthy.stride();
    while first.len + second.len > 0 {
        let hours = hours_apart(first.tiles(), second.tiles(), stride);
        first.run(hours, &mut tiles, stride);
        second.run(hours, &mut tiles, stride);
    }

    let count = |cells: fn([u64; 2]) -> u64| -> u64 {
        tiles.iter().map(|tile| u64::from(cells(tile.reached).count_ones())).sum()
    };
    // Virus 1 moves first in each hour, so it may head for a cell that virus 2 is about to take.
    // Where the two move on opposite colours, that is the only way for both to reach one.
    let virus3 = if can_clash { count(|[a, b]| a & b) } else { 0 };
    Counts { virus1: count(|[a, b]| a & !b), virus2: count(|[_, b]| b) - virus3, virus3 }
}

/// For how many hours each front may move without regard to the other.
fn hours_apart(first: &[u32], second: &[u32], stride: usize) -> usize {
    if first.len() * second.len() > FEW_PAIRS {
        return 1;
    }
    let stride = stride as u32;
    let tiles_between = |a: u32, b: u32| a.abs_diff(b).saturating_sub(1) as usize;
    let pairs = first.iter().flat_map(|&a| second.iter().map(move |&b| (a, b)));
    let gaps = pairs.map(|(a, b)| {
        tiles_between(a / stride, b / stride) + tiles_between(a % stride, b % stride)
    });
    // A tile is eight steps wide, and each front may take half of them.
    gaps.min().map_or(usize::MAX, |gap| (4 * gap).max(1))
}

impl<const V: usize> Front<V> {
    fn new(grid: &Grid, tiles: &mut [Tile]) -> Self {
        let source: Cell = grid.sources[V];
        let (index, bit) = grid.healthy.locate(source);
        tiles[index].healthy |= bit;
        tiles[index].reached[V] |= bit;
        tiles[index].unlisted[V] = 0;
        let colour = if bit & EVEN == 0 { !EVEN } else { EVEN };
        Self { colour, tiles: vec![index as u32], len: 1, spare: Vec::new() }
    }

    fn tiles(&self) -> &[u32] {
        &self.tiles[..self.len]
    }

    /// Moves for so many hours. Unless that is one, the other virus must be out of reach.
    #[inline]
    fn run(&mut self, mut hours: usize, tiles: &mut [Tile], stride: usize) {
        while hours > 0 && self.len > 0 {
            if let (&[index], 2..) = (self.tiles(), hours) {
                hours -= self.cross(index as usize, hours - 1, tiles, stride);
            }
            self.advance(tiles, stride);
            hours -= 1;
        }
    }

    /// Moves inside one tile until it comes to a way out, for up to `most` hours. Returns how many.
    #[inline]
    fn cross(&mut self, index: usize, most: usize, tiles: &mut [Tile], stride: usize) -> usize {
        let exits = tile::over_bottom(tiles[index - stride].healthy)
            | tile::over_top(tiles[index + stride].healthy)
            | tile::over_right(tiles[index - 1].healthy)
            | tile::over_left(tiles[index + 1].healthy);
        let here = &mut tiles[index];
        let mut healthy = here.healthy;
        let mut arrived = here.reached[V] & healthy;
        let mut hours = 0;
        while arrived & exits == 0 && arrived != 0 && hours < most {
            healthy ^= arrived;
            arrived = (tile::above_and_below(arrived) | tile::beside(arrived)) & healthy;
            hours += 1;
        }
        here.reached[V] |= (here.healthy ^ healthy) | arrived;
        here.healthy = healthy;
        self.colour ^= if hours % 2 == 1 { u64::MAX } else { 0 };
        hours
    }

    /// One hour: takes the cells that the virus has arrived at, and heads for their neighbours.
    #[inline(never)]
    fn advance(&mut self, tiles: &mut [Tile], stride: usize) {
        if self.spare.len() < 5 * self.len {
            self.spare.resize(10 * self.len, 0);
        }
        let (colour, next, mut len) = (self.colour, &mut self.spare[..], 0);
        for &index in &self.tiles[..self.len] {
            let index = index as usize;
            let around = &mut tiles[index - stride..=index + stride];
            let ([up, .., left], [here, right, .., down]) = around.split_at_mut(stride) else {
                unreachable!("a row has at least two tiles")
            };
            let arrived = here.reached[V] & here.healthy & colour;
            here.healthy ^= arrived;
            // Virus 1 takes the clashes too, which leaves none for virus 2 to spread from.
            let cells = if V == 0 { arrived & !here.reached[1] } else { arrived };

            here.reached[V] |= (tile::above_and_below(cells) | tile::beside(cells)) & here.healthy;
            let is_done = here.reached[V] & here.healthy == 0;
            here.unlisted[V] = -i8::from(is_done);
            next[len] = index as u32;
            len += usize::from(!is_done);

            let mut head_for = |tile: &mut Tile, index: usize, cells: u64| {
                let cells = cells & tile.healthy;
                tile.reached[V] |= cells;
                if cells & tile.unlisted[V] as u64 != 0 {
                    tile.unlisted[V] = 0;
                    next[len] = index as u32;
                    len += 1;
                }
            };
            head_for(up, index - stride, tile::over_top(cells));
            head_for(down, index + stride, tile::over_bottom(cells));
            head_for(left, index - 1, tile::over_left(cells));
            head_for(right, index + 1, tile::over_right(cells));
        }
        mem::swap(&mut self.tiles, &mut self.spare);
        (self.len, self.colour) = (len, !colour);
    }
}
