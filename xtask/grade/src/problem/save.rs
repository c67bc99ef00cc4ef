//! Writing cases, never over another file.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use contest_run::process::scratch;
use contest_run::text::{ended, shown};

use super::Problem;

/// Whether `name` is safe as one part of a path.
fn is_plain_name(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
        && name.len() <= 200
}

impl Problem<'_> {
    /// Refuses a name for `--save` before any time is spent.
    pub fn check_new_case(&self, name: &str) -> Result<()> {
        ensure!(is_plain_name(name), "`{name}` cannot name a case: use letters, digits, - and _");
        let is_taken =
            self.case_files()?.contains_key(name) || self.settings.generated.contains_key(name);
        ensure!(!is_taken, "{} already has a case called `{name}`", self.name);
        Ok(())
    }

    /// Saves a counterexample as the case `name`, or else apart, under the next free number.
    /// Returns the input's path.
    pub fn save(&self, name: Option<&str>, input: &str, answer: Option<&str>) -> Result<PathBuf> {
        let apart = self.home.counterexamples.join(&self.name);
        let wanted = name.map(|name| (&self.folder, name.to_owned()));
        let numbered = (1..).map(|number: u64| (&apart, number.to_string()));
        for (folder, name) in wanted.into_iter().chain(numbered) {
            let saved = write_case(folder, &name, input, answer);
            let is_taken = |error: &io::Error| error.kind() == ErrorKind::AlreadyExists;
            if !(saved.as_ref().is_err_and(is_taken) && folder.is_dir()) {
                return saved.with_context(|| format!("cannot save in {}", shown(folder)));
            }
        }
        bail!("no name is free")
    }
}

pub fn write_case(
    folder: &Path,
    name: &str,
    input: &str,
    answer: Option<&str>,
) -> io::Result<PathBuf> {
    let path = |ending| folder.join(format!("{name}.{ending}"));
    if ["in", "out", "ans"].into_iter().any(|ending| path(ending).symlink_metadata().is_ok()) {
        return Err(ErrorKind::AlreadyExists.into());
    }
    fs::create_dir_all(folder)?;
    // An input without its answer, or with half of it, would fail a right solution.
    let draft = |text: &str| scratch::draft(&path("in"), &ended(text.into()));
    let (input, answer) = (draft(input)?, answer.map(draft).transpose()?);
    input.persist_noclobber(path("in"))?;
    if let Some(Err(failure)) = answer.map(|answer| answer.persist_noclobber(path("out"))) {
        return fs::remove_file(path("in")).and(Err(failure.error));
    }
    Ok(path("in"))
}
