//! Files that stand in for a solution's standard streams.
//!
//! Runs go on side by side, and nothing of the user's may be written over. So each run gets a new
//! folder, with links to all else that the program would find in its own.

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::symlink;
use std::path::{self, Path};

use anyhow::Result;
use itertools::chain;
use tempfile::TempDir;

use crate::process::{Bounds, Run, Stop, scratch};

/// The `input_file` and the `output_file` of a problem.
#[derive(Clone, Default)]
pub struct Files {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl Files {
    pub(crate) fn are_used(&self) -> bool {
        self.input.is_some() || self.output.is_some()
    }

    /// The folder for one run of a program whose own is `home`.
    pub(super) fn folder(&self, home: &Path, case: &str) -> Result<TempDir> {
        let folder = scratch::folder()?;
        for entry in fs::read_dir(path::absolute(home)?)? {
            let entry = entry?;
            if !chain(&self.input, &self.output).any(|name| entry.file_name() == **name) {
                symlink(entry.path(), folder.path().join(entry.file_name()))?;
            }
        }
        if let Some(name) = &self.input {
            scratch::write(&folder.path().join(name), case)?;
        }
        Ok(folder)
    }

    /// Puts the output file in place of what `run` has printed, if it was written.
    pub(super) fn collect(&self, folder: &Path, bounds: Bounds, run: &mut Run) -> Result<()> {
        let path = self.output.as_ref().map(|name| folder.join(name));
        if let Some(path) = path.filter(|path| path.is_file()) {
            run.output.clear();
            File::open(path)?.take(bounds.output_bytes as u64 + 1).read_to_end(&mut run.output)?;
            if run.output.len() > bounds.output_bytes {
                run.stop = Some(Stop::Output);
            }
        }
        Ok(())
    }
}
