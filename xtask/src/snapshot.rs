//! The output that `cargo insta review` has accepted for an input without an answer.

use anyhow::{Context, Result};
use contest_grade::problem::Case;
use contest_grade::workspace::Workspace;
use contest_run::text::{self, shown};

/// It is only what the crate printed once, so nothing but that crate is held to it.
pub(crate) fn accepted(
    workspace: &Workspace,
    problem: &str,
    case: &Case,
) -> Result<Option<String>> {
    let snapshots = workspace.root.join("crates").join(problem).join("tests/snapshots");
    let file = snapshots.join(format!("{}.snap", case.name));
    if !file.exists() {
        return Ok(None);
    }
    let text = text::read(&file)?;
    let (_header, output) =
        text.split_once("\n---\n").with_context(|| format!("{} is no snapshot", shown(&file)))?;
    Ok(Some(output.into()))
}
