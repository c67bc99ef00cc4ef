//! Finds out which of a reader's integers are sizes.
//!
//! A reader need not say which of its integers are sizes. One is taken for a size if changing it
//! changes how many tokens follow, or the top of a later range, as a number of vertices does.

use super::pass::Pass;
use super::request::Reader;
use super::sites::{Role, Sites, Visit};

/// A larger bound on other values is a value itself, as the right end of an interval is.
const LARGEST_SIZE: i128 = 10_000_000;
/// A range of fewer values is drawn in full, whatever it is for.
const NARROW: u128 = 4;

/// What is known after a legal pass, and after small changes to it.
pub(super) fn studied(sites: &Sites, read: &Reader, pass: &Pass) -> Sites {
    let mut known = sites.clone();
    let mut probed = Vec::new();
    let mut previous = None;
    for visit in &pass.visits {
        let role = known.note(visit, previous.replace(visit.site));
        if *role != Role::Size && !probed.contains(&visit.site) {
            probed.push(visit.site);
            *role = probe(sites, read, pass, visit).max(*role);
        }
    }
    known
}

/// Runs the reader again with the visit's integer a little off, and sees what changes.
fn probe(sites: &Sites, read: &Reader, pass: &Pass, visit: &Visit) -> Role {
    let (range, choice) = match (&visit.range, visit.choice) {
        _ if visit.is_size => return Role::Size,
        (Some(range), _) if range.end().abs_diff(*range.start()) < NARROW => {
            return Role::Value;
        }
        (Some(range), Some(choice)) => (range, choice),
        _ => return Role::Unknown,
    };
    let mut role = Role::Unknown;
    for nudge in [1, 2, -1] {
        let mut tape = pass.tape.clone();
        tape.choices[choice].nudge = nudge;
        let (other, result) = Pass::run(read, sites, tape);
        // The integer itself may have gained a digit.
        let is_longer = other.layout.text.len() > pass.layout.text.len() + 1;
        let counts_others = other.visits.len() > pass.visits.len()
            || result.is_ok() && (other.visits.len() < pass.visits.len() || is_longer);
        if counts_others || bounds_differ(pass, &other) && *range.end() <= LARGEST_SIZE {
            return Role::Size;
        }
        if result.is_ok() {
            role = Role::Value;
        }
    }
    role
}

/// Whether some range has another top, for as long as two passes ask for the same things.
fn bounds_differ(a: &Pass, b: &Pass) -> bool {
    let top = |visit: &Visit| visit.range.as_ref().map(|range| *range.end());
    let pairs = a.visits.iter().zip(&b.visits);
    pairs.take_while(|(a, b)| a.site == b.site).any(|(a, b)| top(a) != top(b))
}
