//! Reads `N M`, then M trails `a b d`.

use crate::slab::Slab;
use std::collections::HashSet;

use contest_io::{Error, Limits, Result, Scanner};

use crate::input::{Forest, JUDGE_LENGTHS, LENGTHS, MOST_STUMPS, MOST_TRAILS, Trail, fields};

pub(crate) fn read(scanner: &mut Scanner, limits: Limits) -> Result<Forest> {
    let (stumps, count) = match limits {
        Limits::Relaxed => (1..=MOST_STUMPS, 0..=MOST_TRAILS),
        Limits::Judge => (2..=4000, 1..=100_000),
    };
    let (stumps, count) = scanner.line("the sizes N and M", |s| {
        let stumps = s.int_in("N, the number of stumps", stumps)?;
        Ok((stumps, s.int_in("M, the number of trails", count)?))
    })?;
    let mut trails = Slab::zeroed(count);
    match limits {
        Limits::Relaxed => scanner.table("trail", fields(stumps, LENGTHS), &mut trails)?,
        Limits::Judge => read_distinct(scanner, stumps, &mut trails)?,
    }
    Ok(Forest { stumps, trails })
}

/// The judge has no loops and no repeated pairs.
fn read_distinct(scanner: &mut Scanner, stumps: u32, trails: &mut [Trail]) -> Result<()> {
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
    let count = trails.len();
    for (trail, number) in trails.iter_mut().zip(1..) {
        *trail = scanner.line(format_args!("trail {number} of {count}"), &mut read)?;
    }
    Ok(())
}
