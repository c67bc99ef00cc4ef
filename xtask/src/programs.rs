//! The programs that only some tasks need, and so only those wait for.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;
use contest_grade::workspace::Workspace;
use contest_run::progress::Progress;

/// A folder in which they are built already. The tests' copy of the checkout has none of its own.
const BUILT_VARIABLE: &str = "XTASK_PROGRAMS";

pub(crate) fn contest(workspace: &Workspace) -> Result<PathBuf> {
    let _progress = Progress::start("building the judge");
    build(workspace, "the judge", "contest-judge", "contest")
}

pub(crate) fn bundler(workspace: &Workspace) -> Result<PathBuf> {
    build(workspace, "the bundler", "contest-bundle", "contest-bundle")
}

fn build(workspace: &Workspace, title: &str, package: &str, program: &str) -> Result<PathBuf> {
    match env::var_os(BUILT_VARIABLE) {
        Some(folder) => Ok(Path::new(&folder).join(program)),
        // With xtask built too, the crates that they share keep their settings, and are not rebuilt.
        None => {
            let either = workspace.build_program(title, &["-p", "xtask", "-p", package])?;
            Ok(either.with_file_name(program))
        }
    }
}
