//! The programs that only some tasks need, and so only those wait for.

use std::path::PathBuf;

use anyhow::Result;
use contest_grade::workspace::Workspace;
use contest_run::progress::Progress;

pub(crate) fn contest(workspace: &Workspace) -> Result<PathBuf> {
    let _progress = Progress::start("building the judge");
    workspace.build_program("the judge", &["--package", "contest-judge"])
}

pub(crate) fn bundler(workspace: &Workspace) -> Result<PathBuf> {
    workspace.build_program("the bundler", &["--package", "contest-bundle"])
}
