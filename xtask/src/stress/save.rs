//! Saving a counterexample, never over another file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::problem::Problem;
use crate::solver::Sample;
use crate::workspace::{Workspace, near};

/// Refuses a name for `--save` before any time is spent.
pub(super) fn check_name(problem: &Problem, name: &str) -> Result<()> {
    let plain = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    ensure!(
        plain && name.len() <= 200,
        "`{name}` cannot name a case: use letters, digits, - and _"
    );
    let taken = is_taken(&problem.folder, name) || problem.generated.contains_key(name);
    ensure!(!taken, "{} already has a case called `{name}`", problem.name);
    Ok(())
}

/// Saves it as the fixture `name`, or else under the next free number. Returns the input's path.
pub(super) fn save(
    workspace: &Workspace,
    problem: &Problem,
    name: Option<&str>,
    sample: &Sample,
) -> Result<PathBuf> {
    // Not in `target`, where `cargo clean` would take it.
    let spare = workspace.root.join(".counterexamples").join(&problem.name);
    let wanted = name.map(|name| (&problem.folder, name.to_owned()));
    let mut places =
        wanted.into_iter().chain((1..).map(|number: u64| (&spare, number.to_string())));
    loop {
        let (folder, name) = places.next().context("no name is free")?;
        match write_pair(folder, &name, sample) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists && folder.is_dir() => {}
            result => {
                return result
                    .with_context(|| format!("cannot save in {}", near(folder).display()));
            }
        }
    }
}

fn is_taken(folder: &Path, name: &str) -> bool {
    ["in", "out", "ans"]
        .iter()
        .any(|ending| folder.join(format!("{name}.{ending}")).symlink_metadata().is_ok())
}

fn write_pair(folder: &Path, name: &str, sample: &Sample) -> io::Result<PathBuf> {
    if is_taken(folder, name) {
        return Err(ErrorKind::AlreadyExists.into());
    }
    fs::create_dir_all(folder)?;
    let input = folder.join(format!("{name}.in"));
    File::create_new(&input)?.write_all(sample.input.as_bytes())?;
    File::create_new(input.with_extension("out"))?.write_all(sample.expected.as_bytes())?;
    Ok(input)
}
