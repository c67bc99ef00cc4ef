//! The one way through a search.

mod confirm;
mod find;
mod minimise;
mod sizes;

use anyhow::Result;

use crate::search::Search;
use confirm::confirm_smallest;
use find::find;
use minimise::shrink;

/// Shrinking may be misled by the solution's loop and by the right solution's, once by each.
const ATTEMPTS: usize = 3;

/// Leaves its result in `search.findings`. Those hold only a confirmed failure, so they can be
/// reported after Ctrl-C too.
pub(crate) fn run(search: &mut Search) -> Result<()> {
    let Some(failure) = find(search)? else { return Ok(()) };
    let attempts = if search.source.must_stay_whole(&failure.input) { 0 } else { ATTEMPTS };
    for _ in 0..attempts {
        let candidates = shrink(search, &failure)?;
        if confirm_smallest(search, candidates)? {
            break;
        }
    }
    search.findings.best.iter_mut().try_for_each(|failure| search.subject.explain(failure))
}
