//! Reads `N M`, then M trails `a b d`.

use std::collections::HashSet;

use contest_io::{Error, Limits, Result, Scanner};

use crate::input::{Forest, JUDGE_LENGTHS, LENGTHS, MOST_STUMPS, MOST_TRAILS, Trail, fields};
use crate::slab::Slab;

const GROWTH: usize = 128;

pub(crate) fn read(scanner: &mut Scanner, limits: Limits) -> Result<Forest> {
    let (stumps, count) = match limits {
        Limits::Relaxed => (1..=MOST_STUMPS, 0..=MOST_TRAILS),
        Limits::Judge => (2..=4000, 1..=100_000),
    };
    let (stumps, count) = scanner.line("the sizes N and M", |s| {
        let stumps = s.int_in("N, the number of stumps", stumps)?;
        Ok((stumps, s.int_in("M, the number of trails", count)?))
    })?;
    let trails = match limits {
        Limits::Relaxed => read_any(scanner, stumps, count)?,
        Limits::Judge => read_distinct(scanner, stumps, count)?.into(),
    };
    Ok(Forest { stumps, trails })
}

/// Room grows with the trails that have come, whatever the header has promised.
fn read_any(scanner: &mut Scanner, stumps: u32, count: usize) -> Result<Slab<Trail>> {
    let mut trails = Slab::zeroed(0);
    while trails.len() < count {
        let done = trails.len();
        let mut more = Slab::zeroed(count.min(GROWTH * done.max(8)));
        more[..done].copy_from_slice(&trails);
        trails = more;
        scanner.table_part("trail", fields(stumps, LENGTHS), &mut trails, done, count)?;
    }
    Ok(trails)
}

/// The judge has no loops and no repeated pairs.
fn read_distinct(scanner: &mut Scanner, stumps: u32, count: usize) -> Result<Vec<Trail>> {
    let mut pairs = HashSet::new();
    let mut read = |s: &mut Scanner| {
        let (a, b) = (s.int_in("a stump", 1..=stumps)?, s.int_in("a stump", 1..=stumps)?);
        if a == b {
            return Err(s.locate(Error::new("two different stumps", format!("a loop at {a}"))));
        }
        if !pairs.insert((a.min(b), a.max(b))) {
            let found = format!("a second trail between {a} and {b}");
            return Err(s.locate(Error::new("each pair of stumps once", found)));
        }
        Ok([a, b, s.int_in("a length", JUDGE_LENGTHS)?])
    };
    (1..=count)
        .map(|number| scanner.line(format_args!("trail {number} of {count}"), &mut read))
        .collect()
}
