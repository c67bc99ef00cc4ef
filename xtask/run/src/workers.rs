//! Work on every core, with results that do not depend on how many there are.

use std::num::NonZero;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use anyhow::Result;
use itertools::Itertools;

/// More would mostly do work that is thrown away, each with its own interpreter.
const MOST_WORKERS: usize = 4;

static WORKERS: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get).min(MOST_WORKERS));

pub fn all<T: Send>(count: usize, work: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
    until(count, work, |_| false)
}

/// The results of `work(0)`, `work(1)` and so on, up to and with the first that `is_last`.
pub fn until<T: Send>(
    count: usize,
    work: impl Fn(usize) -> Result<T> + Sync,
    is_last: impl Fn(&T) -> bool + Sync,
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    let end = AtomicUsize::new(count);
    let take_turns = || {
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Relaxed);
            if index >= end.load(Relaxed) {
                return done;
            }
            let result = work(index);
            if result.as_ref().map_or(true, &is_last) {
                end.fetch_min(index + 1, Relaxed);
            }
            done.push((index, result));
        }
    };
    let done = thread::scope(|scope| {
        let others = (1..count.min(*WORKERS)).map(|_| scope.spawn(take_turns)).collect_vec();
        let mut done = take_turns();
        done.extend(others.into_iter().flat_map(|other| other.join().expect("no worker panics")));
        done
    });
    let in_order = done.into_iter().sorted_by_key(|(index, _)| *index);
    in_order.take(end.into_inner()).map(|(_, result)| result).collect()
}

#[test]
fn results_come_in_order_up_to_the_last() {
    let squares = until(1000, |index| Ok(index * index), |square| *square > 10).unwrap();
    assert_eq!(squares, [0, 1, 4, 9, 16]);
}
